"""What is solid at this moment, and how bricks, prize blocks and crumblers give way."""

from functools import cached_property

from game.formats.level import Point
from game.play.journey.defeat import knock_out
from game.play.journey.parts import Crumbling, Ferry, Happened, Hit, Progress, Robot, flagged, with_flag
from game.play.journey.terrain import Item, Terrain
from skykit import Body, Box, World, each

CRUMBLE_TICKS, CRUMBLED_TICKS = 30, 130  # it holds this long, and is then gone this long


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
        spent, blocks, more = self._world.single(Progress).spent, self._terrain.boxes, []
        for item in items:
            kind, number = item.kind, item.number
            if kind == "platform":
                more.append(self._platforms.get(number) or self._place(item))
                continue
            if kind == "crumbler":
                is_there = number not in self._crumbled
            elif kind == "brick":
                is_there = not flagged(spent, number)
            elif kind == "hidden-prize":
                is_there = flagged(spent, number) or (bumping and body.y >= item.y + item.height)
            else:
                is_there = True
            if is_there:
                more.append(blocks[number])
        return (*boxes, *more)

    @cached_property
    def _crumbled(self) -> set[int]:
        return {each.item for _, each in self._world.query(Crumbling) if each.ticks > CRUMBLE_TICKS}

    def _place(self, platform: Item) -> Box:
        x, y = platform_place(self._world, platform)
        box = Box(x, y, x + platform.width, y + platform.height, True, platform.number)
        self._platforms[platform.number] = box
        return box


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


def break_brick(world: World, brick: Item) -> None:
    progress = world.single(Progress)
    progress.spent = with_flag(progress.spent, brick.number)
    world.emit(Happened("break", *brick.middle, brick))


def answer_hits(world: World) -> None:
    for hit in world.events(Hit):
        item = hit.other
        if not isinstance(item, Item):
            continue
        if hit.side == "top" and item.kind in ("brick", "prize", "hidden-prize"):
            _bump(world, item)
        elif item.kind == "platform" and item.properties.get("waits"):
            if all(ferry.item != item.number for _, ferry in world.query(Ferry)):
                world.spawn(Ferry(item.number, world.tick))
        elif hit.side in ("top", "bottom") and item.kind == "crumbler":  # from below too, so none is a trap
            if all(each.item != item.number for _, each in world.query(Crumbling)):
                world.spawn(Crumbling(item.number))
        elif item.kind == "brick" and hit.side != "bottom" and world.has(hit.entity, Robot):
            break_brick(world, item)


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


def _bump(world: World, block: Item) -> None:
    progress = world.single(Progress)
    if block.kind == "brick":
        world.emit(Happened("bump", *block.middle, block))
    elif flagged(progress.spent, block.number):
        return
    else:
        progress.spent = with_flag(progress.spent, block.number)
        progress.gems += 1
        world.emit(Happened("prize", *block.middle, block))
    for entity, robot, body in world.query(Robot, Body):
        if robot.state != "out" and body.overlaps(block.x, block.y - 4, block.width, 4):
            knock_out(world, entity, 1 if body.centre_x > block.middle[0] else -1)
