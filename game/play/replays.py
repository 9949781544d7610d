"""Recording a game as it is played, running a recording again, and following its track."""

import json
from itertools import chain
from typing import Any

from game.formats.packed_input import PART_ROWS, Row, pack_rows
from game.formats.replay import MAX_BYTES, MAX_TICKS, TRACK_EVERY, InputRows, Recording, Setup, write_input
from game.play.modes import ReadAsset, Result, rules_of
from skykit import Body, Controls, World

_SPARE_BYTES = 2 << 20  # of a file, for its track and the rows after its last part


class Recorder:
    """Steps a world and remembers how. A game that outlasts the format's limits keeps its first part."""

    def __init__(self, setup: Setup, world: World, rules: int | None = None) -> None:
        """`rules` is the version that built the world, if it is not today's."""
        self._setup, self._world = setup, world
        self._rules = rules_of(setup.mode, rules).VERSION
        self.parts: list[InputRows] = []  # the earlier input, which no longer changes
        self.rows: list[Row] = []  # the rest, at most a part's worth
        self._track: list[tuple[int, int]] = []
        self._room = MAX_BYTES - _SPARE_BYTES - len(json.dumps(setup.level))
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
        if self.rows and self.rows[-1][1] == controls:
            self.rows[-1] = (self.rows[-1][0] + 1, controls)
        else:
            if len(self.rows) == PART_ROWS:
                self._close_part()
            self.rows.append((1, controls))
        self._world.step(controls)  # after noting the input, so that a tick that crashes is in the recording
        self._note_world()

    def recording(self) -> Recording:
        played = (*chain.from_iterable(self.parts), *self.rows)
        return Recording(self._setup, self._rules, played, tuple(self._track), *self._result)

    def _close_part(self) -> None:
        rows, self.rows = self.rows, []
        packed = pack_rows(rows)
        self.parts.append(((sum(count for count, _ in rows), packed),) if packed else tuple(rows))
        self._room -= len(json.dumps(write_input(self.parts[-1])))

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
