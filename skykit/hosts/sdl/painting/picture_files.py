"""A project's picture files, as pygame decodes them."""

import re
from functools import lru_cache

import pygame
from pygame import Surface

from skykit.engine.graphics.draw_list import Picture
from skykit.hosts.sdl.painting.surfaces import decode
from skykit.hosts.sdl.painting.svg import Svg

# The entry in a camera's JPEG that says which way up it was held, in either byte order.
_ORIENTATION = re.compile(rb"\x01\x12\0\x03\0\0\0\x01\0([\x02-\x08])|\x12\x01\x03\0\x01\0\0\0([\x02-\x08])\0")
_UPRIGHT = {
    2: (0, True),
    3: (180, False),
    4: (180, True),
    5: (-90, True),
    6: (-90, False),
    7: (90, True),
    8: (90, False),
}


def is_svg(path: str) -> bool:
    return path.lower().endswith(".svg")


@lru_cache(maxsize=1)  # a picture is measured, and then at once drawn
def load_bitmap(path: str, data: bytes) -> Surface:
    try:
        image = decode(data)
    except pygame.error as error:
        raise ValueError(f"assets/{path} cannot be read as a picture: {error}") from None
    is_photograph = data.startswith(b"\xff\xd8") and b"Exif\0\0" in data[:64]
    if is_photograph and (held := _ORIENTATION.search(data, 0, 1024)):
        turn, mirror = _UPRIGHT[ord(held[1] or held[2])]
        return pygame.transform.flip(pygame.transform.rotate(image, turn), mirror, False)
    return image


def size_of(path: str, data: bytes) -> tuple[float, float]:
    if is_svg(path):
        svg = Svg(path, data)
        return svg.width, svg.height
    return load_bitmap(path, data).size


def covering(path: str, data: bytes, size: tuple[int, int], *, sharp: bool) -> Surface:
    """The picture, in its own shape, just large enough to cover a box."""
    width, height = size_of(path, data)
    scale = max(size[0] / width, size[1] / height)
    pixels = round(width * scale), round(height * scale)
    if is_svg(path):
        return Svg(path, data).rasterise(Picture(path, 0, 0, width, height), *pixels)
    image = load_bitmap(path, data)
    full_colour = Surface(image.size, pygame.SRCALPHA)
    full_colour.blit(image, (0, 0))
    return (pygame.transform.scale if sharp else pygame.transform.smoothscale)(full_colour, pixels)
