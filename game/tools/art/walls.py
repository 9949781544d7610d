"""Roofs' edges, girders, cracks, and the plain wall of a roof that is an object: a row for each district."""

from collections.abc import Callable

from game.scenes.journey.drawing.districts import LOOKS
from game.scenes.journey.drawing.sheets import WALLS
from game.tools.art.svg import circle, hex_colour, line, placed, polygon, rect, sheet_of


def sheet() -> str:
    rows = {"old-town": old_town(), "docks": _docks(), "spires": _spires()}
    return sheet_of({WALLS[name][part]: shapes for name, row in rows.items() for part, shapes in row.items()})


def _ground(district: str) -> str:
    return rect(0, 0, 32, 32, hex_colour(LOOKS[district].wall))


def _caps(middle: str, end: Callable[[float], str]) -> dict[str, str]:
    return {
        "cap": middle,
        "cap-left": middle + end(0),
        "cap-right": middle + end(28),
        "cap-both": middle + end(0) + end(28),
    }


def _crack(colour: str) -> str:
    return line(colour, 1.4, 13, 3, 17, 10, 12, 16, 18, 22, 15, 29) + line(colour, 1.1, 17, 10, 24, 12)


_BARE_CRACK = placed(1.2, 0, _crack("#0a0820")) + _crack("#a898d8")  # for a wall of any colour


def old_town() -> dict[str, str]:
    wall, brick = _ground("old-town"), "#2f1c50"

    shingles = "".join(rect(x + 0.4, 3, 7.2, 10, "#b8486c", 3.4) for x in range(0, 32, 8))
    return {
        "plain-0": wall,
        "plain-1": wall + rect(4, 8, 11, 5, brick, 1) + rect(10, 15, 11, 5, brick, 1),
        "crack": wall + _crack("#6a4696"),
        "bare-crack": _BARE_CRACK,
        "girder": line("#7a3a62", 2, 2, 7, 9, 14, 16, 7, 23, 14, 30, 7)
        + rect(0, 0, 32, 7, "#b8486c")
        + rect(0, 0, 32, 3, "#ffc79a"),
        **_caps(
            rect(0, 0, 32, 10, "#6e2c58") + shingles + rect(0, 0, 32, 3.5, "#ffc79a"),
            lambda x: rect(x, 0, 4, 14, "#e8857c") + rect(x, 0, 4, 3.5, "#ffc79a"),
        ),
    }


def _docks() -> dict[str, str]:
    wall = _ground("docks")

    def ribbed(colour: str) -> str:
        return wall + "".join(rect(x + 2, 2, 4, 28, colour, 1) for x in range(0, 32, 8))

    stripes = "".join(polygon("#e8b84a", x + 3, 4, x + 11, 4, x + 8, 11, x, 11) for x in (2, 18))
    return {
        "plain-0": ribbed("#132042"),
        "plain-1": ribbed("#15254a"),
        "crack": wall + _crack("#41619e"),
        "bare-crack": _BARE_CRACK,
        "girder": line("#5878b0", 2, 2, 6, 9, 13, 16, 6, 23, 13, 30, 6)
        + rect(0, 12, 32, 2.4, "#5878b0")
        + rect(0, 0, 32, 6, "#5878b0")
        + rect(0, 0, 32, 3, "#c6f4ff"),
        **_caps(
            rect(0, 0, 32, 12, "#22325e") + stripes + rect(0, 0, 32, 3.5, "#c6f4ff"),
            lambda x: rect(x, 0, 4, 14, "#6f92c8") + rect(x, 0, 4, 3.5, "#c6f4ff"),
        ),
    }


def _spires() -> dict[str, str]:
    wall = _ground("spires")

    drifts = "".join(
        circle(x, 5, radius, "#f4f6ff") for x, radius in ((5, 4.6), (14, 5), (21, 3.6), (27.5, 4.4))
    )
    return {
        "plain-0": wall + rect(15, 0, 2, 32, "#232a62"),
        "plain-1": wall + rect(15, 0, 2, 32, "#232a62") + polygon("#2b3474", 16, 10, 21, 16, 16, 22, 11, 16),
        "crack": wall + _crack("#5d6cc0"),
        "bare-crack": _BARE_CRACK,
        "girder": polygon("#b9ccff", 5, 7, 10, 7, 7.5, 15)
        + polygon("#b9ccff", 20, 7, 24, 7, 22, 12.5)
        + rect(0, 0, 32, 8, "#3f4ca0")
        + rect(0, 0, 32, 3.5, "#f4f6ff"),
        **_caps(
            rect(0, 0, 32, 13, "#3f4ca0") + drifts + rect(0, 0, 32, 5, "#f4f6ff"),
            lambda x: rect(x, 0, 4, 13, "#f4f6ff") + polygon("#b9ccff", x, 13, x + 4, 13, x + 2, 22),
        ),
    }
