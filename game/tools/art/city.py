"""The three strips of buildings, in their night colours. The game washes them with the light of the hour."""

from collections.abc import Callable, Iterator

from game.graphics.skyline import CITY_FOOT, CITY_TOP, FAR, MIDDLE, NEAR, STRIP_LENGTH
from game.tools.art.svg import circle, document, fade, hex_colour, line, polygon, rect, tag
from skykit import Rng, mix

Tint = Callable[[int], int]
LAMPS = (0xFFD58A, 0xFFD58A, 0xFFE9B8, 0x8AF0FF)
NEON = (0xFF5C93, 0x7A8CFF, 0xFF9A5C)


def far() -> str:
    return document(STRIP_LENGTH, int(FAR.height), far_shapes(int))


def middle() -> str:
    return document(STRIP_LENGTH, int(MIDDLE.height), middle_shapes(int))


def near() -> str:
    return document(STRIP_LENGTH, int(NEAR.height), near_shapes(int))


def far_shapes(tint: Tint, length: int = STRIP_LENGTH) -> Iterator[str]:
    rng, floor, wall = Rng(11), FAR.height, "url(#far)"
    yield from paints("far", floor, tint)
    for x, width in plots(rng, 26, 52, length):
        yield rect(x, rng.integer(128, 168), width + 1, floor, wall)
    for number, (x, width) in enumerate(plots(rng, 54, 96, length)):
        if number % 11 == 4:
            yield _needle(x + width / 2, floor, wall)
        elif number % 13 == 8:
            yield _crane(x + 24, wall)
        else:
            top, slim = rng.integer(52, 128), rng.integer(26, 44)
            yield _tower(rng, x + rng.integer(2, width - slim - 2), top, slim, floor, wall)


def middle_shapes(tint: Tint, length: int = STRIP_LENGTH) -> Iterator[str]:
    rng, floor, wall = Rng(5), MIDDLE.height, "url(#middle)"
    yield from paints("middle", floor, tint)
    yield rect(0, 150, length, floor, wall)
    for x, width in plots(rng, 42, 84, length):
        top, width = rng.integer(40, 126), width - rng.choice((0, 0, 5, 12))
        yield _tower(rng, x, top, width + 0.5, floor, wall)
        yield polygon(
            "url(#middle-side)", x + width - 9, top, x + width, top, x + width, floor, x + width - 9, floor
        )
        yield _windows(rng, (x + 3, top + 9, width - 13, floor - top - 24), (3, 4, 7, 10), 0.2, tint)


def near_shapes(tint: Tint, length: int = STRIP_LENGTH) -> Iterator[str]:
    rng, floor, wall = Rng(23), NEAR.height, "url(#near)"
    yield from paints("near", floor, tint)
    yield rect(0, 132, length, floor, wall)
    for x, width in plots(rng, 72, 132, length):
        top, width = rng.integer(38, 112), width - rng.choice((0, 8, 18))
        yield rect(x, top, width + 0.5, floor, wall) + _roof_clutter(rng, x, top, width, wall)
        yield rect(x + width - 14, top, 14, floor, "url(#near-side)")
        yield _windows(rng, (x + 4, top + 12, width - 20, floor - top - 30), (4, 6, 11, 16), 0.13, tint)
        if rng.chance(0.3):
            glow, drop = hex_colour(tint(rng.choice(NEON))), top + rng.integer(14, 50)
            yield "".join(
                rect(x + width - 10, drop + 9 * n, 6, 6.5, glow, 2) for n in range(rng.integer(3, 5))
            )


def paints(name: str, floor: float, tint: Tint) -> Iterator[str]:
    """Walls pale toward the street's haze; the side that faces the sun is paler still."""
    yield fade(name, 30, floor, hex_colour(tint(CITY_TOP)), hex_colour(tint(CITY_FOOT)))
    yield fade(
        f"{name}-side",
        30,
        floor,
        hex_colour(tint(mix(CITY_TOP, 0x9A7AD0, 0.26))),
        hex_colour(tint(CITY_FOOT)),
    )


