"""What is solid at this moment, and how bricks, prize blocks and crumblers give way."""

from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

from game.formats.level import Point
from game.play.journey.components import Crumbling, Ferry, Happened, Hit, Progress, flagged, with_flag
from game.play.journey.damage import knock_out
from game.play.journey.robot_components import Collides
from game.play.journey.terrain import Item, Terrain
from skykit import Body, Box, World, each

CRUMBLE_TICKS, CRUMBLED_TICKS = 30, 130  # it holds this long, and is then gone this long

Reaction = Callable[[World, Item], None]


class Solids:
    """What is solid at one moment. Many robots ask in a tick, so each platform is placed only once."""

    def __init__(self, world: World, terrain: Terrain) -> None:
        self._world, self._terrain = world, terrain
        self._platforms: dict[int, Box] = {}

    def near(self, body: Body, *, bumping: bool = False) -> tuple[Box, ...]:
        """A box's owner is its item's number. Only something `bumping` up into a hidden block finds it."""
        boxes, items = self._terrain.around(body.x + body.width / 2, body.y + body.height / 2)
        if not items:
            return boxes
        blocks, more = self._terrain.boxes, []
        for item in items:
            if item.number not in blocks:
                more.append(self._platforms.get(item.number) or self._place(item))
            elif BLOCKS[item.kind].is_there(self, item, body if bumping else None):
                more.append(blocks[item.number])
        return (*boxes, *more)

    @cached_property
    def spent(self) -> bytes:
        return self._world.single(Progress).spent

    @cached_property
    def crumbled(self) -> set[int]:
        return {each.item for _, each in self._world.query(Crumbling) if each.ticks > CRUMBLE_TICKS}

    def _place(self, platform: Item) -> Box:
        x, y = platform_place(self._world, platform)
        box = Box(x, y, x + platform.width, y + platform.height, True, platform.number)
        self._platforms[platform.number] = box
        return box


def _always(solids: Solids, block: Item, rising: Body | None) -> bool:
    return True


def _until_broken(solids: Solids, block: Item, rising: Body | None) -> bool:
    return not flagged(solids.spent, block.number)


def _once_found(solids: Solids, block: Item, rising: Body | None) -> bool:
    return flagged(solids.spent, block.number) or (rising is not None and rising.y >= block.y + block.height)


def _unless_crumbled(solids: Solids, block: Item, rising: Body | None) -> bool:
    return block.number not in solids.crumbled


def break_block(world: World, block: Item) -> None:
    progress = world.single(Progress)
    progress.spent = with_flag(progress.spent, block.number)
    world.emit(Happened("break", *block.middle, block))


def _jolt(world: World, block: Item) -> None:
    world.emit(Happened("bump", *block.middle, block))
    _fell_robots_on(world, block)


def _give_gem(world: World, block: Item) -> None:
    progress = world.single(Progress)
    if not flagged(progress.spent, block.number):
        progress.spent = with_flag(progress.spent, block.number)
        progress.gems += 1
        world.emit(Happened("prize", *block.middle, block))
        _fell_robots_on(world, block)


def _start_crumbling(world: World, block: Item) -> None:
    if all(each.item != block.number for _, each in world.query(Crumbling)):
        world.spawn(Crumbling(block.number))


class Block(NamedTuple):
    is_there: Callable[[Solids, Item, Body | None], bool] = _always
    bumped: Reaction | None = None  # by the courier's head
    trodden: Reaction | None = None
    breakable: bool = False  # by the blade, or by a sliding shell


BLOCKS = {
    "brick": Block(_until_broken, bumped=_jolt, breakable=True),
    "prize": Block(bumped=_give_gem),
    "hidden-prize": Block(_once_found, bumped=_give_gem),
    # It gives way from below too, so that none is a trap.
    "crumbler": Block(_unless_crumbled, bumped=_start_crumbling, trodden=_start_crumbling),
}


def is_breakable(item: Item) -> bool:
    return item.kind in BLOCKS and BLOCKS[item.kind].breakable


def answer_hits(world: World) -> None:
    for hit in world.events(Hit):
        item = hit.item
        if item.kind == "platform":
            _board(world, item)
            continue
        block = BLOCKS[item.kind]
        if hit.how == "bump" and block.bumped:
            block.bumped(world, item)
        elif hit.how == "tread" and block.trodden:
            block.trodden(world, item)
        elif hit.how == "ram" and block.breakable:
            break_block(world, item)


@each(Crumbling)
def crumble(world: World, entity: int, crumbling: Crumbling) -> None:
    crumbling.ticks += 1
    item = world.service(Terrain).items[crumbling.item]
    if crumbling.ticks == CRUMBLE_TICKS:
        world.emit(Happened("crumble", *item.middle, item))
    elif crumbling.ticks > CRUMBLE_TICKS + CRUMBLED_TICKS:
        courier = world.get(world.named("courier") or 0, Body)
        if not courier.overlaps(item.x, item.y, item.width, item.height):
            world.despawn(entity)


def platform_place(world: World, platform: Item, ticks_ahead: float = 0) -> Point:
    time = world.tick + ticks_ahead
    if platform.properties.get("waits"):
        since = next((ferry.since for _, ferry in world.query(Ferry) if ferry.item == platform.number), time)
        time = max(0.0, time - since)
    return world.service(Terrain).platform_at(platform, time)


@each(Ferry)
def dock_ferries(world: World, entity: int, ferry: Ferry) -> None:
    terrain = world.service(Terrain)
    if world.tick - ferry.since > terrain.round_trip(terrain.items[ferry.item]) + 1:
        world.despawn(entity)


def _board(world: World, platform: Item) -> None:
    if platform.properties.get("waits") and all(
        each.item != platform.number for _, each in world.query(Ferry)
    ):
        world.spawn(Ferry(platform.number, world.tick))


def _fell_robots_on(world: World, block: Item) -> None:
    for entity, _, body in world.query(Collides, Body):
        if body.overlaps(block.x, block.y - 4, block.width, 4):
            knock_out(world, entity, 1 if body.centre_x > block.middle[0] else -1)
