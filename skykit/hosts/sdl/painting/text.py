"""Lines of text. A letter that a font lacks is drawn in another face, as a browser does."""

import sys
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import chain, groupby
from math import ceil
from pathlib import Path
from unicodedata import normalize

import pygame
from pygame import Font, Surface

from skykit.hosts.sdl.painting.surfaces import blank, rgb, snap
from skykit.runtime.assets import Names

Face = str | None  # a font file's path, or None for the one that pygame carries

MEASURING_SIZE = 1000  # px to the em: large, so that whole-pixel advances do not add up to an error
LONGEST_LINE = 1000  # characters painted
_CARRIED_SHRINKS = 0.6875  # pygame multiplies its own font's size by this
_NO_LETTER = "\uffff"  # no font has it, so it measures as the mark for a missing letter does
# pygame's own font has Latin, Greek and Cyrillic. These, of Linux, Windows and macOS, have other scripts.
_SYSTEM_FAMILIES = (
    "dejavusans notosans notosanscjkjp notosanscjksc droidsansfallback segoeui segoeuisymbol "
    "microsoftyahei malgungothic nirmalaui leelawadeeui arialunicodems hiraginosansgb applesdgothicneo"
)


class Typeface:
    """One font file, with other faces behind it for the letters that it lacks."""

    def __init__(self, path: str, *others: str) -> None:
        self._path, self._others = path, others
        self._face_for = lru_cache(maxsize=4096)(self._find_face)
        self.width_in_ems = lru_cache(maxsize=2000)(self._measure)

    def ascent_in_ems(self) -> float:
        """From the top of what `render` gives down to the baseline."""
        return _font(self._path, MEASURING_SIZE).get_ascent() / MEASURING_SIZE

    def painted_width(self, text: str, size: float) -> int:
        return snap(self.width_in_ems(text[:LONGEST_LINE]) * size)

    def render(self, text: str, size: float, colour: float) -> Surface:
        """Fonts come in whole sizes, so render larger and shrink to exactly the width that was measured."""
        text = text[:LONGEST_LINE]
        width = self.painted_width(text, size)
        if width < 1:
            return blank(0, 0)
        font_size = 16 * ceil(size * (2 if size < 64 else 1) / 16)
        large = self._render_runs(text, font_size, rgb(colour))
        return pygame.transform.smoothscale(large, (width, max(1, snap(large.height * size / font_size))))

    def _measure(self, text: str) -> float:
        widths = (_font(face, MEASURING_SIZE).size(run)[0] for face, run in self._runs(text))
        return sum(widths) / MEASURING_SIZE

    def _render_runs(self, text: str, size: int, colour: tuple[int, int, int]) -> Surface:
        """Side by side, on the first font's baseline."""
        own = _font(self._path, size)
        runs = [(_font(face, size), run) for face, run in self._runs(text)]
        drawn = [(font, run, font.render(run, True, colour)) for font, run in runs if font.size(run)[0]]
        if len(drawn) == 1 and drawn[0][0] is own:
            return drawn[0][2].convert_alpha()
        line, left = blank(max(1, sum(letters.width for *_, letters in drawn)), own.get_height()), 0
        line.fill((*colour, 0))
        for font, run, letters in drawn:
            tops = (box[3] for box in font.metrics(run) if box)
            rise = max([font.get_ascent(), *tops])  # a tall accent adds to the top
            line.blit(letters, (left, own.get_ascent() - rise))
            left += letters.width
        return line

    def _runs(self, text: str) -> list[tuple[Face, str]]:
        """As a canvas has it: one line, whatever the text holds, with accents joined to their letters."""
        letters = (letter if letter.isprintable() else " " for letter in normalize("NFC", text))
        return [(face, "".join(run)) for face, run in groupby(letters, self._face_for)]

    def _find_face(self, letter: str) -> Face:
        """If no face has it, pygame's own, whose mark for a missing letter is a box and not a gap."""
        if letter.isascii():
            return self._path
        for face in chain((self._path, *self._others, None), _system_faces()):
            font = _font(face, MEASURING_SIZE)
            if font.metrics(letter) != font.metrics(_NO_LETTER):
                return face
        return None


class Typefaces(dict[str, Typeface]):
    """A project's fonts by name, each with the others behind it. "" is the usual one."""

    def __init__(self, fonts: Names, files: Mapping[str, Path], usual: str) -> None:
        super().__init__()
        self._fonts, self._files, self._usual = fonts, files, usual
        _font.cache_clear()  # the files may have changed, or pygame been started again

    def __missing__(self, name: str) -> Typeface:
        fonts = self._fonts
        paths = dict.fromkeys([fonts[name or self._usual], fonts[self._usual], *fonts.short.values()])
        self[name] = Typeface(*(str(self._files[path]) for path in paths))
        return self[name]


@lru_cache(maxsize=48)
def _font(face: Face, size: int) -> Font:
    return Font(face, size if face else ceil(size / _CARRIED_SHRINKS))


def _system_faces() -> Iterator[str]:
    """Looked for only when a letter needs them, since listing a system's fonts can take a second."""
    if sys.platform != "emscripten":
        yield from filter(None, map(pygame.font.match_font, _SYSTEM_FAMILIES.split()))