def plots(rng: Rng, narrowest: int, widest: int, length: int = STRIP_LENGTH) -> Iterator[tuple[int, int]]:
    """Lots that fill the strip exactly, so that it repeats with no seam."""
    x = 0
    while x < length:
        width = rng.integer(narrowest, widest)
        if length - x - width < narrowest:
            width = length - x
        yield x, width
        x += width


def _tower(rng: Rng, x: float, top: float, width: float, floor: float, wall: str) -> str:
    centre, right = x + width / 2, x + width
    mast = rect(centre - 0.8, top - 34, 1.6, 30, wall)
    crown = rng.choice(
        (
            rect(x + width * 0.2, top - 10, width * 0.6, 11, wall) + mast,
            rect(x + width * 0.14, top - 9, width * 0.72, 10, wall)
            + rect(x + width * 0.3, top - 18, width * 0.4, 10, wall)
            + polygon(wall, centre - 3, top - 17, centre, top - 38, centre + 3, top - 17),
            polygon(wall, x, top + 1, right, top - width * 0.32, right, top + 1),
            polygon(wall, x, top + 1, x, top - width * 0.25, right, top + 1),
            circle(centre, top + 1, min(15, width * 0.34), wall)
            + rect(centre - 0.7, top - 24, 1.4, 14, wall),
            rect(x + 5, top - 6, width * 0.3, 7, wall) + rect(right - 9, top - 18, 1.4, 19, wall),
            rect(x + width * 0.45, top - 8, width * 0.4, 9, wall),
        )
    )
    return rect(x, top, width, floor, wall) + crown


def _needle(x: float, floor: float, wall: str) -> str:
    stem = polygon(wall, x - 2, 50, x + 2, 50, x + 9, floor, x - 9, floor)
    return (
        stem
        + rect(x - 15, 46, 30, 8, wall, 4)
        + rect(x - 9, 39, 18, 20, wall, 6)
        + rect(x - 0.8, 4, 1.6, 40, wall)
    )


def _crane(x: float, wall: str) -> str:
    jib = line(wall, 2.6, x - 18, 88, x + 50, 88) + line(wall, 1, x - 16, 88, x, 74, x + 42, 88, x + 42, 108)
    return rect(x - 2, 74, 4, 150, wall) + jib + rect(x + 37, 108, 10, 9, wall) + rect(x - 18, 88, 8, 7, wall)


def _roof_clutter(rng: Rng, x: float, top: float, width: float, wall: str) -> str:
    at = x + rng.uniform(0.2, 0.6) * width
    tank = (
        rect(at - 9, top - 24, 18, 16, wall)
        + polygon(wall, at - 11, top - 23.5, at, top - 32, at + 11, top - 23.5)
        + line(wall, 1.6, at - 7, top, at - 6, top - 9, at + 6, top - 9, at + 7, top)
    )
    aerial = line(wall, 1.4, at, top, at, top - 30) + "".join(
        line(wall, 1.2, at - reach, top - 30 + reach * 1.6, at + reach, top - 30 + reach * 1.6)
        for reach in (4, 7)
    )
    shed = rect(at - 12, top - 12, 34, 13, wall) + rect(at + 12, top - 22, 4, 11, wall)
    sawtooth = "".join(
        polygon(wall, x + n, top + 1, x + n + 18, top - 11, x + n + 18, top + 1) for n in (0, 18, 36)
    )
    return rng.choice((tank, tank, aerial, shed, shed + aerial, sawtooth))


def _windows(
    rng: Rng, area: tuple[float, float, float, float], cell: tuple[int, int, int, int], lit: float, tint: Tint
) -> str:
    (x, y, width, height), (pane_width, pane_height, step_x, step_y) = area, cell
    columns, panes = int(width // step_x), []
    left = x + (width - columns * step_x + step_x - pane_width) // 2
    for row in range(int(height // step_y)):
        busy = lit * rng.choice((0.3, 0.6, 2.2)) * (1.2 - row * step_y / height)  # whole floors work late
        panes += [
            f"M{left + column * step_x:g} {y + row * step_y:g}h{pane_width}v{pane_height}h-{pane_width}z"
            for column in range(columns)
            if rng.chance(busy)
        ]
    return (
        tag("path", d="".join(panes), fill=hex_colour(tint(rng.choice(LAMPS))), opacity=0.8) if panes else ""
    )
