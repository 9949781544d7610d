"""The icons and the link preview, painted from the game's own art."""

import io
from functools import lru_cache

import pygame
from pygame import Surface

from game import identity
from game.tools.errors import ToolError
from skykit.hosts.sdl.surfaces import rgb

PREVIEW_SIZE = (1200, 630)


@lru_cache(maxsize=8)
def icon(svg: bytes, size: int) -> bytes:
    """A solid square, which each phone cuts to its own shape."""
    square = Surface((size, size), depth=24)
    square.fill(rgb(identity.NIGHT))
    art = _rasterise(svg, size, identity.ICON)
    square.blit(art, art.get_rect(center=square.get_rect().center))
    return _png(square)


@lru_cache(maxsize=1)
def preview(poster: bytes, font: bytes, name: str) -> bytes:
    card = Surface(PREVIEW_SIZE, depth=24)
    shape = _rasterise(poster, 400, identity.POSTER)
    cover = max(card.width / shape.width, card.height / shape.height)
    art = _rasterise(poster, round(400 * cover * 1.01), identity.POSTER)
    card.blit(art, art.get_rect(midbottom=card.get_rect().midbottom))
    pygame.font.init()
    letters = pygame.Font(io.BytesIO(font), min(170, 1800 // max(len(name), 1)))
    for colour, drop in ((identity.NIGHT, 9), (0xFFFFFF, 0)):
        line = letters.render(name, True, rgb(colour))
        card.blit(line, line.get_rect(center=(card.width // 2, card.height // 5 + drop)))
    return _png(card)


def _rasterise(svg: bytes, longest_side: int, name: str) -> Surface:
    try:
        return pygame.image.load_sized_svg(io.BytesIO(svg), (longest_side, longest_side))
    except pygame.error as error:
        raise ToolError(f"assets/{name} is not an SVG picture: {error}") from error


def _png(surface: Surface) -> bytes:
    file = io.BytesIO()
    pygame.image.save(surface, file, "png")
    return file.getvalue()
