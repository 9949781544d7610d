"""Run-length copies of the large sprites that are painted frame after frame.

SDL skips the clear runs of such a copy and copies its solid ones, where pygame would blend every pixel.
That is about three times as quick for a panel of skyline or a square of tiles.
"""

import pygame
from pygame import Surface

from skykit.hosts.sdl.painting.surfaces import opacity

SMALLEST = 4096  # pixels; a smaller sprite gains less than it costs to look up
PIXELS_A_FRAME = 100_000  # packing takes as long as a dozen blits, so a frame stops once it is past this

_Key = tuple[Surface, int]  # a sprite and its opacity


class Packer:
    """It keeps only what the last frame painted. Its copies are for a solid target."""

    def __init__(self) -> None:
        self._last_frame: dict[_Key, Surface | None] = {}  # None for a sprite that has no copy yet
        self._this_frame: dict[_Key, Surface | None] = {}
        self._pixels_packed = 0

    def packed(self, sprite: Surface, alpha: float) -> Surface | None:
        """A copy that has `alpha` in it already, or None for a sprite that is small, new or fading."""
        pixels = sprite.width * sprite.height
        if pixels < SMALLEST:
            return None
        key = (sprite, opacity(alpha))
        copy = self._this_frame.get(key) or self._last_frame.get(key)
        if copy is None and key in self._last_frame and self._pixels_packed < PIXELS_A_FRAME:
            copy = _pack(*key)
            self._pixels_packed += pixels
        self._this_frame[key] = copy
        return copy

    def end_frame(self) -> None:
        self._last_frame, self._this_frame = self._this_frame, {}
        self._pixels_packed = 0


def _pack(sprite: Surface, level: int) -> Surface:
    copy = sprite.copy()
    if level < 255:  # SDL would unpack a surface that has an alpha of its own
        copy.fill((255, 255, 255, level), special_flags=pygame.BLEND_RGBA_MULT)
    copy.set_alpha(255, pygame.RLEACCEL)
    return copy
