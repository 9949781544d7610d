"""The courier's rules in every mode: how it moves, and the blade that turns a cube into a jump."""

from dataclasses import dataclass

from game.play.cargo import CARGO
from skykit import Body, Hero, Tuning, World, each, launch

JUMP_HEIGHT = 3.3 * 32  # px
RISE_TIME = 0.33  # s; the hang at the top adds a little
JUMP_SPEED = 2 * JUMP_HEIGHT / RISE_TIME
TUNING = Tuning(
    walk_start=70.0,
    walk_speed=200.0,
    walk_acceleration=1300.0,
    run_start=100.0,
    run_speed=280.0,
    run_acceleration=1300.0,
    braking=1900.0,
    skid=2800.0,
    air_acceleration=1500.0,
    air_braking=700.0,
    jump_speed=JUMP_SPEED,
    run_up_share=0.0,
    held_gravity=JUMP_SPEED / RISE_TIME,
    released_gravity=3000.0,
    release_keeps=0.4,
    fall_gravity=1700.0,
    fall_speed=540.0,
    ledge_nudge=10.0,
    turns_in_air=True,
)
WIDTH, HEIGHT = 20.0, 40.0

BLADE_AHEAD = 12.0  # px from the courier's middle to the middle of the circle that the blade sweeps
BLADE_RADIUS = 60.0  # to a cube's middle
SWING_TICKS = 5
MISS_TICKS = 15  # after a swing that cut nothing


@dataclass(slots=True)
class Blade:
    swing: int = 0  # ticks left
    rest: int = 0  # ticks until it may swing again


@dataclass(frozen=True, slots=True)
class Cube:
    x: float
    y: float
    colour: int
    kind: str = "plain"  # one of `game.play.cargo.CARGO`


@dataclass(frozen=True, slots=True)
class Jumped:
    pass


@dataclass(frozen=True, slots=True)
class Landed:
    speed: float


@dataclass(frozen=True, slots=True)
class Slashed:
    pass


@dataclass(frozen=True, slots=True)
class Cut:
    entity: int  # which has lost its `Cube`; the mode decides whether it comes back
    cube: Cube
    grade: str = "good"  # Run also has "perfect" and "graze"


def spawn_courier(world: World, x: float, feet_y: float, *components: object) -> int:
    body = Body(x - WIDTH / 2, feet_y - HEIGHT, WIDTH, HEIGHT)
    return world.spawn(body, Hero(grounded=True), Blade(), *components, name="courier")


def slash(world: World, blade: Blade) -> None:
    if not blade.swing and not blade.rest:
        blade.swing = SWING_TICKS
        world.emit(Slashed())


def in_reach(courier: Hero, body: Body, x: float, y: float) -> bool:
    gap_x, gap_y = x - body.centre_x - courier.facing * BLADE_AHEAD, y - body.centre_y
    return gap_x * gap_x + gap_y * gap_y <= BLADE_RADIUS * BLADE_RADIUS


@each(Hero, Body, Blade)
def swing_blade(world: World, entity: int, courier: Hero, body: Body, blade: Blade) -> None:
    if not blade.swing:
        blade.rest = max(0, blade.rest - 1)
        return
    for target, cube in world.query(Cube):
        if in_reach(courier, body, cube.x, cube.y):
            blade.swing = 0
            world.remove(target, Cube)
            if not courier.grounded:
                # Always the full arc: a slash is a tap, and a chain must not depend on how long it lasted.
                launch(courier, body, JUMP_SPEED * CARGO[cube.kind].launch, boosted=True)
            world.emit(Cut(target, cube))
            return
    blade.swing -= 1
    blade.rest = 0 if blade.swing else MISS_TICKS
