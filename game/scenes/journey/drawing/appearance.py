"""How each kind in `game/formats/kinds.py` looks: in play, in the Workshop, and in a level's thumbnail."""

from collections.abc import Callable
from math import ceil, floor, sin
from typing import NamedTuple

from game.formats.level import TILE
from game.graphics.cargo import HALO
from game.graphics.courier import SHEET as COURIER
from game.graphics.courier_effects import GEM
from game.play.cargo import GREEN, ORANGE
from game.play.journey.blocks import CRUMBLE_TICKS, CRUMBLED_TICKS
from game.play.journey.components import Crumbling, Progress, flagged
from game.play.journey.terrain import Item, Terrain
from game.scenes.journey.drawing.sheets import POSTS, PRIZE, ROBOTS, THINGS, WALLS
from game.scenes.style import GOLD, MIST, PINK, TEAL, WHITE
from skykit import DrawList, Picture, Viewport, World

BUMP_STEPS, BUMP_STEP_TICKS = (-8, -8, -4, 0), 3
MOST_TILED = 1500  # stamps for platforms, and as many for other stretches
_ROBOT_RED = 0xFF6B5C


class ItemCanvas:
    """What each kind's `draw` is given: the frame's draw list and view, and the state of the items."""

    def __init__(
        self, world: World, out: DrawList, view: Viewport, jolted: dict[int, int], found: int
    ) -> None:
        self.out, self.view, self.tick = out, view, world.tick
        self.gem, self.prize = GEM.picture_at(world.time_ms), PRIZE.picture_at(world.time_ms)
        self.walls = WALLS[world.service(Terrain).level.district]
        self.crumbling = {each.item: each.ticks for _, each in world.query(Crumbling)}
        self.stamps: list[float] = []  # plain pictures, which are drawn last and all at once
        self._spent, self._jolted, self._tiled = world.single(Progress).spent, jolted, 0
        self._found, self._parcel_bits = found, world.service(Terrain).parcel_bits

    def was_found_before(self, parcel: Item) -> bool:
        return bool(self._found & self._parcel_bits[parcel.number])

    def is_spent(self, item: Item) -> bool:
        return flagged(self._spent, item.number)

    def ticks_since_hit(self, item: Item) -> int:
        return self.tick - self._jolted.get(item.number, -99)

    def stamp(self, picture: Picture, x: float, y: float) -> None:
        self.stamps += (self.out.picture_id(picture), x, y)

    def stamp_block(self, picture: Picture, item: Item) -> None:
        """It hops when it is bumped."""
        (x, y), step = item.middle, self.ticks_since_hit(item) // BUMP_STEP_TICKS
        self.stamp(picture, x, y + BUMP_STEPS[step] if step < len(BUMP_STEPS) else y)

    def tile(self, picture: Picture, item: Item) -> None:
        """Cover the part of an item's box that is in view."""
        if item.width == item.height == TILE:
            self.stamp(picture, item.x + picture.anchor_x, item.y + picture.anchor_y)
        elif self._tiled < MOST_TILED:
            view, number = self.view, self.out.picture_id(picture)
            xs = [x + picture.anchor_x for x in _steps(item.x, item.width, view.left, view.width)]
            ys = [y + picture.anchor_y for y in _steps(item.y, item.height, view.top, view.height)]
            self.stamps += [value for x in xs for y in ys for value in (number, x, y)]
            self._tiled += len(xs) * len(ys) + 4  # even one out of view takes time


def _steps(start: float, length: float, view_start: float, view_length: float) -> list[float]:
    first = max(0, floor((view_start - start) / TILE))
    end = max(1, min(round(length / TILE), ceil((view_start + view_length - start) / TILE)))
    return [start + TILE * step for step in range(first, end)]


def _tiled(canvas: ItemCanvas, item: Item) -> None:
    canvas.tile(THINGS[item.kind], item)


def _wall(canvas: ItemCanvas, item: Item) -> None:
    canvas.tile(canvas.walls[APPEARANCES[item.kind].wall_art[0]], item)


def _until_spent(canvas: ItemCanvas, item: Item) -> None:
    if not canvas.is_spent(item):
        canvas.stamp_block(THINGS[item.kind], item)


def _gem(canvas: ItemCanvas, item: Item) -> None:
    if not canvas.is_spent(item):
        canvas.stamp(canvas.gem, *item.middle)


