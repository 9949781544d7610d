"""Teaches the run's three moves as they come up, and names each new thing until it is learnt."""

from dataclasses import dataclass

from game.play.courier import Cube
from game.play.run.components import Cue, Debut, Flight, Missed
from game.play.run.moving import ticks_until
from skykit import Body, Hero, World

SLOW_RATE = 0.1  # a press is then in time for about two seconds
_NOTICE_TICKS = 85  # a prompt shows this long before its moment
_DEBUT_TICKS = (-75, 80)  # after and before a new thing, for which its name shows
DEBUTS = {
    "fork": "Cut upward for a parcel, or keep to the roofs",
    "high": "Green launches high",
    "dash": "Orange dashes flat",
    "double": "A cage takes two taps",
    "robot": "Never slash a spiked robot",
    "spikes": "Jump the spikes",
    "crate": "Tap, don't hold, to stay under cargo",
    "ice": "Thin ice: keep hopping",
}


@dataclass(frozen=True, slots=True)
class Hint:
    text: str
    cue: Cue
    now: bool  # whether a press would work at this moment


def prompt_for(world: World, device: str, key: str) -> Hint | None:
    courier = world.single(Hero)
    lessons = [(entity, cue) for entity, cue in world.query(Cue) if cue.lesson]
    verb = {"touch": "Tap", "mouse": "Click"}.get(device, f"Press {key}")
    hold = "Hold" if device in ("touch", "mouse") else f"Hold {key}"
    for entity, cue in lessons:
        ticks = ticks_until(world, cue.x)
        if cue.move == "cut":
            if ticks < 45 and _is_flying_at(world, entity, cue):
                now = ticks < 2.5
                return Hint(f"{verb} again to cut it!" if now else "Wait for the ring to close...", cue, now)
        elif -8 < ticks < _NOTICE_TICKS and (courier.grounded or courier.coyote):
            at_cube = any(other.x == cue.to_x for _, other in lessons)
            text = f"{hold} to jump {'at the cube' if at_cube else 'higher'}"
            text = f"{verb} to jump" if cue.move == "hop" else text
            return Hint(f"{text}!" if ticks < 4 else "Wait for the edge...", cue, ticks < 4)
        elif cue.move == "jump" and courier.jumping and -30 < ticks < 20:
            return Hint("Keep holding...", cue, False)
    return None


def debut_in_sight(world: World) -> str:
    """The new thing that the courier is coming to, if any."""
    after, before = _DEBUT_TICKS
    return next(
        (each.what for _, each in world.query(Debut) if after < ticks_until(world, each.x) < before), ""
    )


def _is_flying_at(world: World, entity: int, cue: Cue) -> bool:
    """Not if the courier ran off the edge, or has fallen too far."""
    is_there = world.has(entity, Cube) and not world.has(entity, Missed)
    in_the_air = not world.single(Hero).grounded and not world.single(Flight).aloft
    return is_there and in_the_air and world.single(Body).y < cue.y + 10
