"""Where a line first meets a box."""

from math import inf
from typing import NamedTuple

from skykit.engine.collision.bodies import Box


class RayHit(NamedTuple):
    """Where `Map.ray` was stopped, how far that is from its start, and by which solid `box`."""

    x: float
    y: float
    distance: float
    normal: tuple[float, float]
    """Points out of the side that was hit. It is (0, 0) for a ray that starts inside the box."""
    box: Box


class Crossing(NamedTuple):
    """The parts of a line's length at which it enters and leaves a box. Either may be outside 0 to 1."""

    enters: float
    leaves: float
    normal: tuple[float, float]


def crossing(
    x: float, y: float, across: float, down: float, box: Box, half_width: float = 0, half_height: float = 0
) -> Crossing | None:
    """For a line from (x, y), or the middle of a body that moves along it. None if it misses the box."""
    enters_x, leaves_x = _span(x, across, box.left - half_width, box.right + half_width)
    enters_y, leaves_y = _span(y, down, box.top - half_height, box.bottom + half_height)
    enters, leaves = max(enters_x, enters_y), min(leaves_x, leaves_y)
    if enters > leaves or enters > 1 or leaves <= 0:
        return None
    if enters < 0:
        return Crossing(enters, leaves, (0, 0))
    if enters_x > enters_y:
        return Crossing(enters, leaves, (-1 if across > 0 else 1, 0))
    return Crossing(enters, leaves, (0, -1 if down > 0 else 1))


def _span(start: float, length: float, low: float, high: float) -> tuple[float, float]:
    if not length:  # the low edge is inside, so that no line runs between two tiles
        return (-inf, inf) if low <= start < high else (inf, -inf)
    first, second = (low - start) / length, (high - start) / length
    return (first, second) if length > 0 else (second, first)
