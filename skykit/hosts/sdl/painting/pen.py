"""Paints the commands of skykit/engine/graphics/draw_list.py. web/js/painting/pen.js is its twin."""

from collections.abc import Callable
from math import ceil
from typing import Protocol

import pygame
from pygame import Rect, Surface

from skykit.engine.graphics import draw_list as commands
from skykit.engine.graphics.batch import OPERANDS, Batch
from skykit.engine.graphics.draw_list import DrawList
from skykit.hosts.sdl.painting import shapes
from skykit.hosts.sdl.painting.blending import CLEAR, clear_ground, glow_master, lay
from skykit.hosts.sdl.painting.cache import LINGERING, SurfaceCache
from skykit.hosts.sdl.painting.images import WHITE, Images, recoloured
from skykit.hosts.sdl.painting.pictures import PicturePen
from skykit.hosts.sdl.painting.run_length import Packer
from skykit.hosts.sdl.painting.surfaces import Placed, rgb, snap
from skykit.hosts.sdl.painting.target import RenderTarget
from skykit.hosts.sdl.painting.text import Typefaces
from skykit.hosts.sdl.painting.text_overlay import Line, TextOverlay

_USUAL_FONT = ("", 0.0, 0)  # its name, its outline and that outline's colour


class Resources(Protocol):
    """What lasts from frame to frame."""

    cache: SurfaceCache
    images: Images
    packer: Packer
    typefaces: Typefaces

    def letters(self, line: Line) -> Placed: ...


