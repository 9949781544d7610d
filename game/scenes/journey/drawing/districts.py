"""How each district looks: its skyline, its light and its weather."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from game.formats.level import Level, StripMotion
from game.graphics.light import DAWN, DUSK, FIRST_LIGHT, HARBOUR, NIGHT, TWILIGHT, Light, blend_light
from game.graphics.skyline import CITY, Skyline, SkylineStrip
from game.graphics.weather import Weather
from game.scenes.journey.drawing.sheets import THINGS


class District(NamedTuple):
    name: str
    strips: tuple[SkylineStrip, ...]
    hours: Callable[[float], Light]
    weather: Weather
    wall: int
    music: str


def _city_with(middle: str, near: str) -> tuple[SkylineStrip, ...]:
    def redrawn(strip: SkylineStrip, image: str) -> SkylineStrip:
        return strip._replace(sheet=replace(strip.sheet, image=image))

    return (*CITY[:3], redrawn(CITY[3], middle), redrawn(CITY[4], near))


LOOKS = {
    "old-town": District(
        "Old Town",
        CITY,
        partial(blend_light, DUSK, TWILIGHT),
        Weather(THINGS["leaf"], 14, -46, 30, 18),
        0x241540,
        "music-dusk",
    ),
    "docks": District(
        "The Docks",
        _city_with("docks-middle", "docks-near"),
        partial(blend_light, HARBOUR, NIGHT),
        Weather(THINGS["rain"], 44, -130, 620, 0, is_rain=True),
        0x0E1834,
        "music-night",
    ),
    "spires": District(
        "The Spires",
        _city_with("spires-middle", "spires-near"),
        partial(blend_light, FIRST_LIGHT, DAWN),
        Weather(THINGS["snow"], 36, -22, 48, 12),
        0x1C2252,
        "music-dusk",
    ),
}


def motions_of(level: Level) -> tuple[StripMotion, ...]:
    """The depth and drift of a level's five strips, whether it sets them or its district does."""
    strips = LOOKS[level.district].strips
    return level.skyline or tuple(StripMotion(round(strip.depth, 2), strip.drift) for strip in strips)


def skyline_of(level: Level) -> Skyline:
    look = LOOKS[level.district]
    strips = tuple(
        strip._replace(depth=motion.depth, drift=motion.drift)
        for strip, motion in zip(look.strips, motions_of(level), strict=True)
    )
    return Skyline(strips, look.hours, level.hour * 0.99)
