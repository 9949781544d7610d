"""Pictures as surfaces: art, registered images and composed ones, each made once per scale."""

import re
from collections.abc import Callable
from contextlib import suppress
from copy import copy
from dataclasses import dataclass, replace

import pygame
from pygame import Rect, Surface

from game.identity import ICON
from skykit.engine.drawlist import DrawList, Picture
from skykit.engine.platform import ComposeImage, RegisterImage
from skykit.hosts.assets import asset_path, read_asset
from skykit.hosts.sdl.cache import BRIEF, LASTING, SurfaceCache
from skykit.hosts.sdl.stretching import stretched
from skykit.hosts.sdl.surfaces import blank, decode, load_svg, opacity, rgb, snap

PaintInto = Callable[[Surface, DrawList, float, float, float], None]  # target, drawing, scale, left, top
LONGEST_SIDE = 65_535  # px; neither SDL nor a browser can scale a longer image


def rasterise_svg(svg: bytes, scale: float) -> Surface:
    """The whole image, stretched by under a pixel so that its edges fall on whole pixels."""
    root = re.search(rb"<svg\b([^>]*)>", svg)
    attributes = dict(re.findall(rb"""([\w:-]+)\s*=\s*["']([^"']*)""", root[1])) if root else {}
    if root is None or not {b"width", b"height"} <= attributes.keys():
        raise ValueError("it needs an <svg> element with a width and a height")
    width, height = (float(attributes[side].removesuffix(b"px")) for side in (b"width", b"height"))
    attributes.setdefault(b"viewBox", b"0 0 %f %f" % (width, height))
    attributes[b"width"] = b"%d" % max(1, snap(width * scale))
    attributes[b"height"] = b"%d" % max(1, snap(height * scale))
    attributes[b"preserveAspectRatio"] = b"none"
    opening = b"<svg %s>" % b" ".join(b'%s="%s"' % pair for pair in attributes.items())
    return load_svg(opening + svg[root.end() :])


def wash(surface: Surface, colour: float, amount: float) -> Surface:
    """Move a surface's own colours toward one colour, and return it."""
    if level := opacity(amount):
        surface.fill((255 - level,) * 3, special_flags=pygame.BLEND_RGB_MULT)
        surface.fill([part * level // 255 for part in rgb(colour)], special_flags=pygame.BLEND_RGB_ADD)
    return surface


def square_icon(size: int) -> Surface:
    return pygame.image.load_sized_svg(str(asset_path(ICON)), (size, size))


@dataclass(frozen=True, slots=True)
class Raster:
    """A registered image, kept as it was decoded: a converted copy of a large one would double its memory."""

    pixels: Surface
    tint: int
    colour_key: int | None

    def finish(self, part: Surface) -> Surface:
        """Some of its pixels, ready to paint."""
        part = part.convert_alpha()
        if self.colour_key is not None:
            keyed = pygame.mask.from_threshold(part, rgb(self.colour_key), (1, 1, 1, 255))
            keyed.to_surface(part, setcolor=(0, 0, 0, 0), unsetcolor=None)
        if self.tint != 0xFFFFFF:
            part.fill(rgb(self.tint), special_flags=pygame.BLEND_RGB_MULT)
        return part

    def within(self, picture: Picture) -> Picture | None:
        """The part of a picture's region that is in the image, in whole pixels. It lands where it did."""
        x, y = snap(picture.x), snap(picture.y)
        left, top = max(0, x), max(0, y)
        width = min(self.pixels.width, x + max(1, snap(picture.width))) - left
        height = min(self.pixels.height, y + max(1, snap(picture.height))) - top
        if width <= 0 or height <= 0:
            return None
        anchor_x, anchor_y = picture.anchor_x + x - left, picture.anchor_y + y - top
        return Picture(picture.image, left, top, width, height, anchor_x, anchor_y)

    def region(self, inside: Picture) -> Surface:
        """It is cut before it is scaled, so that a tile takes no colour from its neighbours."""
        return self.pixels.subsurface(inside.x, inside.y, inside.width, inside.height)


class Images:
    def __init__(self, cache: SurfaceCache, paint_into: PaintInto) -> None:
        self._cache = cache
        self._paint_into = paint_into
        self.rasters: dict[str, Raster] = {}
        self._users: dict[str, set[str]] = {}  # for each image, those composed from it
        self._composed: dict[str, ComposeImage] = {}

    def register(self, request: RegisterImage) -> None:
        self._forget(request.name)
        if request.data is None:
            return
        image = blank(0, 0)
        with suppress(pygame.error):
            image = decode(request.data)
        if max(image.size) > LONGEST_SIDE:
            image = blank(0, 0)
        self.rasters[request.name] = Raster(image, request.tint, request.colour_key)
        self._cache.reserved += image.width * image.height

    def compose(self, request: ComposeImage) -> None:
        self._forget(request.name)
        drawing = copy(request.drawing)  # the game may go on to reuse its own
        drawing.numbers, drawing.texts = drawing.numbers[:], drawing.texts[:]
        self._composed[request.name] = replace(request, drawing=drawing)
        drawing.pictures = drawing.pictures[:]
        for part in drawing.pictures:
            self._users.setdefault(part.image, set()).add(request.name)

    def sprite(self, picture: Picture, scale: float) -> Surface:
        return self._cache.get(
            (picture, scale), lambda: self._cut(picture, scale), LASTING, picture.image, scale
        )

    def washed(self, picture: Picture, scale: float, colour: float, amount: float) -> Surface:
        sprite = self.sprite(picture, scale)
        level = opacity(amount)
        if not level:
            return sprite
        return self._cache.get((sprite, colour, level), lambda: wash(sprite.copy(), colour, amount), BRIEF)

    def _forget(self, name: str) -> None:
        if raster := self.rasters.pop(name, None):
            self._cache.reserved -= raster.pixels.width * raster.pixels.height
        if composed := self._composed.pop(name, None):
            for part in composed.drawing.pictures:
                self._users[part.image].discard(name)
        stale = [name]
        for image in stale:
            self._cache.forget(image)
            stale += self._users.get(image, set()).difference(stale)

    def _cut(self, picture: Picture, scale: float) -> Surface:
        name = picture.image
        left, top = snap(picture.x * scale), snap(picture.y * scale)
        width = max(1, snap((picture.x + picture.width) * scale) - left)
        height = max(1, snap((picture.y + picture.height) * scale) - top)
        sprite = blank(width, height)
        if composed := self._composed.get(name):
            sprite.set_clip((-left, -top, snap(composed.width * scale), snap(composed.height * scale)))
            self._paint_into(sprite, composed.drawing, scale, -left, -top)
            sprite.set_clip(None)
        elif raster := self.rasters.get(name):
            if inside := raster.within(picture):
                across, down = width / max(1, snap(picture.width)), height / max(1, snap(picture.height))
                size = max(1, snap(inside.width * across)), max(1, snap(inside.height * down))
                corner = (inside.x - snap(picture.x)) * across, (inside.y - snap(picture.y)) * down
                sprite.blit(stretched(raster.region(inside), raster.finish, size, Rect((0, 0), size)), corner)
        else:
            whole = self._cache.get((name, scale), lambda: _art(name, scale), LASTING, name, scale)
            sprite.blit(whole, (0, 0), Rect(left, top, width, height))
        return sprite


def _art(name: str, scale: float) -> Surface:
    try:
        return rasterise_svg(read_asset(f"art/{name}.svg"), scale)
    except (OSError, ValueError, pygame.error) as error:
        raise LookupError(f"cannot draw the image {name!r}: {error}") from error
