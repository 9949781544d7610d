"""The blade in a run: when a cube can be cut, how the cut is graded, and where it throws the courier."""

from dataclasses import replace

from game.play.cargo import CARGO
from game.play.courier import JUMP_SPEED, MISS_TICKS, Blade, Cube, Cut, in_reach, slash
from game.play.modes import Result
from game.play.run.components import Cue, Flight, Missed, Slipped, SpikedRobot
from game.play.run.course.arcs import LONGEST_TICKS, cut_arc
from game.play.run.course.builder import cube_at
from game.play.run.moving import is_about_to_land, ticks_until
from skykit import TICK, A, Body, Hero, World, each, launch

PERFECT_TICKS = 2  # to either side of the best moment
GOOD_TICKS = 3  # after it; any later is a Graze
_LUNGE = 135.0  # px that the blade stretches to for a cut that is on time, or a Graze
_STUN_TICKS = 40
_ROBOT_RADIUS = 22.0
_MOST_LIFT = 900.0  # px/s
_SHORTEST_RESCUE_TICKS = 44


def grace_ticks(x: float) -> int:
    """How late a cut may be. It shrinks along the course, but always leaves room for a Graze."""
    return max(GOOD_TICKS + 1, round(12.4 - x / 2550))


def lateness(world: World, cue: Cue) -> int:
    """By how many ticks a cut made now would be late, or early if negative."""
    return round(-ticks_until(world, cue.x))


def cube_at_hand(world: World) -> tuple[int, Cue, Cube] | None:
    """The cube that the blade would cut in this tick."""
    courier, body = world.single(Hero), world.single(Body)
    for target, cue, cube in world.query(Cue, Cube):
        if _is_within(body, cube.x, cube.y, _LUNGE) and not world.has(target, Missed):
            on_time = cube.kind == "rescue" or lateness(world, cue) >= -PERFECT_TICKS
            if on_time or in_reach(courier, body, cube.x, cube.y):
                return target, cue, cube
    return None


def let_cubes_go_by(world: World) -> None:
    x = world.single(Body).centre_x
    for target, cue, cube in world.query(Cue, Cube):
        waiting = cue.x < x and cube.kind != "rescue" and not world.has(target, Missed)
        if waiting and lateness(world, cue) > grace_ticks(cue.x):
            world.add(target, Missed())
            world.emit(Slipped("skip", cube.x, cube.y))


@each(Hero, Body, Blade)
def slash_in_the_air(world: World, entity: int, courier: Hero, body: Body, blade: Blade) -> None:
    """A press just before a landing is an early jump, unless there is a cube to cut."""
    pressed = world.controls.pressed & A and not courier.can_jump and world.single(Result).outcome == "open"
    if pressed and (cube_at_hand(world) or not is_about_to_land(world, courier, body)):
        slash(world, blade)


@each(Hero, Body, Blade)
def swing_blade(world: World, entity: int, courier: Hero, body: Body, blade: Blade) -> None:
    if not blade.swing:
        blade.rest = max(0, blade.rest - 1)
    elif found := cube_at_hand(world):
        blade.swing = 0
        _cut(world, *found)
    else:
        blade.swing -= 1
        if not blade.swing:
            blade.rest = MISS_TICKS
            world.emit(Slipped("whiff", body.centre_x, body.centre_y))


@each(Hero, Body, Blade)
def meet_robots(world: World, entity: int, courier: Hero, body: Body, blade: Blade) -> None:
    flight = world.single(Flight)
    if flight.rescued or blade.rest > MISS_TICKS:
        return
    for _, robot in world.query(SpikedRobot):
        slashed = blade.swing and in_reach(courier, body, robot.x, robot.y)
        if slashed or _is_within(body, robot.x, robot.y, _ROBOT_RADIUS):
            blade.swing, blade.rest, flight.ticks = 0, _STUN_TICKS, 0
            launch(courier, body, -200.0)
            world.emit(Slipped("robot", robot.x, robot.y))


def _cut(world: World, target: int, cue: Cue, cube: Cube) -> None:
    world.remove(target, Cube)
    if cube.kind == "rescue":
        to_x, to_y = _way_back(world)
        world.add(target, replace(cue, y=to_y, to_x=to_x, to_y=to_y))
        _throw(world, cue, cube, to_x, to_y)
        world.emit(Cut(target, cube))
        return
    late = lateness(world, cue)
    grade = "perfect" if abs(late) <= PERFECT_TICKS else "graze" if late > GOOD_TICKS else "good"
    _throw(world, cue, cube, cue.to_x, cue.to_y)
    if cube.kind == "double":
        core, core_cue = next(row for row in world.query(Cue) if (row[1].x, row[1].y) == (cue.to_x, cue.to_y))
        world.add(core, cube_at(core_cue, "core"))
    world.emit(Cut(target, cube, grade))
    if grade == "graze":
        world.emit(Slipped("graze", cube.x, cube.y))


def _throw(world: World, cue: Cue, cube: Cube, to_x: float, to_y: float) -> None:
    """Launch like a fresh jump, bent just enough to rejoin the line, so that errors never add up."""
    body, flight = world.single(Body), world.single(Flight)
    launch(world.single(Hero), body, JUMP_SPEED * cue.launch, boosted=True)
    flight.dash = CARGO[cube.kind].dash_ticks
    flight.ticks = min(LONGEST_TICKS, max(1, round(ticks_until(world, to_x))))
    unaided_y = body.y + body.height + cut_arc(cue.launch, flight.dash)[flight.ticks]
    flight.lift = max(-_MOST_LIFT, min(_MOST_LIFT, (to_y - unaided_y) / (flight.ticks * TICK)))
    flight.aloft, flight.rescued, flight.tumbling = True, cube.kind == "rescue", False


def _way_back(world: World) -> tuple[float, float]:
    """The first landing or cube that leaves the player time to get ready."""
    cased = {entity for entity, cube in world.query(Cube) if cube.kind == "double"}
    return min(
        (cue.to_x, cue.to_y)
        for entity, cue in world.query(Cue)
        if cue.road != "high"
        and entity not in cased
        and ticks_until(world, cue.to_x) > _SHORTEST_RESCUE_TICKS
    )


def _is_within(body: Body, x: float, y: float, radius: float) -> bool:
    gap_x, gap_y = x - body.centre_x, y - body.centre_y
    return gap_x * gap_x + gap_y * gap_y <= radius * radius
