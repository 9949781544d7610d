"""The one hero controller. A tick is `steer`, then `leap`, then `travel`; the order is part of the feel."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from skykit.engine.collision.bodies import Body, Box, is_free, sweep_x, sweep_y
from skykit.engine.timing import TICK

COYOTE_TICKS = 6  # a jump still works this long after walking off a ledge
JUMP_BUFFER_TICKS = 5  # a press this long before landing jumps on landing
APEX_SPEED = 80.0  # px/s; slower than this, a held jump hangs under half gravity
CORNER_NUDGE = 12  # px that a rising head is moved aside to clear a corner
WALL_MEMORY_TICKS = 4  # speed lost to a wall comes back if the way clears this soon
NUDGE_TICKS = 15  # letting go this soon after setting off halves the speed, for small steps


@dataclass(frozen=True, slots=True)
class Tuning:
    """Speeds in px/s and accelerations in px/s²."""

    walk_start: float = 60.0
    walk_speed: float = 160.0
    walk_acceleration: float = 150.0
    run_start: float = 100.0
    run_speed: float = 220.0
    run_acceleration: float = 400.0
    braking: float = 200.0
    skid: float = 400.0
    air_acceleration: float = 400.0
    air_braking: float = 0.0
    jump_speed: float = 650.0  # at a full run
    run_up_share: float = 0.5  # the part of `jump_speed` that depends on ground speed
    held_gravity: float = 900.0
    released_gravity: float = 1400.0
    release_keeps: float = 1.0  # the share of upward speed left on letting go
    fall_gravity: float = 1200.0
    fall_speed: float = 600.0
    ledge_nudge: float = 0.0  # px that feet are lifted to clear a ledge that they just missed
    turns_in_air: bool = False


@dataclass(slots=True)
class Hero:
    """A platformer hero's state. On each tick call `steer`, `leap` and `travel`, with a `Body`."""

    facing: int = 1
    grounded: bool = False
    coyote: int = 0  # ticks left
    buffer: int = 0  # ticks left
    jumping: bool = False  # rising from a jump whose button is still down
    boosted: bool = False  # in an arc that is full whatever the button does
    walked: int = 0  # ticks since setting off
    wall_speed: float = 0.0
    wall_memory: int = 0  # ticks left

    @property
    def can_jump(self) -> bool:
        """Whether it is on the ground, or has only just left it."""
        return self.grounded or self.coyote > 0


class Contacts(NamedTuple):
    """What stopped a hero on each side."""

    wall: Box | None
    ceiling: Box | None
    floor: Box | None
    impact: float  # the speed of a landing in this tick, or 0


def steer(hero: Hero, body: Body, tuning: Tuning, direction: int, running: bool) -> None:
    """Speed up, brake or turn for one tick. `direction` is -1, 0 or 1."""
    if direction and (hero.grounded or tuning.turns_in_air):
        hero.facing = direction
    if direction * hero.wall_speed < 0:
        hero.wall_memory = 0
    speed = body.vx * direction
    if not hero.grounded:
        if not direction:
            body.vx = _approach(body.vx, 0.0, tuning.air_braking)
        elif speed < tuning.walk_speed:  # faster momentum is kept
            body.vx = _approach(body.vx, direction * tuning.walk_speed, tuning.air_acceleration)
        hero.walked = NUDGE_TICKS + 1
    elif not direction:
        if 0 < hero.walked <= NUDGE_TICKS:
            body.vx /= 2
        hero.walked = 0
        body.vx = _approach(body.vx, 0.0, tuning.braking)
    elif speed < 0:
        body.vx = _approach(body.vx, 0.0, tuning.skid)
    else:
        start, top, acceleration = (
            (tuning.run_start, tuning.run_speed, tuning.run_acceleration)
            if running
            else (tuning.walk_start, tuning.walk_speed, tuning.walk_acceleration)
        )
        hero.walked = min(hero.walked + 1, NUDGE_TICKS + 1)
        body.vx = direction * (start if speed < start else _approach(speed, top, acceleration))


