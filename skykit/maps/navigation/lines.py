"""Straight lines across a map. Only the solids along a line are looked at."""

from collections.abc import Iterator
from math import ceil, isfinite, sqrt
from typing import TYPE_CHECKING

from skykit.engine.collision.bodies import TOUCH, Body, Box
from skykit.engine.collision.rays import Crossing, RayHit, crossing

if TYPE_CHECKING:
    from skykit.maps.map import Map

Point = tuple[float, float]
Layers = tuple[str, ...] | None


def first_hit(level: "Map", start: Point, end: Point, layers: Layers) -> RayHit | None:
    (x, y), across, down = start, end[0] - start[0], end[1] - start[1]
    for reached, crossings in _crossings(level, start, end, 0, 0, layers):
        hits = [(each, box) for each, box in crossings if not box.one_way or each.normal == (0, -1)]
        if hits:
            (enters, _, normal), box = min(hits, key=lambda hit: hit[0].enters)
            if enters <= reached:  # or a nearer box may be in the next stretch
                part = max(enters, 0.0)
                distance = part * sqrt(across * across + down * down)
                return RayHit(x + across * part, y + down * part, distance, normal, box)
    return None


def can_slide(level: "Map", body: Body, start: Point, end: Point, layers: Layers) -> bool:
    """Whether a body's middle can go straight there. As in `Body.move`, it can leave a solid it is in."""
    halves = body.width / 2 - TOUCH, body.height / 2 - TOUCH
    stretches = _crossings(level, start, end, *halves, layers)
    return not any(each.enters >= 0 for _, crossings in stretches for each, _ in crossings)


def check_points(call: str, *numbers: float) -> None:
    if not all(map(isfinite, numbers)):
        raise ValueError(f"map.{call} needs finite numbers, not {numbers}")


def _crossings(
    level: "Map", start: Point, end: Point, half_width: float, half_height: float, layers: Layers
) -> Iterator[tuple[float, list[tuple[Crossing, Box]]]]:
    """A tile's length at a time: the part of the line that is covered so far, and what lies near."""
    (x, y), across, down = start, end[0] - start[0], end[1] - start[1]
    # Objects can lie outside a map, so the line is followed for as far again as the map is large.
    near_the_map = crossing(x, y, across, down, Box(*level.bounds), level.width, level.height)
    if not near_the_map:
        return
    first, last = max(near_the_map.enters, 0.0), min(near_the_map.leaves, 1.0)
    count = ceil((last - first) * max(abs(across) / level.tile_width, abs(down) / level.tile_height)) or 1
    part, spare_x, spare_y = (last - first) / count, half_width + 2 * TOUCH, half_height + 2 * TOUCH
    left, width = x + min(across * part, 0) - spare_x, abs(across * part) + 2 * spare_x
    top, height = y + min(down * part, 0) - spare_y, abs(down * part) + 2 * spare_y
    for step in range(count):
        at = first + step * part
        if boxes := level.solids(left + across * at, top + down * at, width, height, layers=layers):
            found = ((crossing(x, y, across, down, box, half_width, half_height), box) for box in boxes)
            yield (1.0 if step == count - 1 else at + part), [(each, box) for each, box in found if each]
