"""Lines of text. A letter that a font lacks is drawn in another face, as a browser does."""

import sys
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from itertools import chain, groupby
from math import ceil
from pathlib import Path
from unicodedata import category, normalize

import pygame
from pygame import Surface

from skykit.hosts.sdl.painting.fonts.faces import Face, start_fonts
from skykit.hosts.sdl.painting.fonts.text_runs import TextRun, runs_of
from skykit.hosts.sdl.painting.surfaces import rgb, snap
from skykit.runtime.assets import Names

MEASURING_SIZE = 1000  # px to the em: large, so that whole-pixel advances do not add up to an error
LONGEST_LINE = 1000  # characters painted
_CARRIED = Face(None)
# pygame's own font has Latin, Greek and Cyrillic. These, of Linux, Windows and macOS, have other scripts.
_SYSTEM_FAMILIES = (
    "dejavusans notosans notosanscjkjp notosanscjksc droidsansfallback segoeui segoeuiemoji segoeuisymbol "
    "microsoftyahei malgungothic nirmalaui leelawadeeui arialunicodems hiraginosansgb applesdgothicneo "
    "notosansarabic notosanshebrew notosansdevanagari notosansthai notocoloremoji applecoloremoji"
)
_AS_SPACES = ("Cc", "Cs", "Zl", "Zp")  # control characters and line breaks, by their category


class Typeface:
    """One font file, with other faces behind it for the letters that it lacks."""

    def __init__(self, own: Face, *others: Face) -> None:
        self._own, self._others = own, others
        self._face_for = lru_cache(maxsize=4096)(self._find_face)
        self._runs = lru_cache(maxsize=16)(self._split)
        self.width_in_ems = lru_cache(maxsize=2000)(self._measure)
        self.ascent_in_ems = lru_cache(maxsize=2000)(self._ascent)

    def painted_width(self, text: str, size: float) -> int:
        return snap(self.width_in_ems(text[:LONGEST_LINE]) * size)

    def render(self, text: str, size: float, colour: float) -> Surface:
        """Fonts come in whole sizes, so render larger and shrink to exactly the width that was measured."""
        text = text[:LONGEST_LINE]
        width = self.painted_width(text, size)
        if width < 1:
            return Surface((0, 0), pygame.SRCALPHA)
        font_size = 16 * ceil(size * (2 if size < 64 else 1) / 16)
        large = self._render_runs(text, font_size, rgb(colour))
        return pygame.transform.smoothscale(large, (width, max(1, snap(large.height * size / font_size))))

    def _measure(self, text: str) -> float:
        return sum(face.width(run, MEASURING_SIZE) for face, run in self._runs(text)) / MEASURING_SIZE

    def _ascent(self, text: str) -> float:
        """From the top of what `render` gives down to the baseline."""
        rises = (face.rise(run, MEASURING_SIZE) for face, run in self._runs(text[:LONGEST_LINE]))
        return max(rises, default=0) / MEASURING_SIZE

    def _render_runs(self, text: str, size: int, colour: tuple[int, int, int]) -> Surface:
        """Side by side, on one baseline."""
        runs = [(face, run) for face, run in self._runs(text) if face.width(run, size)]
        if len(runs) == 1:
            return runs[0][0].render(runs[0][1], size, colour)
        baseline = self.ascent_in_ems(text) * size
        drawn = [
            (face.render(run, size, colour), snap(baseline - face.rise(run, size))) for face, run in runs
        ]
        width = max(1, sum(letters.width for letters, _ in drawn))
        height = max([1, *(top + letters.height for letters, top in drawn)])
        line, left = Surface((width, height), pygame.SRCALPHA), 0
        line.fill((*colour, 0))
        for letters, top in drawn:
            line.blit(letters, (left, top))
            left += letters.width
        return line

    def _split(self, text: str) -> list[tuple[Face, TextRun]]:
        """From left to right. As a canvas has it: one line, whatever the text holds."""
        text = normalize("NFC", text)
        if not text.isprintable():
            text = "".join(" " if category(letter) in _AS_SPACES else letter for letter in text)
        found = []
        for run in runs_of(text):
            pairs = groupby(zip(self._faces_of(run.text), run.text, strict=True), lambda pair: pair[0])
            parts = [(face, run._replace(text="".join(each for _, each in part))) for face, part in pairs]
            found += parts[::-1] if run.is_right_to_left else parts
        return found

    def _faces_of(self, text: str) -> Iterator[Face]:
        """An accent stays with its letter's face if it can, and a joiner or a variation selector always."""
        face = None
        for letter in text:
            kind = category(letter)
            is_unseen = kind == "Cf" or "\ufe00" <= letter <= "\ufe0f"
            if not (face and (is_unseen or (kind[0] == "M" and face.has(letter)))):
                face = self._face_for(letter)
            yield face

    def _find_face(self, letter: str) -> Face:
        """If no face has it, pygame's own, whose mark for a missing letter is a box and not a gap."""
        faces = chain((self._own, *self._others, _CARRIED), _system_faces())
        return next((face for face in faces if face.has(letter)), _CARRIED)


class Typefaces(dict[str, Typeface]):
    """A project's fonts by name, each with the others behind it. "" is the usual one."""

    def __init__(self, fonts: Names, files: Mapping[str, Path | bytes], usual: str) -> None:
        super().__init__()
        self._fonts, self._usual = fonts, usual
        self._faces = {path: Face(files[path], path) for path in fonts.values()}
        start_fonts()

    def __missing__(self, name: str) -> Typeface:
        fonts = self._fonts
        paths = dict.fromkeys([fonts[name or self._usual], fonts[self._usual], *fonts.short.values()])
        self[name] = Typeface(*(self._faces[path] for path in paths))
        return self[name]


def _system_faces() -> Iterator[Face]:
    """Looked for only when a letter needs them, since listing a system's fonts can take a second."""
    if sys.platform != "emscripten":
        yield from filter(None, map(_system_face, _SYSTEM_FAMILIES.split()))


@cache
def _system_face(family: str) -> Face | None:
    path = pygame.font.match_font(family)
    return Face(Path(path)) if path else None
