"""SVG pictures. SDL draws plain ones several times as fast as resvg, which draws all the others."""

import re
from base64 import b64decode, b64encode
from functools import cached_property
from html import escape
from math import isclose, sqrt
from typing import Any
from xml.parsers import expat

import pygame
from pygame import Rect, Surface

from skykit.engine.graphics.draw_list import Picture
from skykit.engine.text import decode_text
from skykit.hosts.sdl.painting.surfaces import decode, snap

_PIXELS_IN = {"": 1, "px": 1, "pt": 96 / 72, "pc": 16, "mm": 96 / 25.4, "cm": 96 / 2.54, "in": 96}
_LENGTH = re.compile(r"\s*([0-9.]+(?:e[+-]?\d+)?)\s*(px|pt|pc|mm|cm|in|)\s*")
_NAMESPACE = "http://www.w3.org/2000/svg"
_ROOT = re.compile(rb"""<[\w:]+(?:"[^"]*"|'[^']*'|[^>"'])*?(?=/?>)""")
_LINKED_IMAGE = re.compile(r"""(<(?:\w+:)?(?:image|feImage)\b[^>]*?href\s*=\s*["'])(?!\s*data:|#)[^"']*""")

# All that SDL draws as a browser does. It misreads the flags of an arc that has no spaces between them.
_NUMBERS, _PAINT = r"[-+\d.,\se]*", r"none|#(\w{3}){1,2}|url\(#[\w-]+\)"
_PLAIN_VALUES = {
    name: re.compile(pattern)
    for names, pattern in {
        "x y x1 y1 x2 y2 cx cy r rx ry width height points offset": _NUMBERS,
        "opacity stop-opacity stroke-width": _NUMBERS,
        "fill stroke stop-color": _PAINT,
        "stroke-linecap stroke-linejoin": "butt|square|round|miter|bevel",
        "transform": rf"(\s*(translate|rotate|scale|skewX|skewY|matrix)\({_NUMBERS}\))*",
        "d": r"[^Aa]*+([Aa](\s*-?[\d.]+[\s,]){3}[01][\s,][01][\s,-][^Aa]*+)*+",
        "id": ".*",
        "gradientUnits": "userSpaceOnUse",
    }.items()
    for name in names.split()
}
_PLAIN_ROOT = {"xmlns", "xmlns:xlink", "version", "width", "height", "viewBox"}
_SHAPES = {"g", "rect", "circle", "ellipse", "line", "path", "polygon", "polyline"}
_GRADIENTS = {"linearGradient", "radialGradient"}

_SERIF = ("Times New Roman", "Liberation Serif", "DejaVu Serif", "Noto Serif")
_GENERIC_FAMILIES = {
    "font_family": _SERIF,
    "serif_family": _SERIF,
    "sans_serif_family": ("Arial", "Liberation Sans", "DejaVu Sans", "Noto Sans"),
    "monospace_family": ("Courier New", "Liberation Mono", "DejaVu Sans Mono", "Noto Sans Mono"),
}

_BITMAP_MARK = b'><image id="skykit-bitmap" '
_BITMAP_SCALE, _BITMAP_PIXELS = 4, 4_000_000  # at most, unless the picture itself has more


