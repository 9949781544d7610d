"""The four robots: how they move, and what comes of meeting each other, the courier or its blade."""

from game.play.courier import JUMP_SPEED, Blade
from game.play.journey.blocks import Solids, platform_place
from game.play.journey.defeat import hurt, knock_out, retire
from game.play.journey.parts import Awake, Happened, Hit, Robot, Vitals
from game.play.journey.terrain import Item, Terrain
from skykit import TICK, Body, Box, Hero, World, each, launch, sweep_x, sweep_y
from skykit.engine.controls import A

SIZE = 26.0
WALK_SPEED, SLIDE_SPEED, LEAP_SPEED = 50.0, 300.0, 600.0  # px/s
GRAVITY, FALL_SPEED = 1200.0, 600.0
FLAT_TICKS, SHELL_TICKS, STIR_TICKS = 120, 300, 300
KICK_GRACE_TICKS = 14  # a shell that was just stopped or sent off does not react again
STOMP_SPEED = 440.0  # with A up; held, a stomp is a full jump
STRIKE_REACH, STRIKE_MARGIN = 42.0, 10.0  # the blade's box: ahead of the courier, and above and below it


def spawn_robot(world: World, item: Item) -> None:
    x, y = item.feet
    robot = Robot(
        item.kind, 1 if item.properties.get("facing") == "right" else -1, not item.properties.get("reckless")
    )
    world.spawn(Body(x - SIZE / 2, y - SIZE, SIZE, SIZE), robot, Awake(item.number))


def move_robots(world: World) -> None:
    terrain = world.service(Terrain)
    solids = Solids(world, terrain)
    for entity, robot, body in world.query(Robot, Body):
        robot.ticks += 1
        from_x, from_y = body.x, body.y
        body.vy = min(body.vy + GRAVITY * TICK, FALL_SPEED)
        if robot.state == "out":
            body.x += body.vx * TICK
            body.y += body.vy * TICK
        else:
            _walk(world, terrain, entity, robot, body, solids.near(body))
        body.moved_x, body.moved_y = body.x - from_x, body.y - from_y
        if body.y > terrain.level.height + 64:
            retire(world, entity, "out")
            world.despawn(entity)
        elif robot.state in ("flat", "out") and robot.ticks > FLAT_TICKS:
            world.despawn(entity)
        elif robot.state == "shell" and robot.ticks > SHELL_TICKS:
            robot.state, robot.ticks = "stir", 0
        elif robot.state == "stir" and robot.ticks > STIR_TICKS:
            robot.state, robot.ticks = "walk", 0


def _walk(
    world: World, terrain: Terrain, entity: int, robot: Robot, body: Body, solids: tuple[Box, ...]
) -> None:
    if (
        robot.state == "walk"
        and robot.grounded
        and (
            (robot.careful and not _ground_ahead(robot, body, solids)) or _shelter_ahead(terrain, robot, body)
        )
    ):
        robot.facing = -robot.facing
    body.vx = robot.facing * (
        WALK_SPEED if robot.state == "walk" else SLIDE_SPEED if robot.state == "slide" else 0.0
    )
    if body.vx and (wall := sweep_x(body, body.vx * TICK, solids)):
        if robot.state == "slide":
            world.emit(Happened("bump", body.centre_x, body.centre_y))
            if wall.owner is not None:
                world.emit(Hit(entity, terrain.items[wall.owner], "right" if robot.facing > 0 else "left"))
        robot.facing = -robot.facing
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
    if robot.grounded and robot.kind == "winged":
        body.vy, robot.grounded = -LEAP_SPEED, False
        if robot.careful:  # to and fro, so that it stays on its roof
            robot.facing = -robot.facing


def _ground_ahead(robot: Robot, body: Body, solids: tuple[Box, ...]) -> bool:
    x, y = body.x + body.width / 2 + robot.facing * 12, body.y + body.height + 4
    for box in solids:  # noqa: SIM110 - a generator costs more than the test, for each robot on each tick
        if box.left <= x <= box.right and box.top <= y <= box.bottom:
            return True
    return False


