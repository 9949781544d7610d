"""The small pictures on a run's results: the week's stamps, and a scarf."""

from collections.abc import Sequence
from math import sin

from game.graphics.courier import SCARF
from game.scenes.style import GOLD, MIST, NIGHT, VIOLET, WHITE
from skykit import DrawList

MEDAL_COLOURS = (VIOLET, 0xD98A52, 0xD8E0F5, GOLD)  # the first is for a day played with no medal
_INITIALS = "MTWTFSS"


def draw_stamps(
    out: DrawList, stamps: Sequence[int | None], today: int, x: float, y: float, width: float, alpha: float
) -> None:
    """A disc for each day. A medal has a pip for each rank, so colour is not its only sign."""
    for day, medal in enumerate(stamps):
        middle = x + width * (day + 0.5) / len(_INITIALS)
        if medal is None:
            out.circle(middle, y, 14, VIOLET, alpha, outline=1.5)
        else:
            out.circle(middle, y, 14, MEDAL_COLOURS[medal], alpha)
        if day == today:
            out.circle(middle, y, 17.5, WHITE, alpha, outline=1.8)
        out.text(_INITIALS[day], middle, y - (3 if medal else 0), 13, NIGHT if medal else MIST, alpha, 0.5)
        for pip in range(medal or 0):
            out.circle(middle + 5.4 * (pip - ((medal or 0) - 1) / 2), y + 7, 1.9, NIGHT, alpha)


def draw_scarf(out: DrawList, bands: Sequence[int], x: float, y: float, seconds: float, alpha: float) -> None:
    """40 units long, fluttering to the right of (x, y)."""
    colours, steps = (SCARF, *bands), 12
    waves = [
        (x + 40 * step / steps, y + 0.45 * step * sin(seconds * 6 - step * 0.6)) for step in range(steps + 1)
    ]
    for band, colour in enumerate(colours):
        points = waves[steps * band // len(colours) : steps * (band + 1) // len(colours) + 1]
        out.line([value for point in points for value in point], 9, colour, alpha)
