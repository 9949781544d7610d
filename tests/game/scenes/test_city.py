"""The city's buildings, props, birds and light, and Run on a tall screen."""

from dataclasses import replace
from itertools import product
from random import Random

import pytest

from game.formats.level import DISTRICTS, TILE, Level, Thing, reach_of
from game.graphics.city.art import PROPS
from game.graphics.lighting import GLOW, WIDE_GLOW
from game.play.courier import Cube, Cut
from game.play.journey.components import Vitals
from game.play.journey.loading import load_level
from game.play.run.components import Hazard, Postbox, Roof, Tally
from game.play.run.course.route import Route, Twist
from game.play.run.pilot import Pilot
from game.scenes.journey.drawing.scenery import Scenery
from skykit import TICK, ComposeImage, DrawList, Resized, Viewport
from skykit.engine.graphics.draw_list import PICTURE
from tests.drawn import with_codes
from tests.fakes import FakePlatform, read_asset, skyslice
from tests.game.scenes.test_run_scene import fly, runner

# At 390x844, cf6569f drew Run at these CSS px to a unit, by pixel ratio, and showed this far ahead.
RELEASED_SCALES, RELEASED_SIGHT = {1: 19 / 32, 2: 39 / 64, 3: 58 / 96}, 561.75


def random_level(seed, columns=64, rows=24):
    rng = Random(seed)
    heights = [height for _ in range(columns) for height in [rng.randint(0, 16)] * rng.randint(1, 14)]
    cells = [
        ["#" if row >= rows - heights[column] else "." for column in range(columns)] for row in range(rows)
    ]
    for _ in range(60):
        cells[rng.randrange(rows)][rng.randrange(columns)] = rng.choice("#.*=^JCKPBw~")
    things = tuple(
        Thing("sign", rng.randrange(columns) * TILE, rng.randrange(rows) * TILE) for _ in range(30)
    )
    return Level(tuple(map("".join, cells)), district=DISTRICTS[seed % 3], things=things)


def everywhere(level):
    return Viewport(Resized(level.width, level.height), 1, level.width, level.height).at(
        level.width / 2, level.height / 2
    )


def chunks_of(scenery, platform):
    """What is painted into each square of the level, by its corner."""
    out = DrawList()
    scenery.draw_behind(out, everywhere(scenery.level))
    drawings = {each.name: each.drawing for each in platform.asked(ComposeImage)}
    return {
        square: (drawings[picture.image].numbers, drawings[picture.image].pictures)
        for square, picture in scenery._chunks._kept.items()
        if picture
    }


def overlap(one, other):
    return one[0] < other[2] and other[0] < one[2] and one[1] < other[3] and other[1] < one[3]


def pictures_in(out):
    return [out.pictures[int(operands[0])] for code, operands in with_codes(out) if code == PICTURE]


