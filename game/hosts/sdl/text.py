"""Lines of text in the game's font."""

from functools import lru_cache
from math import ceil

import pygame
from pygame import Font, Surface

from game.hosts.assets import asset_path
from game.hosts.sdl.surfaces import blank, rgb, snap
from game.identity import FONT

MEASURING_SIZE = 1000  # px to the em: large, so that whole-pixel advances do not add up to an error
LONGEST_LINE = 1000  # characters painted


@lru_cache(maxsize=32)
def _font(size: int) -> Font:
    return Font(str(asset_path(FONT)), size)


@lru_cache(maxsize=2000)
def width_in_ems(text: str) -> float:
    return _font(MEASURING_SIZE).size(_printable(text))[0] / MEASURING_SIZE


def ascent_in_ems() -> float:
    return _font(MEASURING_SIZE).get_ascent() / MEASURING_SIZE


def render(text: str, size: float, colour: float) -> Surface:
    """Fonts come in whole sizes, so render larger and shrink to exactly the width that was measured."""
    text = text[:LONGEST_LINE]
    width = snap(width_in_ems(text) * size)
    if width < 1:
        return blank(0, 0)
    font_size = 16 * ceil(size * (2 if size < 64 else 1) / 16)
    large = _font(font_size).render(_printable(text), True, rgb(colour)).convert_alpha()
    return pygame.transform.smoothscale(large, (width, max(1, snap(large.height * size / font_size))))


def _printable(text: str) -> str:
    """As a canvas has it: one line, whatever the text holds."""
    return "".join(letter if letter.isprintable() else " " for letter in text)
