"""The platformer's tick, in order."""

import re
from collections.abc import Iterable
from typing import Any

from game.formats.level import Point
from game.formats.replay import Setup
from game.play.courier import spawn_courier, swing_blade
from game.play.journey.assist import UNBREAKABLE
from game.play.journey.blocks import answer_hits, crumble, dock_ferries
from game.play.journey.components import Progress, Vitals
from game.play.journey.courier import (
    move_courier,
    return_to_checkpoint,
    start_slash,
    steer_courier,
    strike_blocks,
)
from game.play.journey.loading import load_terrain
from game.play.journey.robots.patrols import clear_wrecks, move_robots, robots_meet, tumble
from game.play.journey.robots.traits import (
    AFTER_MOVING,
    answer_slashes,
    answer_touches,
    meet_courier,
    strike_robots,
)
from game.play.journey.terrain import Terrain
from game.play.journey.touching import heal_at_lanterns, ride_updrafts, touch_things
from game.play.journey.waking import regrow_cubes, start_regrowing, wake_and_sleep
from game.play.modes import ReadAsset, Result
from skykit import World

VERSION = 2
_NUMBER = r"-?[0-9]{1,6}(?:\.[0-9]+)?"
_VARIANT = re.compile(rf"({UNBREAKABLE})?(?: ?from ({_NUMBER}),({_NUMBER}))?")

SYSTEMS = (
    # The blade comes before movement, so a cut launches the courier in the tick of the press.
    *(start_slash, strike_robots, answer_slashes, strike_blocks, swing_blade, start_regrowing),
    *(steer_courier, move_courier, move_robots, tumble, clear_wrecks, *AFTER_MOVING),
    # Meetings follow movement, so they are judged on this tick's positions.
    *(robots_meet, meet_courier, answer_touches, answer_hits, touch_things, heal_at_lanterns, ride_updrafts),
    *(crumble, dock_ferries, regrow_cubes, return_to_checkpoint, wake_and_sleep),
)


def build(setup: Setup, read_asset: ReadAsset) -> World:
    parts = _VARIANT.fullmatch(setup.variant)
    unbreakable, x, y = parts.groups() if parts else (None, None, None)
    feet = (float(x), float(y)) if x and y else None
    return enter(load_terrain(setup.level, read_asset), feet, unbreakable=bool(unbreakable))


def starting_at(setup: Setup, feet: Point) -> Setup:
    """The same game from another place, which its variant then names, as in "no damage from 80.00,288.00"."""
    return setup._replace(variant=f"{setup.variant} from {feet[0]:.2f},{feet[1]:.2f}".strip())


def enter(
    terrain: Terrain,
    feet: Point | None = None,
    *,
    unbreakable: bool = False,
    systems: Iterable[Any] = SYSTEMS,
) -> World:
    """A fresh game of a level, from its start or from anywhere."""
    world, (x, y) = World(systems, services=[terrain]), feet or terrain.start
    flags = bytes(len(terrain.items) // 8 + 1)
    world.spawn(Progress(flags, flags, x, y), Result())
    spawn_courier(world, x, y, Vitals(unbreakable=unbreakable))
    wake_and_sleep(world)
    return world
