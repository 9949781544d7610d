"""How every robot moves, whatever its traits: it walks, falls, turns back, and bumps into others."""

from game.play.journey.blocks import Solids, platform_place
from game.play.journey.components import Happened, Hit
from game.play.journey.damage import knock_out, retire
from game.play.journey.robot_components import (
    SIZE,
    Active,
    Collides,
    Flattened,
    KnockedOut,
    Robot,
    Sliding,
    Walking,
)
from game.play.journey.terrain import Terrain
from skykit import TICK, Body, Box, World, each, sweep_x, sweep_y

GRAVITY, FALL_SPEED = 1200.0, 600.0  # px/s² and px/s
WRECK_TICKS = 120  # for which a defeated robot is still seen


def move_robots(world: World) -> None:
    robots, terrain = world.query(Collides, Robot, Body), world.service(Terrain)
    if not robots:
        return
    solids, lowest = Solids(world, terrain), terrain.level.height + 64
    for entity, _, robot, body in robots:
        robot.ticks += 1
        from_x, from_y, near = body.x, body.y, solids.near(body)
        if robot.grounded and world.has(entity, Walking) and _should_turn(terrain, robot, body, near):
            robot.facing = -robot.facing
        body.vx = robot.facing * robot.speed
        body.vy = min(body.vy + GRAVITY * TICK, FALL_SPEED)
        if body.vx and (wall := sweep_x(body, body.vx * TICK, near)):
            _rebound(world, entity, robot, body, wall)
        _fall(world, terrain, robot, body, near)
        body.moved_x, body.moved_y = body.x - from_x, body.y - from_y
        if body.y > lowest:
            retire(world, entity, KnockedOut())
            world.despawn(entity)


@each(KnockedOut, Robot, Body)
def tumble(world: World, entity: int, _: KnockedOut, robot: Robot, body: Body) -> None:
    robot.ticks += 1
    body.vy = min(body.vy + GRAVITY * TICK, FALL_SPEED)
    body.moved_x, body.moved_y = body.vx * TICK, body.vy * TICK
    body.x += body.moved_x
    body.y += body.moved_y
    if robot.ticks > WRECK_TICKS or body.y > world.service(Terrain).level.height + 64:
        world.despawn(entity)


@each(Flattened, Robot)
def clear_wrecks(world: World, entity: int, _: Flattened, robot: Robot) -> None:
    if robot.ticks > WRECK_TICKS:
        world.despawn(entity)


def robots_meet(world: World) -> None:
    """A sliding shell fells whatever it meets, and others turn away from each other."""
    rows = world.query(Active, Robot, Body)
    if len(rows) < 2:
        return
    rows = sorted(rows, key=lambda row: row[3].x)
    for index, (left, _, left_robot, left_body) in enumerate(rows):
        for right, _, right_robot, right_body in rows[index + 1 : index + 4]:
            if right_body.x - left_body.x >= SIZE:
                break
            if abs(right_body.y - left_body.y) >= SIZE:
                continue
            if not (world.has(left, Active) and world.has(right, Active)):  # felled earlier in this loop
                continue
            left_slides, right_slides = world.has(left, Sliding), world.has(right, Sliding)
            if left_slides:
                knock_out(world, right, 1)
            if right_slides:
                knock_out(world, left, -1)
            if not left_slides and not right_slides:
                left_robot.facing, right_robot.facing = -1, 1


def _should_turn(terrain: Terrain, robot: Robot, body: Body, solids: tuple[Box, ...]) -> bool:
    """At a ledge, if it is careful, and always before a checkpoint's shelter."""
    if robot.careful and not _ground_ahead(robot, body, solids):
        return True
    column, row = terrain.tiles.cell(body.centre_x, body.centre_y)
    return (column + robot.facing, row) in terrain.sheltered and (column, row) not in terrain.sheltered


def _ground_ahead(robot: Robot, body: Body, solids: tuple[Box, ...]) -> bool:
    x, y = body.x + body.width / 2 + robot.facing * 12, body.y + body.height + 4
    for box in solids:  # noqa: SIM110 - a generator costs more than the test, for each robot on each tick
        if box.left <= x <= box.right and box.top <= y <= box.bottom:
            return True
    return False


def _rebound(world: World, entity: int, robot: Robot, body: Body, wall: Box) -> None:
    if world.has(entity, Sliding):
        world.emit(Happened("bump", body.centre_x, body.centre_y))
        if wall.owner is not None:
            world.emit(Hit(world.service(Terrain).items[wall.owner], "ram"))
    robot.facing = -robot.facing


def _fall(world: World, terrain: Terrain, robot: Robot, body: Body, solids: tuple[Box, ...]) -> None:
    hit = sweep_y(body, body.vy * TICK, solids)
    robot.grounded = hit is not None and body.vy > 0
    if hit is None:
        return
    body.vy = 0.0
    if robot.grounded and hit.one_way and hit.owner is not None:
        platform = terrain.items[hit.owner]
        (x, y), (next_x, next_y) = (platform_place(world, platform, ahead) for ahead in (0, 1))
        sweep_x(body, next_x - x, solids)
        body.y += next_y - y
