"""Soft white discs for the game to colour, and the rain that a light picks out."""

from math import hypot

from game.graphics.lighting import GLOW, LIT_RAIN, WIDE_GLOW
from game.tools.art.svg import circle, faded, line, radial, sheet_of
from skykit import Rng


def sheet() -> str:
    frames = {
        GLOW: radial("near", 47, "#fff", 0.7, 0.56, 0.18, 0) + circle(0, 0, 47, "url(#near)"),
        WIDE_GLOW: radial("wide", 103, "#fff", 0.7, 0.46, 0.21, 0.06, 0) + circle(0, 0, 103, "url(#wide)"),
    }
    rng = Rng(8)
    drops = [(x, rng.uniform(0, 96)) for x in range(-36, 37, 6)]
    for step, picture in enumerate(LIT_RAIN.pictures):
        falls = [(x, (start + 16 * step) % 96 - 48) for x, start in drops]
        places = [(x - 0.21 * y, y) for x, y in falls]
        frames[picture] = "".join(
            faded(min(0.85, (44 - hypot(x, y)) / 24), line("#fff0d0", 1.2, x + 1.3, y - 6, x - 1.3, y + 6))
            for x, y in places
            if hypot(x, y) < 41
        )
    return sheet_of(frames)
