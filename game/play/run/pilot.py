"""Plays the run by following its cues, for the title scene and for proving that a course can be cleared."""

from collections.abc import Callable
from dataclasses import dataclass

from game.play.courier import HEIGHT
from game.play.run.parts import Cue, pace
from game.play.run.surveyor import HOP_TICKS
from skykit import TICK, A, Body, Controls, World


def ticks_until(cue: Cue, body: Body) -> float:
    """To the best moment to press, as a player judges it: at a take-off, or on passing nearest a cube."""
    gap_x, speed = cue.x - body.centre_x, pace(body.x)
    if cue.move != "cut" or body.vy <= 0:
        return gap_x / speed / TICK
    gap_y = cue.y - HEIGHT - body.y
    return (gap_x * speed + gap_y * body.vy) / (speed * speed + body.vy * body.vy) / TICK


@dataclass(slots=True)
class Pilot:
    error: Callable[[], int] = int  # ticks by which the next press is late, or early if negative
    _done_x: float = 0.0
    _late: int = 0
    _hold: int = 0

    def controls(self, world: World) -> Controls:
        cue = next((cue for _, cue in world.query(Cue) if cue.x > self._done_x), None)
        if cue and ticks_until(cue, world.single(Body)) + self._late < 0.5:
            self._done_x, self._late = cue.x, self.error()
            self._hold = 24 if cue.move == "jump" else HOP_TICKS
            return Controls(A, A)
        self._hold = max(0, self._hold - 1)
        return Controls(A if self._hold else 0)
