"""The skyline of a run: one night's light, and the three districts passing in turn."""

from dataclasses import dataclass
from functools import partial

from game.formats.level import DISTRICTS
from game.graphics.light import DAWN, DUSK, FIRST_LIGHT, HARBOUR, NIGHT, TWILIGHT, Hours, Light, light_at
from game.graphics.skyline import Skyline, pace_of
from game.graphics.weather import draw_weather
from game.play.run.components import Postbox
from game.play.run.course.route import districts_passed
from game.scenes.journey.drawing.districts import LOOKS, District
from skykit import DrawList, Viewport

_DAWN_PHASE = 0.88
_BORDER_LAG = 420.0  # px; more than the view moves on when a Daily ends, so that it ends among the Spires
_HOURS: Hours = (
    *((0.0, DUSK), (0.07, DUSK), (0.24, TWILIGHT), (0.36, HARBOUR), (0.46, HARBOUR), (0.57, NIGHT)),
    *((0.7, FIRST_LIGHT), (0.85, DAWN), (0.9, DAWN), (1.0, DUSK)),
)
_LIGHT = partial(light_at, hours=_HOURS)


def look_of(district: int) -> District:
    return LOOKS[DISTRICTS[district % len(DISTRICTS)]]


def district_name(district: int) -> str:
    """As it is written within a sentence."""
    return look_of(district).name.replace("The", "the")


def light_along(x: float) -> Light:
    """As it will be when the courier gets there."""
    return _LIGHT(round(_phase_after(districts_passed(x)), 2))


def _phase_after(districts: float) -> float:
    nights = districts / len(DISTRICTS)
    return nights * _DAWN_PHASE if nights < 1 else _DAWN_PHASE + nights - 1


@dataclass(slots=True)
class RunSkyline(Skyline):
    passed: float = 0.0  # districts, by distance
    postbox: Postbox | None = None  # the last one reached

    def follow(self, x: float, seconds: float) -> None:
        self.passed, self.seconds, self.hours = districts_passed(x), seconds, _LIGHT
        self.phase = _phase_after(self.passed)

    @property
    def is_raining(self) -> bool:
        return look_of(self.postbox.number if self.postbox else 0).weather.is_rain

    def draw_strip(self, out: DrawList, view: Viewport, number: int, top: float, bottom: float) -> None:
        """After a postbox, the next district's buildings scroll in, at each strip's own speed."""
        self.strips = after = look_of(self.postbox.number if self.postbox else 0).strips
        before = look_of(self.postbox.number - 1).strips if self.postbox else after
        gone = view.x - (self.postbox.x + _BORDER_LAG) * pace_of(view) if self.postbox else 0.0
        seam = view.width - gone / (1 + after[number].depth)
        if before[number] == after[number] or not 0 < seam < view.width:
            self.strips = before if seam > 0 else after
            Skyline.draw_strip(self, out, view, number, top, bottom)
            return
        for strips, left, right in ((before, 0.0, seam), (after, seam, view.width + 1)):
            self.strips = strips
            out.space(view.pixel_scale)
            out.clip(left, 0, right - left, view.height + 1)
            Skyline.draw_strip(self, out, view, number, top, bottom)
        out.unclip()

    def draw_weather(self, out: DrawList, view: Viewport, x: float) -> None:
        """The last district's dies away as the next one's begins. `x` is the view's, in the world."""
        district = self.postbox.number if self.postbox else 0
        arrived = min(1.0, max(0.0, x - self.postbox.x - _BORDER_LAG) / 900) if self.postbox else 1.0
        for look, share in ((look_of(district - 1), 1 - arrived), (look_of(district), arrived)):
            if share:
                draw_weather(out, view, look.weather, self.seconds, 0.7 * share)
