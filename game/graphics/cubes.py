"""How a cargo cube looks in every mode: a sponge of 20 small cubes, in real 3D, and its fragments."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import product
from math import cos, sin
from operator import itemgetter

from game.play.space import EYE, Vector
from skykit import DrawList, Rng, mix

Axes = tuple[Vector, Vector, Vector]

CELLS = [cell for cell in product((-1, 0, 1), repeat=3) if cell.count(0) < 2]
EDGES = [(first, first | bit) for first in range(8) for bit in (1, 2, 4) if not first & bit]
_SIGNS: list[Vector] = list(product((-1.0, 1.0), (-1.0, 1.0), (-1.0, 1.0)))
_SHADES = 32
_UNLIT, _LIT = 0.2 * _SHADES, 0.45 * _SHADES
_SQUARE = ((-1, -1), (1, -1), (1, 1), (-1, 1))


def turned(about_x: float, about_y: float, about_z: float = 0.0) -> Axes:
    """A cube's own three axes after turning about x, then y, then z."""
    (sx, sy, sz), (cx, cy, cz) = map(sin, (about_x, about_y, about_z)), map(cos, (about_x, about_y, about_z))
    return (
        (cy * cz, cy * sz, -sy),
        (sx * sy * cz - cx * sz, sx * sy * sz + cx * cz, sx * cy),
        (cx * sy * cz + sx * sz, cx * sy * sz - sx * cz, cx * cy),
    )


def rotate(point: Vector, axes: Axes, scale: float) -> Vector:
    (a, b, c), ((ux, uy, uz), (vx, vy, vz), (wx, wy, wz)) = point, axes
    return (
        (a * ux + b * vx + c * wx) * scale,
        (a * uy + b * vy + c * wy) * scale,
        (a * uz + b * vz + c * wz) * scale,
    )


def corners_of(centre: Vector, axes: Axes, side: float) -> list[Vector]:
    """In the order that `EDGES` numbers them."""
    (x, y, z), corners = centre, (rotate(corner, axes, side / 2) for corner in _SIGNS)
    return [(x + a, y + b, z + c) for a, b, c in corners]


@cache
def shades(colour: int) -> tuple[int, ...]:
    """A colour from its darkest to its brightest. Shadows lean to the night's violet rather than to black."""
    lit = mix(colour, 0xFFFFFF, 0.4)
    steps = (2 * step / _SHADES for step in range(_SHADES + 1))
    return tuple(mix(0x241654, colour, 0.25 + 0.75 * t) if t < 1 else mix(colour, lit, t - 1) for t in steps)


def _brightness(normal_y: float, normal_z: float) -> int:
    """An index into `shades`, for light from above and in front."""
    return int(_UNLIT + _LIT * (normal_z - normal_y) if normal_z > normal_y else _UNLIT)


def shade_for(colour: int, normal_y: float, normal_z: float) -> int:
    """The colour of a face that is turned this way."""
    return shades(colour)[min(_SHADES, _brightness(normal_y, normal_z))]


def _plan_sponge() -> tuple[
    list[tuple[float, ...]], list[tuple[int, int, bool, "itemgetter[tuple[int, ...]]"]]
]:
    """Corners in sixths of the side, and faces as (axis, side, outer, its points), in painting order.

    With every axis flipped to point at the eye, one order is right for any turn: the walls of the three far
    tunnels, those of the three near ones, and last the three outer faces, each a ring round its hole.
    """
    corners: list[tuple[int, ...]] = []

    def points(axis: int, places: Sequence[tuple[int, int, int]]) -> "itemgetter[tuple[int, ...]]":
        indices: list[int] = []
        for place in places:
            corner = place[-axis:] + place[:-axis]
            if corner not in corners:
                corners.append(corner)
            indices += (2 * corners.index(corner), 2 * corners.index(corner) + 1)
        return itemgetter(*indices)

    faces = []
    for end, axis, side in product((-1, 1), range(3), (1, -1)):
        wall = [(end * (2 + along), -side, across) for along, across in _SQUARE]
        faces.append(((axis + 1) % 3, side, False, points(axis, wall)))
        faces.append(((axis + 2) % 3, side, False, points(axis, [(a, c, b) for a, b, c in wall])))
    for axis in range(3):
        loop = (*_SQUARE, _SQUARE[0])
        ring = [(3, 3 * a, 3 * b) for a, b in loop] + [(3, a, b) for a, b in reversed(loop)]
        faces.append((axis, 1, True, points(axis, ring)))
    return [tuple(map(float, corner)) for corner in corners], faces  # an int times a float is slow


_CORNERS, _FACES = _plan_sponge()


