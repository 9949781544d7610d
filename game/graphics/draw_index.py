"""Finds what to paint in a chunk. After an edit, it indexes and repaints only what has changed."""

from collections.abc import Callable, Sequence
from math import inf
from typing import Generic, TypeVar

from game.formats.level import Edges
from skykit import CHUNK, IndexedBox, SpatialIndex

T = TypeVar("T")
_MOST_CHANGES = 300  # past which everything is repainted


class DrawIndex(Generic[T]):
    def __init__(
        self, forget: Callable[..., None], edges_of: Callable[[T], Edges], most: int, reach: float = 0
    ) -> None:
        """`forget` is that of the chunks. Values are told apart by identity.

        `most` is as in `SpatialIndex.entries`. `reach` is how far from its edges a value changes the picture.
        """
        self._reach = reach
        self._forget, self._edges_of, self._most = forget, edges_of, most
        self._index: SpatialIndex[T] = SpatialIndex()
        self._entries: dict[int, IndexedBox[T]] = {}
        self.extent: Edges = (inf, inf, -inf, -inf)  # nothing lies outside it

    def update(self, values: Sequence[T]) -> None:
        """Hold these in place of the last, in drawing order."""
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
            self._forget()
            return
        reach = self._reach
        for entry in changed:
            self._forget(entry.left - reach, entry.top - reach, entry.right + reach, entry.bottom + reach)

    def within(self, box: Edges) -> list[IndexedBox[T]]:
        """From back to front."""
        left, top, right, bottom = box
        return self._index.entries(left, top, right - left, bottom - top, most=self._most)

    def in_chunk(self, left: float, top: float) -> list[IndexedBox[T]]:
        return self.within((left, top, left + CHUNK, top + CHUNK))
