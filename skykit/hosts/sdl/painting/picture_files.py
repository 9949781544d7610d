"""A project's picture files, as pygame decodes them."""

import re
from functools import lru_cache

import pygame
from pygame import Surface

from skykit.engine.graphics.draw_list import Picture
from skykit.hosts.sdl.painting.surfaces import decode

_PIXELS_IN = {b"": 1, b"px": 1, b"pt": 96 / 72, b"pc": 16, b"mm": 96 / 25.4, b"cm": 96 / 2.54, b"in": 96}
_LENGTH = re.compile(rb"\s*([0-9.]+)\s*(px|pt|pc|mm|cm|in|)\s*")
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


class Svg:
    """Its size is what its `width` and `height` say, or else its `viewBox`."""

    def __init__(self, path: str, data: bytes) -> None:
        root = re.search(rb"<svg\b([^>]*?)(/?)>", data)
        if root is None:
            raise ValueError(f"assets/{path} is not an SVG picture")
        self._head, self._body = data[: root.start()], root[2] + b">" + data[root.end() :]
        pairs = re.findall(rb"""([\w:-]+)\s*=\s*("[^"]*"|'[^']*')""", root[1])
        self._attributes: dict[bytes, bytes] = dict(pairs)
        given = {name: value[1:-1] for name, value in pairs}
        try:
            box = [float(number) for number in given.get(b"viewBox", b"").replace(b",", b" ").split()]
            sides = [_LENGTH.fullmatch(given.get(side, b"")) for side in (b"width", b"height")]
            lengths = [float(side[1]) * _PIXELS_IN[side[2]] for side in sides if side]
            self.width, self.height = lengths if len(lengths) == 2 else box[2:]
            left, top, across, down = box or [0, 0, self.width, self.height]
            self._left, self._top = left, top
            self._across, self._down = across / self.width, down / self.height
        except (ValueError, ZeroDivisionError):
            raise ValueError(f"assets/{path} needs a width and a height, or a viewBox") from None

    def whole(self) -> bytes:
        """With its size spelt out in pixels, so that a browser gives it the same one."""
        return self._head + self._of(Picture("", 0, 0, self.width, self.height), self.width, self.height)

    def rasterise(self, region: Picture, width: int, height: int) -> Surface:
        """The region's edges fall on whole pixels, so a frame takes no colour from its neighbours."""
        return decode(self._of(region, width, height), ".svg")

    def _of(self, region: Picture, width: float, height: float) -> bytes:
        corner = self._left + region.x * self._across, self._top + region.y * self._down
        attributes = self._attributes | {
            b"xmlns": b'"http://www.w3.org/2000/svg"',
            b"viewBox": b'"%f %f %f %f"' % (*corner, region.width * self._across, region.height * self._down),
            b"width": b'"%g"' % width,
            b"height": b'"%g"' % height,
            b"preserveAspectRatio": b'"none"',
        }
        return b"<svg %s" % b" ".join(b"%s=%s" % pair for pair in attributes.items()) + self._body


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
