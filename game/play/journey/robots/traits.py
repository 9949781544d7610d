"""What each robot is made of: traits, which are components, and a system for each trait."""

from collections.abc import Iterator
from dataclasses import dataclass

from game.play.courier import JUMP_SPEED, Blade
from game.play.journey.components import Awake, Happened, Vitals
from game.play.journey.damage import hurt, knock_out, retire
from game.play.journey.robot_components import (
    SIZE,
    Active,
    Collides,
    Flattened,
    Met,
    Nudged,
    Robot,
    Sliding,
    Stirring,
    Stomped,
    Struck,
    Walking,
    Withdrawn,
    become,
)
from game.play.journey.terrain import Item
from skykit import A, Body, Hero, World, each, launch

LEAP_SPEED = 600.0  # px/s
STOMP_SPEED = 440.0  # with A up; held, a stomp is a full jump
SHELL_TICKS, STIR_TICKS = 300, 300
KICK_GRACE_TICKS = 14  # a shell that was just stopped or sent off does not react again
STRIKE_REACH, STRIKE_MARGIN = 42.0, 10.0  # the blade's box: ahead of the courier, and above and below it


@dataclass(frozen=True, slots=True)
class Stompable:
    """The courier bounces off its top, and is not hurt."""


@dataclass(frozen=True, slots=True)
class Squashable:
    """A stomp flattens it."""


@dataclass(frozen=True, slots=True)
class Cuttable:
    """A slash knocks it out."""


@dataclass(frozen=True, slots=True)
class Armoured:
    """The blade glances off it, and reaches nothing behind it."""


@dataclass(frozen=True, slots=True)
class Shelled:
    """A stomp sends it into its shell, which a slash or a touch then kicks along."""


@dataclass(frozen=True, slots=True)
class Winged:
    """It leaps whenever it lands, until a stomp takes its wings."""

    without_wings: str  # the kind that it is then


TRAITS: dict[str, tuple[object, ...]] = {
    "walker": (Stompable(), Squashable(), Cuttable()),
    "shelled": (Stompable(), Shelled()),
    "winged": (Stompable(), Winged("shelled"), Cuttable()),
    "spiked": (Armoured(),),
}


def spawn_robot(world: World, item: Item) -> None:
    x, y = item.feet
    facing = 1 if item.properties.get("facing") == "right" else -1
    world.spawn(
        Body(x - SIZE / 2, y - SIZE, SIZE, SIZE),
        Robot(item.kind, facing, not item.properties.get("reckless"), Walking.speed),
        *(Awake(item.number), Active(), Collides(), Walking()),
        *TRAITS[item.kind],
    )


def strike_box(courier: Hero, body: Body) -> tuple[float, float, float, float]:
    x = body.centre_x if courier.facing > 0 else body.centre_x - STRIKE_REACH - body.width / 2
    return x, body.y - STRIKE_MARGIN, STRIKE_REACH + body.width / 2, body.height + 2 * STRIKE_MARGIN


@each(Hero, Body, Blade)
def strike_robots(world: World, entity: int, courier: Hero, body: Body, blade: Blade) -> None:
    if not blade.swing:
        return
    for target, _, other in world.query(Active, Body):
        if other.overlaps(*strike_box(courier, body)):
            blade.swing = 0
            world.emit(Struck(target, courier.facing))
            if world.has(target, Armoured):
                return


@each(Hero, Body, Vitals)
def meet_courier(world: World, entity: int, courier: Hero, body: Body, vitals: Vitals) -> None:
    if vitals.down:
        return
    for target, _, robot, other in world.query(Active, Robot, Body):
        if not -body.width < body.x - other.x < SIZE:
            continue
        if not other.overlaps(body.x + 2, body.y + 4, body.width - 4, body.height - 4):
            continue
        if robot.ticks < KICK_GRACE_TICKS and not world.has(target, Walking):
            continue
        away = 1 if other.centre_x >= body.centre_x else -1
        closing = body.moved_y - other.moved_y
        from_above = closing > 0 and body.y + body.height - closing <= other.y + 12
        if from_above and world.has(target, Stompable):
            launch(courier, body, JUMP_SPEED if world.controls.held & A else STOMP_SPEED)
            world.emit(Stomped(target, away))
        elif _is_in_shell(world, target):
            world.emit(Nudged(target, away))
        else:
            hurt(world, courier, body, vitals, -away)


