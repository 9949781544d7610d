"""The courier's tick in a level: input, riding, moving, and coming back from a fall."""

from game.play.cargo import CARGO
from game.play.courier import TUNING, Blade, Cut, Jumped, Landed, slash
from game.play.journey.blocks import Solids, break_block, is_breakable, platform_place
from game.play.journey.components import (
    Awake,
    Crumbling,
    Dashing,
    Ferry,
    Happened,
    Hit,
    Progress,
    Vitals,
    flagged,
)
from game.play.journey.robots.traits import strike_box
from game.play.journey.terrain import Terrain
from game.play.modes import Result
from skykit import IDLE, A, B, Body, Controls, Hero, World, each, leap, steer, sweep_x, sweep_y, travel

DASH_SPEED = 640.0  # px/s


def active_controls(world: World, vitals: Vitals) -> Controls:
    """The input that counts in this tick."""
    return IDLE if vitals.stunned or vitals.down or world.single(Result).outcome != "open" else world.controls


@each(Blade, Vitals)
def start_slash(world: World, entity: int, blade: Blade, vitals: Vitals) -> None:
    if active_controls(world, vitals).pressed & B:
        slash(world, blade)


@each(Hero, Body, Blade)
def strike_blocks(world: World, entity: int, courier: Hero, body: Body, blade: Blade) -> None:
    if not blade.swing:
        return
    x, _, width, _ = strike_box(courier, body)
    for item in world.service(Terrain).seen.find(x, body.y + 2, width, body.height - 4):
        if is_breakable(item) and not flagged(world.single(Progress).spent, item.number):
            blade.swing = 0
            break_block(world, item)


@each(Hero, Body, Vitals)
def steer_courier(world: World, entity: int, courier: Hero, body: Body, vitals: Vitals) -> None:
    controls = active_controls(world, vitals)
    vitals.recover()
    if dash(world, entity, courier, body, vitals):
        return
    if not vitals.stunned:
        steer(courier, body, TUNING, controls.direction, bool(controls.held & B))
    if leap(courier, body, TUNING, bool(controls.pressed & A), bool(controls.held & A)):
        world.emit(Jumped())


def dash(world: World, entity: int, courier: Hero, body: Body, vitals: Vitals) -> bool:
    """Fly level after a dash cube, until that runs out or anything else moves the courier."""
    for cut in world.events(Cut):
        if (ticks := CARGO[cut.cube.kind].dash_ticks) and not courier.grounded:
            world.add(entity, Dashing(ticks))
            body.vx = courier.facing * DASH_SPEED
    dashing = world.find(entity, Dashing)
    if dashing is None:
        return False
    if dashing.ticks and abs(body.vx) == DASH_SPEED and not (body.vy or vitals.stunned or vitals.down):
        dashing.ticks -= 1
        return True
    world.remove(entity, Dashing)
    body.vx, courier.wall_memory = max(-TUNING.run_speed, min(TUNING.run_speed, body.vx)), 0
    return False


@each(Hero, Body, Vitals)
def move_courier(world: World, entity: int, courier: Hero, body: Body, vitals: Vitals) -> None:
    terrain, from_x, from_y = world.service(Terrain), body.x, body.y
    solids = () if vitals.health <= 0 else Solids(world, terrain).near(body, bumping=body.vy < 0)
    for box in solids:
        if box.one_way and box.owner is not None:
            was_x, was_y = platform_place(world, terrain.items[box.owner], -1)
            feet, fixed = body.y + body.height, [other for other in solids if not other.one_way]
            if box.owner == vitals.riding:
                sweep_x(body, box.left - was_x, fixed)
                sweep_y(body, box.top - feet, fixed)
            elif box.top < feet <= was_y + 0.01 and box.left < body.x + body.width and body.x < box.right:
                sweep_y(body, box.top - feet, fixed)  # it rose past the courier's feet in this tick
    contacts = travel(courier, body, TUNING, solids)
    body.moved_x, body.moved_y = body.x - from_x, body.y - from_y
    vitals.riding = -1
    if contacts.ceiling and contacts.ceiling.owner is not None:
        world.emit(Hit(terrain.items[contacts.ceiling.owner], "bump"))
    if contacts.floor and contacts.floor.owner is not None:
        world.emit(Hit(terrain.items[contacts.floor.owner], "tread"))
        if contacts.floor.one_way:
            vitals.riding = contacts.floor.owner
    if contacts.impact:
        world.emit(Landed(contacts.impact))


@each(Body, Vitals)
def return_to_checkpoint(world: World, entity: int, fallen: Body, vitals: Vitals) -> None:
    if not vitals.down:
        return
    vitals.down -= 1
    if vitals.down:
        return
    progress = world.single(Progress)
    for other, _ in (*world.query(Awake), *world.query(Crumbling), *world.query(Ferry)):
        world.despawn(other)
    progress.defeated, progress.woken_at = bytes(len(progress.defeated)), None
    width, height = fallen.width, fallen.height
    body = Body(progress.restart_x - width / 2, progress.restart_y - height, width, height)
    for fresh in (body, Hero(), Blade(), Vitals(shielded=45, unbreakable=vitals.unbreakable)):
        world.add(entity, fresh)
    world.emit(Happened("respawn", progress.restart_x, progress.restart_y))
