"""Darkness over a world, and the lights that its entities carry."""

from dataclasses import dataclass
from math import ceil, sin

from skykit.engine.ecs.world import World
from skykit.engine.graphics.colours import Colour
from skykit.engine.graphics.draw_list import DrawList
from skykit.engine.graphics.viewport import Viewport

_BRIGHTEST = 4.0


@dataclass(slots=True)
class PointLight:
    """A glow about an entity's `Position`, or the middle of its `Body`, for `draw_lights`."""

    radius: float
    colour: Colour = 0xFFFFFF
    energy: float = 1.0
    """From 0, which is off, to 4. Above 1, more of it is at full brightness."""
    flicker: float = 0.0
    """The share of its radius by which it wavers. A flame has about 0.05."""


def draw_lights(
    world: World,
    out: DrawList,
    view: Viewport,
    blend: float = 1.0,
    *,
    ambient: Colour,
    resolution: float = 0.25,
) -> None:
    """Darken all that is drawn so far to the colour `ambient`, except where an entity has a `PointLight`.

    It is one `out.layer` of this `resolution`, and leaves `out` in the view's space. Walls cast no shadows.
    """
    view.enter(out)
    seconds = world.time_ms / 1000
    with out.layer("multiply", resolution=resolution):
        out.rect(view.left - 1, view.top - 1, view.width + 2, view.height + 2, ambient)
        with out.blending("add"):
            for entity, light in world.query(PointLight):
                x, y = world.drawn_at(entity, blend)
                waver = (sin(7 * seconds + entity) + sin(11.3 * seconds + 2 * entity)) / 2
                radius, energy = light.radius * (1 + light.flicker * waver), min(light.energy, _BRIGHTEST)
                if radius > 0 and view.sees(x, y, radius):
                    for done in range(ceil(energy)):
                        out.glow(x, y, radius, light.colour, min(1.0, energy - done))
