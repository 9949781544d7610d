"""Frames before pixels: a device that cannot keep up paints fewer, and gets them back when it can."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from math import floor, sqrt
from typing import NamedTuple

from skykit.engine.events import Event, Resized
from skykit.engine.timing import TICK_MS

# Of the screen's own pixel ratio. Hosts stretch by a whole number without smoothing. With no GPU that is
# the only way, since smoothing costs the processor all that fewer pixels save.
WHOLE_SHARES = (1.0, 1 / 2, 1 / 3, 1 / 4, 1 / 6)
SHARES = (1.0, 0.8, 2 / 3, *WHOLE_SHARES[1:])
FEWEST_PIXELS = 200_000
# Few processors can paint a 4K screen in time, and rasterising the art only to find that out takes a second.
MOST_UNTRIED_PIXELS = 4_500_000
SPELL_MS, SPELL_FRAMES = 400.0, 4  # frames are judged a spell at a time
LATE = 1.03  # times the display's period: 58 frames a second where it shows 60
CRAWLING = 2.2  # times the period: slower than any display that saves power, so one spell is proof enough
ROOMY = 0.75  # of the period; the work of a frame should fit in this
STUMBLES = 3  # spells in a row with no room to spare and a late frame in each, which count as being late
REST_FRAMES = 4  # with nothing painted, to learn the display's own pace
REST_LASTS = 25  # spells, for which what it showed is trusted
CALM_SPELLS = 12  # on time in a row, before more pixels are tried
TRIAL_SPELLS = 25  # within which being late again means that the try failed


class _Frame(NamedTuple):
    interval_ms: float
    fixed_ms: float  # which fewer pixels cannot shorten: the game's Python, and any stretching
    busy_ms: float  # with the painting, as far as the host can time it


def _mean(frames: list[_Frame]) -> _Frame:
    return _Frame(*(sum(times) / len(frames) for times in zip(*frames, strict=True)))


def _pixels_of(screen: Resized) -> float:
    return screen.width * screen.height * screen.pixel_ratio**2


class DynamicResolution:
    def __init__(self) -> None:
        self.has_gpu: Callable[[], bool] = lambda: True  # asked only when it matters: it can be slow
        self.is_painted_by_processor: Callable[[], bool] = lambda: not self.has_gpu()
        self.wants_all: Callable[[], bool] = lambda: False  # the player's setting
        self.art_pixel: Callable[[Resized], int] = lambda screen: 0  # with pixel art, a unit's side in pixels
        self.view = Resized(0, 0)  # as the game knows it
        self._screen = Resized(1, 1)
        self._shares: Sequence[float] = SHARES
        self._step = 0
        self._period_ms = TICK_MS
        self._spell: list[_Frame] = []
        self._spell_ms = 0.0
        self._rest: list[float] | None = None
        self._late: list[_Frame] = []  # the spells in a row that were
        self._is_settling = True  # pictures are being made for a new size
        self._calm = self._stumbles = 0
        self._since_rest = REST_LASTS
        self._trial_left = 0
        self._busy_before_trial_ms = self._too_busy_ms = float("inf")

    @property
    def pixels(self) -> tuple[int, int]:
        """How many to paint, across and down."""
        width, height, ratio = self.view.width, self.view.height, self.view.pixel_ratio
        return max(1, floor(width * ratio + 0.5)), max(1, floor(height * ratio + 0.5))

    @property
    def is_saving(self) -> bool:
        """The frame has fewer pixels than the screen."""
        return self.view != self._screen

    @property
    def is_resting(self) -> bool:
        """The host must leave the last picture showing."""
        return self._rest is not None

    def fitted(self, events: Sequence[Event]) -> list[Event]:
        """The same events, in which the window has only the pixels that can be afforded."""
        others: list[Event] = []
        for event in events:
            if isinstance(event, Resized):
                self._change_screen(event)
            else:
                others.append(event)
        if self.wants_all():
            self._step, self._rest = 0, None
        view = self._screen
        if step := self._step and min(self._step, self._last_step()):
            view = replace(view, pixel_ratio=view.pixel_ratio * self._share(step))
        if view == self.view:
            return others
        self.view, self._is_settling, self._rest = view, True, None
        self._spell, self._spell_ms, self._late, self._stumbles = [], 0.0, [], 0
        return [view, *others]

    def record(self, interval_ms: float, fixed_ms: float, busy_ms: float) -> None:
        """What the last frame took."""
        if self._rest is not None:
            self._rest.append(interval_ms)
            if len(self._rest) == REST_FRAMES:
                self._period_ms, self._rest, self._since_rest = max(TICK_MS, min(self._rest[1:])), None, 0
                self._lower()
        elif not self.wants_all():
            self._spell.append(_Frame(interval_ms, fixed_ms, busy_ms))
            self._spell_ms += min(interval_ms, SPELL_MS / SPELL_FRAMES)
            if self._spell_ms >= SPELL_MS and len(self._spell) >= SPELL_FRAMES:
                frames, self._spell, self._spell_ms = sorted(self._spell), [], 0.0
                self._judge(self._mean_of(frames), quickest=frames[0])

    def _change_screen(self, screen: Resized) -> None:
        has_grown_large = _pixels_of(self._screen) <= MOST_UNTRIED_PIXELS < _pixels_of(screen)
        if has_grown_large and self.is_painted_by_processor():
            self._choose_shares()
            self._step = max(self._step, self._step_for(sqrt(MOST_UNTRIED_PIXELS / _pixels_of(screen))))
        self._screen = screen

    def _choose_shares(self) -> None:
        if self._step == 0:
            self._shares = SHARES if self.has_gpu() else WHOLE_SHARES

    def _step_for(self, share: float) -> int:
        """The first that has no more than this share. Never the last, which is too coarse for a guess."""
        return sum(each > share for each in self._shares[:-2])

    def _mean_of(self, frames: list[_Frame]) -> _Frame:
        """One long frame is a level loading, or a hidden tab, unless every spell has one."""
        usual = _mean(frames[:-1])
        is_tight = usual.busy_ms > self._period_ms * ROOMY
        has_stumbled = is_tight and frames[-1].interval_ms > self._period_ms * 1.5
        self._stumbles = self._stumbles + 1 if has_stumbled else 0
        return _mean(frames) if self._stumbles >= STUMBLES else usual

    def _judge(self, spell: _Frame, quickest: _Frame) -> None:
        self._since_rest += 1
        self._trial_left -= 1
        self._period_ms = max(TICK_MS, min(self._period_ms, spell.interval_ms))
        if self._is_settling:
            self._is_settling = False
            if quickest.interval_ms <= self._period_ms * CRAWLING:
                return
            spell = quickest  # making pictures does not explain that, and a slow device's spells are long
        if spell.interval_ms <= self._period_ms * LATE:
            self._late, self._calm = [], self._calm + 1
            if self._step and self._calm >= CALM_SPELLS:
                self._raise(spell)
        else:
            self._late, self._calm = [*self._late[-1:], spell], 0
            is_crawling = spell.interval_ms > self._period_ms * CRAWLING
            is_sure = len(self._late) == 2 or self._stumbles >= STUMBLES or is_crawling
            if not is_sure or self._step >= self._last_step():
                return
            if self._since_rest < REST_LASTS:
                self._lower()
            else:
                self._rest = []  # a display that saves power is just as slow with nothing to paint

    def _lower(self) -> None:
        spell, self._late = min(self._late), []
        painting_ms = spell.interval_ms - spell.fixed_ms
        if spell.interval_ms <= self._period_ms * LATE or painting_ms < spell.fixed_ms / 2:
            return  # fewer pixels would not help
        if self._trial_left > 0:
            self._too_busy_ms, self._trial_left = self._busy_before_trial_ms * ROOMY, 0
            self._step += 1  # back to what worked
            return
        self._choose_shares()
        room_ms = max(3.0, self._period_ms * ROOMY - spell.fixed_ms)
        share = self._shares[self._step] * sqrt(room_ms / painting_ms)
        self._step = min(self._last_step(), max(self._step + 1, self._step_for(share)))

    def _raise(self, spell: _Frame) -> None:
        """After one failed try there is no other until the work has really lessened, so nothing flickers."""
        growth = (self._shares[self._step - 1] / self._shares[self._step]) ** 2
        expected_ms = spell.fixed_ms + (spell.busy_ms - spell.fixed_ms) * growth
        if expected_ms < self._period_ms * ROOMY and spell.busy_ms < self._too_busy_ms:
            self._step, self._calm = self._step - 1, 0
            self._trial_left, self._busy_before_trial_ms = TRIAL_SPELLS, spell.busy_ms
            self._too_busy_ms = float("inf")

    def _share(self, step: int) -> float:
        """Pixel art loses whole pixels from each unit, down to two, so it stays exact and does not zoom."""
        side = self.art_pixel(self._screen)
        if side == 0:
            return self._shares[step]
        return min(side, max(2, floor(side * self._shares[step] + 1e-9))) / side

    def _last_step(self) -> int:
        pixels = _pixels_of(self._screen)
        return sum(pixels * share * share >= FEWEST_PIXELS for share in self._shares[1:])
