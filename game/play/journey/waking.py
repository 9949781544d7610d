"""Robots and cubes exist only near the courier, so a tick costs the same in a level of any size."""

from dataclasses import replace

from game.formats.kinds import CUBE, KINDS
from game.play.cargo import CARGO
from game.play.courier import Cube, Cut
from game.play.journey.components import Awake, Progress, Regrowing, flagged
from game.play.journey.robots.traits import spawn_robot
from game.play.journey.terrain import Item, Terrain
from skykit import Body, World, each

WIDEST_VIEW, TALLEST_VIEW = 1400.0, 1200.0  # px; a larger window is zoomed to fit these
WAKE_X, WAKE_Y = 1024, 1152  # from the courier: half the widest view, the camera's lead, and three tiles
REGROW_TICKS = 100
MOST_AWAKE = 300  # far more than a playable level has in view; past it, the rest wait
_STEP = 64  # px that the courier moves between one look round and the next
CARGO_OF = {"cube": "plain", "high-cube": "high", "dash-cube": "dash", "double-cube": "double"}


def wake_and_sleep(world: World) -> None:
    progress, courier = world.single(Progress), world.get(world.named("courier") or 0, Body)
    if (
        progress.woken_at
        and max(abs(courier.x - progress.woken_at[0]), abs(courier.y - progress.woken_at[1])) < _STEP
    ):
        return
    x, y = progress.woken_at = (int(courier.x), int(courier.y))
    terrain = world.service(Terrain)
    # At the level's ends the camera stops, so the view reaches further to one side of the courier.
    left = max(0, min(x - WAKE_X, terrain.level.width - int(WIDEST_VIEW) - 2 * _STEP))
    right = max(x + WAKE_X, int(WIDEST_VIEW) + 2 * _STEP)
    near = terrain.spawns.entries(left, y - WAKE_Y, right - left, 2 * WAKE_Y)
    wanted = {entry.value.number: entry.value for entry in near}
    for entity, awake in world.query(Awake):
        if wanted.pop(awake.item, None) is None:
            body = world.find(entity, Body)
            if body is None or not left < body.x < right or abs(body.y - y) > WAKE_Y:
                world.despawn(entity)
    for item in list(wanted.values())[: max(0, MOST_AWAKE - len(world.query(Awake)))]:
        if KINDS[item.kind].family is CUBE:
            world.spawn(Awake(item.number), cube_of(item))
        elif not flagged(progress.defeated, item.number):
            spawn_robot(world, item)


def cube_of(item: Item) -> Cube:
    kind = CARGO_OF[item.kind]
    return Cube(*item.middle, CARGO[kind].colour, kind)


def start_regrowing(world: World) -> None:
    for cut in world.events(Cut):
        left = replace(cut.cube, kind="core") if cut.cube.kind == "double" else Regrowing(REGROW_TICKS)
        world.add(cut.entity, left)


@each(Regrowing, Awake)
def regrow_cubes(world: World, entity: int, regrowing: Regrowing, awake: Awake) -> None:
    regrowing.ticks -= 1
    if regrowing.ticks <= 0:
        world.remove(entity, Regrowing)
        world.add(entity, cube_of(world.service(Terrain).items[awake.item]))
