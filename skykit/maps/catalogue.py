"""An index of an ordered list that edits replace, which does no work again for what an edit left alone."""

from collections.abc import Callable, Sequence
from math import inf
from typing import Generic, TypeVar

from skykit.engine.collision.spatial_index import IndexedBox, SpatialIndex

T = TypeVar("T")
Edges = tuple[float, float, float, float]  # left, top, right and bottom
EVERYWHERE: Edges = (-inf, -inf, inf, inf)
_MOST_CHANGES = 300  # that are reported one by one


class Catalogue(Generic[T]):
    def __init__(self, edges_of: Callable[[T], Edges], most: int) -> None:
        """Values are told apart by identity. `most` is as in `SpatialIndex.entries`."""
        self._edges_of, self._most = edges_of, most
        self._index: SpatialIndex[T] = SpatialIndex()
        self._entries: dict[int, IndexedBox[T]] = {}
        self.extent: Edges = (inf, inf, -inf, -inf)  # nothing lies outside it

    def update(self, values: Sequence[T]) -> list[Edges]:
        """Hold these in place of the last. Returns the boxes in which something came or went."""
        entries, add, edges_of = self._entries, self._index.add, self._edges_of
        changed = [entries.pop(key) for key in (entries.keys() - map(id, values) if entries else ())]
        self._index.remove_all(changed)
        for place, value in enumerate(values):
            key = id(value)
            if known := entries.get(key):
                known.z = place
            else:
                left, top, right, bottom = edges_of(value)
                entries[key] = add(value, left, top, right - left, bottom - top, z=place)
                changed.append(entries[key])
        if changed:
            self.extent = (
                min(self.extent[0], min(entry.left for entry in changed)),
                min(self.extent[1], min(entry.top for entry in changed)),
                max(self.extent[2], max(entry.right for entry in changed)),
                max(self.extent[3], max(entry.bottom for entry in changed)),
            )
        if len(changed) > _MOST_CHANGES:
            return [EVERYWHERE]
        return [(entry.left, entry.top, entry.right, entry.bottom) for entry in changed]

    def entries(self, x: float, y: float, width: float, height: float) -> list[IndexedBox[T]]:
        """Those that overlap an area, in the list's order."""
        return self._index.entries(x, y, width, height, most=self._most)
