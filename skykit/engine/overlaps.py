"""Which boxes overlap, found through a grid so that only neighbours are compared.

Boxes that merely share an edge do not overlap. A point on a box's left or top edge is in it.
"""

from collections import defaultdict
from collections.abc import Sequence
from math import floor

Bounds = tuple[int, float, float, float, float]  # an entity, and its left, top, right and bottom
_FEW = 4  # against this many, a grid costs more than it saves
_MOST_CELLS = 64  # a box that covers more is compared with all the others


def overlapping(firsts: Sequence[Bounds], seconds: Sequence[Bounds]) -> list[tuple[int, int]]:
    """Each pair of two different entities, one from each list, in rising order."""
    if len(firsts) > len(seconds):  # the grid is dearer to fill than to ask
        return sorted(_pairs(firsts, seconds))
    return sorted((first, second) for second, first in _pairs(seconds, firsts))


def overlapping_within(boxes: Sequence[Bounds]) -> list[tuple[int, int]]:
    """Each pair once, the older entity first."""
    return sorted(pair for pair in _pairs(boxes, boxes) if pair[0] < pair[1])


def _pairs(many: Sequence[Bounds], few: Sequence[Bounds]) -> set[tuple[int, int]]:
    grid: dict[tuple[int, int], list[Bounds]] = defaultdict(list)
    large: list[Bounds] = []
    per_unit = 0.0
    if len(few) <= _FEW:
        large += few
    else:
        per_unit = 1 / (2 * max(_usual_side(many), _usual_side(few)) or 1)
        for box in few:
            cells = _cells_of(box, per_unit)
            for cell in cells:
                grid[cell].append(box)
            if not cells:
                large.append(box)

    pairs = set()
    near: Sequence[Bounds] = large
    for box in many:
        entity, left, top, right, bottom = box
        if grid:
            column, row = floor(left * per_unit), floor(top * per_unit)
            if right * per_unit < column + 1 and bottom * per_unit < row + 1:
                near = grid.get((column, row), ())
            else:
                cells = _cells_of(box, per_unit)
                near = [other for cell in cells for other in grid.get(cell, ())] if cells else few
            if large:
                near = [*near, *large]
        for other, other_left, other_top, other_right, other_bottom in near:
            if (
                ((left < other_right and other_left < right) or left == other_left)
                and ((top < other_bottom and other_top < bottom) or top == other_top)
                and entity != other
            ):
                pairs.add((entity, other))
    return pairs


def _usual_side(boxes: Sequence[Bounds]) -> float:
    """The median of a sample."""
    sample = boxes[:: len(boxes) // 16 + 1]
    sides = sorted(max(right - left, bottom - top) for _, left, top, right, bottom in sample)
    return sides[len(sides) // 2]


def _cells_of(box: Bounds, per_unit: float) -> list[tuple[int, int]]:
    """None for a box that covers too many."""
    _, left, top, right, bottom = box
    columns = range(floor(left * per_unit), floor(right * per_unit) + 1)
    rows = range(floor(top * per_unit), floor(bottom * per_unit) + 1)
    if len(columns) * len(rows) > _MOST_CELLS:
        return []
    return [(column, row) for column in columns for row in rows]
