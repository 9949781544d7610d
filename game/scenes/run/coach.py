"""Teaches the run's three moves as they come up, and slows time at each for a newcomer."""

from dataclasses import dataclass

from game.play.run.parts import Cue
from game.play.run.pilot import ticks_until
from skykit import Body, Hero, World

SLOW_RATE = 0.1  # a press is then in time for about two seconds
_NOTICE_TICKS = 85  # a prompt shows this long before its moment


@dataclass(frozen=True, slots=True)
class Prompt:
    text: str
    cue: Cue
    now: bool  # whether a press would work at this moment


def prompt_for(world: World, device: str, key: str) -> Prompt | None:
    courier, body = world.single(Hero), world.single(Body)
    lessons = [cue for _, cue in world.query(Cue) if cue.lesson]
    verb = {"touch": "Tap", "mouse": "Click"}.get(device, f"Press {key}")
    hold = "Hold" if device in ("touch", "mouse") else f"Hold {key}"
    for cue in lessons:
        ticks = ticks_until(cue, body)
        if cue.move == "cut":
            near = cue.x - body.x < 220 and body.y < cue.y + 40
            if near and -6 < ticks < 45 and not courier.grounded and not courier.boosted:
                return Prompt(
                    f"{verb} again to cut it!" if ticks < 4 else "Wait for the cube...", cue, ticks < 4
                )
        elif -8 < ticks < _NOTICE_TICKS and (courier.grounded or courier.coyote):
            last = cue is lessons[-2:][0]
            text = (
                f"{verb} to jump"
                if cue.move == "hop"
                else f"{hold} to jump {'at the cube' if last else 'higher'}"
            )
            return Prompt(f"{text}!" if ticks < 5 else "Wait for the edge...", cue, ticks < 5)
        elif cue.move == "jump" and courier.jumping and -30 < ticks < 20:
            return Prompt("Keep holding...", cue, False)
    return None
