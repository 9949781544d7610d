"""Stretches and turns the part of a picture that shows, at a cost that follows that part alone."""

from collections.abc import Callable
from math import ceil, cos, floor, radians, sin
from typing import NamedTuple

import pygame
from pygame import Rect, Surface

from skykit.hosts.sdl.painting.surfaces import blank, snap

Finish = Callable[[Surface], Surface]  # makes a few of a source's pixels ready to paint

_SAMPLES = 2  # source pixels each way that are averaged into one; the others are skipped
_ALL_AVERAGED = 64  # px; no side this short has any skipped
_STEEPEST = 64  # px to a source pixel in one step: a whole one must be stretched to show any of it
_BLURRED = 4  # px to a source pixel, past which half of one shows, and `_span` has to place them
_MARGIN = 3  # px round what shows, for a turned edge to fade in


class PictureTransform(NamedTuple):
    """A picture stretched to a size, mirrored where that is negative, and turned about its middle."""

    x: float  # of the middle, in device pixels
    y: float
    width: int
    height: int
    turn: float  # degrees clockwise

    def window(self, clip: Rect) -> Rect:
        """The part of the stretched picture, before it is mirrored or turned, that can show in a box."""
        along, across = cos(radians(self.turn)), sin(radians(self.turn))
        x, y = clip.x + clip.width / 2 - self.x, clip.y + clip.height / 2 - self.y
        spans = []
        for side, offset, reach in (
            (self.width, x * along + y * across, abs(clip.width * along) + abs(clip.height * across)),
            (self.height, y * along - x * across, abs(clip.width * across) + abs(clip.height * along)),
        ):
            middle = abs(side) / 2 + (offset if side > 0 else -offset)
            start = max(0, floor(middle - reach / 2) - _MARGIN)
            end = min(abs(side), ceil(middle + reach / 2) + _MARGIN)
            if end <= start:
                return Rect()
            spans.append((start, end - start))
        (left, width), (top, height) = spans
        return Rect(left, top, width, height)

    def middle_of(self, window: Rect) -> tuple[float, float]:
        """Where the middle of such a part lands."""
        along, across = cos(radians(self.turn)), sin(radians(self.turn))
        x = (window.x + window.width / 2) * (1 if self.width > 0 else -1) - self.width / 2
        y = (window.y + window.height / 2) * (1 if self.height > 0 else -1) - self.height / 2
        return self.x + x * along - y * across, self.y + x * across + y * along


class _Span(NamedTuple):
    """Along one axis: this many source pixels from `first` are stretched over `length` px from `start`."""

    first: int
    pixels: int
    start: int
    length: int


def stretched(
    source: Surface, finish: Finish, size: tuple[int, int], window: Rect, sharp: bool = False
) -> Surface:
    """The `window` of the surface that stretching all of `source` to `size` would give."""
    resize = pygame.transform.scale if sharp else pygame.transform.smoothscale
    if window.size == size and (sharp or size[0] <= _BLURRED * source.width):
        return resize(finish(_thinned(source, *size)), size)
    across = _span(source.width, size[0], window.left, window.right, sharp)
    down = _span(source.height, size[1], window.top, window.bottom, sharp)
    wanted = Rect(across.first, down.first, across.pixels, down.pixels)
    inside = wanted.clip(source.get_rect())
    part = finish(_thinned(source.subsurface(inside), across.length, down.length))
    part = _padded(part, inside, wanted)
    step = min(across.length, across.pixels * _STEEPEST), min(down.length, down.pixels * _STEEPEST)
    part, rest = resize(part, step), window.move(-across.start, -down.start)
    if step == (across.length, down.length):
        return part.subsurface(rest)
    return stretched(part, lambda ready: ready, (across.length, down.length), rest, sharp)


def turned(sprite: Surface, width: int, height: int, turn: float, sharp: bool = False) -> Surface:
    """Mirror it where `width` or `height` is negative, then turn it clockwise by degrees."""
    if width < 0 or height < 0:
        sprite = pygame.transform.flip(sprite, width < 0, height < 0)
    if not turn:
        return sprite
    if sharp or turn % 90 == 0:
        return pygame.transform.rotate(sprite, -turn)
    # A clear margin of the edge's own colour gives the turned edge something to fade into.
    padded = blank(sprite.width + 4, sprite.height + 4)
    padded.fill((*pygame.transform.average_color(sprite, consider_alpha=True)[:3], 0))
    padded.blit(sprite, (2, 2))
    return pygame.transform.rotozoom(padded, -turn, 1)


def _span(pixels: int, side: int, start: int, end: int, sharp: bool) -> _Span:
    """`smoothscale` shrinks from edge to edge, but enlarges from one pixel's middle to another's."""
    each = side / pixels
    middle = 0.5 if each > 1 and not sharp else 0.0
    first, last = floor(start / each - middle), ceil(end / each - middle)
    near, far = min(start, snap((first + middle) * each)), max(end, snap((last + middle) * each))
    count = last - first + 1 if middle else min(last, pixels) - first
    return _Span(first, count, near, far - near)


def _thinned(source: Surface, width: int, height: int) -> Surface:
    size = (
        min(source.width, max(_ALL_AVERAGED, _SAMPLES * width)),
        min(source.height, max(_ALL_AVERAGED, _SAMPLES * height)),
    )
    return source if size == source.size else pygame.transform.scale(source, size)


def _padded(part: Surface, inside: Rect, wanted: Rect) -> Surface:
    """Its edge is repeated where `wanted` reaches a pixel past the source."""
    if inside == wanted:
        return part
    left, top = inside.left - wanted.left, inside.top - wanted.top
    right, bottom = wanted.right - inside.right, wanted.bottom - inside.bottom
    width, height = part.size
    padded = blank(left + width + right, top + height + bottom)
    for to_x, from_x, columns in (0, 0, left), (left, 0, width), (left + width, width - 1, right):
        for to_y, from_y, rows in (0, 0, top), (top, 0, height), (top + height, height - 1, bottom):
            if columns and rows:
                padded.blit(part, (to_x, to_y), (from_x, from_y, columns, rows))
    return padded