def draw_sponge(
    out: DrawList, centre: Vector, axes: Axes, side: float, colour: int, *, eye: Vector = (0.0, 0.0, EYE)
) -> None:
    """Draw a sponge in perspective, as seen from `eye`. What lies at z = 0 keeps its place and size."""
    eye_x, eye_y, eye_z = eye
    x, y, distance, sixth = centre[0] - eye_x, centre[1] - eye_y, eye_z - centre[2], side / 6
    steps, eye_along = [], []
    for axis_x, axis_y, axis_z in axes:
        along = (distance * axis_z - x * axis_x - y * axis_y) / sixth
        step = sixth if along >= 0 else -sixth
        steps.append((axis_x * step, axis_y * step, axis_z * step))
        eye_along.append(abs(along))
    (ux, uy, uz), (vx, vy, vz), (wx, wy, wz) = steps
    flat: list[float] = []
    for u, v, w in _CORNERS:
        near = eye_z / (distance - u * uz - v * vz - w * wz)
        flat.append(eye_x + (x + u * ux + v * vx + w * wx) * near)
        flat.append(eye_y + (y + u * uy + v * vy + w * wy) * near)

    ramp = shades(colour)
    lights = [_brightness(step_y / sixth, step_z / sixth) for _, step_y, step_z in steps]
    for axis, facing, outer, points in _FACES:
        if outer:
            if eye_along[axis] > 3:
                out.polygon(points(flat), ramp[lights[axis]])
        elif facing > 0 or eye_along[axis] < 1:
            out.polygon(points(flat), ramp[lights[axis] * 2 // 5 if facing > 0 else 1])


def draw_block(
    out: DrawList, x: float, y: float, axes: Axes, side: float, colour: int, alpha: float = 1
) -> None:
    """A plain cube, too small for its own perspective to show."""
    ramp = shades(colour)
    (ux, uy, uz), (vx, vy, vz), (wx, wy, wz) = axes
    if uz <= 0.0:  # each axis is made to point at the eye
        ux, uy, uz = -ux, -uy, -uz
    if vz <= 0.0:
        vx, vy, vz = -vx, -vy, -vz
    if wz <= 0.0:
        wx, wy, wz = -wx, -wy, -wz
    u_shade, v_shade, w_shade = _brightness(uy, uz), _brightness(vy, vz), _brightness(wy, wz)
    ux, uy, vx, vy, wx, wy = ux * side, uy * side, vx * side, vy * side, wx * side, wy * side
    near_x, near_y = x + (ux + vx + wx) * 0.5, y + (uy + vy + wy) * 0.5
    ax, ay, bx, by, cx, cy = near_x - ux, near_y - uy, near_x - vx, near_y - vy, near_x - wx, near_y - wy
    out.polygon((near_x, near_y, bx, by, bx - wx, by - wy, cx, cy), ramp[u_shade], alpha)
    out.polygon((near_x, near_y, cx, cy, cx - ux, cy - uy, ax, ay), ramp[v_shade], alpha)
    out.polygon((near_x, near_y, ax, ay, ax - vx, ay - vy, bx, by), ramp[w_shade], alpha)


@dataclass(slots=True)
class Fragment:
    """One of a burst cube's 20 parts. Speeds are per tick."""

    x: float
    y: float
    z: float
    vx: float
    vy: float
    vz: float
    turn_x: float
    turn_y: float
    side: float
    colour: int
    age: float = 0.0  # ticks

    def fly(self, ticks: float, gravity: float = 0.3) -> None:
        drag = 1 - 0.022 * ticks
        self.x += self.vx * ticks
        self.y += self.vy * ticks
        self.z += self.vz * ticks
        spin = 0.015 * ticks * (80 / 3) / self.side  # a smaller cube's parts turn as fast for less speed
        self.turn_x += self.vy * spin
        self.turn_y += self.vx * spin
        self.vx, self.vy, self.vz = self.vx * drag, self.vy * drag + gravity * ticks, self.vz * drag
        self.age += ticks


def burst(
    rng: Rng,
    centre: Vector,
    turn: Vector,
    side: float,
    colour: int,
    velocity: Vector,
    force: float = 1.0,
    spin: Vector = (0.0, 0.0, 0.0),
) -> list[Fragment]:
    """Each part starts where it sat, with that spot's own speed, a push outward and a random kick."""
    fragments = []
    now, soon = turned(*turn), turned(turn[0] + spin[0], turn[1] + spin[1], turn[2] + spin[2])
    for a, b, c in CELLS:
        offset, later = rotate((a, b, c), now, 1), rotate((a, b, c), soon, 1)
        outward = 2 * force / (a * a + b * b + c * c) ** 0.5
        x, y, z = (middle + part * side / 3 for middle, part in zip(centre, offset, strict=True))
        vx, vy, vz = (
            speed + (next_part - part) * side / 3 + part * outward + rng.uniform(-force, force)
            for speed, part, next_part in zip(velocity, offset, later, strict=True)
        )
        fragments.append(Fragment(x, y, z, vx, vy, vz, *turn[:2], side / 3, colour))
    return fragments
