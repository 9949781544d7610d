"""Blocks, hazards, pickups and weather. Each is drawn about the middle of its cell."""

from math import sin, tau

from game.formats.kinds import ROBOT_KINDS
from game.scenes.journey.drawing.sheets import THINGS
from game.tools.art import courier, gem, posts, robots, walls
from game.tools.art.svg import circle, faded, line, placed, polygon, rect, sheet_of, tag

WATER, FOAM, DANGER = "#1b63a8", "#a8ecff", "#ff4d6a"
_DECK = (
    rect(-16, -16, 32, 12, "#d9822b") + rect(-16, -16, 32, 8, "#ffb347") + rect(-16, -16, 32, 3, "#fff1cc")
)


def sheet() -> str:
    return sheet_of({THINGS[name]: shapes for name, shapes in frames().items()})


def frames() -> dict[str, str]:
    drawn = {
        "brick": _block("#d9704e", "#8c3b48")
        + line("#8c3b48", 1.8, -14, -5.5, 14, -5.5, 3, -5.5, 3, -14)
        + line("#8c3b48", 1.8, -14, 4, 14, 4, 7, 4, 7, 12)
        + line("#8c3b48", 1.8, -6, -5.5, -6, 4),
        "emptied": _block("#5c4a8e", "#3a2c66") + _diamond("#3a2c66"),
        "hidden-prize": faded(0.25, rect(-14, -14, 28, 28, "#ffcf5a", 5)) + _diamond("#ffcf5a"),
        "crumbler": rect(-16, -16, 32, 32, "#5f86d8", 4)
        + rect(-15, -16, 30, 27, "#b4dcff", 4)
        + rect(-15, -16, 30, 4, "#fff", 2)
        + line("#5f86d8", 1.6, -4, -12, 1, -4, -5, 3, -1, 10)
        + line("#5f86d8", 1.3, 1, -4, 9, -2, 13, 4),
        "spikes": "".join(
            polygon(DANGER, x - 5.3, 14, x, -3, x + 5.3, 14)
            + polygon("#ffd6dc", x, -3, x + 1, 14, x - 5.3, 14)
            for x in (-10.6, 0, 10.6)
        )
        + rect(-16, 12.5, 32, 3.5, "#a82a52"),
        "parcel": circle(0, 0, 16, "#ffe3a8", 0.16) + _parcel(courier.PARCEL, "#d9822b", courier.TEAL),
        "no-parcel": _parcel("#5c4a8e", "#4b3a7c", "#9a8ed0"),
        "heart": _heart(courier.PINK) + circle(-4.6, -3.6, 2, "#fff", 0.7),
        "no-heart": faded(0.25, _heart("#cfc6f5")),
        "sign": rect(-1.5, 0, 3, 16, "#8f86cf")
        + rect(-12, -14, 24, 19, "#cfc6f5", 4)
        + line("#4b3a94", 2, -7, -8, 7, -8)
        + line("#4b3a94", 2, -7, -2, 3, -2),
        "vent": rect(-15, 9, 30, 7, "#3f4ca0", 2)
        + "".join(rect(x, 9, 3, 4, "#b9f4ff") for x in (-10.5, -4.5, 1.5, 7.5)),
        "cube": polygon("#c2f0fa", 0, -14, 13, -7, 0, 0, -13, -7)
        + polygon("#67d7f0", -13, -7, 0, 0, 0, 14, -13, 7)
        + polygon("#3f92c0", 13, -7, 0, 0, 0, 14, 13, 7),
        "high-cube": placed(0, 0, _arrow("#d8ff7a", "#a6e02c", "#6ea82c"), turn=-90),
        "dash-cube": _arrow("#ffc878", "#fe9522", "#c8642a"),
        "double-cube": polygon("#ff8ab4", 0, -9, 8, -4.5, 0, 0, -8, -4.5)
        + polygon("#fa2473", -8, -4.5, 0, 0, 0, 9, -8, 4.5)
        + polygon("#b41e68", 8, -4.5, 0, 0, 0, 9, 8, 4.5)
        + line("#e4deff", 2.2, 0, -14, 12.5, -7, 12.5, 7, 0, 14, -12.5, 7, -12.5, -7, 0, -14),
        "start": placed(0, 14, courier.head(6, 0)),
        "platform-middle": _DECK,
        "platform": _DECK + _thruster(-6),
        "platform-right": _DECK + _thruster(6),
        "leaf": faded(0.7, tag("path", d="M-4 2Q-3 -4 4 -2Q3 4 -4 2Z", fill="#ffc0a8")),
        "rain": faded(0.34, line("#bfe9ff", 1.1, 2.5, -12, -2.5, 12)),
        "trail": circle(0, 0, 3, "#1d1640", 0.5) + circle(0, 0, 2.2, courier.TEAL),
        "snow": circle(0, 0, 1.7, "#fff", 0.8),
        **{
            f"prize-{frame}": _block(face, "#c47a22") + _diamond("#fff8dc")
            for frame, face in enumerate(("#ffbe3a", "#ffcb55", "#ffdc80"))
        },
        "spring": _spring(0),
        "sprung": _spring(-13),
        **{f"water-{frame}": _wave(frame / 8) for frame in range(8)},
        **{f"updraft-{frame}": _gust(frame / 8) for frame in range(8)},
    }
    return drawn | {name: drawn[f"{name}-0"] for name in ("prize", "water", "updraft")} | _icons()


