"""Objects on a map as entities, and the light that they give."""

import pytest

from skykit import Body, Look, PointLight, Position, Project, Scene, Sprite, World, draw_lights
from skykit.testing import Player
from tests.atlas import opened

MIRRORED = 2**31 + 1


def level_with(attributes, properties=""):
    thing = f'<object id="1" name="thing" {attributes}><properties>{properties}</properties></object>'
    return opened(f"<objectgroup>{thing}</objectgroup>")[0]


def test_a_tile_object_keeps_its_box_its_look_and_its_solid():
    level, world = level_with(f'type="solid" gid="{MIRRORED}" x="10" y="70" width="64" height="32"'), World()
    entity = level.spawn(world, level.named("thing"))
    assert world.get(entity, Body) == Body(10, 38, 64, 32) and level.solids(40, 50)
    assert world.get(entity, Look) == Look(flip=True, scale_x=2) and not world.has(entity, PointLight)
    raised = Sprite(level.named("thing").picture, order=3)
    assert world.get(level.spawn(world, level.named("thing"), raised), Sprite).order == 3


def test_a_colour_property_makes_a_light():
    properties = '<property name="light" type="color" value="#ff102030"/><property name="radius" value="40"/>'
    level, world = level_with('x="5" y="6"', properties), World()
    assert world.components(level.spawn(world, level.named("thing"))) == [
        Body(5, 6, 0, 0),
        PointLight(40, 0x102030),
    ]


@pytest.mark.parametrize("value", ['value="warm"', 'type="bool" value="true"', 'type="color" value=""'])
def test_a_light_that_is_no_colour_is_refused_by_its_place(value):
    level = level_with('x="5" y="6"', f'<property name="light" {value}/>')
    with pytest.raises(ValueError, match=r"at \(5, 6\).*needs a colour"):
        level.spawn(World(), level.named("thing"))


def test_a_light_brightens_with_its_energy_even_from_out_of_view():
    def brightness(energy):
        class Night(Scene):
            area, background = (100, 100), "#ffffff"

            def draw(self, out, blend):
                world = World()
                world.spawn(Position(70, 0), PointLight(60, "#808080", energy))
                draw_lights(world, out, self.view, ambient="#000000")

        return Player(Project(name="Night", start=Night), size=(100, 100)).picture().get_at((95, 50)).r

    assert 0 == brightness(0) < brightness(0.5) < brightness(1) < brightness(1.5) < brightness(3)
