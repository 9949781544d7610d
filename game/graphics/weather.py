"""Leaves, rain or snow, in front of everything."""

from functools import lru_cache
from math import sin
from typing import NamedTuple

from skykit import DrawList, Picture, Rng, Viewport


class Weather(NamedTuple):
    picture: Picture
    specks: int  # in a view of 800 by 450
    vx: float  # px/s
    vy: float
    sway: float  # px
    is_rain: bool = False  # which lamps pick out


def draw_weather(out: DrawList, view: Viewport, weather: Weather, seconds: float, share: float = 1.0) -> None:
    """`share` thins it out, as it begins or ends."""
    picture, left, top = out.picture_id(weather.picture), view.left - 16, view.top - 16
    width, height = view.width + 32, view.height + 32
    specks = _specks(int(weather.specks * width * height / (800 * 450)))
    stamps: list[float] = []
    for x, y, pace in specks[: int(len(specks) * share)]:
        x += weather.vx * pace * seconds + weather.sway * sin(seconds * 1.7 * pace + y) - left * pace
        y += weather.vy * pace * seconds - top * pace
        stamps += (picture, left + x % width, top + y % height)
    out.stamps(stamps)


@lru_cache(maxsize=2)
def _specks(count: int) -> list[tuple[float, float, float]]:
    rng = Rng(6)
    return [(rng.uniform(0, 9000), rng.uniform(0, 9000), rng.uniform(0.75, 1.3)) for _ in range(count)]
