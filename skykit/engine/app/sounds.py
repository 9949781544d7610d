"""Sound effects that can be changed while they play, and the loops that belong to scenes."""

import sys
from collections.abc import Sequence
from itertools import count
from math import isfinite
from numbers import Real
from types import FrameType
from typing import TYPE_CHECKING

from skykit.engine.app.scene import UNDER_CONSTRUCTION, Scene
from skykit.engine.platform import ChangeSound, PlaySound, StopSound

if TYPE_CHECKING:
    from skykit.engine.app.stage import Stage

MOST_LOOPS = 16
LOWEST_PITCH, HIGHEST_PITCH = 0.25, 4.0
_SCENE_END_FADE_MS = 80.0
_ids = count(1)  # across stages, since one host plays for several of them during hot reload


class Sound:
    """An effect that `Stage.sound` has started. Keep it to change the effect as it plays, or to stop it."""

    __slots__ = ("_id", "_is_paused", "_is_stopped", "_name", "_pan", "_pitch", "_sent", "_stage", "_volume")

    def __init__(
        self, stage: "Stage", name: str, volume: float, pitch: float, pan: float, *, loop: bool
    ) -> None:
        self._stage, self._name, self._id = stage, name, next(_ids)
        self._volume, self._pitch, self._pan = _number("volume", volume), _pitch(pitch), _number("pan", pan)
        self._is_paused, self._is_stopped = False, not loop and stage.effects_volume <= 0
        self._sent = mix = self._mix()
        if not self._is_stopped:
            stage.platform.request(PlaySound(name, mix.volume, mix.pitch, mix.pan, bool(loop), self._id))

    @property
    def name(self) -> str:
        """Of its file in `assets/sound`."""
        return self._name

    @property
    def volume(self) -> float:
        """From 0 to 1, before the player's own volume for effects."""
        return self._volume

    @volume.setter
    def volume(self, volume: float) -> None:
        self._volume = _number("volume", volume)
        self._send()

    @property
    def pitch(self) -> float:
        """Its speed, from 0.25 to 4. At 2 it is an octave higher, and half as long."""
        return self._pitch

    @pitch.setter
    def pitch(self, pitch: float) -> None:
        self._pitch = _pitch(pitch)
        self._send()

    @property
    def pan(self) -> float:
        """From -1, for the left speaker alone, to 1 for the right."""
        return self._pan

    @pan.setter
    def pan(self, pan: float) -> None:
        self._pan = _number("pan", pan)
        self._send()

    def stop(self, fade_ms: float = 0.0) -> None:
        """End it for good, at once or by fading out. It is safe to repeat."""
        fade_ms = max(0.0, _number("fade_ms", fade_ms))
        if not self._is_stopped:
            self._is_stopped = True
            self._stage.platform.request(StopSound(self._id, fade_ms))

    def _mix(self) -> ChangeSound:
        volume = min(max(self._volume, 0.0), 1.0) * self._stage.effects_volume
        pitch = min(max(self._pitch, LOWEST_PITCH), HIGHEST_PITCH)
        return ChangeSound(self._id, volume, pitch, min(max(self._pan, -1.0), 1.0), self._is_paused)

    def _send(self) -> None:
        if not self._is_stopped and (mix := self._mix()) != self._sent:
            self._sent = mix
            self._stage.platform.request(mix)


class SceneLoops:
    """Pauses each loop while its scene stands still, and ends it when that scene leaves."""

    def __init__(self, stage: "Stage") -> None:
        self._stage = stage
        self._scenes: dict[Sound, Scene | None] = {}  # the oldest first
        self._early: set[Sound] = set()  # started by the `__init__` of a scene that is not yet shown

    def add(self, sound: Sound) -> None:
        scene = self._scenes[sound] = _calling_scene() or next(reversed(self._stage.scenes), None)
        if scene in UNDER_CONSTRUCTION:
            self._early.add(sound)
        playing = [each for each in self._scenes if not each._is_stopped]
        if len(playing) > MOST_LOOPS:
            playing[0].stop()

    def update(self, running: Sequence[Scene]) -> None:
        for sound, scene in list(self._scenes.items()):
            if scene in self._stage.scenes:
                self._early.discard(sound)
            elif scene and sound not in self._early:
                sound.stop(_SCENE_END_FADE_MS)
            sound._is_paused = scene is not None and scene not in running
            sound._send()
            if sound._is_stopped:
                del self._scenes[sound]
                self._early.discard(sound)


def _calling_scene() -> Scene | None:
    """The one whose method is running, which need not be on top, or even on the stage yet."""
    frame: FrameType | None = sys._getframe()
    while frame:
        if isinstance(scene := frame.f_locals.get("self"), Scene):
            return scene
        frame = frame.f_back
    return None


def _number(name: str, value: float) -> float:
    if not isinstance(value, float | int | Real):
        raise TypeError(f"a sound needs a number for {name}, not {value!r:.60}")
    if not isfinite(value):
        raise ValueError(f"a sound's {name} cannot be {value}")
    return float(value)


def _pitch(pitch: float) -> float:
    if _number("pitch", pitch) <= 0:
        raise ValueError(f"a sound's pitch must be above 0, not {pitch}: 1 is as recorded, and 0.5 is lower")
    return float(pitch)
