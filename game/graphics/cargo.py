"""How each kind of cube looks. Its shape says what it does, so colour is never the only sign."""

from collections.abc import Callable, Sequence
from math import pi, sin

from game.graphics.cubes import EDGES, Axes, corners_of, draw_block, draw_sponge, rotate, shade_for, turned
from game.graphics.lighting import draw_glow
from game.play.courier import Cube
from game.play.space import Vector
from skykit import DrawList, Sheet

CUBE_SIDE = 33.0
HALO = Sheet("sky", 96, 96, anchor=(48, 48), origin=(320, 192))[0]
STEEL, WHITE = 0xE4DEFF, 0xFFFFFF
_EYE = 190.0  # px in front of a cube

Face = tuple[Vector, tuple[Vector, ...]]  # its normal and its corners


def draw_cube(
    out: DrawList, cube: Cube, seconds: float, *, ready: bool = False, size: float = 1.0, facing: int = 1
) -> None:
    """A drifting cube. A ring shows if it is `ready` to be cut. A dash points as the courier is `facing`."""
    x, y = cube.x, cube.y + 2.5 * sin(seconds * 2.2 + cube.x)
    draw_glow(out, x, y, cube.colour)
    if ready:
        out.circle(x, y, 35, WHITE, 0.85, outline=2.2)
    if cube.kind == "dash":
        _dash(out, cube, x, y, seconds, CUBE_SIDE * size, facing)
    else:
        draw_solid(out, cube, x, y, seconds, size)


def draw_solid(out: DrawList, cube: Cube, x: float, y: float, seconds: float, size: float = 1.0) -> None:
    """The cube alone, with its middle at (x, y)."""
    _SHAPES[cube.kind](out, cube, x, y, seconds, CUBE_SIDE * size)


def tumble(cube: Cube, seconds: float) -> Vector:
    """It spins and rolls about a tilted axis, so it is never seen flat on."""
    return cube.x * 0.37 + seconds * 1.5, 0.62, cube.x * 0.11 + seconds * 0.6


def _plain(out: DrawList, cube: Cube, x: float, y: float, seconds: float, side: float) -> None:
    draw_sponge(out, (x, y, 0), turned(*tumble(cube, seconds)), side, cube.colour, eye=(x, y, _EYE))


def _high(out: DrawList, cube: Cube, x: float, y: float, seconds: float, side: float) -> None:
    """An arrow that points up."""
    for step in range(2):
        rise = (seconds * 1.6 + step / 2) % 1
        top, half = y - side * (0.95 + 0.6 * rise), side * 0.26
        out.line((x - half, top + half, x, top, x + half, top + half), 3, cube.colour, sin(pi * rise))
    _draw_faces(out, _ARROW, x, y, turned(cube.x + seconds * 2.4, 0.3, -pi / 2), side, cube.colour)


def _dash(out: DrawList, cube: Cube, x: float, y: float, seconds: float, side: float, way: int = 1) -> None:
    """A longer, thinner arrow that points ahead."""
    for step in (-1, 0, 1):
        drift = (seconds * 2.5 + step * 0.37) % 1
        tail, level = x - way * side * (0.8 + 0.5 * drift), y + step * side * 0.27
        out.line((tail, level, tail - way * side * 0.4, level), 2.4, cube.colour, sin(pi * drift))
    along, up, across = turned(cube.x + seconds * 4, 0.3, 0 if way > 0 else pi)
    stretched = (_scaled(along, 1.2), _scaled(up, 0.85), _scaled(across, 0.85))
    _draw_faces(out, _ARROW, x, y, stretched, side, cube.colour)


def _double(out: DrawList, cube: Cube, x: float, y: float, seconds: float, side: float) -> None:
    """A core in a cage."""
    axes = turned(*tumble(cube, seconds))
    corners = corners_of((0, 0, 0), axes, side * 1.04)
    bars = [(corners[one], corners[other]) for one, other in EDGES]
    for in_front in (False, True):
        for (from_x, from_y, from_z), (to_x, to_y, to_z) in bars:
            if (from_z + to_z > 0) == in_front:
                out.line((x + from_x, y + from_y, x + to_x, y + to_y), 3.2, STEEL if in_front else 0x8F86CF)
        if not in_front:
            draw_block(out, x, y, axes, side * 0.66, cube.colour)


def _core(out: DrawList, cube: Cube, x: float, y: float, seconds: float, side: float) -> None:
    draw_block(out, x, y, turned(*tumble(cube, seconds * 4)), side * 0.72, cube.colour)


def _rescue(out: DrawList, cube: Cube, x: float, y: float, seconds: float, side: float) -> None:
    """A cube on wings."""
    beat = side * 0.22 * sin(seconds * 30)
    for way in (-1, 1):
        wing = ((0.3, -0.1), (0.8, -0.62), (1.45, -0.66), (1.2, -0.2), (0.85, 0.16))
        points = [(x + way * side * along, y + side * up + beat * (along - 0.3)) for along, up in wing]
        out.polygon([value for point in points for value in point], WHITE)
    _plain(out, cube, x, y, seconds, side)


_SHAPES: dict[str, Callable[[DrawList, Cube, float, float, float, float], None]] = {
    "plain": _plain,
    "high": _high,
    "dash": _dash,
    "double": _double,
    "core": _core,
    "rescue": _rescue,
}


def _plan_arrow() -> list[Face]:
    """Along x, in units of a cube's side. Its point is turned a little away, so the head comes first."""
    square = ((-1, -1), (1, -1), (1, 1), (-1, 1))

    def ring(x: float, half: float) -> tuple[Vector, ...]:
        return tuple((x, a * half, b * half) for a, b in square)

    rim, neck, tail = ring(-0.05, 0.47), ring(-0.05, 0.22), ring(-0.62, 0.22)
    head: list[Face] = [((-1, 0, 0), rim)]
    stem: list[Face] = [((-1, 0, 0), tail)]
    for one, (y, z) in enumerate(((0, -1), (1, 0), (0, 1), (-1, 0))):
        other = (one + 1) % 4
        head.append(((0.52, 0.85 * y, 0.85 * z), (rim[one], rim[other], (0.74, 0, 0))))
        stem.append(((0, y, z), (neck[one], neck[other], tail[other], tail[one])))
    return head + stem


_ARROW = _plan_arrow()


def _draw_faces(
    out: DrawList, faces: Sequence[Face], x: float, y: float, axes: Axes, side: float, colour: int
) -> None:
    for normal, corners in faces:
        normal_x, normal_y, normal_z = rotate(normal, axes, 1)
        if normal_z > 0:
            placed = (rotate(corner, axes, side) for corner in corners)
            points = [value for along, down, _ in placed for value in (x + along, y + down)]
            out.polygon(points, shade_for(colour, normal_y + 0.5 * normal_x - 0.25, normal_z))


def _scaled(vector: Vector, scale: float) -> Vector:
    return vector[0] * scale, vector[1] * scale, vector[2] * scale
