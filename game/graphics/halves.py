"""A cube that falls in two clean halves: its own picture, parted along the blade's line."""

from dataclasses import dataclass
from math import cos, sin
from typing import Any

from game.formats.level import Point
from game.graphics.cargo import draw_solid
from game.play.courier import Cube
from skykit import DrawList

HALF_SECONDS = 0.75
_BLADE_ANGLE = -0.5  # radians; it rises to the right
_GRAVITY = 900.0  # px/s²


class _Tracing(DrawList):
    """Keeps the polygons of whatever is drawn on it, and so leaves out speed lines and cages."""

    def __init__(self) -> None:
        super().__init__()
        self.shapes: list[tuple[int, list[Point]]] = []

    def polygon(self, points: Any, colour: Any, alpha: float = 1.0) -> None:
        self.shapes.append((colour, list(zip(points[::2], points[1::2], strict=True))))


@dataclass(slots=True)
class Half:
    shapes: list[tuple[int, list[Point]]]  # with the blade's line along the x axis
    edge: tuple[float, float]  # the ends of the cut face, on that axis
    x: float
    y: float
    vx: float
    vy: float
    spin: float  # radians/s
    age: float = 0.0

    def draw(self, out: DrawList) -> None:
        age = self.age
        size, angle = min(1.1, 4 * (1 - age / HALF_SECONDS)), _BLADE_ANGLE + self.spin * age
        x, y = self.x + self.vx * age, self.y + (self.vy + _GRAVITY * age / 2) * age
        along, across = cos(angle) * size, sin(angle) * size
        for colour, points in self.shapes:
            out.polygon([(x + a * along - b * across, y + a * across + b * along) for a, b in points], colour)
        first, last = self.edge
        face = (x + first * along, y + first * across, x + last * along, y + last * across)
        out.line(face, 3 * size, 0xFFFBE0)


def halves_of(cube: Cube, seconds: float, vx: float) -> list[Half]:
    tracing = _Tracing()
    draw_solid(tracing, cube, 0, 0, seconds)
    along, across = cos(_BLADE_ANGLE), sin(_BLADE_ANGLE)
    whole = [
        (colour, [(x * along + y * across, y * along - x * across) for x, y in points])
        for colour, points in tracing.shapes
    ]
    halves = []
    for side, speed, rise in ((-1, 0.55, -190.0), (1, 0.35, -20.0)):  # both are left behind the courier
        shapes = [(colour, part) for colour, points in whole if len(part := _one_side(points, side)) > 2]
        cut = [x for _, points in shapes for x, y in points if y == 0] or [0.0]
        x, y = cube.x - 6 * side * across, cube.y + 6 * side * along  # already apart, for the freeze
        halves.append(Half(shapes, (min(cut), max(cut)), x, y, vx * speed, rise, 2.6 * side))
    return halves


def _one_side(points: list[Point], side: int) -> list[Point]:
    """The part of a polygon that is above the x axis (-1) or below it (1)."""
    part = []
    for (x, y), (next_x, next_y) in zip(points, points[1:] + points[:1], strict=True):
        if y * side >= 0:
            part.append((x, y))
        if y * next_y < 0:
            part.append((x + (next_x - x) * y / (y - next_y), 0.0))
    return part
