"""Colours. A draw list holds 0xRRGGBB, and takes "#rrggbb" and (r, g, b) too."""

import re
from collections.abc import Sequence
from functools import lru_cache

Colour = int | str | Sequence[float]


def as_number(colour: Colour) -> int:
    if isinstance(colour, (int, float)):
        return int(colour)
    if isinstance(colour, str):
        return _from_text(colour)
    try:
        red, green, blue = parts = [int(part) for part in colour]
    except (TypeError, ValueError):
        raise _not_a_colour(colour) from None
    if min(parts) < 0 or max(parts) > 255:
        raise _not_a_colour(colour)
    return red << 16 | green << 8 | blue


@lru_cache(maxsize=256)
def _from_text(colour: str) -> int:
    if not re.fullmatch(r"#([0-9a-fA-F]{3}){1,2}", colour):
        raise _not_a_colour(colour)
    return int(colour[1:] if len(colour) == 7 else "".join(2 * digit for digit in colour[1:]), 16)


def _not_a_colour(colour: object) -> ValueError:
    return ValueError(
        f'{colour!r} is not a colour: write 0xff8000, "#ff8000" or (255, 128, 0), and give any alpha apart'
    )
