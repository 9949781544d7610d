"""Caches the current frame of each animation, so that sprites that are in step share the work."""

from dataclasses import dataclass, replace
from math import floor
from typing import Literal
from weakref import WeakValueDictionary

from skykit.engine.graphics.draw_list import DrawList, Picture
from skykit.engine.sprites.animation import Animation, Pose
from skykit.engine.sprites.components import Sprite
from skykit.engine.timing import ROUNDING_MS, TICK_MS

# How a picture with no anchor is placed: by its corner; by its corner, but turning about its middle; centred.
Origin = Literal["corner", "turning", "centre"]


@dataclass(frozen=True, slots=True)
class SpriteFrame:
    picture: Picture  # anchored at the point that it turns about
    picture_id: float
    x: float  # from the entity to that point
    y: float
    scale_x: float
    scale_y: float


@dataclass(slots=True, weakref_slot=True)
class SpriteFrames:
    """All that a sprite shows, and which of those it shows now."""

    frames: list[SpriteFrame]
    now: SpriteFrame
    animation: Animation | None = None
    start_ms: float = 0.0


class FrameCache:
    def __init__(self, out: DrawList) -> None:
        self._out = out
        self._time_ms = 0.0
        self._stills: dict[tuple[Picture, Origin], SpriteFrames] = {}
        self._playing: WeakValueDictionary[tuple[int, int, Origin], SpriteFrames] = WeakValueDictionary()

    def of(self, sprite: Sprite, origin: Origin) -> SpriteFrames | None:
        """None for an animation with no steps."""
        source = sprite.picture
        if isinstance(source, Picture):
            if (source, origin) not in self._stills:
                frame = self._frame(source, origin, Pose(0), 1.0, 1.0)
                self._stills[source, origin] = SpriteFrames([frame], frame)
            return self._stills[source, origin]
        if not source.steps:
            return None
        start_ms = (sprite.start_ms or 0.0) + ROUNDING_MS
        period_ms = source.loops and source.duration_ms
        start = floor((start_ms % period_ms if period_ms else start_ms) / TICK_MS)
        playing = self._playing.get((id(source), start, origin))
        if playing is None:
            frames = [self._step(source, step, origin) for step in source.steps]
            now = frames[source.step_at(self._time_ms - start * TICK_MS)]
            playing = SpriteFrames(frames, now, source, start * TICK_MS)
            self._playing[id(source), start, origin] = playing
        return playing

    def seek(self, time_ms: float) -> None:
        """Move every animation to a time of the world's."""
        if time_ms != self._time_ms:
            self._time_ms = time_ms
            for each in self._playing.values():
                assert each.animation
                each.now = each.frames[each.animation.step_at(time_ms - each.start_ms)]

    def _step(self, animation: Animation, step: int | Pose, origin: Origin) -> SpriteFrame:
        pose = step if isinstance(step, Pose) else Pose(step)
        scale_x = animation.scale_x if pose.scale_x is None else pose.scale_x
        scale_y = animation.scale_y if pose.scale_y is None else pose.scale_y
        return self._frame(animation.sheet[pose.frame], origin, pose, scale_x, scale_y)

    def _frame(
        self, picture: Picture, origin: Origin, pose: Pose, scale_x: float, scale_y: float
    ) -> SpriteFrame:
        """As `Animation.draw` would place it. The pose moves the anchor, and so turns with the sprite."""
        middle_x, middle_y, x, y = picture.width / 2, picture.height / 2, 0.0, 0.0
        anchor_x, anchor_y = picture.anchor_x, picture.anchor_y
        if origin != "corner" and not anchor_x and not anchor_y:
            anchor_x, anchor_y = middle_x, middle_y
            x, y = (middle_x, middle_y) if origin == "turning" else (0.0, 0.0)
        if scale_x and scale_y:
            anchor_x -= (pose.x + (middle_x - anchor_x) * (1 - scale_x)) / scale_x
            anchor_y -= (pose.y + (middle_y - anchor_y) * (1 - scale_y)) / scale_y
        picture = replace(picture, anchor_x=anchor_x, anchor_y=anchor_y)
        return SpriteFrame(picture, float(self._out.picture_id(picture)), x, y, scale_x, scale_y)
