"""Finds what is at a point or in an area without scanning the level."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from math import floor
from operator import attrgetter
from typing import Generic, NamedTuple, TypeVar

T = TypeVar("T")
_SMALLEST_CELL, _GROWTH = 128, 8  # large things go in coarser grids, so none lies in more than four cells
_IN_DRAWING_ORDER = attrgetter("z", "order")


@dataclass(slots=True, eq=False)
class IndexedBox(Generic[T]):
    """A value in a `SpatialIndex`. Its left and top edges are inside it, and the other two outside."""

    value: T
    left: float
    top: float
    right: float
    bottom: float
    type: str = ""
    collides: bool = True
    z: int = 0
    order: int = 0


class Probe(NamedTuple):
    """A point (with no size) or an area, and the direction that it looks in."""

    x: float
    y: float
    width: float = 0.0
    height: float = 0.0
    direction: str = "bottom"


class SpatialIndex(Generic[T]):
    """Finds values by their boxes, at a cost that ignores what is far away. For what is not an entity."""

    def __init__(self) -> None:
        self._grids: dict[int, dict[tuple[int, int], list[IndexedBox[T]]]] = defaultdict(
            lambda: defaultdict(list)
        )
        self._added = 0

    def add(
        self,
        value: T,
        x: float,
        y: float,
        width: float,
        height: float,
        *,
        type: str = "",
        collides: bool = True,
        z: int = 0,
        padding: tuple[float, float, float, float] = (0, 0, 0, 0),
    ) -> IndexedBox[T]:
        """Add a value. `padding` (left, top, right, bottom) shrinks its box. Keep the result to remove it."""
        self._added += 1
        left, top, right, bottom = x, y, x + width, y + height
        if any(padding):
            left, top, right, bottom = x + padding[0], y + padding[1], right - padding[2], bottom - padding[3]
        entry = IndexedBox(value, left, top, right, bottom, type, collides, z, self._added)
        for bucket in self._buckets_of(entry):
            bucket.append(entry)
        return entry

    def remove(self, entry: IndexedBox[T]) -> None:
        for bucket in self._buckets_of(entry):
            bucket.remove(entry)

    def remove_all(self, entries: Collection[IndexedBox[T]]) -> None:
        """Much quicker than one at a time, where many lie together."""
        gone = set(entries)
        for bucket in {id(each): each for entry in entries for each in self._buckets_of(entry)}.values():
            bucket[:] = [entry for entry in bucket if entry not in gone]

    def move(self, entry: IndexedBox[T], by_x: float, by_y: float) -> None:
        self.remove(entry)
        entry.left, entry.right = entry.left + by_x, entry.right + by_x
        entry.top, entry.bottom = entry.top + by_y, entry.bottom + by_y
        for bucket in self._buckets_of(entry):
            bucket.append(entry)

    def entries(
        self, x: float, y: float, width: float = 0.0, height: float = 0.0, *, most: int = 0
    ) -> list[IndexedBox[T]]:
        """All at a point or overlapping an area, lowest z first and then oldest first.

        `most` bounds the cost, for drawing: where more than that many things of like size lie close
        together, only the newest are looked at.
        """
        right, bottom = x + (width or 1e-7), y + (height or 1e-7)
        found: dict[int, IndexedBox[T]] = {}
        for size, grid in self._grids.items():
            rows = range(floor(y / size), floor(bottom / size) + 1)
            for column in range(floor(x / size), floor(right / size) + 1):
                for row in rows:
                    bucket = grid.get((column, row), ())
                    for entry in bucket[-most:] if most else bucket:
                        if entry.left < right and entry.right > x and entry.top < bottom and entry.bottom > y:
                            found[entry.order] = entry
        return sorted(found.values(), key=_IN_DRAWING_ORDER) if found else []

    def find(
        self,
        x: float,
        y: float,
        width: float = 0.0,
        height: float = 0.0,
        *,
        type: str | None = None,
        exclude: T | None = None,
        colliding: bool = False,
    ) -> list[T]:
        """The values of `entries`."""
        return [each.value for each in _filtered(self.entries(x, y, width, height), type, exclude, colliding)]

    def first(
        self,
        x: float,
        y: float,
        *,
        type: str | None = None,
        exclude: T | None = None,
        colliding: bool = False,
    ) -> T | None:
        """The topmost at a point."""
        found = self.find(x, y, type=type, exclude=exclude, colliding=colliding)
        return found[-1] if found else None

    def probe(
        self, probes: Mapping[str, Probe], *, type: str | None = None, exclude: T | None = None
    ) -> dict[str, list[T]]:
        """What each probe collides with, the nearest along its direction first."""
        results = {}
        for name, probe in probes.items():
            facing_edge = {"bottom": "top", "top": "bottom", "right": "left", "left": "right"}[
                probe.direction
            ]
            found = _filtered(self.entries(*probe[:4]), type, exclude, True)
            found.sort(key=attrgetter(facing_edge), reverse=probe.direction in ("top", "left"))
            results[name] = [entry.value for entry in found]
        return results

    def _buckets_of(self, entry: IndexedBox[T]) -> Sequence[list[IndexedBox[T]]]:
        left, top, right, bottom, size = entry.left, entry.top, entry.right, entry.bottom, _SMALLEST_CELL
        while size < right - left or size < bottom - top:
            size *= _GROWTH
        grid = self._grids[size]
        column, row = floor(left / size), floor(top / size)
        if left <= right <= (column + 1) * size and top <= bottom <= (row + 1) * size:  # as every tile is
            return (grid[column, row],)
        rows = range(row, floor(bottom / size) + 1)
        return [grid[each, other] for each in range(column, floor(right / size) + 1) for other in rows]


def _filtered(
    entries: list[IndexedBox[T]], type: str | None, exclude: T | None, colliding: bool
) -> list[IndexedBox[T]]:
    return [
        entry
        for entry in entries
        if type in (None, entry.type)
        and (exclude is None or entry.value != exclude)
        and (entry.collides or not colliding)
    ]
