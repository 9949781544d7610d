"""The two strips of cloud, in white. The game tints them and sets how solid they are."""

from collections.abc import Iterator

from game.graphics.skyline import HIGH_CLOUDS, LOW_CLOUDS, STRIP_LENGTH
from game.tools.art.svg import circle, document, rect
from skykit import Rng


def high() -> str:
    return document(STRIP_LENGTH, int(HIGH_CLOUDS.height), wisps("#fff"))


def low() -> str:
    return document(STRIP_LENGTH, int(LOW_CLOUDS.height), banks("#fff"))


def wisps(fill: str) -> Iterator[str]:
    """Stacks of long, thin lozenges."""
    rng = Rng(8)
    for number, start in enumerate(range(0, STRIP_LENGTH, 288)):
        width = rng.integer(110, 190)
        x, y = start + rng.integer(4, 250 - width), (18, 66, 40, 74, 24)[number % 5]
        yield rect(x, y, width, 13, fill, 6.5) + rect(x + width * 0.22, y - 11, width * 0.42, 20, fill, 10)
        yield rect(x + width * 0.5, y + 8, width * 0.5 + 26, 9, fill, 4.5)


def banks(fill: str) -> Iterator[str]:
    """Heaps of cumulus with flat undersides."""
    rng = Rng(3)
    for start in range(0, STRIP_LENGTH, 480):
        puffs = rng.integer(5, 8)
        x, base = start + rng.integer(30, 150), rng.integer(50, 62)
        yield rect(x - 26, base - 13, puffs * 27 + 60, 13, fill, 6.5)
        for puff in range(puffs):
            radius = 11 + 13 * (1 - abs(2 * puff / (puffs - 1) - 1)) * rng.uniform(0.6, 1)
            yield circle(x + puff * 27 + 12, base - radius, radius, fill)
            yield rect(x + puff * 27 - 2, base - radius * 0.9, 28, radius * 0.9, fill, 4)