class Pen:
    """One method for each command. `base` is the scale and origin that every space is measured in."""

    def __init__(
        self,
        resources: Resources,
        surface: Surface,
        base: tuple[float, float, float] = (1.0, 0.0, 0.0),
        overlays: Callable[[Line], bool] = lambda line: False,
        *,
        composing: bool = False,
        is_layer: bool = False,
    ) -> None:
        self.resources, self.cache, self.base = resources, resources.cache, base
        self.overlay = TextOverlay(surface.get_clip(), overlays, self._paint_covered)
        self.target = RenderTarget(surface, self.cache, self.overlay, sharp=resources.images.sharp)
        self.target.painted = Rect() if is_layer else None
        packer = None if composing or is_layer else resources.packer
        self.pictures = PicturePen(self.target, resources.images, self.cache, packer, composing)
        self.font = _USUAL_FONT  # of the next text

    def run(self, drawing: DrawList, at: int = 0, stop: int | None = None) -> None:
        numbers, target = drawing.numbers, self.target
        self.space(1.0, 0.0, 0.0)
        while at < (len(numbers) if stop is None else stop):
            command = numbers[at]
            at += 1
            if command == commands.POLYGON:
                end = at + 3 + 2 * int(numbers[at + 2])
                self.polygon(numbers[at + 3 : end], numbers[at], numbers[at + 1])
            elif command == commands.PICTURE:
                self.pictures.picture(drawing.pictures[int(numbers[at])], *numbers[at + 1 : (end := at + 9)])
                self.pictures.tint = WHITE
            elif command == commands.RECT:
                self.rect(*numbers[at : (end := at + 8)])
            elif command == commands.BATCH:
                batch = Batch.unpack(numbers[at : (end := at + OPERANDS)], drawing.tables)
                self.pictures.batch(drawing.pictures, batch)
                self.pictures.tint = WHITE
            elif command == commands.LINE:
                end = at + 4 + 2 * int(numbers[at + 3])
                self.line(numbers[at + 4 : end], *numbers[at : at + 3])
            elif command == commands.TEXT:
                self.text(drawing.texts[int(numbers[at])], *numbers[at + 1 : (end := at + 7)])
            elif command == commands.GRADIENT:
                self.gradient(*numbers[at : (end := at + 6)])
            elif command == commands.SPACE:
                self.space(*numbers[at : (end := at + 3)])
            elif command == commands.CLIP:
                x, y, width, height = numbers[at : (end := at + 4)]
                target.clip(None if width < 0 else target.box(x, y, width, height))
            elif command == commands.FONT:
                name, outline, colour = numbers[at : (end := at + 3)]
                self.font = drawing.texts[int(name)], outline, int(colour)
            elif command == commands.GLOW:
                self.glow(*numbers[at : (end := at + 5)])
            elif command == commands.PIXELS:
                self.pixels(drawing, *numbers[at : (end := at + 8)])
            elif command == commands.TINT:
                self.pictures.tint, end = int(numbers[at]), at + 1
            elif command == commands.TRANSFORM:
                target.transform(*numbers[at : (end := at + 2)])
            elif command == commands.BLEND:
                target.blend(int(numbers[at]))
                end = at + 1
            elif command == commands.LAYER:
                end = at + 4 + int(numbers[at + 3])
                self.layer(drawing, at + 4, end, *numbers[at : at + 3])
            else:
                raise ValueError(f"unknown draw command {command}")
            at = end
        target.clip(None)

    def space(self, scale: float, left: float, top: float) -> None:
        base_scale, base_left, base_top = self.base
        self.target.enter(scale * base_scale, left * base_scale + base_left, top * base_scale + base_top)

    def layer(
        self, drawing: DrawList, start: int, end: int, blending: float, alpha: float, resolution: float
    ) -> None:
        real = self.target.real
        self.target.flush()
        size = ceil(real.width * resolution), ceil(real.height * resolution)
        ground = self.cache.get(("layer", real, size), lambda: clear_ground(*size), LINGERING)
        scale, left, top = (part * resolution for part in self.base)
        pen = Pen(self.resources, ground, (scale, left, top), is_layer=True)
        pen.run(drawing, start, end)
        if not (painted := pen.target.painted):
            return
        part, box = ground.subsurface(painted), painted
        if resolution != 1:
            left, top, right, bottom = (snap(edge / resolution) for edge in (*box.topleft, *box.bottomright))
            box = Rect(left, top, right - left, bottom - top)
            resize = pygame.transform.scale if self.resources.images.sharp else pygame.transform.smoothscale
            part = resize(part, box.size)
        self.target.cover(box)
        lay(part, real, box.topleft, int(blending), alpha)
        ground.fill(CLEAR, painted)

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
        target = self.target
        box = target.box(x, y, width, height)
        if alpha <= 0 or not box.colliderect(target.bounds):
            return
        band = max(1, snap(outline * target.scale)) if outline > 0 else 0
        target.touch(box, box.inflate(-2 * band, -2 * band) if 0 < 2 * band < min(box.size) else None)
        if radius > 0 or band:
            shapes.fill_rounded(
                target.surface, self.cache, box, radius * target.scale, band, rgb(colour), alpha
            )
        else:
            shapes.fill_box(target.surface, box, rgb(colour), alpha)

    def gradient(self, x: float, y: float, width: float, height: float, top: float, bottom: float) -> None:
        box = self.target.box(x, y, width, height)
        self.target.touch(box)
        shapes.fill_gradient(self.target.surface, box, int(top), int(bottom))

    def polygon(self, points: list[float], colour: float, alpha: float) -> None:
        if len(points) >= 6 and alpha > 0:
            self._touch_points(points, 0.0)
            shapes.fill_shapes(self.target.surface, [self._points(points)], rgb(colour), alpha)

    def line(self, points: list[float], colour: float, alpha: float, width: float) -> None:
        if len(points) >= 4 and alpha > 0 and width > 0:
            self._touch_points(points, width)
            shapes.stroke(
                self.target.surface, self._points(points), width * self.target.scale, rgb(colour), alpha
            )

    def glow(self, x: float, y: float, radius: float, colour: float, alpha: float) -> None:
        if alpha > 0:
            disc = self.cache.get(
                ("glow", colour), lambda: recoloured(glow_master().copy(), int(colour)), LINGERING
            )
            box = self.target.box(x - radius, y - radius, 2 * radius, 2 * radius)
            self.pictures.pixels(disc, box, alpha, smooth=True)

    def pixels(self, drawing: DrawList, *operands: float) -> None:
        (start, width, height), (x, y, scale, alpha, smooth) = map(int, operands[:3]), operands[3:]
        rgba = drawing.tables[start : start + ceil(width * height / 2)].tobytes()[: 4 * width * height]
        source = pygame.image.frombytes(rgba, (width, height), "RGBA").convert_alpha()
        box = self.target.box(x, y, width * scale, height * scale)
        self.pictures.pixels(source, box, alpha, smooth=bool(smooth))

    def text(
        self, text: str, x: float, y: float, size: float, align: float, colour: float, alpha: float
    ) -> None:
        (font, outline, outline_colour), self.font, target = self.font, _USUAL_FONT, self.target
        size *= target.scale
        if alpha <= 0 or size < 1:
            return
        width = self.resources.typefaces[font].painted_width(text, size)
        left, middle = x * target.scale + target.left - align * width, y * target.scale + target.top
        place = left, middle + commands.BASELINE * size, width
        line = Line(text, font, size, *place, int(colour), alpha, outline * target.scale, outline_colour)
        if target.surface is target.real and self.overlay.take(line, target.real.get_clip()):
            return
        letters = self.resources.letters(line)
        if target.surface is not target.real or target.painted is not None:
            target.touch(letters.box)
        letters.blit_on(target.surface)

    def _paint_covered(self, line: Line) -> None:
        """It was taken for the overlay because its own clip did not cut it."""
        real = self.target.real
        clip = real.get_clip()
        real.set_clip(None)
        self.resources.letters(line).blit_on(real)
        real.set_clip(clip)

    def _touch_points(self, flat: list[float], width: float) -> None:
        if self.target.is_watched:
            xs, ys = flat[::2], flat[1::2]
            left, top = min(xs) - width / 2, min(ys) - width / 2
            self.target.touch(
                self.target.box(left, top, max(xs) + width / 2 - left, max(ys) + width / 2 - top)
            )

    def _points(self, flat: list[float]) -> list[shapes.Point]:
        scale, left, top = self.target.scale, self.target.left - 0.5, self.target.top - 0.5
        return [(x * scale + left, y * scale + top) for x, y in zip(flat[::2], flat[1::2], strict=True)]
