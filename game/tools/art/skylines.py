"""The middle and near strips of the docks and the spires, in night colours like the city's."""

from collections.abc import Iterator

from game.graphics.skyline import MIDDLE, NEAR, STRIP_LENGTH
from game.tools.art.city import paints, plots
from game.tools.art.svg import circle, document, line, polygon, rect, tag
from skykit import Rng

_WALL, _SIDE = "url(#wall)", "url(#wall-side)"


def docks_middle() -> str:
    rng, parts = Rng(31), [*paints("wall", MIDDLE.height, int), rect(0, 150, STRIP_LENGTH, 42, _WALL)]
    for number, (x, width) in enumerate(plots(rng, 170, 260)):
        parts += _ship(rng, x, width) if number % 3 == 1 else [_gantry(x + 30, rng.integer(28, 62))]
    return document(STRIP_LENGTH, int(MIDDLE.height), parts)


def docks_near() -> str:
    rng, parts = Rng(17), [*paints("wall", NEAR.height, int), rect(0, 132, STRIP_LENGTH, 156, _WALL)]
    for x, width in plots(rng, 120, 200):
        if rng.chance(0.35):
            top, right = rng.integer(78, 100), x + width - 10
            parts.append(polygon(_WALL, x, 140, x, top, (x + right) / 2, top - 24, right, top, right, 140))
            parts += [
                rect(at, top + 12, 9, 6, "#ffd58a") for at in range(x + 16, right - 16, 22) if rng.chance(0.5)
            ]
            continue
        for left in range(x, x + width - 56, 58):
            for top in range(132 - 22 * rng.integer(0, 3), 200, 22):
                door = rect(left + 2, top + 2, 52, 18, _SIDE) if rng.chance(0.6) else ""
                parts.append(rect(left, top, 56, 22.5, _WALL) + door)
    return document(STRIP_LENGTH, int(NEAR.height), parts)


def spires_middle() -> str:
    rng, parts = Rng(41), [*paints("wall", MIDDLE.height, int), rect(0, 160, STRIP_LENGTH, 32, _WALL)]
    for x, width in plots(rng, 56, 110):
        parts += _spire(rng, x + width / 2, rng.integer(4, 84), rng.integer(11, 20), MIDDLE.height)
        if 0 < x < STRIP_LENGTH - 120 and rng.chance(0.3):
            parts.append(rect(x - 40, rng.integer(132, 148), 80, 4, _WALL))
    return document(STRIP_LENGTH, int(MIDDLE.height), parts)


def spires_near() -> str:
    """Tower tops that stand out of a sea of cloud."""
    rng, parts = Rng(43), list(paints("wall", NEAR.height, int))
    for x, width in plots(rng, 130, 250):
        parts += _spire(rng, x + width / 2, rng.integer(2, 60), rng.integer(22, 34), NEAR.height)
    for top, colour in ((118, "#8f86d6"), (150, "#6e60b4"), (190, "#46347f")):
        parts.append(rect(0, top + 14, STRIP_LENGTH, NEAR.height, colour))
        parts += [
            circle(x + width / 2, top + width * 0.4, width * 0.5, colour) for x, width in plots(rng, 44, 96)
        ]
    return document(STRIP_LENGTH, int(NEAR.height), parts)


def _gantry(x: float, top: float) -> str:
    legs = line(_WALL, 5, x + 20, 160, x + 20, top + 30, x + 62, top + 30, x + 62, 160)
    bracing = line(_WALL, 2, x + 20, top + 32, x + 62, top + 72, x + 20, top + 72, x + 62, 150)
    stays = line(
        _WALL, 1.6, x - 12, top + 26, x + 50, top - 14, x + 128, top + 26, x + 50, top - 14, x + 56, top + 26
    )
    load = line(_WALL, 1.2, x + 104, top + 28, x + 104, top + 60) + rect(x + 90, top + 60, 28, 12, _WALL)
    return (
        legs
        + bracing
        + stays
        + load
        + rect(x - 18, top + 24, 152, 7, _WALL)
        + circle(x + 50, top - 15, 2, "#ff5c93")
    )


def _ship(rng: Rng, x: int, width: int) -> Iterator[str]:
    right = x + width - 6
    yield polygon(_WALL, x + 4, 124, right, 120, right - 20, 156, x + 14, 156)
    yield rect(x + 14, 82, 26, 44, _WALL) + rect(x + 10, 80, 36, 7, _WALL) + rect(x + 20, 66, 9, 16, _WALL)
    yield "".join(rect(x + 16 + 6 * pane, 91, 3.5, 3, "#ffd58a") for pane in range(4))
    for left in range(x + 52, right - 40, 24):
        top = 124 - 10 * rng.integer(1, 3)
        yield rect(left, top, 22, 125 - top, rng.choice((_WALL, _SIDE)))


def _spire(rng: Rng, x: float, top: float, half: float, floor: float) -> Iterator[str]:
    neck, eaves = top + half * 2.2, top + half * 3.6
    left = (
        x - half,
        floor,
        x - half,
        eaves,
        x - half * 0.62,
        eaves - 5,
        x - half * 0.62,
        neck,
        x - 1,
        top + 8,
        x,
        top,
    )
    right = [2 * x - value if number % 2 == 0 else value for number, value in enumerate(left)]
    yield polygon(_WALL, *left, x + 1, floor) + polygon(_SIDE, *right, x, floor)
    panes = [
        f"M{x - half * 0.5:.1f} {y}h2.6v7h-2.6z" for y in range(int(eaves) + 6, 170, 14) if rng.chance(0.5)
    ]
    yield tag("path", d="".join(panes), fill="#ffe9b8") if panes else ""