def leap(hero: Hero, body: Body, tuning: Tuning, pressed: bool, held: bool) -> bool:
    """Start a jump if one is wanted and allowed, then apply gravity. Returns whether it jumped."""
    # The buffer also has to last through the press's own tick and the landing's.
    hero.buffer = JUMP_BUFFER_TICKS + 2 if pressed else max(0, hero.buffer - 1)
    jumped = hero.buffer > 0 and hero.can_jump
    if jumped:
        pace = min(1.0, max(abs(body.vx), tuning.walk_speed) / tuning.run_speed)
        launch(hero, body, tuning.jump_speed * (1 - tuning.run_up_share * (1 - pace)))
        hero.jumping = True
    elif not hero.grounded and hero.coyote:
        hero.coyote -= 1

    if hero.jumping and not jumped and (not held or body.vy >= 0):
        hero.jumping = False
        if body.vy < 0:
            body.vy *= tuning.release_keeps
    held = held or hero.boosted
    rising_gravity = tuning.held_gravity if held else tuning.released_gravity
    gravity = rising_gravity if body.vy < 0 else tuning.fall_gravity
    if held and not hero.grounded and abs(body.vy) < APEX_SPEED:
        gravity /= 2
    body.vy = min(body.vy + gravity * TICK, tuning.fall_speed)
    return jumped


def launch(hero: Hero, body: Body, speed: float, *, boosted: bool = False) -> None:
    """Send the hero upward, as a jump, a spring or a bounce does."""
    body.vy = -speed
    hero.grounded = hero.jumping = False
    hero.coyote = hero.buffer = 0
    hero.boosted = boosted


def travel(hero: Hero, body: Body, tuning: Tuning, solids: Sequence[Box]) -> Contacts:
    """Move through a tick. `solids` must hold all within the tick's movement plus the nudges."""
    from_x, from_y = body.x, body.y
    if hero.wall_memory:
        hero.wall_memory -= 1
        if is_free(body, 1 if hero.wall_speed > 0 else -1, 0, solids):
            body.vx, hero.wall_memory = hero.wall_speed, 0

    wall = sweep_x(body, body.vx * TICK, solids)
    if wall:
        lift = body.y + body.height - wall.top
        if lift <= tuning.ledge_nudge and is_free(body, 1 if body.vx > 0 else -1, -lift, solids):
            body.y -= lift
            wall = sweep_x(body, from_x + body.vx * TICK - body.x, solids)
    if wall:
        if not hero.wall_memory:
            hero.wall_speed, hero.wall_memory = body.vx, WALL_MEMORY_TICKS
        body.vx = 0.0

    rise = body.vy * TICK
    if rise < 0 and not is_free(body, 0, rise, solids):
        body.x += _way_round_corner(body, rise, solids)
    hit = sweep_y(body, rise, solids)
    floor, ceiling = (hit, None) if rise > 0 else (None, hit)
    impact = body.vy if floor and not hero.grounded else 0.0
    if hit:
        body.vy, hero.boosted = 0.0, False
    hero.grounded = floor is not None
    if floor:
        hero.coyote = COYOTE_TICKS
    body.moved_x, body.moved_y = body.x - from_x, body.y - from_y
    return Contacts(wall, ceiling, floor, impact)


def _way_round_corner(body: Body, rise: float, solids: Sequence[Box]) -> int:
    for distance in range(1, CORNER_NUDGE + 1):
        for shift in (distance, -distance):
            if (
                shift * body.vx >= 0
                and is_free(body, shift, rise, solids)
                and is_free(body, shift, 0, solids)
            ):
                return shift
    return 0


def _approach(value: float, target: float, acceleration: float) -> float:
    step = acceleration * TICK
    return min(value + step, target) if value < target else max(value - step, target)


@dataclass(slots=True)
class Squash:
    """Squash and stretch: draw a hero at the scales `x` and `y`. It is no part of the rules."""

    x: float = 1.0
    y: float = 1.0

    def jump(self) -> None:
        """Stretch."""
        self.x, self.y = 0.6, 1.4

    def land(self, share_of_fall_speed: float) -> None:
        """Squash, fully at 1."""
        amount = 0.6 * min(1.0, share_of_fall_speed)
        self.x, self.y = 1 + amount, 1 - amount

    def relax(self, seconds: float) -> None:
        """Go back toward 1. Call it from `Scene.animate`."""
        step = 1.75 * seconds
        self.x += max(-step, min(step, 1 - self.x))
        self.y += max(-step, min(step, 1 - self.y))
