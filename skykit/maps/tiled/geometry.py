"""Tiled's shapes as upright boxes, which are all that a body collides with."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise
from math import ceil, cos, radians, sin
from typing import NamedTuple

from skykit.maps.limits import Budget, MapLimits

Point = tuple[float, float]
_QUARTERS: dict[float, Point] = {0: (1, 0), 90: (0, 1), 180: (-1, 0), 270: (0, -1)}  # exact
_LINE_DEPTH = 0.5  # of a step


class Rect(NamedTuple):
    """An upright box, in the map's pixels."""

    x: float
    y: float
    width: float
    height: float

    @classmethod
    def around(cls, points: Sequence[Point]) -> "Rect":
        """The least that holds these points."""
        xs, ys = zip(*points, strict=True)
        return cls(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))

    def corners(self) -> list[Point]:
        """Clockwise from the top left."""
        x, y, width, height = self
        return [(x, y), (x + width, y), (x + width, y + height), (x, y + height)]


class SolidRect(NamedTuple):
    """A box to collide with, which stands for part of a shape."""

    x: float
    y: float
    width: float
    height: float
    one_way: bool = False


def rotated(x: float, y: float, degrees: float) -> Point:
    """Clockwise about 0, 0."""
    along, across = _QUARTERS.get(degrees % 360) or (cos(radians(degrees)), sin(radians(degrees)))
    return x * along - y * across, x * across + y * along


def is_upright(points: Sequence[Point]) -> bool:
    """Whether an outline has no slopes."""
    return all(x == to_x or y == to_y for (x, y), (to_x, to_y) in pairwise(points))


def fill_outline(points: Sequence[Point], one_way: bool, step: float, budget: Budget) -> list[SolidRect]:
    """Boxes that fill an outline. A slope becomes stairs `step` wide, and a line becomes one-way ledges."""
    if len(points) == 5 and points[0] == points[-1] and is_upright(points):
        return [SolidRect(*Rect.around(points), one_way)]
    edges = [sorted(pair) for pair in pairwise(points) if pair[0][0] != pair[1][0]]
    cuts = {x for x, _ in points}
    for (left, start), (right, end) in edges:
        if start != end:
            budget.spend(MapLimits.SOLID_PARTS, ceil((right - left) / step))
            cuts.update(n * step for n in range(ceil(left / step), ceil(right / step)))
    xs = sorted(cuts)
    place = {x: n for n, x in enumerate(xs)}
    budget.spend(MapLimits.SOLID_PARTS, sum(place[right] - place[left] for (left, _), (right, _) in edges))
    crossings: dict[int, list[float]] = defaultdict(list)
    for (left, start), (right, end) in edges:
        for n in range(place[left], place[right]):
            crossings[n].append(start + (end - start) * ((xs[n] + xs[n + 1]) / 2 - left) / (right - left))
    boxes = []
    for n, ys in crossings.items():
        x, width = xs[n], xs[n + 1] - xs[n]
        if points[0] == points[-1]:
            ys.sort()
            spans = zip(ys[::2], ys[1::2], strict=True)
            boxes += [SolidRect(x, top, width, bottom - top, one_way) for top, bottom in spans]
        else:
            boxes += [SolidRect(x, y, width, step * _LINE_DEPTH, True) for y in ys]
    return merge_solids(boxes)


def merge_solids(boxes: Iterable[SolidRect]) -> list[SolidRect]:
    """Join boxes that continue each other: along rows, and then down, unless each is a ledge of its own."""
    rows: list[SolidRect] = []
    for box in sorted(set(boxes), key=lambda box: (box.y, box.height, box.one_way, box.x, box.width)):
        last = rows[-1] if rows else None
        if last and (last.y, last[3:]) == (box.y, box[3:]) and box.x <= last.x + last.width + 1e-6:
            rows[-1] = SolidRect(last.x, last.y, max(last.width, box.x + box.width - last.x), *box[3:])
        else:
            rows.append(box)
    blocks: list[SolidRect] = []
    for box in sorted(rows, key=lambda box: (box.x, box.width, box.one_way, box.y)):
        last = blocks[-1] if blocks and not box.one_way else None
        if last and last[::2] == box[::2] and box.y <= last.y + last.height + 1e-6:
            blocks[-1] = last._replace(height=max(last.height, box.y + box.height - last.y))
        else:
            blocks.append(box)
    return blocks
