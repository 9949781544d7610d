"""One font file: which letters it has, and how a run of them looks."""

import io
import sys
from functools import cached_property, lru_cache
from html import escape
from math import ceil
from pathlib import Path
from tempfile import TemporaryDirectory

import pygame
import pygame.freetype
from pygame import Font, Surface

from skykit.hosts.sdl.painting.fonts.tables import needs_converting, tables_in, with_text_colour
from skykit.hosts.sdl.painting.fonts.text_runs import LATIN, TextRun
from skykit.hosts.sdl.painting.surfaces import decode

_CARRIED_SHRINKS = 0.6875  # pygame multiplies its own font's size by this
_RIGHT_TO_LEFT = 1  # as `Font.set_direction` has it


class Face:
    """`path` is a project's font's path in `assets`. With no `source`, it is the font that pygame carries."""

    def __init__(self, source: Path | bytes | None, path: str = "") -> None:
        self._given, self._path = source, path

    def has(self, letter: str) -> bool:
        return _coverage(self).get_metrics(letter)[0] is not None

    def width(self, run: TextRun, size: int) -> float:
        font, scale = self._font(size, run)
        return font.size(run.text)[0] * scale

    def rise(self, run: TextRun, size: int) -> float:
        """From the baseline to the top of what `render` gives. SDL adds room for a tall accent."""
        font, scale = self._font(size, run)
        ascent, extra = font.get_ascent(), font.size(run.text)[1] - font.size(" ")[1]
        if extra <= 0:
            return ascent * scale
        boxes = [box for box in font.metrics(run.text) if box]
        above = max((box[3] - ascent for box in boxes), default=0)
        below = max((font.get_descent() - box[2] for box in boxes), default=0)
        return (ascent + (extra if below <= 0 else max(0, min(above, extra)))) * scale

    def render(self, run: TextRun, size: int, colour: tuple[int, int, int]) -> Surface:
        if self._has_layers:
            return self._by_resvg(run, size, colour)
        font, scale = self._font(size, run)
        try:
            letters = font.render(run.text, True, colour)
        except pygame.error as error:
            raise ValueError(f"{self} cannot draw {run.text[:40]!r}: {error}") from None
        if scale == 1:
            return letters
        return pygame.transform.smoothscale(letters, [ceil(side * scale) for side in letters.size])

    def open(self) -> str | io.BytesIO | None:
        """pygbag's pygame opens nothing but paths, and there every font has one."""
        source = self._source
        return io.BytesIO(source) if isinstance(source, bytes) else str(source) if source else None

    def __str__(self) -> str:
        return f"assets/{self._path}" if self._path else f"the font {self._given!r}"

    @cached_property
    def _source(self) -> Path | bytes | None:
        if self._path and needs_converting(data := _contents(self._given)):
            from skykit.hosts.sdl.painting.fonts.conversion import (
                plain_font,  # a built game needs and has none
            )

            return plain_font(self._path, data)
        return self._given

    @cached_property
    def _has_layers(self) -> bool:
        """Of colours. resvg draws these, since SDL knows only the first version, which has no gradients."""
        return (
            sys.platform != "emscripten" and {b"COLR", b"CPAL"} <= tables_in(_contents(self._source)).keys()
        )

    def _font(self, size: int, run: TextRun | None = None) -> tuple[Font, float]:
        """With what to multiply its lengths by: a font of bitmaps, as of emoji, comes in its own size."""
        coverage = _coverage(self)
        scale = 1 if coverage.scalable else size / coverage.get_sizes()[0][4]
        size = 0 if not coverage.scalable else size if self._given else ceil(size / _CARRIED_SHRINKS)
        return _sized(self, size, run.script if run else LATIN, bool(run and run.is_right_to_left)), scale

    def _by_resvg(self, run: TextRun, size: int, colour: tuple[int, int, int]) -> Surface:
        from resvg_py import svg_to_bytes

        font, family = self._font(size, run)[0], _coverage(self).name
        width, height = font.size(run.text)
        look = f'y="{self.rise(run, size)}" font-size="{size}" fill="rgb{colour}" xml:space="preserve"'
        box = f'xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}"'
        with TemporaryDirectory() as folder:
            (file := Path(folder, "font")).write_bytes(with_text_colour(_contents(self._source), colour))
            svg = f"<svg {box}><text {look}>{escape(run.text)}</text></svg>"
            return decode(
                svg_to_bytes(svg, skip_system_fonts=True, font_files=[str(file)], font_family=family)
            )


def start_fonts() -> None:
    """Forgets what is open, since the files may have changed, or pygame been started again."""
    pygame.font.init()
    pygame.freetype.init()
    _sized.cache_clear()
    _coverage.cache_clear()


def _contents(source: Path | bytes | None) -> bytes:
    return source.read_bytes() if isinstance(source, Path) else source or b""


@lru_cache(maxsize=32)
def _coverage(face: Face) -> pygame.freetype.Font:
    """Unlike `pygame.Font`, this tells a missing letter from the font's mark for one."""
    try:
        font = pygame.freetype.Font(face.open(), 16, ucs4=True)
    except (OSError, ValueError, pygame.error) as error:
        raise ValueError(f"{face} cannot be read as a font: {error}") from None
    if not font.scalable:
        font.size = font.get_sizes()[0][3:]
    return font


@lru_cache(maxsize=64)
def _sized(face: Face, size: int, script: str, is_right_to_left: bool) -> Font:
    font = Font(face.open(), size)
    font.set_script(script)
    if is_right_to_left:
        font.set_direction(_RIGHT_TO_LEFT)
    return font
