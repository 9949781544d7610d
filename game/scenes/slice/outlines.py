"""What the slicer draws from a cube's eight corners: its shadow, its outline and its wireframe."""

from itertools import product

from game.graphics.cubes import Axes
from game.play.space import EYE, Vector
from skykit import DrawList, mix

WALL_Z = -400.0
SHADOW = 0x262E36

Flat = tuple[float, float]
_SIGNS = list(product((-1.0, 1.0), repeat=3))
_EDGES = [(first, first | bit) for first in range(8) for bit in (1, 2, 4) if not first & bit]


def corners_of(centre: Vector, axes: Axes, side: float) -> list[Vector]:
    (x, y, z), ((ux, uy, uz), (vx, vy, vz), (wx, wy, wz)), half = centre, axes, side / 2
    return [
        (
            x + (a * ux + b * vx + c * wx) * half,
            y + (a * uy + b * vy + c * wy) * half,
            z + (a * uz + b * vz + c * wz) * half,
        )
        for a, b, c in _SIGNS
    ]


def projected(x: float, y: float, z: float) -> Flat:
    nearness = EYE / (EYE - z)
    return x * nearness, y * nearness


def draw_shadow(out: DrawList, corners: list[Vector]) -> None:
    out.polygon(_hull([projected(x, y + z - WALL_Z, WALL_Z) for x, y, z in corners]), SHADOW, 0.14)


def draw_outline(out: DrawList, corners: list[Vector], width: float, colour: int) -> None:
    hull = _hull([projected(*corner) for corner in corners])
    out.line(hull + hull[:2], width, colour)


def draw_wireframe(out: DrawList, corners: list[Vector], colour: int) -> None:
    flat = [projected(*corner) for corner in corners]
    farthest = min(range(8), key=lambda corner: corners[corner][2])
    out.polygon(_hull(flat), colour, 0.2)
    for first, second in sorted(_EDGES, key=lambda edge: farthest not in edge):
        behind = farthest in (first, second)
        shade = mix(colour, 0x241654, 0.35) if behind else mix(colour, 0xFFFFFF, 0.5)
        out.line((*flat[first], *flat[second]), 2.5 if behind else 5, shade)


def _hull(points: list[Flat]) -> list[float]:
    hull: list[float] = []
    for ordered in (sorted(points), sorted(points, reverse=True)):
        side: list[Flat] = []
        for x, y in ordered:
            while len(side) > 1:
                (ax, ay), (bx, by) = side[-2:]
                if (bx - ax) * (y - ay) > (by - ay) * (x - ax):
                    break
                side.pop()
            side.append((x, y))
        hull += [value for point in side[:-1] for value in point]
    return hull
