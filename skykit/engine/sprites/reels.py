"""What each sprite shows now. Sprites that show the same thing share a reel, so it is worked out once."""

from array import array
from dataclasses import dataclass, field, replace
from math import floor
from weakref import WeakValueDictionary, finalize

from skykit.engine.graphics.draw_list import DrawList, Picture
from skykit.engine.sprites.animation import Animation, Pose
from skykit.engine.sprites.components import Sprite
from skykit.engine.timing import ROUNDING_MS, TICK_MS


@dataclass(slots=True)
class Frame:
    number: float  # in the draw list
    picture: Picture  # anchored at the point that it turns about
    x: float = 0.0  # from the entity to that point
    y: float = 0.0
    pose_x: float = 0.0  # and on from there, turning and mirroring with the sprite
    pose_y: float = 0.0
    scale_x: float = 1.0
    scale_y: float = 1.0


@dataclass(slots=True, weakref_slot=True)
class Reel:
    source: Picture | Animation
    frames: list[Frame]
    slot: int  # in `Reels.showing`
    start_ms: float = 0.0
    frame: Frame = field(init=False)
    number: float = field(init=False)
    side: float = field(init=False)  # the farthest that any frame reaches from the entity
    is_posed: bool = field(init=False)  # whether any frame is more than a stamp

    def __post_init__(self) -> None:
        self.show(0)
        self.side = max(_reach(frame) for frame in self.frames)
        self.is_posed = isinstance(self.source, Animation) and (
            (self.source.scale_x, self.source.scale_y) != (1, 1)
            or any(isinstance(step, Pose) for step in self.source.steps)
        )

    def show(self, step: int) -> None:
        self.frame = self.frames[step]
        self.number = self.frame.number


class Reels:
    def __init__(self, out: DrawList) -> None:
        self.showing = array("d")  # the number of each reel's picture
        self._free_slots: list[int] = []
        self._time_ms = 0.0
        self._out = out
        self._still: dict[tuple[Picture, bool], Reel] = {}
        self._moving: WeakValueDictionary[tuple[int, int, bool], Reel] = WeakValueDictionary()

    def of(self, sprite: Sprite, on_body: bool) -> Reel | None:
        """None for an animation with no steps."""
        source = sprite.picture
        if isinstance(source, Picture):
            reel = self._still.get((source, on_body))
            if reel is None:
                reel = self._still[source, on_body] = self._make(source, [self._frame(source, on_body)])
            return reel
        if not source.steps:
            return None
        start_ms = (sprite.start_ms or 0.0) + ROUNDING_MS
        period_ms = source.loops and source.duration_ms
        start = floor((start_ms % period_ms if period_ms else start_ms) / TICK_MS)
        reel = self._moving.get((id(source), start, on_body))
        if reel is None:
            frames = [self._posed(source, step, on_body) for step in source.steps]
            reel = self._moving[id(source), start, on_body] = self._make(source, frames, start * TICK_MS)
            finalize(reel, self._free_slots.append, reel.slot)
        return reel

    def wind_to(self, time_ms: float) -> None:
        if time_ms != self._time_ms:
            self._time_ms = time_ms
            for reel in self._moving.values():
                self._wind(reel)

    def _wind(self, reel: Reel) -> None:
        if isinstance(reel.source, Animation):
            reel.show(reel.source.step_at(self._time_ms - reel.start_ms))
        self.showing[reel.slot] = reel.number

    def _make(self, source: Picture | Animation, frames: list[Frame], start_ms: float = 0.0) -> Reel:
        if not self._free_slots:
            self._free_slots.append(len(self.showing))
            self.showing.append(0.0)
        reel = Reel(source, frames, self._free_slots.pop(), start_ms)
        self._wind(reel)
        return reel

    def _frame(self, picture: Picture, on_body: bool) -> Frame:
        if picture.anchor_x or picture.anchor_y:
            return Frame(float(self._out.picture_id(picture)), picture)
        centred = replace(picture, anchor_x=picture.width / 2, anchor_y=picture.height / 2)
        if on_body:
            return Frame(float(self._out.picture_id(centred)), centred)
        return Frame(float(self._out.picture_id(picture)), centred, centred.anchor_x, centred.anchor_y)

    def _posed(self, animation: Animation, step: int | Pose, on_body: bool) -> Frame:
        """As `Animation.draw` would place it."""
        pose = step if isinstance(step, Pose) else Pose(step)
        frame = self._frame(animation.sheet[pose.frame], on_body)
        frame.scale_x = animation.scale_x if pose.scale_x is None else pose.scale_x
        frame.scale_y = animation.scale_y if pose.scale_y is None else pose.scale_y
        frame.pose_x = pose.x + (frame.picture.width / 2 - frame.picture.anchor_x) * (1 - frame.scale_x)
        frame.pose_y = pose.y + (frame.picture.height / 2 - frame.picture.anchor_y) * (1 - frame.scale_y)
        return frame


def _reach(frame: Frame) -> float:
    picture = frame.picture
    across = max(picture.anchor_x, picture.width - picture.anchor_x)
    down = max(picture.anchor_y, picture.height - picture.anchor_y)
    return max(
        frame.x + abs(frame.pose_x) + across * abs(frame.scale_x),
        frame.y + abs(frame.pose_y) + down * abs(frame.scale_y),
    )
