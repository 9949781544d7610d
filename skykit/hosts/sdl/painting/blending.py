"""Blend modes, and the clear surfaces that things are painted apart on.

Those hold colours that are multiplied by their alpha, which is the form that pygame's blend flags suit.
"""

from functools import cache
from math import hypot

import pygame
from pygame import Rect, Surface

from skykit.engine.graphics.draw_list import BLENDINGS
from skykit.hosts.sdl.painting.surfaces import blank, opacity

# pygame copies a colour onto a pixel with no alpha at all. On any other, it multiplies it by its alpha.
CLEAR = (0, 0, 0, 1)
_GLOW_SIDE = 96


def clear_ground(width: int, height: int) -> Surface:
    ground = blank(width, height)
    ground.fill(CLEAR)
    return ground


def lay(part: Surface, target: Surface, corner: tuple[int, int], blending: int, alpha: float = 1.0) -> None:
    """Mix what was painted apart into a target. `part` is used up."""
    box = Rect(corner, part.size).clip(target.get_clip())
    if not box:
        return
    part, under = part.subsurface(box.move(-corner[0], -corner[1])), target.subsurface(box)
    is_layer = bool(target.get_flags() & pygame.SRCALPHA)
    if alpha < 1:
        part.fill((opacity(alpha),) * 4, special_flags=pygame.BLEND_RGBA_MULT)
    match BLENDINGS[blending]:
        case "normal":
            _over(part, under)
        case "add":
            under.blit(part, special_flags=pygame.BLEND_RGBA_ADD)
        case "multiply":
            part.blit(_on_white(under) if is_layer else under, special_flags=pygame.BLEND_RGB_MULT)
            _over(part, under)
        case "screen":
            both = part.copy()
            both.blit(under, special_flags=pygame.BLEND_RGBA_MULT)
            part.blit(both, special_flags=pygame.BLEND_RGBA_SUB)
            under.blit(part, special_flags=pygame.BLEND_RGBA_ADD)
        case "erase":
            part.fill(0, special_flags=pygame.BLEND_RGB_MULT)
            _over(part, under)
            if is_layer:
                under.blit(part, special_flags=pygame.BLEND_RGBA_SUB)
                under.fill(CLEAR, special_flags=pygame.BLEND_RGBA_MAX)


def unmultiply(ground: Surface) -> None:
    """Make an ordinary surface of one. pygame has no call for that, so it is slow."""
    rgba = bytearray(pygame.image.tobytes(ground, "RGBA"))
    for channel in range(3):
        pairs = zip(rgba[channel::4], rgba[3::4], strict=True)
        rgba[channel::4] = bytes(min(255, part * 255 // (alpha or 1)) for part, alpha in pairs)
    ground.fill(0)
    ground.blit(pygame.image.frombytes(bytes(rgba), ground.size, "RGBA").convert_alpha())


def _over(part: Surface, under: Surface) -> None:
    under.blit(part, special_flags=pygame.BLEND_PREMULTIPLIED)


def _on_white(part: Surface) -> Surface:
    white = blank(*part.size)
    white.fill("white")
    _over(part, white)
    return white


@cache
def glow_master() -> Surface:
    """A white glow to stretch and tint. web/js/painting/pen.js has the same falloff."""
    half = _GLOW_SIDE / 2
    reaches = (
        hypot(x + 0.5 - half, y + 0.5 - half) / half for y in range(_GLOW_SIDE) for x in range(_GLOW_SIDE)
    )
    rgba = b"".join(bytes((255, 255, 255, opacity(max(0, 1 - reach**2) ** 2))) for reach in reaches)
    return pygame.image.frombytes(rgba, (_GLOW_SIDE, _GLOW_SIDE), "RGBA").convert_alpha()