def _shelter_ahead(terrain: Terrain, robot: Robot, body: Body) -> bool:
    column, row = terrain.tiles.cell(body.centre_x, body.centre_y)
    return (column + robot.facing, row) in terrain.sheltered and (column, row) not in terrain.sheltered


def robots_meet(world: World) -> None:
    rows = sorted(
        (row for row in world.query(Robot, Body) if row[1].state not in ("out", "flat")),
        key=lambda row: row[2].x,
    )
    for index, (left, left_robot, left_body) in enumerate(rows):
        for right, right_robot, right_body in rows[index + 1 : index + 4]:
            if right_body.x - left_body.x >= SIZE:
                break
            if abs(right_body.y - left_body.y) >= SIZE or "out" in (left_robot.state, right_robot.state):
                continue
            world.emit(Hit(left, right, "right"))
            world.emit(Hit(right, left, "left"))
            left_slides, right_slides = left_robot.state == "slide", right_robot.state == "slide"
            if left_slides:
                knock_out(world, right, 1)
            if right_slides:
                knock_out(world, left, -1)
            if not left_slides and not right_slides:
                left_robot.facing, right_robot.facing = -1, 1


def strike_box(courier: Hero, body: Body) -> tuple[float, float, float, float]:
    x = body.centre_x if courier.facing > 0 else body.centre_x - STRIKE_REACH - body.width / 2
    return x, body.y - STRIKE_MARGIN, STRIKE_REACH + body.width / 2, body.height + 2 * STRIKE_MARGIN


@each(Hero, Body, Blade)
def strike_robots(world: World, entity: int, courier: Hero, body: Body, blade: Blade) -> None:
    if not blade.swing:
        return
    for target, robot, other in world.query(Robot, Body):
        if robot.state not in ("out", "flat") and other.overlaps(*strike_box(courier, body)):
            if robot.kind == "spiked":
                blade.swing = 1  # it glances off, which counts as a miss
                world.emit(Happened("clang", other.centre_x, other.centre_y))
                return
            blade.swing = 0
            if robot.kind == "shelled":
                _kick(world, robot, other, courier.facing)
            else:
                knock_out(world, target, courier.facing)


@each(Hero, Body, Vitals)
def meet_courier(world: World, entity: int, courier: Hero, body: Body, vitals: Vitals) -> None:
    for target, robot, other in () if vitals.down else world.query(Robot, Body):
        if not -body.width < body.x - other.x < SIZE or robot.state in ("out", "flat"):
            continue
        if not other.overlaps(body.x + 2, body.y + 4, body.width - 4, body.height - 4):
            continue
        away = 1 if other.centre_x >= body.centre_x else -1
        closing = body.moved_y - other.moved_y
        from_above = closing > 0 and body.y + body.height - closing <= other.y + 12
        world.emit(Hit(target, entity, "top" if from_above else "left" if away > 0 else "right"))
        if robot.state != "walk" and robot.ticks < KICK_GRACE_TICKS:
            continue
        if from_above and robot.kind != "spiked":
            launch(courier, body, JUMP_SPEED if world.controls.held & A else STOMP_SPEED)
            _stomp(world, target, robot, other, away)
        elif robot.state in ("shell", "stir"):
            _kick(world, robot, other, away)
        else:
            hurt(world, courier, body, vitals, -away)


def _stomp(world: World, entity: int, robot: Robot, body: Body, away: int) -> None:
    if robot.state in ("shell", "stir"):
        _kick(world, robot, body, away)
        return
    if robot.kind == "walker":
        retire(world, entity, "flat")
    elif robot.kind == "winged":
        robot.kind, body.vy = "shelled", max(body.vy, 0.0)
    else:
        robot.state, robot.ticks = "shell", 0
    world.emit(Happened("stomp", body.centre_x, body.y))


def _kick(world: World, robot: Robot, body: Body, direction: int) -> None:
    robot.state, robot.ticks, robot.facing = "slide", 0, direction
    world.emit(Happened("kick", body.centre_x, body.centre_y))
