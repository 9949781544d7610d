"""The light that changes from frame to frame: that of cubes and the blade, and what falls on the courier.

Still light is painted into the buildings. What is here is a few small pictures, since a layer over the
whole screen would take a quarter of a frame on a device with no GPU.
"""

from collections.abc import Iterable, Sequence
from itertools import islice
from math import hypot
from typing import NamedTuple

from game.formats.level import Point
from game.graphics.courier import SCARF, CourierSprite
from game.play.courier import BLADE_AHEAD, HEIGHT, Cube, Cut, Slashed
from skykit import Animation, DrawList, Picture, Sheet, Viewport, World, mix

# White, to be washed with a colour.
GLOW, WIDE_GLOW = Picture("glows", 0, 0, 96, 96, 48, 48), Picture("glows", 96, 0, 208, 208, 104, 104)
LIT_RAIN = Animation(Sheet("glows", 96, 96, 6, (48, 48), (0, 208)), range(6), 26)
CUBE_REACH = 104.0
_FLASH_SECONDS = 0.28
_MOST_CUBES = 5  # that cast a wide glow
_SHADE = 0x2C3C8C  # of the courier, away from any light
_STEPS = 3  # from shade to full light; a host keeps a copy of the courier for each


class Lamp(NamedTuple):
    """Anything that gives light."""

    x: float
    y: float
    radius: float
    colour: int


def draw_glow(out: DrawList, x: float, y: float, colour: int) -> None:
    out.picture(GLOW, x, y, wash=colour, wash_amount=1.0)


class Lighting:
    def __init__(self, world: World, sprite: CourierSprite) -> None:
        self.x_scale = 1.0  # from the world's x to the one that is drawn
        self._sprite = sprite
        self._dark, self._courier = 0.0, (0.0, 0.0)
        self._lamps: Sequence[Lamp] = ()
        self._cubes: Sequence[Lamp] = ()
        self._seconds = 0.0
        self._slashed_at = self._cut_at = -_FLASH_SECONDS
        self._cut = Lamp(0, 0, 0, 0)
        world.subscribe(Slashed, self._slashed)
        world.subscribe(Cut, self._was_cut)

    def update(
        self, seconds: float, dark: float, feet: Point, lamps: Sequence[Lamp], cubes: Iterable[Cube]
    ) -> None:
        """Colour the courier by the nearest light. `dark` is the hour's, and `cubes` are those in view."""
        self._seconds, self._dark, self._lamps = seconds, dark, lamps
        self._cubes = [self._lamp_of(cube) for cube in islice(cubes, _MOST_CUBES)]
        x, y = self._courier = feet[0], feet[1] - HEIGHT / 2
        strongest, colour = 0.0, _SHADE
        for lamp_x, lamp_y, radius, lamp_colour in (*lamps, *self._cubes):
            if -radius < lamp_x - x < radius:
                strength = 1 - hypot(lamp_x - x, lamp_y - y) / radius
                if strength > strongest:
                    strongest, colour = strength, lamp_colour
        step = min(_STEPS, int(strongest * 2.4 * _STEPS + 0.5))
        self._sprite.wash = mix(_SHADE, colour, step / _STEPS), round(max(4 * dark, step * (1 + dark))) / 20

    def draw(self, out: DrawList, view: Viewport, *, steady: bool, raining: bool) -> None:
        """Over the roofs, and under all that matters. `steady` is for reduced motion, and has no flashes."""
        x, y, dark = self._courier[0] + self._sprite.facing * BLADE_AHEAD, self._courier[1], self._dark
        lit = list(self._lamps)
        if view.screen.resolution_scale == 1:  # a device that is short of time does without these
            lit += self._cubes
            for cube in self._cubes:
                _draw_wide_glow(out, cube.x, cube.y, cube.colour, 0.3 + 0.4 * dark)
            if dark > 0.5:
                _draw_wide_glow(out, x, y, SCARF, 0.3 * dark)
        flashes = (self._slashed_at, Lamp(x, y, 0, SCARF)), (self._cut_at, self._cut)
        for began, flash in () if steady else flashes:
            if (left := 1 - (self._seconds - began) / _FLASH_SECONDS) > 0:
                _draw_wide_glow(out, flash.x, flash.y, flash.colour, left * (0.6 + 0.4 * dark))
                lit.append(flash)
        if lit and raining and not steady:
            rain = out.picture_id(LIT_RAIN.picture_at(1000 * self._seconds))
            out.stamps([value for lamp in lit for value in (rain, lamp.x, lamp.y)])

    def _slashed(self, _: Slashed) -> None:
        self._slashed_at = self._seconds

    def _was_cut(self, cut: Cut) -> None:
        self._cut_at, self._slashed_at = self._seconds, -_FLASH_SECONDS
        self._cut = self._lamp_of(cut.cube)

    def _lamp_of(self, cube: Cube) -> Lamp:
        return Lamp(cube.x * self.x_scale, cube.y, CUBE_REACH, cube.colour)


def _draw_wide_glow(out: DrawList, x: float, y: float, colour: int, alpha: float) -> None:
    out.picture(WIDE_GLOW, x, y, alpha=alpha, wash=colour, wash_amount=1.0)
