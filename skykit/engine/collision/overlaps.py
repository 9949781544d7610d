"""Which boxes overlap, found through a grid so that only neighbours are compared.

Boxes that merely share an edge do not overlap. A point on a box's left or top edge is in it.
"""

from collections import defaultdict
from collections.abc import Sequence
from math import floor

Bounds = tuple[int, float, float, float, float]  # an entity, and its left, top, right and bottom
_FEW = 4  # against this many, a grid costs more than it saves
_ROWS = 4099  # in numbering cells; those that share a number are merely compared as neighbours
_MOST_CELLS = 64  # a box that covers more is compared with all the others


def overlapping(firsts: Sequence[Bounds], seconds: Sequence[Bounds] | None) -> list[tuple[int, int]]:
    """In rising order, each pair of two entities: one from each list or, given only one, any two in it."""
    if seconds is None:
        return sorted(pair for pair in _pairs(firsts, firsts) if pair[0] < pair[1])
    if len(firsts) > len(seconds):  # the grid is dearer to fill than to ask
        return sorted(_pairs(firsts, seconds))
    return sorted((first, second) for second, first in _pairs(seconds, firsts))


def _pairs(many: Sequence[Bounds], few: Sequence[Bounds]) -> set[tuple[int, int]]:
    grid: dict[int, list[Bounds]] = defaultdict(list)
    large: list[Bounds] = []
    per_unit = reach = 0.0
    if len(few) <= _FEW:
        large += few
    else:
        # Each of the few is entered a little up and left of itself too. Then a box of the usual size finds
        # all that it overlaps in the one cell that its corner is in.
        reach = 1.25 * _usual_side(many)
        per_unit = 1 / (3 * (reach + _usual_side(few)) or 1)
        for box in few:
            _, left, top, right, bottom = box
            cells = _cells_of(left - 1.01 * reach, top - 1.01 * reach, right, bottom, per_unit)
            for cell in cells:
                grid[cell].append(box)
            if not cells:
                large.append(box)

    pairs = set()
    near: Sequence[Bounds] = large
    for entity, left, top, right, bottom in many:
        if grid:
            if right - left <= reach and bottom - top <= reach:
                near = grid.get(floor(left * per_unit) * _ROWS + floor(top * per_unit), ())
            else:
                cells = _cells_of(left, top, right, bottom, per_unit)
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


def _cells_of(left: float, top: float, right: float, bottom: float, per_unit: float) -> Sequence[int]:
    """None for a box that covers too many."""
    first, last = floor(left * per_unit), floor(right * per_unit)
    row, end = floor(top * per_unit), floor(bottom * per_unit) + 1
    if (last + 1 - first) * (end - row) > _MOST_CELLS:
        return ()
    if first == last:
        return range(first * _ROWS + row, first * _ROWS + end)
    return [column * _ROWS + each for column in range(first, last + 1) for each in range(row, end)]
