"""Pictures as surfaces: art, registered images and composed ones, each made once per scale."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace

import pygame
from pygame import Rect, Surface

from skykit.engine.graphics.draw_list import DrawList, Picture
from skykit.engine.platform import ComposeImage, RegisterImage
from skykit.hosts.sdl.painting.cache import BRIEF, LASTING, SurfaceCache
from skykit.hosts.sdl.painting.picture_files import is_svg, load_bitmap
from skykit.hosts.sdl.painting.surfaces import blank, decode, opacity, rgb, snap
from skykit.hosts.sdl.painting.svg import Svg
from skykit.hosts.sdl.painting.transforms import stretched
from skykit.runtime.assets import Assets

PaintInto = Callable[[Surface, DrawList, float, float, float], None]  # target, drawing, scale, left, top
WHITE = 0xFFFFFF
LARGEST_SHEET = 2_000_000  # pixels of art that are rasterised in one go
LONGEST_SIDE = 65_535  # px; neither SDL nor a browser can scale a longer image


def recoloured(surface: Surface, tint: int, wash: float = 0, amount: float = 0) -> Surface:
    """Multiply a surface's own colours by a tint, move them toward a wash, and return it."""
    if tint != WHITE:
        surface.fill(rgb(tint), special_flags=pygame.BLEND_RGB_MULT)
    if level := opacity(amount):
        surface.fill((255 - level,) * 3, special_flags=pygame.BLEND_RGB_MULT)
        surface.fill([part * level // 255 for part in rgb(wash)], special_flags=pygame.BLEND_RGB_ADD)
    return surface


def _upright(image: Surface, stored: Rect) -> Surface:
    part = blank(*stored.size)
    part.blit(image, (0, 0), stored)
    return pygame.transform.rotate(part, 90)


@dataclass(frozen=True, slots=True)
class Raster:
    """A bitmap, kept as it was decoded: a converted copy of a large one would double its memory."""

    pixels: Surface
    tint: int
    colour_key: int | None
    corner: tuple[int, int] = (0, 0)  # where a picture's region has to start to show the first pixel

    def finish(self, part: Surface) -> Surface:
        """Some of its pixels, ready to paint."""
        part = part.convert_alpha()
        if self.colour_key is not None:
            keyed = pygame.mask.from_threshold(part, rgb(self.colour_key), (1, 1, 1, 255))
            keyed.to_surface(part, setcolor=(0, 0, 0, 0), unsetcolor=None)
        return recoloured(part, self.tint)

    def within(self, picture: Picture) -> Picture | None:
        """The part of a picture's region that is in the image, in whole pixels. It lands where it did."""
        x, y = snap(picture.x), snap(picture.y)
        left, top = max(self.corner[0], x), max(self.corner[1], y)
        width = min(self.corner[0] + self.pixels.width, x + max(1, snap(picture.width))) - left
        height = min(self.corner[1] + self.pixels.height, y + max(1, snap(picture.height))) - top
        if width <= 0 or height <= 0:
            return None
        anchor_x, anchor_y = picture.anchor_x + x - left, picture.anchor_y + y - top
        place = left, top, width, height, anchor_x, anchor_y
        return Picture(picture.image, *place, rotated=picture.rotated, colour_key=picture.colour_key)

    def region(self, inside: Picture) -> Surface:
        """It is cut before it is scaled, so that a tile takes no colour from its neighbours."""
        left, top = self.corner
        return self.pixels.subsurface(inside.x - left, inside.y - top, inside.width, inside.height)


class Images:
    """Those that are `sharp` are never smoothed."""

    def __init__(self, assets: Assets, cache: SurfaceCache, paint_into: PaintInto, *, sharp: bool) -> None:
        self.sharp = sharp
        self._assets = assets
        self._svgs: dict[str, Svg] = {}
        self._files: dict[str, Raster | None] = {}
        self._cache = cache
        self._paint_into = paint_into
        self.rasters: dict[str, Raster] = {}
        self._users: dict[str, set[str]] = {}  # for each image, those composed from it
        self._composed: dict[str, ComposeImage] = {}

    def raster(self, picture: Picture) -> Raster | None:
        """What to paint a picture from, if its image is a bitmap: registered, or a file of the project's."""
        raster = self._raster_of(picture.image)
        if raster and picture.colour_key is not None:
            whole, pixels = raster, raster.pixels
            if whole.tint != WHITE or whole.colour_key is not None:  # a registered image's own come first
                pixels = self._cache.get(whole, lambda: whole.finish(whole.pixels), LASTING, picture.image)
            raster = Raster(pixels, WHITE, picture.colour_key)
        if raster and picture.rotated:
            image, corner = raster.pixels, (snap(picture.x), snap(picture.y))
            stored = Rect(corner, (max(1, snap(picture.height)), max(1, snap(picture.width))))
            upright = self._cache.get(
                (image, *stored), lambda: _upright(image, stored), LASTING, picture.image
            )
            raster = Raster(upright, raster.tint, raster.colour_key, corner)
        return raster

    def is_svg(self, name: str) -> bool:
        return name not in self._composed and self._raster_of(name) is None

    def _raster_of(self, name: str) -> Raster | None:
        if name in self.rasters or name in self._composed:
            return self.rasters.get(name)
        if name not in self._files:
            path = self._assets.pictures[name]
            pixels = None if is_svg(path) else load_bitmap(path, self._assets.read(path))
            self._files[name] = None if pixels is None else Raster(pixels, WHITE, None)
        return self._files[name]

    def forget_files(self) -> None:
        for name in self._files:
            self._drop_bitmaps(name)
        self._files.clear()
        self._svgs.clear()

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
        drawing = request.drawing.copy()  # the game may go on to reuse its own
        self._composed[request.name] = replace(request, drawing=drawing)
        drawing.pictures = drawing.pictures[:]
        for part in drawing.pictures:
            self._users.setdefault(part.image, set()).add(request.name)

    def sprite(self, picture: Picture, scale: float) -> Surface:
        return self._cache.get(
            (picture, scale), lambda: self._cut(picture, scale), LASTING, picture.image, scale
        )

    def coloured(
        self, picture: Picture, scale: float, tint: int, wash: float = 0, amount: float = 0
    ) -> Surface:
        sprite, level = self.sprite(picture, scale), opacity(amount)
        if not level and tint == WHITE:
            return sprite
        key = (sprite, tint, wash, level)
        return self._cache.get(key, lambda: recoloured(sprite.copy(), tint, wash, amount), BRIEF)

    def _forget(self, name: str) -> None:
        if raster := self.rasters.pop(name, None):
            self._cache.reserved -= raster.pixels.width * raster.pixels.height
        if composed := self._composed.pop(name, None):
            for part in composed.drawing.pictures:
                self._users[part.image].discard(name)
        self._drop_bitmaps(name)

    def _drop_bitmaps(self, name: str) -> None:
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
        elif raster := self.raster(picture):
            if inside := raster.within(picture):
                across, down = width / max(1, snap(picture.width)), height / max(1, snap(picture.height))
                size = max(1, snap(inside.width * across)), max(1, snap(inside.height * down))
                corner = (inside.x - snap(picture.x)) * across, (inside.y - snap(picture.y)) * down
                whole = Rect((0, 0), size)
                sprite.blit(stretched(raster.region(inside), raster.finish, size, whole, self.sharp), corner)
        else:
            return self._art(picture, width, height, scale)
        return sprite

    def _art(self, picture: Picture, width: int, height: int, scale: float) -> Surface:
        """One frame of a sheet takes nearly as long to rasterise as all of them, so they are done at once."""
        name, svg = picture.image, self._svg(picture.image)
        across, down = picture.width or svg.width, picture.height or svg.height
        column, row = picture.x / across, picture.y / down
        columns, rows = int(svg.width / across), int(svg.height / down)
        is_on_grid = column.is_integer() and row.is_integer() and 0 <= column < columns and 0 <= row < rows
        is_frame = is_on_grid and min(columns, rows) > 2
        if not is_frame or columns * width * rows * height > LARGEST_SHEET:
            return svg.rasterise(picture, width, height).convert_alpha()
        frames = Picture(name, 0, 0, columns * across, rows * down)

        def rasterise() -> Surface:
            return svg.rasterise(frames, columns * width, rows * height).convert_alpha()

        sheet = self._cache.get((frames, columns * width, rows * height), rasterise, LASTING, name, scale)
        return sheet.subsurface(column * width, row * height, width, height).copy()

    def _svg(self, name: str) -> Svg:
        if name not in self._svgs:
            path = self._assets.pictures[name]
            self._svgs[name] = Svg(path, self._assets.read(path))
        return self._svgs[name]
