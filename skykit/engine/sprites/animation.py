"""Animations, which play the frames of a sheet."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from typing import NamedTuple

from skykit.engine.graphics.draw_list import DrawList, Picture
from skykit.engine.sprites.sheet import Sheet
from skykit.engine.timing import ROUNDING_MS


class Pose(NamedTuple):
    """A step of an animation that is more than a frame number. A scale left out is the animation's."""

    frame: int
    x: float = 0.0
    y: float = 0.0
    scale_x: float | None = None
    scale_y: float | None = None


@dataclass(frozen=True, slots=True)
class Animation:
    """Frames of a sheet, or of a list of pictures, as in `Animation(HERO, (0, 1, 2), 100)`.

    Each step is shown for `delay_ms`, or for its own time in `delays_ms`. Unless it `loops`, a sprite stops
    on the last.
    """

    sheet: Sheet | Sequence[Picture]
    steps: Sequence[int | Pose]
    delay_ms: float = 200.0
    scale_x: float = 1.0
    scale_y: float = 1.0
    loops: bool = field(default=True, kw_only=True)
    delays_ms: Sequence[float] = field(default=(), kw_only=True)

    def __post_init__(self) -> None:
        if self.delays_ms and (len(self.delays_ms) != len(self.steps) or min(self.delays_ms) <= 0):
            raise ValueError(f"delays_ms needs a time above 0 for each of the {len(self.steps)} steps")

    @property
    def duration_ms(self) -> float:
        """The time that it takes to play once."""
        return sum(self.delays_ms) or len(self.steps) * self.delay_ms

    @property
    def pictures(self) -> list[Picture]:
        """The frame of each step."""
        return [self.sheet[step.frame if isinstance(step, Pose) else step] for step in self.steps]

    def step_at(self, ms: float) -> int:
        """The index of the step that shows this long after the start."""
        ms += ROUNDING_MS
        if self.delays_ms:
            ends = list(accumulate(self.delays_ms))
            count = bisect_right(ends, ms % ends[-1] if self.loops else ms)
        else:
            count = int(ms // self.delay_ms) if self.delay_ms else 0
        return count % len(self.steps) if self.loops else max(0, min(count, len(self.steps) - 1))

    def picture_at(self, ms: float) -> Picture:
        """The frame that shows this long after the start, to draw without an entity."""
        step = self.steps[self.step_at(ms)]
        return self.sheet[step.frame if isinstance(step, Pose) else step]

    def draw(self, out: DrawList, count: int, x: float, y: float, alpha: float = 1.0) -> None:
        """Draw the step that a clock's or a playhead's count falls on, scaled about the frame's centre."""
        if not self.steps:
            return
        step = self.steps[count % len(self.steps)]
        pose = step if isinstance(step, Pose) else Pose(step)
        picture = self.sheet[pose.frame]
        scale_x = self.scale_x if pose.scale_x is None else pose.scale_x
        scale_y = self.scale_y if pose.scale_y is None else pose.scale_y
        x += pose.x + (picture.width / 2 - picture.anchor_x) * (1 - scale_x)
        y += pose.y + (picture.height / 2 - picture.anchor_y) * (1 - scale_y)
        out.picture(picture, x, y, scale_x=scale_x, scale_y=scale_y, alpha=alpha)


@dataclass(slots=True)
class Playhead:
    """A place in an animation, to draw without an entity. `on_end` is called at each loop."""

    on_end: Callable[[], None] | None = None
    animation: Animation | None = None
    progress: float = 0.0  # in steps

    @property
    def count(self) -> int:
        """The index of the step that shows."""
        return int(self.progress + 1e-9)

    def play(self, animation: Animation, ms: float, delay_ms: float | None = None) -> None:
        """Move on by some game time, from the start if the animation is new. `delay_ms` may follow speed."""
        if animation is not self.animation:
            self.animation, self.progress = animation, 0.0
        own_delay_ms = animation.delays_ms[self.count] if animation.delays_ms else animation.delay_ms
        self.progress += ms / (delay_ms or own_delay_ms)
        while animation.steps and self.count >= len(animation.steps):
            self.progress -= len(animation.steps)
            if self.on_end:
                self.on_end()
