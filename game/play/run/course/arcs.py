"""The courier's paths through the air, traced with the real controller."""

from functools import cache

from game.play.courier import HEIGHT, JUMP_SPEED, TUNING, WIDTH
from skykit import Body, Hero, launch, leap, travel

HOLD_TICKS = {"hop": 5, "jump": 24}  # how long a thumb stays down for a tap, and for a full jump
LONGEST_TICKS = 300

Arc = tuple[float, ...]  # how far below its start the courier is after each number of ticks


@cache
def jump_arc(move: str) -> Arc:
    courier, body, drops = Hero(grounded=True), Body(0.0, 0.0, WIDTH, HEIGHT), [0.0]
    for tick in range(90):
        leap(courier, body, TUNING, tick == 0, move == "jump" or tick < HOLD_TICKS[move])
        travel(courier, body, TUNING, ())
        drops.append(body.y)
    return tuple(drops)


@cache
def cut_arc(share_of_jump: float, dash_ticks: int) -> Arc:
    courier, body, drops = Hero(), Body(0.0, 0.0, WIDTH, HEIGHT), [0.0] * (1 + dash_ticks)
    launch(courier, body, JUMP_SPEED * share_of_jump, boosted=True)
    while len(drops) <= LONGEST_TICKS:
        leap(courier, body, TUNING, False, False)
        travel(courier, body, TUNING, ())
        drops.append(body.y)
    return tuple(drops)


def ticks_to_fall(arc: Arc, drop: float) -> int:
    """Until an arc, on its way down, is `drop` below its start."""
    return next(tick for tick in range(1, len(arc)) if arc[tick] >= drop and arc[tick] > arc[tick - 1])
