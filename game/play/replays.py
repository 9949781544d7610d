"""Recording a game as it is played, running a recording again, and following its track."""

from typing import Any

from game.formats.replay import MAX_BYTES, MAX_TICKS, TRACK_EVERY, InputRows, Recording, Setup
from game.play.modes import ReadAsset, Result, rules_of
from skykit import Body, Controls, World

_BYTES_PER_NUMBER = 8  # more than any number in a file needs, so that whatever is recorded can be read back


class Recorder:
    """Steps a world and remembers how. A game that outlasts the format's limits keeps its first part."""

    def __init__(self, setup: Setup, world: World, rules: int | None = None) -> None:
        """`rules` is the version that built the world, if it is not today's."""
        self._setup, self._world = setup, world
        self._rules = rules_of(setup.mode, rules).VERSION
        self._input: list[tuple[int, Controls]] = []
        self._track: list[tuple[int, int]] = []
        self._room = (MAX_BYTES - len(setup.level)) // _BYTES_PER_NUMBER - MAX_TICKS
        self._result = ("open", 0)
        self._note_world()

    @property
    def is_full(self) -> bool:
        """Whether the game has outlasted the limits."""
        return self._result[0] == "open" and (self._world.tick >= MAX_TICKS or self._room < 0)

    def step(self, controls: Controls) -> None:
        if self._result[0] != "open" or self.is_full:
            self._world.step(controls)
            return
        if self._input and self._input[-1][1] == controls:
            self._input[-1] = (self._input[-1][0] + 1, controls)
        else:
            self._input.append((1, controls))
            self._room -= 5 + sum(len(stroke.points) + 2 for stroke in controls.strokes)
        self._world.step(controls)  # after noting the input, so that a tick that crashes is in the recording
        self._note_world()

    def recording(self) -> Recording:
        return Recording(self._setup, self._rules, tuple(self._input), tuple(self._track), *self._result)

    def input_from(self, row: int) -> InputRows:
        return tuple(self._input[row:])

    def _note_world(self) -> None:
        world = self._world
        result = world.single(Result)
        self._result = (result.outcome, result.score)
        if world.tick % TRACK_EVERY == 0 and (courier := world.named("courier")) is not None:
            x, y = world.get(courier, Body).feet()
            self._track.append((round(x), round(y)))


def is_playable(recording: Recording) -> bool:
    """Whether its input still means what it did. If not, its track can still be raced."""
    return recording.rules == rules_of(recording.setup.mode, recording.rules).VERSION


def run_replay(recording: Recording, read_asset: ReadAsset) -> dict[str, Any]:
    """Play a recording with no screen. One whose rules are unknown gives its stored result and no digest."""
    if not is_playable(recording):
        return {
            "ticks": recording.ticks,
            "outcome": recording.outcome,
            "score": recording.score,
            "digest": None,
        }
    world = rules_of(recording.setup.mode, recording.rules).build(recording.setup, read_asset)
    for controls in recording.controls():
        world.step(controls)
    result = world.single(Result)
    return {"ticks": world.tick, "outcome": result.outcome, "score": result.score, "digest": world.digest()}


def place_on_track(recording: Recording, tick: float) -> tuple[float, float, float, float] | None:
    """The recorded courier's feet and speed (x, y, vx, vy), or None once the track has ended."""
    index, amount = divmod(max(0.0, tick) / TRACK_EVERY, 1)
    if index + 1 >= len(recording.track):
        return None
    (x, y), (next_x, next_y) = recording.track[int(index) : int(index) + 2]
    step_x, step_y = next_x - x, next_y - y
    if abs(step_x) + abs(step_y) > 100:  # back to a checkpoint, not a movement
        step_x = step_y = 0
    return x + step_x * amount, y + step_y * amount, step_x * 60 / TRACK_EVERY, step_y * 60 / TRACK_EVERY
