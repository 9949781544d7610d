"""Surfaces kept between frames, within a budget."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass

from pygame import Surface

BUDGET = 48_000_000  # pixels; only what a single frame paints can take it higher
BRIEF_BUDGET = 6_000_000  # pixels of brief surfaces that one frame may add; past it they are not kept
SCALE_LIFE = 60  # frames that a scale's surfaces outlive its last use

BRIEF, LINGERING, LASTING = 2, 60, 10**9  # frames that a surface outlives its own last use


@dataclass(slots=True)
class _Entry:
    surface: Surface
    image: str
    scale: float
    life: int
    used: int = 0


class SurfaceCache:
    def __init__(self) -> None:
        self._entries: dict[Hashable, _Entry] = {}
        self._scales_used: dict[float, int] = {}
        self._keys_of: dict[str, set[Hashable]] = {}  # by image
        self._frame = 0
        self._brief_pixels = 0  # added in this frame
        self.pixels = 0
        self.reserved = 0  # pixels held elsewhere, which come out of the budget

    @property
    def is_full(self) -> bool:
        return self.pixels > max(BUDGET // 4, BUDGET - self.reserved)

    def get(
        self, key: Hashable, make: Callable[[], Surface], life: int, image: str = "", scale: float = 0.0
    ) -> Surface:
        entry = self._entries.get(key)
        if entry is None:
            entry = _Entry(make(), image, scale, life)
            if life == BRIEF and self._brief_pixels > BRIEF_BUDGET:
                return entry.surface
            self._entries[key] = entry
            self._keys_of.setdefault(image, set()).add(key)
            if life == BRIEF:
                self._brief_pixels += entry.surface.width * entry.surface.height
            self.pixels += entry.surface.width * entry.surface.height
        entry.used = self._scales_used[scale] = self._frame
        return entry.surface

    def forget(self, image: str) -> None:
        for key in list(self._keys_of.get(image, ())):
            self._drop(key)

    def end_frame(self) -> None:
        frame, entries = self._frame, self._entries
        scales = {scale: used for scale, used in self._scales_used.items() if frame - used < SCALE_LIFE}
        for key in [key for key, e in entries.items() if frame - e.used >= e.life or e.scale not in scales]:
            self._drop(key)
        if self.is_full:
            for key in sorted(entries, key=lambda key: entries[key].used):
                if not self.is_full or entries[key].used == frame:
                    break
                self._drop(key)
        self._scales_used = scales
        self._brief_pixels = 0
        self._frame += 1

    def _drop(self, key: Hashable) -> None:
        entry = self._entries.pop(key)
        self._keys_of[entry.image].discard(key)
        self.pixels -= entry.surface.width * entry.surface.height