@pytest.mark.parametrize("name", ["1-2", "2-2", "3-2", *range(6)])
def test_a_prop_stands_on_a_roof_and_clear_of_all_but_gems(name):
    level = load_level(name, read_asset) if isinstance(name, str) else random_level(name)
    rooftops = Scenery(FakePlatform(), level).rooftops_near(everywhere(level))
    props = [each for rooftop in rooftops for each in rooftop.props if each.prop is not PROPS["downlight"]]
    cells = {
        (column * TILE, row * TILE, (column + 1) * TILE, (row + 1) * TILE): letter
        for row, text in enumerate(level.rows)
        for column, letter in enumerate(text)
        if letter not in ".o"
    }
    assert len(props) >= 4
    for placed in props:
        assert not any(overlap(placed.box, box) for box in (*cells, *map(reach_of, level.things)))
        left, _, right, foot = placed.box
        assert {level.rows[int(foot // TILE)][int(x // TILE)] for x in (left, placed.x, right - 1)} == {"#"}


@pytest.mark.parametrize("seed", range(6))
def test_an_edited_level_looks_as_it_would_if_opened_afresh_and_far_from_the_edit_as_it_did(seed):
    level, platform, rng = random_level(seed), FakePlatform(), Random(seed)
    scenery = Scenery(platform, level)
    first = chunks_of(scenery, platform)
    for _ in range(3):
        rows, column, row = list(level.rows), rng.randrange(16), rng.randrange(6, 24)
        rows[row] = rows[row][:column] + rng.choice(("#####", ".....")) + rows[row][column + 5 :]
        level = replace(level, rows=tuple(rows), things=(*level.things, Thing("sign", column * TILE, 300)))
        scenery.change(level)
        edited, other = chunks_of(scenery, platform), FakePlatform()
        assert edited == chunks_of(Scenery(other, level), other)
    far = [square for square in first if square[0] >= 5]
    assert edited != first and far and all(edited[square] == first[square] for square in far)


@pytest.mark.parametrize("district", DISTRICTS)
def test_a_long_wall_is_buildings_that_each_differ_from_the_next(district):
    level = Level(("." * 120, "#" * 120), district=district)
    row = Scenery(FakePlatform(), level).buildings.within((0, 0, level.width, level.height))
    assert all(3 * TILE <= each.right - each.left <= 13 * TILE for each in row)
    assert all(
        row[n].right == row[n + 1].left and row[n].style != row[n + 1].style for n in range(len(row) - 1)
    )


def test_in_run_no_prop_stands_by_a_hazard_a_cube_or_a_postbox_and_birds_leave_as_the_courier_comes():
    player, pilot, props, perches = runner(size=(390, 844)), Pilot(), set(), set()
    world, view = player.scene.world, player.scene.world_view
    while world.single(Tally).postboxes < 2:
        fly(player, lambda world, start=world.tick: world.tick == start + 40, pilot)
        player.frame(ms=0)
        x_scale = view.roofs.x_scale
        boxes = [(each.left, each.top, each.right, each.bottom) for _, each in world.query(Hazard)]
        for _, each in (*world.query(Cube), *world.query(Postbox)):
            boxes.append((each.x - 24, each.y - 24, each.x + 24, each.y + 24))
        near = [each for top in view.roofs.rooftops_near(view._course_view(view.view)) for each in top.props]
        for placed, (left, top, right, bottom) in product(near, boxes):
            assert not overlap(placed.box, (left * x_scale, top, right * x_scale, bottom))
        props |= {each.prop.picture for each in near}
        perches |= set(view.life.perched)
        assert all(
            abs(x - view.sprite.x * x_scale) + abs(y - view.sprite.y) > 100 for x, y in view.life.perched
        )
    assert len(props) > 12 and len(perches) > 10


def frame_after_a_cut(*, reduced_motion=False, resolution_scale=1.0):
    player = runner()
    player.stage.change_setting("reduced_motion", "on" if reduced_motion else "off")
    player.frame(Resized(1280, 720, resolution_scale=resolution_scale))
    fly(player, lambda world: world.events(Cut))
    return player.frame(ms=0), player


def test_a_cut_flashes_unless_motion_is_reduced():
    (usual, _), (steady, player) = (frame_after_a_cut(reduced_motion=on) for on in (False, True))
    assert pictures_in(usual).count(WIDE_GLOW) == pictures_in(steady).count(WIDE_GLOW) + 1
    effects, flashing, calm = player.scene.world_view.effects, DrawList(), DrawList()
    effects.draw(flashing)
    effects.draw(calm, steady=True)
    assert len(calm.numbers) < len(flashing.numbers)


@pytest.mark.parametrize(("steady", "looks"), [(False, 2), (True, 1)])
def test_a_hurt_courier_blinks_unless_motion_is_reduced(steady, looks):
    scene, alphas = skyslice("journey", level="1-1").scene, set()
    scene.world_view.draw_sprite = lambda out, alpha: alphas.add(alpha)
    for scene.world.single(Vitals).shielded in range(1, 30):
        scene.world_view.draw_foreground(DrawList(), scene.view, steady=steady)
    assert len(alphas) == looks


def test_once_dynamic_resolution_has_stepped_in_a_cube_keeps_only_its_small_glow():
    full, simple = (
        pictures_in(frame_after_a_cut(reduced_motion=True, resolution_scale=scale)[0]) for scale in (1, 0.5)
    )
    assert WIDE_GLOW in full and WIDE_GLOW not in simple
    assert simple.count(GLOW) == full.count(GLOW) > 0


def test_in_the_docks_the_courier_is_warm_under_a_lamp_and_blue_away_from_it():
    view = skyslice("journey", level="2-2").scene.world_view
    lamp, colours = view.life.lamps[0], []
    for x in (lamp.x, lamp.x + 300):
        view.lighting.update(0, 1.0, (x, lamp.y + 56), [lamp], [])
        colours.append(view.sprite.wash[0])
    assert [colour >> 16 > colour & 255 for colour in colours] == [True, False]


@pytest.mark.parametrize("ratio", RELEASED_SCALES)
@pytest.mark.parametrize("head_start", [0, 19_000, 1e9], ids=["slowest", "middling", "fastest"])
def test_on_an_upright_phone_the_courier_is_a_third_larger_than_in_cf6569f_with_as_much_warning(
    ratio, head_start
):
    scene = runner(size=(390, 844), ratio=ratio).scene
    world, view, pilot = scene.world, scene.world_view, Pilot()
    world.add(world.query(Route)[0][0], route := Route(Twist(head_start=head_start)))
    assert scene.view.scale >= RELEASED_SCALES[ratio] * 4 / 3
    for _ in range(40):
        scene.tick(pilot.controls(world))
        scene.animate(TICK)
        x, edge = view.sprite.x, scene.view.left + scene.view.width
        seen = next(ahead for ahead in range(400, 900) if view.shown_x(x + ahead) > edge)
        assert seen / route.pace(x) >= RELEASED_SIGHT / route.pace(x)
        assert scene.view.to_css(x, 0)[0] > 40


def test_on_an_upright_phone_a_roof_is_drawn_to_end_where_the_courier_would_fall_off_it():
    player = runner(size=(390, 844), ratio=3)
    player.wait(2)
    view, roof = player.scene.world_view, player.scene.world.query(Roof)[0][1]
    drawn = view._course_view(view.view).to_css(view.roofs._row(roof)[-1][0].right, 0)
    assert drawn == pytest.approx(view.view.to_css(view.shown_x(roof.right), 0), abs=1)
    assert view.shown_x(view.sprite.x) == view.sprite.x
