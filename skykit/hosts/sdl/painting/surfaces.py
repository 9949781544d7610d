"""Small helpers for making surfaces and colours."""

from functools import cache
from math import cos, floor, sin, tau
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import NamedTuple

import pygame
from pygame import Rect, Surface

REACH = 1 << 28  # px either way; a pygame Rect holds 32-bit numbers


class Placed(NamedTuple):
    """A surface, and where it goes."""

    surface: Surface
    box: Rect
    alpha: float

    @classmethod
    def at(cls, surface: Surface, left: float, top: float, alpha: float) -> "Placed":
        return cls(surface, Rect((pixel(left), pixel(top)), surface.size), alpha)

    def blit_on(self, target: Surface) -> None:
        if self.alpha < 1:
            self.surface.set_alpha(opacity(self.alpha))
        target.blit(self.surface, self.box)
        if self.alpha < 1:
            self.surface.set_alpha(255)


def pixel(value: float) -> int:
    """As `snap`, for a place that may be any distance away."""
    return floor(value + 0.5) if -REACH < value < REACH else REACH if value > 0 else -REACH


def snap(value: float) -> int:
    return floor(value + 0.5)


def rgb(colour: float) -> tuple[int, int, int]:
    whole = int(colour)
    return whole >> 16 & 255, whole >> 8 & 255, whole & 255


def opacity(alpha: float) -> int:
    return 255 if alpha >= 1 else max(0, int(alpha * 255 + 0.5))


@cache
def _alpha_format() -> Surface:
    return Surface((1, 1), pygame.SRCALPHA).convert_alpha()


def blank(width: int, height: int) -> Surface:
    """A clear surface with its channels in the display's order, which blits several times faster."""
    return Surface((width, height), pygame.SRCALPHA, _alpha_format())


def outlined(shape: Surface, reach: int, colour: int) -> Surface:
    """A copy that is larger by `reach` all round, with that much of a colour about its shape."""
    sheet, shadow = blank(shape.width + 2 * reach, shape.height + 2 * reach), shape.copy()
    shadow.fill(0, special_flags=pygame.BLEND_RGB_MULT)
    shadow.fill(rgb(colour), special_flags=pygame.BLEND_RGB_ADD)
    for radius in range(reach, 0, -2):
        turns = (tau * step / (8 * radius) for step in range(8 * radius))
        for x, y in {(round(radius * cos(turn)), round(radius * sin(turn))) for turn in turns}:
            sheet.blit(shadow, (reach + x, reach + y), special_flags=pygame.BLEND_RGBA_MAX)
    sheet.blit(shape, (reach, reach))
    return sheet


def decode(image: bytes, suffix: str = "") -> Surface:
    """In the file's own pixel format. By way of a file, since pygbag's pygame opens nothing but paths."""
    with NamedTemporaryFile(suffix=suffix, delete=False) as file:  # Windows cannot open it twice at once
        file.write(image)
    try:
        return pygame.image.load(file.name)
    finally:
        Path(file.name).unlink()
