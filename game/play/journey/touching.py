"""What comes of the courier's touching a gem, a spring, spikes, and all else that it can pass through."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from game.formats.level import TILE
from game.play.courier import TUNING
from game.play.journey.components import FULL_HEALTH, Happened, Progress, Vitals, flagged, with_flag
from game.play.journey.damage import go_down, hurt
from game.play.journey.terrain import Item, Terrain
from game.play.modes import Result
from skykit import TICK, Body, Hero, World, each, launch

SPRING_SPEED = 905.0  # px/s: six and a half tiles
UPDRAFT_SPEED, UPDRAFT_PULL = 360.0, 4200.0  # px/s and px/s²
GEM_POINTS, PARCEL_POINTS = 10, 500
_MOST_ANNOUNCED = 16  # of the things reached in one tick; all of them count


class Courier(NamedTuple):
    motion: Hero
    body: Body
    vitals: Vitals


@dataclass(frozen=True, slots=True)
class InUpdraft:
    pass


def _count_gem(world: World, courier: Courier, gem: Item) -> None:
    world.single(Progress).gems += 1


def _take_parcel(world: World, courier: Courier, parcel: Item) -> None:
    world.single(Progress).parcels |= world.service(Terrain).parcel_bits[parcel.number]


def _light_lantern(world: World, courier: Courier, lantern: Item) -> None:
    progress = world.single(Progress)
    progress.restart_x, progress.restart_y = lantern.feet
    courier.vitals.health = FULL_HEALTH


def _win(world: World, courier: Courier, goal: Item) -> None:
    world.single(Result).outcome = "won"


def _prick(world: World, courier: Courier, spikes: Item) -> None:
    hurt(world, *courier, -courier.motion.facing)


def _sink(world: World, courier: Courier, water: Item) -> None:
    go_down(world, courier.body, courier.vitals)


def _throw(world: World, courier: Courier, spring: Item) -> None:
    if courier.body.vy >= 0:
        launch(courier.motion, courier.body, SPRING_SPEED, boosted=True)
        world.emit(Happened("spring", *spring.feet, spring))


def _catch_wind(world: World, courier: Courier, updraft: Item) -> None:
    world.emit(InUpdraft())


class Touch(NamedTuple):
    react: Callable[[World, Courier, Item], None]
    once: bool = False  # it is then spent, and announced by its kind's name, which must also be a sound's


TOUCHES = {
    "gem": Touch(_count_gem, once=True),
    "parcel": Touch(_take_parcel, once=True),
    "checkpoint": Touch(_light_lantern, once=True),
    "goal": Touch(_win, once=True),
    "spikes": Touch(_prick),
    "water": Touch(_sink),
    "spring": Touch(_throw),
    "updraft": Touch(_catch_wind),
}


@each(Hero, Body, Vitals)
def touch_things(world: World, entity: int, motion: Hero, body: Body, vitals: Vitals) -> None:
    if vitals.down or world.single(Result).outcome != "open":
        return
    terrain = world.service(Terrain)
    # A hopeless fall ends at once, rather than at the foot of a tower.
    hopeless = body.vy >= TUNING.fall_speed and terrain.is_bottomless(body.centre_x, body.y - 3 * TILE)
    if hopeless or body.y > terrain.level.height or terrain.tiles.at_point(body.centre_x, body.y + 8) == "~":
        go_down(world, body, vitals)
    progress, reached = world.single(Progress), []
    for item in _touched(terrain, body, progress.spent):
        touch = TOUCHES[item.kind]
        touch.react(world, Courier(motion, body, vitals), item)
        if touch.once:
            reached.append(item)
    if reached:
        _spend(world, progress, reached)


@each(Body, Vitals)
def heal_at_lanterns(world: World, entity: int, body: Body, vitals: Vitals) -> None:
    """One that is already lit heals too."""
    if vitals.health == FULL_HEALTH or vitals.down:
        return
    for entry in world.service(Terrain).touchable.entries(body.x, body.y, body.width, body.height):
        if entry.value.kind == "checkpoint":
            vitals.health = FULL_HEALTH
            world.emit(Happened("checkpoint", *entry.value.middle, entry.value))
            return


def ride_updrafts(world: World) -> None:
    """However many the courier is in, they pull as one."""
    if not world.events(InUpdraft):
        return
    _, courier, body = world.query(Hero, Body)[0]
    if body.vy > -UPDRAFT_SPEED:
        if body.vy >= 0 > body.vy - UPDRAFT_PULL * TICK:
            world.emit(Happened("gust", *body.feet()))
        launch(courier, body, min(UPDRAFT_SPEED, UPDRAFT_PULL * TICK - body.vy), boosted=True)


def _touched(terrain: Terrain, body: Body, spent: bytes) -> list[Item]:
    """In the level's order. Twins are spent together, and one of a hazard's does all that they could."""
    entries = terrain.touchable.entries(body.x, body.y, body.width, body.height)
    if not entries:
        return []
    items = [entry.value for entry in entries if not flagged(spent, entry.value.number)]
    twins = [twin for item in items if TOUCHES[item.kind].once for twin in terrain.twins.get(item.number, ())]
    return sorted(items + twins, key=lambda item: item.number) if twins else items


def _spend(world: World, progress: Progress, items: list[Item]) -> None:
    progress.spent = with_flag(progress.spent, *(item.number for item in items))
    world.single(Result).score = GEM_POINTS * progress.gems + PARCEL_POINTS * progress.parcels.bit_count()
    for item in items[:_MOST_ANNOUNCED]:
        world.emit(Happened(item.kind, *item.middle, item))
