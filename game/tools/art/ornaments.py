"""What hangs on a wall in place of its windows: neon, lamps, clocks and banners."""

from math import cos, sin, tau

from game.graphics.city.art import ORNAMENTS
from game.tools.art.svg import beam, circle, faded, path, placed, polygon, rect, sheet_of, stroke

_BOARD, _IRON = "#140e2c", "#120c28"
_PINK, _AMBER, _CYAN = "#ff5c9e", "#ffa94a", "#48ccff"
_LETTERS = {  # two units wide and four high
    "A": "M0 4V1Q0 0 1 0T2 1V4M0 2.4H2",
    "C": "M2 .6Q1.8 0 1 0Q0 0 0 1V3Q0 4 1 4Q1.8 4 2 3.4",
    "E": "M2 0H0V4H2M0 2H1.5",
    "F": "M2 0H0V4M0 2H1.5",
    "H": "M0 0V4M2 0V4M0 2H2",
    "I": "M1 0V4",
    "J": "M2 0V3Q2 4 1 4T0 3",
    "L": "M0 0V4H2",
    "O": "M0 1Q0 0 1 0T2 1V3Q2 4 1 4T0 3Z",
    "P": "M0 4V0H1Q2 0 2 1.1T1 2.2H0",
    "R": "M0 4V0H1Q2 0 2 1.1T1 2.2H0M1 2.2L2 4",
    "T": "M0 0H2M1 0V4",
    "Z": "M0 0H2L0 4H2",
    "7": "M0 0H2L.7 4",
}


def sheet() -> str:
    frames = {
        "hotel": _board(30, 104, _PINK)
        + "".join(neon_word(letter, 0, 19 * n - 38, 3.3, _PINK) for n, letter in enumerate("HOTEL")),
        "noodles": _board(88, 42, _PINK) + placed(-23, 1, bowl()) + neon_word("EAT", 17, 0, 4.2, _AMBER),
        "jazz": _board(84, 40, "#8a6cff") + neon_word("JAZZ", 0, 0, 5.4, _CYAN),
        "cafe": _cafe(),
        "floodlight": _floodlight(),
        "pier": _board(88, 36, "#5a4630") + neon_word("PIER 7", 0, 0, 4.1, _AMBER),
        "fish": _board(84, 42, "#2a4a80")
        + neon("M-32 0Q-8 -24 18 0L30 -11V11L18 0Q-8 24 -32 0ZM-14 -8Q-9 0 -14 8M-22 -2h.1", _CYAN),
        "anchor": _board(38, 92, "#2a4a80")
        + neon("M0 -26V32M-9 -16H9M-13 14Q-12 28 0 33Q12 28 13 14M0 -26a5 5 0 1 1 .1 0", _PINK),
        "clock": _clock(),
        "rose-window": _rose_window(),
        "banner": path("M-14 -48H14V48L0 36L-14 48Z", "#b83c64")
        + stroke(
            "M-10 -42V39L0 31L10 39V-42M-7 -4A7 7 0 0 1 7 -4ZM0 -15v-4M-8 -12l-2 -3M8 -12l2 -3",
            "#f0c080",
            1.4,
        )
        + stroke("M-18 -48H18", "#f0c890", 2.6),
        "fire-escape": stroke("M-42 24H42M-26 23L22 -30", _IRON, 3.4)
        + stroke("M-42 9H42M-32 12L8 -32" + "".join(f"M{x} 9V24" for x in range(-42, 43, 7)), _IRON, 1.4)
        + faded(0.3, stroke("M-42 22H42", "#ffd0c0", 1)),
    }
    return sheet_of({ORNAMENTS[name].picture: shapes for name, shapes in frames.items()})


def neon(outline: str, colour: str, scale: float = 1) -> str:
    """A tube: its glow, its glass and its white heart."""
    glow = faded(0.25, stroke(outline, colour, 7 / scale))
    return glow + stroke(outline, colour, 3 / scale) + stroke(outline, "#fff4f0", 1.1 / scale)


def neon_word(word: str, x: float, y: float, unit: float, colour: str) -> str:
    left = x - (3.2 * len(word) - 1.2) * unit / 2
    return "".join(
        placed(left + 3.2 * unit * n, y - 2 * unit, neon(_LETTERS[letter], colour, unit), scale=unit)
        for n, letter in enumerate(word)
        if letter != " "
    )


def bowl() -> str:
    return neon("M-13 0H13Q12 12 0 12T-13 0ZM-4 -5q-3 -3 0 -5t0 -4M4 -5q-3 -3 0 -5t0 -4", _PINK)


def _board(width: float, height: float, edge: str) -> str:
    rim = faded(0.7, rect(-width / 2, -height / 2, width, height, edge, 6))
    return rim + rect(1.5 - width / 2, 1.5 - height / 2, width - 3, height - 3, _BOARD, 5)


def _cafe() -> str:
    guests = "".join(
        circle(x, 7, 3.4, _BOARD) + path(f"M{x - 6} 24V16q6 -8 12 0V24Z", _BOARD) for x in (-26, -4, 25)
    )
    stripes = "".join(
        path(f"M{x * 0.92:g} -12h10.1L{x + 11} -3q-5.5 6 -11 0Z", ("#d8485c", "#ffe8d8")[n % 2])
        for n, x in enumerate(range(-44, 44, 11))
    )
    table = stroke("M-20 18H-10M-15 18V24M10 -3V24", _BOARD, 1.6)
    return (
        rect(-39, -6, 78, 30, "#ffc880") + guests + table + stripes + neon_word("CAFE", 0, -20, 2.7, _AMBER)
    )


def _floodlight() -> str:
    """A lamp over a loading door."""
    slats = stroke("".join(f"M-27 {y}H27" for y in range(-8, 50, 6)), "#2a3454", 1.4)
    door = rect(-31, -18, 62, 70, "#101430", 2) + rect(-28, -15, 56, 67, "#4a5878") + slats
    shade = path("M-11 -40Q0 -54 11 -40Z", "#8098c0") + rect(-7, -40, 14, 3.4, "#fff4d0", 1.5)
    return door + beam("flood", 0, -38, 58, 52, "#ffc470", 0) + shade


def _clock() -> str:
    hours = "".join(
        f"M{27 * cos(tau * n / 12):.1f} {27 * sin(tau * n / 12):.1f}"
        f"L{32 * cos(tau * n / 12):.1f} {32 * sin(tau * n / 12):.1f}"
        for n in range(12)
    )
    face = circle(0, 0, 43, "#b8906c") + circle(0, 0, 39, "#2a2458") + circle(0, 0, 36, "#ffe9bc")
    return face + stroke(hours, "#2a2458", 2) + stroke("M-12 -21L0 0L2 18", "#2a2458", 3.2)


def _rose_window() -> str:
    petals = "".join(
        placed(
            0,
            0,
            path("M0 -11Q-12 -29 0 -37Q12 -29 0 -11Z", ("#ff8fb4", "#ffd490", "#8cb8ff")[n % 3]),
            polygon("#b890f0", 7, -33, 9.5, -37.5, 11, -32),
            turn=30 * n,
        )
        for n in range(12)
    )
    rim = faded(0.3, circle(0, 0, 44, "#fff")) + circle(0, 0, 40, "#1c1848")
    return rim + petals + circle(0, 0, 8, "#ffb8c8")
