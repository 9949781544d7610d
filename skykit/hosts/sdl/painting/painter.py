"""Paints a draw list on a pygame surface. web/js/painting/painter.js is its twin."""

from collections.abc import Callable

from pygame import Surface

from skykit.engine.graphics.draw_list import DrawList
from skykit.hosts.sdl.painting.blending import CLEAR, unmultiply
from skykit.hosts.sdl.painting.cache import LINGERING, SurfaceCache
from skykit.hosts.sdl.painting.images import Images
from skykit.hosts.sdl.painting.pen import Pen
from skykit.hosts.sdl.painting.run_length import Packer
from skykit.hosts.sdl.painting.surfaces import Placed, outlined, snap
from skykit.hosts.sdl.painting.text import Typefaces
from skykit.hosts.sdl.painting.text_overlay import Line
from skykit.runtime.assets import Assets


class Painter:
    def __init__(self, assets: Assets, typefaces: Typefaces, *, sharp: bool) -> None:
        self.cache = SurfaceCache()
        self.packer = Packer()
        self.typefaces = typefaces
        self.images = Images(assets, self.cache, self._compose, sharp=sharp)

    def adopt(self, typefaces: Typefaces, *, sharp: bool) -> None:
        """The project's files have changed."""
        self.typefaces, self.images.sharp = typefaces, sharp
        self.images.forget_files()

    def paint(
        self, target: Surface, *drawings: DrawList, overlays: Callable[[Line], bool] = lambda line: False
    ) -> list[Line]:
        """Paint one frame. Lines that `overlays` wants and nothing covers are left out, and returned."""
        pen = Pen(self, target, overlays=overlays)
        for drawing in drawings:
            pen.run(drawing)
        self.cache.end_frame()
        self.packer.end_frame()
        return pen.overlay.lines

    def letters(self, line: Line, stretch: float = 1.0) -> Placed:
        """A line as it looks with `stretch` times the frame's pixels."""
        font, size = self.typefaces[line.font], line.size * stretch
        key = (font, line.text, size, line.colour)
        surface = self.cache.get(
            key, lambda: font.render(line.text, size, line.colour).convert_alpha(), LINGERING
        )
        left, top = line.left * stretch, line.baseline * stretch - font.ascent_in_ems(line.text) * size
        if line.outline > 0:
            plain, reach = surface, max(1, snap(line.outline * stretch))
            surface = self.cache.get(
                (plain, reach, line.outline_colour),
                lambda: outlined(plain, reach, line.outline_colour),
                LINGERING,
            )
            left, top = left - reach, top - reach
        return Placed.at(surface, left, top, line.alpha)

    def _compose(self, target: Surface, drawing: DrawList, scale: float, left: float, top: float) -> None:
        if drawing.mixes:
            target.fill(CLEAR)
        Pen(self, target, (scale, left, top), composing=True).run(drawing)
        if drawing.mixes:
            unmultiply(target)
