"""What the slicer draws from a cube's eight corners: its shadow, its outline and its wireframe."""

from game.formats.level import Point
from game.graphics.cubes import EDGES
from game.play.space import Vector, projected
from skykit import DrawList, mix

WALL_Z = -400.0
SHADOW = 0x262E36


def draw_shadow(out: DrawList, corners: list[Vector]) -> None:
    out.polygon(_hull([projected(x, y + z - WALL_Z, WALL_Z) for x, y, z in corners]), SHADOW, 0.14)


def draw_outline(out: DrawList, corners: list[Vector], width: float, colour: int) -> None:
    hull = _hull([projected(*corner) for corner in corners])
    out.line(hull + hull[:2], width, colour)


def draw_wireframe(out: DrawList, corners: list[Vector], colour: int) -> None:
    flat = [projected(*corner) for corner in corners]
    farthest = min(range(8), key=lambda corner: corners[corner][2])
    out.polygon(_hull(flat), colour, 0.2)
    for first, second in sorted(EDGES, key=lambda edge: farthest not in edge):
        behind = farthest in (first, second)
        shade = mix(colour, 0x241654, 0.35) if behind else mix(colour, 0xFFFFFF, 0.5)
        out.line((*flat[first], *flat[second]), 2.5 if behind else 5, shade)


def _hull(points: list[Point]) -> list[float]:
    hull: list[float] = []
    for ordered in (sorted(points), sorted(points, reverse=True)):
        side: list[Point] = []
        for x, y in ordered:
            while len(side) > 1:
                (ax, ay), (bx, by) = side[-2:]
                if (bx - ax) * (y - ay) > (by - ay) * (x - ax):
                    break
                side.pop()
            side.append((x, y))
        hull += [value for point in side[:-1] for value in point]
    return hull