def _icons() -> dict[str, str]:
    """Of the kinds whose pictures are on other sheets."""
    wall, robot, post = walls.old_town(), robots.frames(), posts.frames()
    drawn_robots = [kind for kind in ROBOT_KINDS if f"{kind}-0" in robot]  # the test of kinds names any other
    return {
        "roof": placed(-16, -16, wall["plain-0"], wall["cap"]),
        "girder": placed(-16, -16, wall["girder"]),
        "false-wall": placed(-16, -16, wall["crack"]),
        "gem": gem.frame(2),
        "goal": placed(-2, 16, post["goal"], scale=0.27),
        "checkpoint": placed(0, 16, post["checkpoint"], scale=0.39),
        **{kind: placed(0, 16, robot[f"{kind}-0"], scale=0.66) for kind in drawn_robots},
    }


def _arrow(lit: str, side: str, shaded: str) -> str:
    return (
        rect(-14, -5, 14, 10, shaded)
        + rect(-14, -5, 14, 6, side)
        + polygon(side, -2, -12, 15, 0, -2, 12)
        + polygon(lit, -2, -12, 15, 0, -2, -1)
    )


def _block(face: str, edge: str) -> str:
    shine = faded(0.4, rect(-13, -15, 26, 2.4, "#fff", 1.2))
    return rect(-16, -16, 32, 32, edge, 4) + rect(-15, -16, 30, 28.5, face, 4) + shine


def _diamond(colour: str) -> str:
    return polygon(colour, 0, -10.5, 7, -1.5, 0, 7.5, -7, -1.5)


def _parcel(paper: str, shade: str, ribbon: str) -> str:
    box = rect(-11, -7, 22, 18, shade, 3) + rect(-11, -7, 22, 15, paper, 3)
    bow = tag("path", d="M0 -7C-10 -17 -11 -5 0 -7C10 -17 11 -5 0 -7Z", fill=ribbon)
    return box + rect(-2, -7, 4, 18, ribbon) + rect(-11, -0.5, 22, 3.4, ribbon) + bow


def _heart(colour: str) -> str:
    return tag("path", d="M0 10C-17 -1 -8 -14 0 -5.5C8 -14 17 -1 0 10Z", fill=colour)


def _thruster(x: float) -> str:
    return rect(x - 6, -4, 12, 4, "#8f86cf", 1.5) + faded(0.8, polygon("#9ff7ff", x - 4, 0, x + 4, 0, x, 10))


def _spring(top: float) -> str:
    coil = [value for turn in range(5) for value in ((-7, 7)[turn % 2], top + 4 + (9 - top) * turn / 4)]
    return (
        line("#dcd7f7", 2.6, *coil)
        + rect(-12, 12.5, 24, 3.5, "#8f86cf", 1.5)
        + rect(-14, top - 1, 28, 6, courier.TEAL, 3)
        + rect(-11, top - 0.5, 22, 1.8, "#d8fff8", 0.9)
    )


def _wave(phase: float) -> str:
    def crest(drop: float) -> list[float]:
        return [v for x in range(-16, 17, 2) for v in (x, drop - 6 + 1.8 * sin(tau * (x / 32 + phase)))]

    return polygon(FOAM, *crest(0), 16, 16, -16, 16) + polygon(WATER, *crest(2.4), 16, 16, -16, 16)


def _gust(phase: float) -> str:
    """Streaks that leave the top of the cell as they enter its bottom, so a column looks unbroken."""
    streaks = []
    for x, start in ((-9, 0.0), (1, 0.55), (10, 0.25)):
        top = 32 * ((start - phase) % 1) - 16
        for y in (top, top - 32):
            if (height := min(16, y + 13) - max(-16, y)) > 0:
                streaks.append(rect(x - 0.9, max(-16, y), 1.8, height, "#fff"))
    return faded(0.17, rect(-16, -16, 32, 32, "#b9f4ff")) + faded(0.6, "".join(streaks))