def glance_off_armour(world: World) -> None:
    for _, body in _met(world, Struck, Armoured):
        world.single(Blade).swing = 1  # so that it counts as a miss
        world.emit(Happened("clang", body.centre_x, body.centre_y))


def cut_down(world: World) -> None:
    for slash, _ in _met(world, Struck, Cuttable):
        knock_out(world, slash.robot, slash.direction)


def kick_struck_shells(world: World) -> None:
    for slash, body in _met(world, Struck, Shelled):
        _kick(world, slash, body)


def squash(world: World) -> None:
    for stomp, body in _met(world, Stomped, Squashable):
        retire(world, stomp.robot, Flattened())
        world.emit(Happened("stomp", body.centre_x, body.y))


def stop_or_kick_shells(world: World) -> None:
    for nudge, body in _met(world, Nudged, Shelled):
        _kick(world, nudge, body)
    for stomp, body in _met(world, Stomped, Shelled):
        if _is_in_shell(world, stomp.robot):
            _kick(world, stomp, body)
        else:
            become(world, stomp.robot, Withdrawn())
            world.emit(Happened("stomp", body.centre_x, body.y))


def clip_wings(world: World) -> None:
    for stomp, body in _met(world, Stomped, Winged):
        robot = world.get(stomp.robot, Robot)
        old, robot.kind = robot.kind, world.get(stomp.robot, Winged).without_wings
        for trait in TRAITS[old]:
            world.remove(stomp.robot, type(trait))
        for trait in TRAITS[robot.kind]:
            world.add(stomp.robot, trait)
        body.vy = max(body.vy, 0.0)
        world.emit(Happened("stomp", body.centre_x, body.y))


@each(Winged, Robot, Body)
def leap_on_landing(world: World, entity: int, _: Winged, robot: Robot, body: Body) -> None:
    if robot.grounded:
        body.vy, robot.grounded = -LEAP_SPEED, False
        if robot.careful:  # to and fro, so that it stays on its roof
            robot.facing = -robot.facing


def come_out_of_shells(world: World) -> None:
    for state, ticks, next_state in (Withdrawn, SHELL_TICKS, Stirring), (Stirring, STIR_TICKS, Walking):
        for entity, _, robot in world.query(state, Robot):
            if robot.ticks > ticks:
                become(world, entity, next_state())


# Each trait's systems, by when in the tick they run.
AFTER_A_SLASH = (glance_off_armour, cut_down, kick_struck_shells)
AFTER_MOVING = (leap_on_landing, come_out_of_shells)
# Wings go last, or the stomp that takes them would also shut the shell that they leave.
AFTER_A_TOUCH = (squash, stop_or_kick_shells, clip_wings)


def answer_slashes(world: World) -> None:
    if world.events(Struck):
        for system in AFTER_A_SLASH:
            system(world)


def answer_touches(world: World) -> None:
    if any((world.events(Stomped), world.events(Nudged))):
        for system in AFTER_A_TOUCH:
            system(world)


def _met(world: World, how: type[Met], trait: type) -> Iterator[tuple[Met, Body]]:
    """What the courier did in this tick to robots that have a trait."""
    for event in world.events(how):
        if world.has(event.robot, trait):
            yield event, world.get(event.robot, Body)


def _is_in_shell(world: World, entity: int) -> bool:
    return world.has(entity, Withdrawn) or world.has(entity, Stirring)


def _kick(world: World, kick: Met, body: Body) -> None:
    become(world, kick.robot, Sliding())
    world.get(kick.robot, Robot).facing = kick.direction
    world.emit(Happened("kick", body.centre_x, body.centre_y))
