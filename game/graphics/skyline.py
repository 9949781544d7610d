"""The six layers behind every mode: the sky, two strips of cloud and three of buildings."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, lru_cache
from math import sin
from typing import NamedTuple

from game.graphics.light import Light, light_at
from skykit import DrawList, Layer, Picture, Resized, Rng, Sheet, Viewport, mix

STRIP_LENGTH, _PANEL = 2880, 160  # a host rasterises a panel as it comes into view
CITY_TOP, CITY_FOOT = 0x171244, 0x46347F  # the walls' colours before any wash
HIGH_CLOUDS, LOW_CLOUDS, FAR, MIDDLE, NEAR = (
    Sheet(name, _PANEL, height, STRIP_LENGTH // _PANEL)
    for name, height in (
        *(("clouds-high", 96), ("clouds-low", 64)),
        *(("city-far", 192), ("city-middle", 192), ("city-near", 288)),
    )
)
SUN, MOON = Picture("sky", 0, 0, 320, 320, 160, 160), Picture("sky", 320, 0, 192, 192, 96, 96)
_LIGHT_STEPS = 200  # a day; each step has a host wash a strip afresh
_TWINKLES = 10  # a second


class SkylineStrip(NamedTuple):
    sheet: Sheet
    depth: float  # 0 would move with the terrain, and 1 moves at half its speed
    drift: float  # units/s
    rise: float  # of its top above the horizon
    haze: int | None = None  # which of the light's washes it takes; None for cloud
    alpha: float = 1.0

    @property
    def layer(self) -> Layer:
        return _layer(self.sheet, self.depth, self.drift)


_layer = cache(Layer.at_depth)


CITY = (
    SkylineStrip(HIGH_CLOUDS, 10.0, -12, 232, alpha=0.3),
    SkylineStrip(FAR, 4.0, 0.0, 150, haze=0),
    SkylineStrip(LOW_CLOUDS, 2.0, 9, 50, alpha=0.42),
    SkylineStrip(MIDDLE, 1.0, 0.0, 72, haze=1),
    SkylineStrip(NEAR, 1 / 3, 0.0, -4, haze=2),
)


@dataclass(slots=True)
class Skyline:
    strips: tuple[SkylineStrip, ...] = CITY  # far to near
    hours: Callable[[float], Light] = light_at
    phase: float = 0.0  # of the day
    seconds: float = 0.0

    @property
    def light(self) -> Light:
        return self.light_for(0)

    def light_for(self, number: int) -> Light:
        """The light in small steps, which come at a different moment for each strip to spread their cost."""
        step = int(self.phase * _LIGHT_STEPS + number / (len(self.strips) + 1))
        return _light_of_step(self.hours, step % _LIGHT_STEPS)

    def wash_of(self, number: int) -> tuple[int, float]:
        """The colour that the light gives a strip, and how much of it."""
        haze, light = self.strips[number].haze, self.light_for(number + 1)
        return (light.cloud, 1.0) if haze is None else light.haze[haze]

    def draw(self, out: DrawList, screen: Resized, camera_x: float) -> None:
        """Fill the screen. Enter your own view again afterwards."""
        view = skyline_view(screen)
        view = view.at(camera_x * pace_of(view), 0)
        horizon = horizon_of(view)
        self.draw_sky(out, view, horizon)
        strips = self.strips
        for number, strip in enumerate(strips):
            bottom = view.height
            for nearer in strips[number + 1 :]:
                if nearer.haze is not None:
                    bottom = horizon - nearer.rise + nearer.sheet.height - 32
                    break
            self.draw_strip(out, view, number, self.top_of(strip, horizon), bottom)

    @staticmethod
    def top_of(strip: SkylineStrip, horizon: float) -> float:
        """Clouds spread out to fill a tall sky."""
        return horizon - strip.rise * (1 if strip.haze is not None else max(1, horizon / 330))

    def draw_sky(self, out: DrawList, view: Viewport, horizon: float) -> None:
        step, part = divmod(self.phase * _LIGHT_STEPS, 1)
        light = _light_of_step(self.hours, int(step) % _LIGHT_STEPS)
        coming = _light_of_step(self.hours, int(step + 1) % _LIGHT_STEPS)
        out.space(view.pixel_scale)
        stops, width = (0.0, horizon * 0.46, horizon * 0.86, horizon + 50), view.width + 1
        for band in range(3):
            out.gradient(0, stops[band], width, stops[band + 1] - stops[band], *light.sky[band : band + 2])
        out.rect(0, stops[3], width, 40, light.sky[3])
        twinkle = int(self.seconds * _TWINKLES) / _TWINKLES
        for x, y, size, brightness, pace in _stars(view.width, horizon) if light.stars > 0.02 else ():
            out.rect(x, y, size, size, 0xFFFFFF, light.stars * brightness * (0.8 + 0.2 * sin(twinkle * pace)))
        sun, moon = (
            light.sun + (coming.sun - light.sun) * part,
            light.moon + (coming.moon - light.moon) * part,
        )
        climb = 60 + horizon * 0.3
        if moon > -0.6:
            out.picture(MOON, view.width * 0.82, horizon - moon * climb)
        if sun > -0.98:
            out.picture(SUN, view.width * 0.7, horizon - sun * climb, alpha=min(1, 2 + 2 * sun))

    def draw_strip(self, out: DrawList, view: Viewport, number: int, top: float, bottom: float) -> None:
        """A strip of buildings goes on down to `bottom`."""
        strip = self.strips[number]
        wash, amount = self.wash_of(number)
        strip.layer.draw(out, view, top, self.seconds, alpha=strip.alpha, wash=wash, wash_amount=amount)
        # The foot comes second, so that a host sees the buildings stand on it, and skips what they hide.
        foot = top + strip.sheet.height
        if strip.haze is not None and foot < bottom:
            out.rect(0, foot - 2, view.width + 1, bottom - foot + 3, mix(CITY_FOOT, wash, amount))


@lru_cache(maxsize=2)
def skyline_view(screen: Resized) -> Viewport:
    return Viewport.fit(screen, 320, 420, grid=32)


def pace_of(view: Viewport) -> float:
    """A narrow window shows the skyline large, so it must move less to stay slower than the roofs."""
    return min(1.0, view.width / 560)


def horizon_of(view: Viewport) -> float:
    """Lower in a wide window than in a tall one, where play happens nearer the middle."""
    return view.height * (0.62 if view.height < view.width else 0.54)


@lru_cache(maxsize=16)
def _light_of_step(hours: Callable[[float], Light], step: int) -> Light:
    return hours(step / _LIGHT_STEPS)


@lru_cache(maxsize=2)
def _stars(width: float, horizon: float) -> list[tuple[float, float, float, float, float]]:
    rng, stars = Rng(4), []
    for _ in range(min(64, int(width * horizon / 3400))):
        down = rng.random() * rng.uniform(0.5, 0.85)
        size = rng.choice((1.1, 1.1, 1.5, 2.0))
        x, brightness = rng.uniform(0, width), (1 - down) * rng.uniform(0.5, 1)
        stars.append((x, down * horizon, size, brightness, rng.uniform(1, 4)))
    return stars
