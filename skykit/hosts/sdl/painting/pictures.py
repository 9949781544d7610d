"""Paints pictures, batches and pixels. web/js/painting/pictures.js is its twin."""

from collections.abc import Hashable, Iterable
from itertools import groupby
from math import cos, degrees, floor, sin

import pygame
from pygame import FRect, Rect, Surface

from skykit.engine.graphics.batch import POSE, Batch
from skykit.engine.graphics.draw_list import Picture
from skykit.hosts.sdl.painting import images
from skykit.hosts.sdl.painting.cache import BRIEF, SurfaceCache
from skykit.hosts.sdl.painting.images import WHITE, Images
from skykit.hosts.sdl.painting.run_length import Packer
from skykit.hosts.sdl.painting.surfaces import REACH, Placed, pixel, snap
from skykit.hosts.sdl.painting.target import RenderTarget
from skykit.hosts.sdl.painting.transforms import Finish, PictureTransform, stretched, turned

LARGEST_SPRITE = 6_000_000  # pixels; of a picture that would be larger, only what shows is made
LONGEST_TILE = 128  # px
_UNBLURRED = 1.25  # times that an SVG's bitmap can be enlarged and still look sharp
_UNPOSED = tuple(POSE.values())


class PicturePen:
    def __init__(
        self,
        target: RenderTarget,
        images: Images,
        cache: SurfaceCache,
        packer: Packer | None,
        composing: bool,
    ) -> None:
        self.target, self.images, self.cache, self.packer = target, images, cache, packer
        self.composing = composing  # what it paints is kept whole, so the parts need not be
        self.tint = WHITE

    def pixels(self, source: Surface, box: Rect, alpha: float, *, smooth: bool) -> None:
        """Stretch a surface over a box. It costs only what shows."""
        if seen := box.clip(self.target.surface.get_clip()):
            window = seen.move(-box.x, -box.y)
            part = stretched(source, lambda ready: ready, box.size, window, sharp=not smooth)
            self.target.touch(seen)
            Placed(part, seen, alpha).blit_on(self.target.surface)

    def picture(
        self,
        picture: Picture,
        x: float,
        y: float,
        scale_x: float,
        scale_y: float,
        angle: float,
        alpha: float,
        wash: float,
        wash_amount: float,
    ) -> None:
        scale, plain = self.target.scale, scale_x == 1 and scale_y == 1 and not angle
        left, top = (
            (x - picture.anchor_x) * scale + self.target.left,
            (y - picture.anchor_y) * scale + self.target.top,
        )
        if (
            alpha <= 0
            or (plain and left >= self.target.bounds.right)
            or not self._is_near(picture, x, y, scale_x, scale_y)
        ):
            return
        tint, is_stretched = self.tint, scale != self.target.art_scale
        area = picture.width * picture.height * scale * scale
        posed_area = area * abs(scale_x * scale_y)
        raster, is_sharply_posed = (
            self.images.raster(picture),
            self.images.sharp and (is_stretched or not plain),
        )
        if raster and (self.composing or is_sharply_posed or max(area, posed_area) > LARGEST_SPRITE):
            if inside := raster.within(picture):
                self._paint_what_shows(
                    (inside, tint, wash, wash_amount),
                    raster.region(inside),
                    lambda part: images.recoloured(raster.finish(part), tint, wash, wash_amount),
                    self._pose(inside, x, y, scale_x, scale_y, angle),
                    alpha,
                    inside.image,
                )
            return
        art_scale, detail = self.target.art_scale, 1
        growth = max(abs(scale_x), abs(scale_y)) * scale / art_scale
        if growth > _UNBLURRED and self.images.is_svg(picture.image):
            detail = _detail(growth, max(1, picture.width * picture.height) * art_scale * art_scale)
        sprite = self.images.coloured(picture, art_scale * detail, tint, wash, wash_amount)
        if plain and not is_stretched:
            self._blit(sprite, left, top, alpha)
        elif is_stretched or posed_area > LARGEST_SPRITE:
            pose = self._pose(picture, x, y, scale_x, scale_y, angle)
            self._paint_what_shows(sprite, sprite, lambda part: part, pose, alpha, picture.image)
        elif all(size := (snap(sprite.width * scale_x / detail), snap(sprite.height * scale_y / detail))):
            to_middle_x = (sprite.width / detail / 2 - picture.anchor_x * scale) * scale_x
            to_middle_y = (sprite.height / detail / 2 - picture.anchor_y * scale) * scale_y
            middle_x = x * scale + self.target.left + to_middle_x * cos(angle) - to_middle_y * sin(angle)
            middle_y = y * scale + self.target.top + to_middle_x * sin(angle) + to_middle_y * cos(angle)
            turn = round(degrees(angle), 1) % 360
            posed = self.cache.get((sprite, size, turn), lambda: _posed(sprite, *size, turn), BRIEF)
            self._blit(posed, middle_x - posed.width / 2, middle_y - posed.height / 2, alpha)

    def _pose(
        self, picture: Picture, x: float, y: float, scale_x: float, scale_y: float, angle: float
    ) -> PictureTransform:
        """Square to the screen, its edges are rounded as a box's are, so neighbours meet with no seam."""
        scale, turn = self.target.scale, round(degrees(angle), 6) % 360
        to_middle_x = (picture.width / 2 - picture.anchor_x) * scale_x
        to_middle_y = (picture.height / 2 - picture.anchor_y) * scale_y
        x += to_middle_x * cos(angle) - to_middle_y * sin(angle)
        y += to_middle_x * sin(angle) + to_middle_y * cos(angle)
        across, down = abs(picture.width * scale_x), abs(picture.height * scale_y)
        if turn % 90:
            width, height = pixel(across * scale), pixel(down * scale)
            x, y = x * scale + self.target.left, y * scale + self.target.top
        else:
            across, down = (down, across) if turn % 180 else (across, down)
            box = self.target.box(x - across / 2, y - down / 2, across, down)
            width, height = (box.height, box.width) if turn % 180 else box.size
            x, y = box.x + box.width / 2, box.y + box.height / 2
        return PictureTransform(
            x, y, width if scale_x > 0 else -width, height if scale_y > 0 else -height, turn
        )

    def _paint_what_shows(
        self, key: Hashable, source: Surface, finish: Finish, pose: PictureTransform, alpha: float, image: str
    ) -> None:
        size, window = (abs(pose.width), abs(pose.height)), pose.window(self.target.surface.get_clip())
        if not window:
            return
        if max(size) <= LONGEST_TILE:
            window = Rect((0, 0), size)  # all of it, so that the next one like it costs nothing

        def make() -> Surface:
            sharp = self.images.sharp
            return turned(
                stretched(source, finish, size, window, sharp), pose.width, pose.height, pose.turn, sharp
            )

        part = self.cache.get((key, *pose[2:], *window), make, BRIEF, image)
        x, y = pose.middle_of(window)
        self._blit(part, x - part.width / 2, y - part.height / 2, alpha)

    def batch(self, pictures: list[Picture], batch: Batch) -> None:
        places = zip(batch.columns["picture"], batch.places("x"), batch.places("y"), strict=True)
        target = self.target
        can_stamp = target.surface is target.real and target.scale == target.art_scale
        if can_stamp and POSE.keys().isdisjoint(batch.columns):
            self._stamps(pictures, places)
            return
        sprites = zip(batch.poses(), places, strict=True)
        for is_plain, run in groupby(sprites, lambda sprite: sprite[0] == _UNPOSED):
            if can_stamp and is_plain:
                self._stamps(pictures, (place for _, place in run))
            else:
                for pose, (number, x, y) in run:
                    self.picture(pictures[int(number)], x, y, *pose)

    def _stamps(self, pictures: list[Picture], places: Iterable[tuple[float, float, float]]) -> None:
        """Pictures that are neither turned, scaled nor faded, in one call to pygame."""
        scale, left, top, blits = self.target.scale, self.target.left + 0.5, self.target.top + 0.5, []
        right, bottom = self.target.bounds.bottomright
        prepared: dict[float, tuple[Surface, float, float]] = {}
        for number, x, y in places:
            if number not in prepared:
                picture = pictures[int(number)]
                if not self._is_near(picture, x, y, 1, 1):
                    continue
                sprite = self.images.coloured(picture, scale, self.tint)
                prepared[number] = self._packed(sprite, 1.0) or sprite, picture.anchor_x, picture.anchor_y
            sprite, anchor_x, anchor_y = prepared[number]
            x, y = (x - anchor_x) * scale + left, (y - anchor_y) * scale + top
            if -REACH < x < right and -REACH < y < bottom:
                blits.append((sprite, (floor(x), floor(y))))
        if self.target.is_watched:
            for sprite, corner in blits:
                self.target.touch(FRect(corner, sprite.size))
        self.target.surface.fblits(blits)

    def _is_near(self, picture: Picture, x: float, y: float, scale_x: float, scale_y: float) -> bool:
        """Whether it shows, however it is turned, or soon may. Only then is it worth rasterising."""
        side = max(picture.width + abs(picture.anchor_x), picture.height + abs(picture.anchor_y))
        reach = 2 * side * max(abs(scale_x), abs(scale_y)) * self.target.scale
        x, y, bounds = (
            x * self.target.scale + self.target.left,
            y * self.target.scale + self.target.top,
            self.target.bounds,
        )
        return (
            bounds.left - reach < x < bounds.right + reach and bounds.top - reach < y < bounds.bottom + reach
        )

    def _blit(self, surface: Surface, left: float, top: float, alpha: float) -> None:
        if packed := self._packed(surface, alpha):
            surface, alpha = packed, 1.0
        placed = Placed.at(surface, left, top, alpha)
        self.target.touch(placed.box)
        placed.blit_on(self.target.surface)

    def _packed(self, surface: Surface, alpha: float) -> Surface | None:
        is_solid = self.target.surface is self.target.real
        return self.packer.packed(surface, alpha) if self.packer and is_solid else None


def _detail(growth: float, area: float) -> int:
    """How many times finer to rasterise an enlarged SVG. It doubles, so that a tween needs few bitmaps."""
    detail = 1
    while detail * _UNBLURRED < growth and 4 * detail * detail * area <= LARGEST_SPRITE:
        detail *= 2
    return detail


def _posed(sprite: Surface, width: int, height: int, turn: float) -> Surface:
    """Stretch to a size, mirrored where that is negative, then turn clockwise by degrees."""
    if sprite.size != (abs(width), abs(height)):
        sprite = pygame.transform.smoothscale(sprite, (abs(width), abs(height)))
    return turned(sprite, width, height, turn)
