"""Watches a run, so that when it ends it can say what was missed and by how much. It changes nothing."""

from typing import NamedTuple

from game.play.courier import HEIGHT, Cube, Cut, Jumped, Landed
from game.play.run.components import Cue, Flight, Slipped
from game.play.run.cutting import lateness
from skykit import TICK_MS, A, Body, Hero, World

_FULL_JUMP_TICKS = 14  # that the button must be down for a jump to have nearly all its height
_FAIR_JUMP_TICKS = 8  # early or late, within which the cube that follows can still be cut
_NEAR_TICKS = 45  # of a cue, within which a press was meant for it
_BLOWS = {
    "robot": ("Spiked!", "Never slash a spiked robot"),
    "ice": ("Thin ice", "Keep hopping on thin ice"),
    "crate": ("Too high", "Tap, don't hold, under cargo"),
}


class PlayerMistake(NamedTuple):
    label: str  # beside the place
    advice: str
    x: float  # of what was missed
    y: float
    pressed_at: tuple[float, float] | None = None  # the courier's feet


class _Press(NamedTuple):
    cue: Cue
    late: int  # ticks, or early if negative
    feet: tuple[float, float]


class MistakeFinder:
    """Call `update` after each tick."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._jump: _Press | None = None  # the one that began this flight
        self._held = 0  # ticks for which it rose with the button down
        self._cut: Cue | None = None  # the last cut of this flight
        self._slash: _Press | None = None  # the first since then
        self._blow: Slipped | None = None

    def update(self) -> None:
        world = self._world
        cuts = world.events(Cut)
        if any((cuts, world.events(Landed), world.events(Jumped))):
            self._jump = self._slash = self._blow = None
            self._cut = world.find(cuts[0].entity, Cue) if cuts else None
        if world.events(Jumped):
            self._jump, self._held = self._press_for(self._nearest_take_off()), 0
        elif world.controls.pressed & A and not cuts and not self._slash:
            self._slash = self._press_for(self._target())
        if world.single(Hero).jumping:
            self._held += 1
        for slip in world.events(Slipped):
            if slip.how in ("spikes", *_BLOWS):
                self._blow = slip

    @property
    def take_off(self) -> tuple[str, int] | None:
        """The move that this flight's jump was meant to be, and for how many ticks it has been held."""
        return (self._jump.cue.move, self._held) if self._jump else None

    def mistake(self) -> PlayerMistake:
        blow, jump, slash, target = self._blow, self._jump, self._slash, self._target()
        if blow and blow.how in _BLOWS:
            return PlayerMistake(*_BLOWS[blow.how], blow.x, blow.y)
        if jump and jump.cue.move == "jump" and self._held < _FULL_JUMP_TICKS:
            short = _in_ms(_FULL_JUMP_TICKS - self._held)
            place = _place_of(target) if target else (jump.cue.to_x, jump.cue.to_y)
            return PlayerMistake(f"Let go {short} early", "Hold longer to jump higher", *place, jump.feet)
        if jump and (target is None or abs(jump.late) > _FAIR_JUMP_TICKS):
            advice = "Jump a little sooner" if jump.late > 0 else "Jump a little later"
            return PlayerMistake(f"Jumped {_off_by(jump.late)}", advice, jump.cue.x, jump.cue.y, jump.feet)
        if target is None:
            return PlayerMistake("Fell short", "A later cut flies lower", *self._world.single(Body).feet())
        if target.move != "cut":
            advice = "Jump before the spikes" if blow else "Jump before the edge"
            label = f"Jumped {_off_by(slash.late)}" if slash else "No jump"
            return PlayerMistake(label, advice, *_place_of(target), slash.feet if slash else None)
        if slash is None or abs(slash.late) <= 2:
            advice = "A caged cube takes two taps" if self._is_core(target) else "Press again at a cube"
            return PlayerMistake("Out of reach" if slash else "Not cut", advice, *_place_of(target))
        advice = "Cut just as the ring closes" if slash.late > 0 else "Wait for the ring to close"
        return PlayerMistake(_off_by(slash.late), advice, *_place_of(target), slash.feet)

    def _target(self) -> Cue | None:
        """What the next press is for: the cube that this flight leads to, or a take-off if there is none."""
        start = self._cut or (self._jump.cue if self._jump else None)
        if start is None:
            return None if self._world.single(Flight).aloft else self._nearest_take_off()
        cubes = (cue for _, cue, _ in self._world.query(Cue, Cube))
        return next((cue for cue in cubes if (cue.x, cue.y) == (start.to_x, start.to_y)), None)

    def _nearest_take_off(self) -> Cue | None:
        x = self._world.single(Body).centre_x
        take_offs = [cue for _, cue in self._world.query(Cue) if cue.move != "cut"]
        return min(take_offs, key=lambda cue: abs(cue.x - x), default=None)

    def _press_for(self, cue: Cue | None) -> _Press | None:
        if cue is None:
            return None
        late = lateness(self._world, cue) - 1  # the courier has moved on since the press
        is_meant = abs(late) < _NEAR_TICKS or bool(self._world.events(Jumped))
        return _Press(cue, late, self._world.single(Body).feet(0)) if is_meant else None

    def _is_core(self, target: Cue) -> bool:
        return any(cue == target and cube.kind == "core" for _, cue, cube in self._world.query(Cue, Cube))


def _place_of(cue: Cue) -> tuple[float, float]:
    return (cue.x + 22, cue.y - HEIGHT / 2) if cue.move == "cut" else (cue.x, cue.y)


def _off_by(late: int) -> str:
    return f"{_in_ms(abs(late))} {'late' if late > 0 else 'early'}"


def _in_ms(ticks: int) -> str:
    return f"{round(max(1, ticks) * TICK_MS, -1):.0f} ms"
