"""The courier's tick in a level: input, riding, moving, and whatever it touches."""

from game.formats.level import TILE
from game.play.courier import HEIGHT, TUNING, WIDTH, Blade, Jumped, Landed, slash
from game.play.journey.blocks import Solids, break_brick, platform_place
from game.play.journey.defeat import go_down, hurt
from game.play.journey.parts import (
    FULL_HEALTH,
    Awake,
    Crumbling,
    Ferry,
    Happened,
    Hit,
    Progress,
    Vitals,
    flagged,
    with_flag,
)
from game.play.journey.robots import strike_box
from game.play.journey.terrain import Item, Terrain
from game.play.modes import Result
from skykit import TICK, A, B, Body, Hero, World, each, launch, leap, steer, sweep_x, sweep_y, travel
from skykit.engine.controls import IDLE, Controls

SPRING_SPEED = 905.0  # px/s: six and a half tiles
UPDRAFT_SPEED, UPDRAFT_PULL = 360.0, 4200.0  # px/s and px/s²
GEM_POINTS, PARCEL_POINTS = 10, 500
_REACHED = ("gem", "parcel", "checkpoint", "goal")  # once, and then they are spent
_MOST_ANNOUNCED = 16  # of the things reached in one tick; all of them count


def _controls(world: World, vitals: Vitals) -> Controls:
    return IDLE if vitals.stunned or vitals.down or world.single(Result).outcome != "open" else world.controls


@each(Blade, Vitals)
def start_slash(world: World, entity: int, blade: Blade, vitals: Vitals) -> None:
    if _controls(world, vitals).pressed & B:
        slash(world, blade)


@each(Hero, Body, Blade)
def strike_bricks(world: World, entity: int, courier: Hero, body: Body, blade: Blade) -> None:
    if not blade.swing:
        return
    x, _, width, _ = strike_box(courier, body)
    for item in world.service(Terrain).seen.find(x, body.y + 2, width, body.height - 4):
        if item.kind == "brick" and not flagged(world.single(Progress).spent, item.number):
            blade.swing = 0
            break_brick(world, item)


@each(Hero, Body, Vitals)
def move_courier(world: World, entity: int, courier: Hero, body: Body, vitals: Vitals) -> None:
    terrain, controls = world.service(Terrain), _controls(world, vitals)
    vitals.stunned, vitals.shielded = max(0, vitals.stunned - 1), max(0, vitals.shielded - 1)
    from_x, from_y = body.x, body.y
    if not vitals.stunned:
        steer(courier, body, TUNING, controls.direction, bool(controls.held & B))
    if leap(courier, body, TUNING, bool(controls.pressed & A), bool(controls.held & A)):
        world.emit(Jumped())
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
    heading = "right" if body.vx > 0 else "left"
    contacts = travel(courier, body, TUNING, solids)
    body.moved_x, body.moved_y = body.x - from_x, body.y - from_y
    vitals.riding = -1
    for met, side in ((contacts.wall, heading), (contacts.ceiling, "top"), (contacts.floor, "bottom")):
        if met and met.owner is not None:
            world.emit(Hit(entity, terrain.items[met.owner], side))
            if met.one_way:
                vitals.riding = met.owner
    if contacts.impact:
        world.emit(Landed(contacts.impact))


@each(Hero, Body, Vitals)
def touch_things(world: World, entity: int, courier: Hero, body: Body, vitals: Vitals) -> None:
    if vitals.down or world.single(Result).outcome != "open":
        return
    terrain, lifted = world.service(Terrain), False
    # A hopeless fall ends at once, rather than at the foot of a tower.
    hopeless = body.vy >= TUNING.fall_speed and terrain.is_bottomless(body.centre_x, body.y - 3 * TILE)
    if hopeless or body.y > terrain.level.height or terrain.tiles.at_point(body.centre_x, body.y + 8) == "~":
        go_down(world, body, vitals)
    progress, reached = world.single(Progress), []
    for item in _touched(terrain, body, progress.spent):
        if item.kind == "updraft":
            lifted = True
        elif item.kind == "spikes":
            hurt(world, courier, body, vitals, -courier.facing)
        elif item.kind == "water":
            go_down(world, body, vitals)
        elif item.kind == "spring":
            if body.vy >= 0:
                launch(courier, body, SPRING_SPEED, boosted=True)
                world.emit(Happened("spring", *item.feet, item))
        else:
            _reach(world, terrain, item, progress, vitals)
            reached.append(item)
    if reached:
        _spend(world, progress, reached)
    if lifted and body.vy > -UPDRAFT_SPEED:
        if body.vy >= 0 > body.vy - UPDRAFT_PULL * TICK:
            world.emit(Happened("gust", *body.feet()))
        launch(courier, body, min(UPDRAFT_SPEED, UPDRAFT_PULL * TICK - body.vy), boosted=True)


def _touched(terrain: Terrain, body: Body, spent: bytes) -> list[Item]:
    """In the level's order. Twins are spent together, and one of a hazard's does all that they could."""
    entries = terrain.touchable.entries(body.x, body.y, body.width, body.height)
    items = [entry.value for entry in entries if not flagged(spent, entry.value.number)]
    twins = [twin for item in items if item.kind in _REACHED for twin in terrain.twins.get(item.number, ())]
    return sorted(items + twins, key=lambda item: item.number) if twins else items


def _reach(world: World, terrain: Terrain, item: Item, progress: Progress, vitals: Vitals) -> None:
    if item.kind == "gem":
        progress.gems += 1
    elif item.kind == "parcel":
        progress.parcels |= terrain.parcel_bits[item.number]
    elif item.kind == "checkpoint":
        progress.checkpoint, (progress.restart_x, progress.restart_y) = item.number, item.feet
        vitals.health = FULL_HEALTH
    else:
        world.single(Result).outcome = "won"


def _spend(world: World, progress: Progress, items: list[Item]) -> None:
    progress.spent = with_flag(progress.spent, *(item.number for item in items))
    world.single(Result).score = GEM_POINTS * progress.gems + PARCEL_POINTS * progress.parcels.bit_count()
    for item in items[:_MOST_ANNOUNCED]:
        world.emit(Happened(item.kind, *item.middle, item))


@each(Vitals)
def return_to_checkpoint(world: World, entity: int, vitals: Vitals) -> None:
    if not vitals.down:
        return
    vitals.down -= 1
    if vitals.down:
        return
    progress = world.single(Progress)
    for other, _ in (*world.query(Awake), *world.query(Crumbling), *world.query(Ferry)):
        world.despawn(other)
    progress.defeated, progress.woken_at = bytes(len(progress.defeated)), None
    body = Body(progress.restart_x - WIDTH / 2, progress.restart_y - HEIGHT, WIDTH, HEIGHT)
    for fresh in (body, Hero(), Blade(), Vitals(shielded=45, unbreakable=vitals.unbreakable)):
        world.add(entity, fresh)
    world.emit(Happened("respawn", progress.restart_x, progress.restart_y))
