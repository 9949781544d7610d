"""How play is heard: chains that climb the music's scale, footsteps, the wind, and each thing's side."""

from math import exp
from typing import Protocol

from skykit import TICK, Rng, Sound, Stage

# MIDI numbers. The first two are pentatonic, and rise from their key's own note.
D_MAJOR = (74, 76, 78, 81, 83, 86, 88, 90)
B_MINOR = (71, 74, 76, 78, 81, 83, 86, 88)
RECORDED_NOTES = {"cut": 81, "perfect": 76, "gem": 86}
_MINOR_TRACKS = ("music-night", "music-docks")
_OCTAVE = 5  # steps of either scale

_WIDEST_PAN = 0.7  # so that one earphone still hears everything
_STEP_PITCHES = (0.92, 1.08)  # of the left foot and the right
_CALM_SPEED, _GALE_SPEED = 150.0, 650.0  # px/s
_WIND_LAG = 0.2  # s
_WIND_LEVELS = 50  # so that a steady speed asks nothing of the host


class SoundPlayer(Protocol):
    def __call__(self, name: str, volume: float, *, pitch: float, pan: float) -> object: ...


def scale_of(track: str) -> tuple[int, ...]:
    return B_MINOR if track in _MINOR_TRACKS else D_MAJOR


class WorldSounds:
    """Plays a view's effects. A `side` goes from -1, far to the listener's left, to 1."""

    def __init__(self, player: SoundPlayer) -> None:
        self.track = ""  # the music that is playing
        self._player = player
        self._rng, self._steps = Rng(1), 0  # not a world's, whose numbers a recording depends on

    def play(self, name: str, volume: float = 1.0, side: float = 0.0, pitch: float = 1.0) -> None:
        self._player(name, volume, pitch=pitch, pan=_pan(side))

    def cut(self, link: int, side: float = 0.0, volume: float = 1.0) -> None:
        """`link` counts from 0 along a chain. From the top of the scale, the notes circle its last octave."""
        self._note("cut", _step_of(link), volume, side)

    def perfect(self, link: int, side: float = 0.0) -> None:
        """A bell to go over the cut of the same link."""
        self._note("perfect", _step_of(link) % _OCTAVE, 1.0, side)

    def gem(self, link: int, side: float = 0.0) -> None:
        self._note("gem", min(3 + link, len(D_MAJOR) - 1), 0.8, side)

    def step(self) -> None:
        self._steps += 1
        pitch = _STEP_PITCHES[self._steps % 2] * self._rng.uniform(1.0, 1.1)
        self.play("step", self._rng.uniform(0.38, 0.6), pitch=pitch)

    def _note(self, name: str, step: int, volume: float, side: float) -> None:
        semitones = scale_of(self.track)[step] - RECORDED_NOTES[name]
        self.play(name, volume, side, 2 ** (semitones / 12))


class Wind:
    """A loop that grows louder and higher with speed. It belongs to the scene that calls `follow`."""

    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._loop: Sound | None = None
        self._strength = 0.0

    def follow(self, speed: float, side: float = 0.0) -> None:
        """Call it once a tick. There is no loop while it would be silent, since pygame has to resample it."""
        wanted = min(1.0, max(0.0, speed - _CALM_SPEED) / (_GALE_SPEED - _CALM_SPEED))
        self._strength = wanted + (self._strength - wanted) * exp(-TICK / _WIND_LAG)
        volume = round(self._strength * _WIND_LEVELS) / _WIND_LEVELS
        # A device that is short of time gets a new loop at its own pitch, which needs no resampling.
        is_plain = self._stage.screen.resolution_scale < 1
        if is_plain and self._loop and self._loop.pitch != 1:
            self._fade_out()
        pitch, pan = 1.0 if is_plain else 0.75 + 0.75 * volume, _pan(side)
        if not (volume and self._stage.effects_volume):
            self._fade_out()
        elif self._loop:
            self._loop.volume, self._loop.pitch, self._loop.pan = volume, pitch, pan
        else:
            self._loop = self._stage.sound("wind", volume, pitch=pitch, pan=pan, loop=True)

    def stop(self) -> None:
        self._strength = 0.0
        self._fade_out()

    def _fade_out(self) -> None:
        if self._loop:
            self._loop.stop(fade_ms=300)
        self._loop = None


def _step_of(link: int) -> int:
    first = len(D_MAJOR) - _OCTAVE
    return link if link < first else first + (link - first) % _OCTAVE


def _pan(side: float) -> float:
    return _WIDEST_PAN * max(-1.0, min(1.0, side))