class Svg:
    """Its size is what its `width` and `height` say, or else its `viewBox`."""

    def __init__(self, path: str, data: bytes) -> None:
        self._path, self._given, self._is_plain = path, dict[str, str](), True
        data, start = self._parse(data)
        root = _ROOT.match(data, start)
        if root is None or not re.match(rb"<(\w+:)?svg\b", root[0]):
            raise ValueError(f"assets/{path} is not an SVG picture")
        self._head, self._tag, self._body = data[:start], root[0].split()[0], data[root.end() :]
        try:
            box = [float(number) for number in self._given.get("viewBox", "").replace(",", " ").split()]
            sides = [_LENGTH.fullmatch(self._given.get(side, "")) for side in ("width", "height")]
            lengths = [float(side[1]) * _PIXELS_IN[side[2]] for side in sides if side]
            self.width, self.height = lengths if len(lengths) == 2 else box[2:]
            self._left, self._top, across, down = box or [0, 0, self.width, self.height]
            self._across, self._down = across / self.width, down / self.height
        except (ValueError, ZeroDivisionError):
            raise ValueError(f"assets/{path} needs a width and a height, or a viewBox") from None
        self._is_plain &= isclose(self._across, self._down)

    def whole(self) -> bytes:
        """With its size spelt out in pixels, so that a browser gives it the same one."""
        fit = self._given.get("preserveAspectRatio", "none" if self._is_plain else "xMidYMid")
        return self._head + self._root(self._all, self.width, self.height, fit)

    def without_resvg(self) -> bytes | None:
        """For pygbag's page: an SVG of the same size that holds a bitmap of this one. None if it is plain."""
        if self._is_plain:
            return None
        scale = max(1, min(_BITMAP_SCALE, sqrt(_BITMAP_PIXELS / self.width / self.height)))
        png = self._by_resvg(self._all, max(1, snap(self.width * scale)), max(1, snap(self.height * scale)))
        size = b'width="%f" height="%f"' % (self.width, self.height)
        image = b'%s href="data:image/png;base64,%s"/>' % (size, b64encode(png))
        return b'<svg xmlns="%s" %s%s%s</svg>' % (_NAMESPACE.encode(), size, _BITMAP_MARK, image)

    def rasterise(self, region: Picture, width: int, height: int) -> Surface:
        """The region's edges fall on whole pixels, so a frame takes no colour from its neighbours."""
        if self._is_plain:
            return decode(self._root(region, width, height, "none"), ".svg")
        if not self._body.startswith(_BITMAP_MARK):
            return decode(self._by_resvg(region, width, height))
        across, down = self._bitmap.width / self.width, self._bitmap.height / self.height
        size = max(1, snap(region.width * across)), max(1, snap(region.height * down))
        part = Surface(size, pygame.SRCALPHA)
        part.blit(self._bitmap, (0, 0), Rect((snap(region.x * across), snap(region.y * down)), size))
        return pygame.transform.smoothscale(part, (width, height))

    @property
    def _all(self) -> Picture:
        return Picture("", 0, 0, self.width, self.height)

    @cached_property
    def _bitmap(self) -> Surface:
        return decode(b64decode(self._body.partition(b"base64,")[2].partition(b'"')[0]))

    def _parse(self, data: bytes) -> tuple[bytes, int]:
        """Notes the root's attributes and whether all is plain. Gives UTF-8, and where the root starts."""
        parser, inside, starts = expat.ParserCreate(), list[str](), []

        def start(tag: str, attributes: dict[str, str]) -> None:
            if not inside:
                self._given, self._is_plain = attributes, attributes.keys() <= _PLAIN_ROOT
                starts.append(parser.CurrentByteIndex)
            elif self._is_plain:
                self._is_plain = _is_plain(tag, attributes, inside[-1])
            inside.append(tag)

        parser.StartElementHandler, parser.EndElementHandler = start, lambda tag: inside.pop()
        declared = re.match(rb"""<\?xml[^>]*encoding=["']([\w-]+)""", data)
        try:
            text = decode_text(data, declared[1].decode() if declared else "")
            data = re.sub(r"^\s*<\?xml\s[^>]*>", "", text).encode()
            parser.Parse(data, True)
        except (expat.ExpatError, LookupError, ValueError) as error:
            raise ValueError(f"assets/{self._path} is not an SVG picture: {error}") from None
        self._is_plain &= b"<!ENTITY" not in data
        return data, starts[0]

    def _root(self, region: Picture, width: float, height: float, fit: str) -> bytes:
        corner = self._left + region.x * self._across, self._top + region.y * self._down
        box = (*corner, region.width * self._across, region.height * self._down)
        attributes = self._given | {
            "xmlns": _NAMESPACE,
            "viewBox": " ".join(f"{number:f}" for number in box),
            "width": f"{width:g}",
            "height": f"{height:g}",
            "preserveAspectRatio": fit,
        }
        written = "".join(f' {name}="{escape(value)}"' for name, value in attributes.items())
        return self._tag + written.encode() + self._body

    def _by_resvg(self, region: Picture, width: int, height: int) -> bytes:
        """The whole goes inside another SVG that shows the region, so that percentages keep their meaning."""
        from resvg_py import svg_to_bytes  # pygbag's page lacks it, and most games never need it

        inner = self.whole()[len(self._head) :].decode()
        inner = _LINKED_IMAGE.sub(r"\1", inner)  # a browser loads no other file into a picture
        left, top = (_number(self._given.get(axis, "")) for axis in "xy")  # these move only an inner SVG
        box = f"{region.x + left:f} {region.y + top:f} {region.width:f} {region.height:f}"
        outer = f'width="{width}" height="{height}" viewBox="{box}" preserveAspectRatio="none"'
        ground = re.search(r"(?<![\w-])background(?:-color)?\s*:\s*([^;]+)", self._given.get("style", ""))
        if ground and ground[1].strip() not in ("none", "transparent"):
            place = f'x="{left}" y="{top}" width="{self.width}" height="{self.height}"'
            inner = f'<rect {place} style="stroke:none;fill:none;fill:{escape(ground[1])}"/>{inner}'
        document = f'{self._head.decode()}<svg xmlns="{_NAMESPACE}" {outer}>{inner}</svg>'
        has_text = bool(re.search(r"<(\w+:)?text\b", inner))
        try:
            return svg_to_bytes(document, dpi=96, skip_system_fonts=not has_text, **_families(has_text))
        except ValueError as error:
            raise ValueError(f"assets/{self._path} cannot be drawn: {error}") from None


def _is_plain(tag: str, attributes: dict[str, str], parent: str) -> bool:
    if tag in _SHAPES:
        is_known = parent != "defs"
    elif tag in _GRADIENTS:
        is_known = "gradientUnits" in attributes
    else:
        is_known = tag in ("defs", "stop", "title", "desc")
    return is_known and all(
        name in _PLAIN_VALUES and _PLAIN_VALUES[name].fullmatch(value) for name, value in attributes.items()
    )


def _number(length: str) -> float:
    found = re.fullmatch(r"(-?\d+(?:\.\d+)?)(px|pt|pc|mm|cm|in|)", length.strip())
    return float(found[1]) * _PIXELS_IN[found[2]] if found else 0.0


def _families(has_text: bool) -> dict[str, Any]:
    """resvg leaves out text unless it is told which installed fonts the generic families mean."""
    found = {}
    for option, families in _GENERIC_FAMILIES.items() if has_text else ():
        installed = (name for name in families if pygame.font.match_font(name))
        found[option] = next(installed, families[0])
    return found