def _prize(canvas: ItemCanvas, item: Item) -> None:
    canvas.stamp_block(THINGS["emptied"] if canvas.is_spent(item) else canvas.prize, item)


def _hidden_prize(canvas: ItemCanvas, item: Item) -> None:
    if canvas.is_spent(item):
        canvas.stamp_block(THINGS["emptied"], item)


def _crumbler(canvas: ItemCanvas, item: Item) -> None:
    (x, y), ticks = item.middle, canvas.crumbling.get(item.number, 0)
    if ticks <= CRUMBLE_TICKS:
        canvas.out.picture(THINGS["crumbler"], x + 1.8 * sin(ticks * 2.1), y + ticks / 15)
    else:
        returning = (ticks - CRUMBLE_TICKS) / CRUMBLED_TICKS
        canvas.out.picture(THINGS["crumbler"], x, y, alpha=0.1 + 0.3 * min(1.0, returning) ** 6)


def _spring(canvas: ItemCanvas, item: Item) -> None:
    canvas.out.picture(THINGS["sprung" if canvas.ticks_since_hit(item) < 9 else "spring"], *item.middle)


def _parcel(canvas: ItemCanvas, item: Item) -> None:
    if canvas.is_spent(item):
        return
    (x, y), tick = item.middle, canvas.tick
    if canvas.was_found_before(item):
        canvas.out.picture(THINGS["parcel"], x, y, alpha=0.45)
    else:
        canvas.out.picture(HALO, x, y)
        canvas.out.picture(THINGS["parcel"], x, y + 3 * sin(tick / 14), angle=0.14 * sin(tick / 23))


def _checkpoint(canvas: ItemCanvas, item: Item) -> None:
    canvas.out.picture(POSTS["checkpoint-lit" if canvas.is_spent(item) else "checkpoint"], *item.feet)


def _goal(canvas: ItemCanvas, item: Item) -> None:
    canvas.out.picture(POSTS["goal"], *item.feet)


class Appearance(NamedTuple):
    """A kind's icon, and its picture in the Workshop unless it stands, is its own frame of `THINGS`."""

    colour: int | None  # in a thumbnail; None to be left out
    draw: Callable[[ItemCanvas, Item], None] | None = None  # in play. Cubes, robots and platforms need none
    standing: Picture | None = None  # in the Workshop, on the floor of its cell
    wall_art: tuple[str, ...] = ()  # its frames of the district's `WALLS`, in place of its icon
    is_behind: bool = False  # other items are drawn over it
    is_dot: bool = False  # in a thumbnail
    cost: int = 1  # of drawing it, in stamps


def _robot(kind: str) -> Appearance:
    return Appearance(_ROBOT_RED, standing=ROBOTS[f"{kind}-0"], is_dot=True)


APPEARANCES: dict[str, Appearance] = {
    "roof": Appearance(None, _wall, wall_art=("plain-0", "cap-both")),
    "girder": Appearance(MIST, _wall, wall_art=("girder",)),
    "false-wall": Appearance(None, _wall, wall_art=("crack",)),
    "brick": Appearance(0xB5657F, _until_spent),
    "prize": Appearance(GOLD, _prize),
    "hidden-prize": Appearance(None, _hidden_prize),
    "crumbler": Appearance(MIST, _crumbler, cost=3),
    "spikes": Appearance(MIST, _tiled),
    "water": Appearance(0x3C94D0, _tiled),
    "updraft": Appearance(None, _tiled, is_behind=True),
    "spring": Appearance(PINK, _spring, cost=2),
    "gem": Appearance(GOLD, _gem, is_dot=True),
    "parcel": Appearance(GOLD, _parcel, cost=10),
    "checkpoint": Appearance(GOLD, _checkpoint, POSTS["checkpoint"], is_behind=True, cost=6),
    "goal": Appearance(TEAL, _goal, POSTS["goal"], is_behind=True, cost=6),
    "start": Appearance(WHITE, standing=COURIER[12], is_dot=True),
    "sign": Appearance(None, _until_spent, is_behind=True),
    "platform": Appearance(MIST),
    "cube": Appearance(0x6BDCFF),
    "high-cube": Appearance(GREEN),
    "dash-cube": Appearance(ORANGE),
    "double-cube": Appearance(PINK),
    "walker": _robot("walker"),
    "shelled": _robot("shelled"),
    "winged": _robot("winged"),
    "spiked": _robot("spiked"),
}
