"""Paints the commands of skykit/engine/graphics/draw_list.py. web/js/painting/pen.js is its twin."""

from collections.abc import Callable, Hashable, Iterable
from itertools import groupby
from math import cos, degrees, floor, sin
from typing import Protocol

import pygame
from pygame import FRect, Rect, Surface

from skykit.engine.graphics import draw_list as drawlist
from skykit.engine.graphics.batch import OPERANDS, POSE, Batch
from skykit.engine.graphics.draw_list import DrawList, Picture
from skykit.hosts.sdl.painting import images, shapes
from skykit.hosts.sdl.painting.cache import BRIEF, SurfaceCache
from skykit.hosts.sdl.painting.images import Images
from skykit.hosts.sdl.painting.run_length import Packer
from skykit.hosts.sdl.painting.surfaces import REACH, Placed, pixel, rgb, snap
from skykit.hosts.sdl.painting.text import Typefaces
from skykit.hosts.sdl.painting.text_overlay import Box, Lifter, Line
from skykit.hosts.sdl.painting.transforms import Finish, PictureTransform, stretched, turned

LARGEST_SPRITE = 6_000_000  # pixels; of a picture that would be larger, only what shows is made
LONGEST_TILE = 128  # px
_UNPOSED = tuple(POSE.values())


class Tools(Protocol):
    """What lasts from frame to frame."""

    cache: SurfaceCache
    images: Images
    packer: Packer
    typefaces: Typefaces

    def letters(self, line: Line) -> Placed: ...


