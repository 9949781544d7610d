"""Dynamic resolution: a device that cannot keep up paints fewer pixels, and gets them back when it can."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from math import floor, inf, sqrt
from typing import NamedTuple

from skykit.engine.events import Event, Resized
from skykit.engine.timing import TICK_MS

# Of the screen's own pixel ratio. Hosts stretch by a whole number without smoothing. With no GPU that is
# the only way, since smoothing costs the processor all that fewer pixels save.
WHOLE_SHARES = (1.0, 1 / 2, 1 / 3, 1 / 4)
SHARES = (1.0, 0.8, 2 / 3, *WHOLE_SHARES[1:])
FEWEST_PIXELS = 200_000
SAMPLE_MS = 400.0  # frame times are averaged over this long
LATE = 1.03  # times the display's period: 58 frames a second where it shows 60
ROOMY = 0.75  # of the period; the work of a frame should fit in this
LATE_SAMPLES = 3  # in a row, before pixels are taken; fewer is a level loading, or a hidden tab
CALM_SAMPLES = 12  # on time in a row, before more pixels are tried
IDLE_FRAMES = 4  # with nothing painted, to learn the display's own period


class FrameTime(NamedTuple):
    interval_ms: float
    fixed_ms: float  # which fewer pixels cannot shorten: the game's Python, and any stretching
    busy_ms: float  # with the painting, as far as the host can time it


class DynamicResolution:
    def __init__(self) -> None:
        self.has_gpu: Callable[[], bool] = lambda: True  # asked only when it matters: it can be slow
        self.wants_all: Callable[[], bool] = lambda: False  # the player's setting
        self.art_pixel: Callable[[Resized], int] = lambda screen: 0  # with pixel art, a unit's side in pixels
        self.view = Resized(0, 0)  # as the game knows it
        self._screen = Resized(1, 1)
        self._shares: Sequence[float] = SHARES
        self._step = 0  # in those
        self._period_ms = TICK_MS
        self._frames: list[FrameTime] = []  # of the sample under way
        self._late: list[FrameTime] = []  # the last samples, if they were late
        self._calm = 0
        self._idle_ms: list[float] | None = None
        self._tried_at_ms: dict[int, float] = {}  # how busy a frame was when each step was last left upward

    @property
    def pixels(self) -> tuple[int, int]:
        """How many to paint, across and down."""
        width, height, ratio = self.view.width, self.view.height, self.view.pixel_ratio
        return max(1, floor(width * ratio + 0.5)), max(1, floor(height * ratio + 0.5))

    @property
    def is_reduced(self) -> bool:
        """The frame has fewer pixels than the screen."""
        return self.view != self._screen

    @property
    def is_idling(self) -> bool:
        """The host must leave the last picture showing."""
        return self._idle_ms is not None

    def fitted(self, events: Sequence[Event]) -> list[Event]:
        """The same events, in which the window has only the pixels that can be afforded."""
        others: list[Event] = [event for event in events if not isinstance(event, Resized)]
        self._screen = next((each for each in reversed(events) if isinstance(each, Resized)), self._screen)
        if self.wants_all():
            self._step, self._idle_ms = 0, None
        view = self._screen
        if step := self._step and min(self._step, self._last_step()):
            share = self._share(step)
            view = replace(view, pixel_ratio=view.pixel_ratio * share, resolution_scale=share)
        if view == self.view:
            return others
        self.view, self._frames, self._late, self._idle_ms = view, [], [], None
        return [view, *others]

    def record(self, interval_ms: float, fixed_ms: float, busy_ms: float) -> None:
        """What the last frame took."""
        if self._idle_ms is not None:
            self._idle_ms.append(interval_ms)
            if len(self._idle_ms) == IDLE_FRAMES:
                self._period_ms, self._idle_ms = max(TICK_MS, min(self._idle_ms[1:])), None
                self._lower()
        elif not self.wants_all():
            self._frames.append(FrameTime(interval_ms, fixed_ms, busy_ms))
            if sum(frame.interval_ms for frame in self._frames) >= SAMPLE_MS:
                frames, self._frames = self._frames, []
                self._judge(frames)

    def _judge(self, frames: list[FrameTime]) -> None:
        usual = FrameTime(*(sorted(times)[len(times) // 2] for times in zip(*frames, strict=True)))  # medians
        self._period_ms = max(TICK_MS, min(self._period_ms, usual.interval_ms))
        sample = usual._replace(interval_ms=sum(frame.interval_ms for frame in frames) / len(frames))
        has_room = usual.interval_ms <= self._period_ms * LATE and usual.busy_ms <= self._period_ms * ROOMY
        if has_room or sample.interval_ms <= self._period_ms * LATE:
            self._late, self._calm = [], self._calm + 1
            if self._step and self._calm >= CALM_SAMPLES:
                self._raise(sample)
            return
        self._late, self._calm = [*self._late[1 - LATE_SAMPLES :], sample], 0
        painting_matters = sample.interval_ms > 1.5 * sample.fixed_ms
        if len(self._late) == LATE_SAMPLES and painting_matters and self._step < self._last_step():
            self._idle_ms = []  # a display that saves power is just as slow with nothing to paint

    def _lower(self) -> None:
        """Straight to the share that should fit, since each change of size rasterises the art again."""
        sample, self._late = min(self._late), []
        if sample.interval_ms <= self._period_ms * LATE:
            return
        if self._step == 0:
            self._shares = SHARES if self.has_gpu() else WHOLE_SHARES
        room_ms = max(3.0, self._period_ms - sample.fixed_ms)
        fitting = self._shares[self._step] * sqrt(room_ms / max(1.0, sample.interval_ms - sample.fixed_ms))
        self._step = min(self._last_step(), max(self._step + 1, sum(each > fitting for each in self._shares)))

    def _raise(self, sample: FrameTime) -> None:
        """A step is not tried again until the work has really lessened, so nothing flickers."""
        growth = (self._shares[self._step - 1] / self._shares[self._step]) ** 2
        expected_ms = sample.fixed_ms + (sample.busy_ms - sample.fixed_ms) * growth
        has_lessened = sample.busy_ms < self._tried_at_ms.get(self._step, inf) * ROOMY
        if expected_ms < self._period_ms * ROOMY and has_lessened:
            self._tried_at_ms[self._step] = sample.busy_ms
            self._step, self._calm = self._step - 1, 0

    def _share(self, step: int) -> float:
        """Pixel art loses whole pixels from each unit, down to two, so it stays exact and does not zoom."""
        side = self.art_pixel(self._screen)
        if side == 0:
            return self._shares[step]
        return min(side, max(2, floor(side * self._shares[step] + 1e-9))) / side

    def _last_step(self) -> int:
        pixels = self._screen.width * self._screen.height * self._screen.pixel_ratio**2
        return sum(pixels * share * share >= FEWEST_PIXELS for share in self._shares[1:])
