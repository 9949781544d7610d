"""Plays the run by following its cues: for the title, the benchmark, and proving that a course is fair."""

from collections.abc import Callable
from dataclasses import dataclass

from game.play.courier import TUNING, Cube
from game.play.run.components import Cue, Flight, Missed
from game.play.run.course.arcs import HOLD_TICKS
from game.play.run.moving import ticks_until
from skykit import TICK, A, Body, Controls, Hero, World

_GIVE_UP_TICKS = 20  # after a cue


@dataclass(slots=True)
class Pilot:
    error: Callable[[], int] = int  # ticks by which the next press is late, or early if negative
    road: str = "high"  # which way it goes at a fork
    _done_x: float = 0.0
    _late: int = 0
    _hold: int = 0

    def controls(self, world: World) -> Controls:
        cue, ticks = self._next_press(world)
        if cue and ticks + self._late < 0.5:
            self._done_x, self._late = cue.x, self.error()
            self._hold = HOLD_TICKS["jump" if cue.move == "jump" else "hop"] - 1
            return Controls(A, A)
        held, self._hold = self._hold > 0, max(0, self._hold - 1)
        return Controls(A if held else 0)

    def _next_press(self, world: World) -> tuple[Cue | None, float]:
        """The cue that it is making for, and the ticks until then."""
        body, flight = world.single(Body), world.single(Flight)
        if flight.tumbling:
            rescue = next((cue for _, cue, cube in world.query(Cue, Cube) if cube.kind == "rescue"), None)
            return rescue, (rescue.y - body.y - body.height) / TUNING.fall_speed / TICK if rescue else 0.0
        passed = max(self._done_x, body.centre_x - body.vx * TICK * _GIVE_UP_TICKS)
        nearest = None
        for entity, cue in world.query(Cue):
            if cue.x > passed and (nearest is None or cue.x < nearest.x) and self._wants(world, entity, cue):
                nearest = cue
        return nearest, ticks_until(world, nearest.x) if nearest else 0.0

    def _wants(self, world: World, entity: int, cue: Cue) -> bool:
        flight = world.single(Flight)
        if flight.rescued and ticks_until(world, cue.x) < flight.ticks - 2:
            return False
        if cue.move != "cut":
            return not (cue.road == "low" and flight.aloft and flight.ticks)
        if not world.has(entity, Cube) or world.has(entity, Missed) or world.single(Hero).grounded:
            return False
        if cue.road != "high":
            return True
        far_overhead = not flight.aloft and cue.y < world.single(Body).y - 70  # as seen from the low road
        return self.road == "high" and not far_overhead
