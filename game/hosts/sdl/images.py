"""Pictures as surfaces: art, registered images and composed ones, each made once per scale."""

import re
from collections.abc import Callable
from contextlib import suppress
from copy import copy
from dataclasses import replace

import pygame
from pygame import Rect, Surface

from game.engine.drawlist import DrawList, Picture
from game.engine.platform import ComposeImage, RegisterImage
from game.hosts.assets import asset_path, read_asset
from game.hosts.sdl.cache import BRIEF, LASTING, SurfaceCache
from game.hosts.sdl.surfaces import blank, decode, load_svg, opacity, rgb, snap
from game.identity import ICON

PaintInto = Callable[[Surface, DrawList, float, float, float], None]  # target, drawing, scale, left, top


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


def square_icon(size: int) -> Surface:
    return pygame.image.load_sized_svg(str(asset_path(ICON)), (size, size))


class Images:
    def __init__(self, cache: SurfaceCache, paint_into: PaintInto) -> None:
        self._cache = cache
        self._paint_into = paint_into
        self._registered: dict[str, Surface] = {}
        self._composed: dict[str, ComposeImage] = {}

    def register(self, request: RegisterImage) -> None:
        self._forget(request.name)
        if request.data is None:
            return
        image = blank(0, 0)
        with suppress(pygame.error):
            image = decode(request.data)
        if request.colour_key is not None:
            keyed = pygame.mask.from_threshold(image, rgb(request.colour_key), (1, 1, 1, 255))
            keyed.to_surface(image, setcolor=(0, 0, 0, 0), unsetcolor=None)
        image.fill(rgb(request.tint), special_flags=pygame.BLEND_RGB_MULT)
        self._registered[request.name] = image

    def compose(self, request: ComposeImage) -> None:
        self._forget(request.name)
        drawing = copy(request.drawing)  # the game may go on to reuse its own
        drawing.numbers, drawing.texts = drawing.numbers[:], drawing.texts[:]
        self._composed[request.name] = replace(request, drawing=drawing)

    def sprite(self, picture: Picture, scale: float) -> Surface:
        return self._cache.get(
            (picture, scale), lambda: self._cut(picture, scale), LASTING, picture.image, scale
        )

    def washed(self, picture: Picture, scale: float, colour: float, amount: float) -> Surface:
        sprite = self.sprite(picture, scale)
        level = opacity(amount)
        if not level:
            return sprite

        def wash() -> Surface:
            surface = sprite.copy()
            surface.fill((255 - level,) * 3, special_flags=pygame.BLEND_RGB_MULT)
            surface.fill([part * level // 255 for part in rgb(colour)], special_flags=pygame.BLEND_RGB_ADD)
            return surface

        return self._cache.get((sprite, colour, level), wash, BRIEF)

    def _forget(self, name: str) -> None:
        self._registered.pop(name, None)
        self._composed.pop(name, None)
        stale = [name]
        for image in stale:
            self._cache.forget(image)
            stale += [
                other.name
                for other in self._composed.values()
                if other.name not in stale and any(part.image == image for part in other.drawing.pictures)
            ]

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
        elif (image := self._registered.get(name)) is not None:
            # Cut before scaling, so that a tile takes no colour from its neighbours.
            region = blank(max(1, snap(picture.width)), max(1, snap(picture.height)))
            region.blit(image, (-snap(picture.x), -snap(picture.y)))
            sprite = pygame.transform.smoothscale(region, (width, height))
        else:
            whole = self._cache.get((name, scale), lambda: _art(name, scale), LASTING, name, scale)
            sprite.blit(whole, (0, 0), Rect(left, top, width, height))
        return sprite


def _art(name: str, scale: float) -> Surface:
    try:
        return rasterise_svg(read_asset(f"art/{name}.svg"), scale)
    except (OSError, ValueError, pygame.error) as error:
        raise LookupError(f"cannot draw the image {name!r}: {error}") from error