class Pen:
    """One method for each command, turning the current space's units into device pixels."""

    def __init__(
        self, tools: Tools, target: Surface, lifts: Callable[[Line], bool], composing: bool = False
    ) -> None:
        self.composing = composing  # what it paints is kept whole, so the parts need not be
        self.cache, self.images, self.typefaces = tools.cache, tools.images, tools.typefaces
        self.letters, self.packer = tools.letters, tools.packer
        self.font = ""  # of the next text
        self.target = target
        self.bounds = target.get_clip()
        self.lifter = Lifter(self.bounds, lifts, self._sink)
        self.scale, self.left, self.top = 1.0, 0.0, 0.0

    def run(self, drawing: DrawList, scale: float, left: float, top: float) -> None:
        self.scale, self.left, self.top = scale, left, top
        numbers, at = drawing.numbers, 0
        while at < len(numbers):
            command = numbers[at]
            at += 1
            if command == drawlist.POLYGON:
                end = at + 3 + 2 * int(numbers[at + 2])
                self.polygon(numbers[at + 3 : end], numbers[at], numbers[at + 1])
            elif command == drawlist.PICTURE:
                end = at + 9
                self.picture(drawing.pictures[int(numbers[at])], *numbers[at + 1 : end])
            elif command == drawlist.RECT:
                end = at + 8
                self.rect(*numbers[at:end])
            elif command == drawlist.BATCH:
                end = at + OPERANDS
                self.batch(drawing.pictures, Batch.unpack(numbers[at:end], drawing.tables))
            elif command == drawlist.LINE:
                end = at + 4 + 2 * int(numbers[at + 3])
                self.line(numbers[at + 4 : end], *numbers[at : at + 3])
            elif command == drawlist.TEXT:
                end = at + 7
                self.text(drawing.texts[int(numbers[at])], *numbers[at + 1 : end])
            elif command == drawlist.GRADIENT:
                end = at + 6
                self.gradient(*numbers[at:end])
            elif command == drawlist.SPACE:
                end = at + 3
                self.scale, self.left, self.top = numbers[at:end]
            elif command == drawlist.CLIP:
                end = at + 4
                self.clip(*numbers[at:end])
            elif command == drawlist.FONT:
                end = at + 1
                self.font = drawing.texts[int(numbers[at])]
            else:
                raise ValueError(f"unknown draw command {command}")
            at = end
        self.target.set_clip(self.bounds)

    def clip(self, x: float, y: float, width: float, height: float) -> None:
        self.target.set_clip(self.bounds if width < 0 else self._box(x, y, width, height).clip(self.bounds))

    def rect(
        self,
        x: float,
        y: float,
        width: float,
        height: float,
        radius: float,
        outline: float,
        colour: float,
        alpha: float,
    ) -> None:
        box = self._box(x, y, width, height)
        if alpha <= 0 or not box.colliderect(self.bounds):
            return
        band = max(1, snap(outline * self.scale)) if outline > 0 else 0
        self._cover(box, box.inflate(-2 * band, -2 * band) if 0 < 2 * band < min(box.size) else None)
        if radius > 0 or band:
            shapes.fill_rounded(self.target, self.cache, box, radius * self.scale, band, rgb(colour), alpha)
        else:
            shapes.fill_box(self.target, box, rgb(colour), alpha)

    def gradient(self, x: float, y: float, width: float, height: float, top: float, bottom: float) -> None:
        box = self._box(x, y, width, height)
        self._cover(box)
        shapes.fill_gradient(self.target, box, int(top), int(bottom))

    def polygon(self, points: list[float], colour: float, alpha: float) -> None:
        if len(points) >= 6 and alpha > 0:
            self._cover_points(points, 0.0)
            shapes.fill_shapes(self.target, [self._points(points)], rgb(colour), alpha)

    def line(self, points: list[float], colour: float, alpha: float, width: float) -> None:
        if len(points) >= 4 and alpha > 0 and width > 0:
            self._cover_points(points, width)
            shapes.stroke(self.target, self._points(points), width * self.scale, rgb(colour), alpha)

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
        scale, plain = self.scale, scale_x == 1 and scale_y == 1 and not angle
        left, top = (x - picture.anchor_x) * scale + self.left, (y - picture.anchor_y) * scale + self.top
        if (
            alpha <= 0
            or (plain and left >= self.bounds.right)
            or not self._is_near(picture, x, y, scale_x, scale_y)
        ):
            return
        area = picture.width * picture.height * scale * scale
        posed_area = area * abs(scale_x * scale_y)
        raster, is_sharply_posed = self.images.raster(picture.image), self.images.sharp and not plain
        if raster and (self.composing or is_sharply_posed or max(area, posed_area) > LARGEST_SPRITE):
            if inside := raster.within(picture):
                self._paint_what_shows(
                    (inside, wash, wash_amount),
                    raster.region(inside),
                    lambda part: images.wash(raster.finish(part), wash, wash_amount),
                    self._pose(inside, x, y, scale_x, scale_y, angle),
                    alpha,
                    inside.image,
                )
            return
        sprite = self.images.washed(picture, scale, wash, wash_amount)
        if plain:
            self._blit(sprite, left, top, alpha)
        elif posed_area > LARGEST_SPRITE:
            pose = self._pose(picture, x, y, scale_x, scale_y, angle)
            self._paint_what_shows(sprite, sprite, lambda part: part, pose, alpha, picture.image)
        elif all(size := (snap(sprite.width * scale_x), snap(sprite.height * scale_y))):
            to_middle_x = (sprite.width / 2 - picture.anchor_x * scale) * scale_x
            to_middle_y = (sprite.height / 2 - picture.anchor_y * scale) * scale_y
            middle_x = x * scale + self.left + to_middle_x * cos(angle) - to_middle_y * sin(angle)
            middle_y = y * scale + self.top + to_middle_x * sin(angle) + to_middle_y * cos(angle)
            turn = round(degrees(angle), 1) % 360
            posed = self.cache.get((sprite, size, turn), lambda: _posed(sprite, *size, turn), BRIEF)
            self._blit(posed, middle_x - posed.width / 2, middle_y - posed.height / 2, alpha)

    def _pose(
        self, picture: Picture, x: float, y: float, scale_x: float, scale_y: float, angle: float
    ) -> PictureTransform:
        """Square to the screen, its edges are rounded as a box's are, so neighbours meet with no seam."""
        scale, turn = self.scale, round(degrees(angle), 6) % 360
        to_middle_x = (picture.width / 2 - picture.anchor_x) * scale_x
        to_middle_y = (picture.height / 2 - picture.anchor_y) * scale_y
        x += to_middle_x * cos(angle) - to_middle_y * sin(angle)
        y += to_middle_x * sin(angle) + to_middle_y * cos(angle)
        across, down = abs(picture.width * scale_x), abs(picture.height * scale_y)
        if turn % 90:
            width, height = pixel(across * scale), pixel(down * scale)
            x, y = x * scale + self.left, y * scale + self.top
        else:
            across, down = (down, across) if turn % 180 else (across, down)
            box = self._box(x - across / 2, y - down / 2, across, down)
            width, height = (box.height, box.width) if turn % 180 else box.size
            x, y = box.x + box.width / 2, box.y + box.height / 2
        return PictureTransform(
            x, y, width if scale_x > 0 else -width, height if scale_y > 0 else -height, turn
        )

    def _paint_what_shows(
        self, key: Hashable, source: Surface, finish: Finish, pose: PictureTransform, alpha: float, image: str
    ) -> None:
        size, window = (abs(pose.width), abs(pose.height)), pose.window(self.target.get_clip())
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
        if POSE.keys().isdisjoint(batch.columns):
            self._stamps(pictures, places)
            return
        sprites = zip(batch.poses(), places, strict=True)
        for is_plain, run in groupby(sprites, lambda sprite: sprite[0] == _UNPOSED):
            if is_plain:
                self._stamps(pictures, (place for _, place in run))
            else:
                for pose, (number, x, y) in run:
                    self.picture(pictures[int(number)], x, y, *pose)

    def _stamps(self, pictures: list[Picture], places: Iterable[tuple[float, float, float]]) -> None:
        """Pictures that are neither turned, scaled nor faded, in one call to pygame."""
        scale, left, top, blits = self.scale, self.left + 0.5, self.top + 0.5, []
        right, bottom = self.bounds.bottomright
        prepared: dict[float, tuple[Surface, float, float]] = {}
        for number, x, y in places:
            if number not in prepared:
                picture = pictures[int(number)]
                if not self._is_near(picture, x, y, 1, 1):
                    continue
                sprite = self.images.sprite(picture, scale)
                prepared[number] = self._packed(sprite, 1.0) or sprite, picture.anchor_x, picture.anchor_y
            sprite, anchor_x, anchor_y = prepared[number]
            x, y = (x - anchor_x) * scale + left, (y - anchor_y) * scale + top
            if -REACH < x < right and -REACH < y < bottom:
                blits.append((sprite, (floor(x), floor(y))))
        if self.lifter.lines:
            for sprite, corner in blits:
                self._cover(FRect(corner, sprite.size))
        self.target.fblits(blits)

    def text(
        self, text: str, x: float, y: float, size: float, align: float, colour: float, alpha: float
    ) -> None:
        font, size = self.font, size * self.scale
        self.font = ""
        if alpha <= 0 or size < 1:
            return
        width = self.typefaces[font].painted_width(text, size)
        left, middle = x * self.scale + self.left - align * width, y * self.scale + self.top
        line = Line(text, font, size, left, middle + drawlist.BASELINE * size, width, int(colour), alpha)
        if not self.lifter.take(line, self.target.get_clip()):
            self.letters(line).blit_on(self.target)

    def _is_near(self, picture: Picture, x: float, y: float, scale_x: float, scale_y: float) -> bool:
        """Whether it shows, however it is turned, or soon may. Only then is it worth rasterising."""
        side = max(picture.width + abs(picture.anchor_x), picture.height + abs(picture.anchor_y))
        reach = 2 * side * max(abs(scale_x), abs(scale_y)) * self.scale
        x, y, bounds = x * self.scale + self.left, y * self.scale + self.top, self.bounds
        return (
            bounds.left - reach < x < bounds.right + reach and bounds.top - reach < y < bounds.bottom + reach
        )

    def _cover(self, box: Box, hole: Rect | None = None) -> None:
        """Call it before painting there, since it may be over a lifted line."""
        if self.lifter.lines:
            self.lifter.cover(box.clip(self.target.get_clip()), hole)

    def _cover_points(self, flat: list[float], width: float) -> None:
        if self.lifter.lines:
            xs, ys = flat[::2], flat[1::2]
            left, top = min(xs) - width / 2, min(ys) - width / 2
            self._cover(self._box(left, top, max(xs) + width / 2 - left, max(ys) + width / 2 - top))

    def _sink(self, line: Line) -> None:
        """It was lifted because its own clip did not cut it."""
        clip = self.target.get_clip()
        self.target.set_clip(self.bounds)
        self.letters(line).blit_on(self.target)
        self.target.set_clip(clip)

    def _blit(self, surface: Surface, left: float, top: float, alpha: float) -> None:
        if packed := self._packed(surface, alpha):
            surface, alpha = packed, 1.0
        placed = Placed.at(surface, left, top, alpha)
        self._cover(placed.box)
        placed.blit_on(self.target)

    def _packed(self, surface: Surface, alpha: float) -> Surface | None:
        return None if self.composing else self.packer.packed(surface, alpha)

    def _box(self, x: float, y: float, width: float, height: float) -> Rect:
        scale = self.scale
        left, top = pixel(x * scale + self.left), pixel(y * scale + self.top)
        right, bottom = pixel((x + width) * scale + self.left), pixel((y + height) * scale + self.top)
        return Rect(left, top, max(0, right - left), max(0, bottom - top))

    def _points(self, flat: list[float]) -> list[shapes.Point]:
        scale, left, top = self.scale, self.left - 0.5, self.top - 0.5
        return [(x * scale + left, y * scale + top) for x, y in zip(flat[::2], flat[1::2], strict=True)]


def _posed(sprite: Surface, width: int, height: int, turn: float) -> Surface:
    """Stretch to a size, mirrored where that is negative, then turn clockwise by degrees."""
    if sprite.size != (abs(width), abs(height)):
        sprite = pygame.transform.smoothscale(sprite, (abs(width), abs(height)))
    return turned(sprite, width, height, turn)
