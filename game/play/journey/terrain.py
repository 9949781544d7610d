"""A level made ready to play: all that never changes, indexed so that no lookup depends on its size."""

import re
from bisect import bisect_left
from dataclasses import dataclass, field
from functools import cache, cached_property, lru_cache
from math import ceil, floor, inf, sqrt
from operator import attrgetter, itemgetter
from typing import Any

from game.formats.kinds import (
    BLOCK,
    CUBE,
    FACING_RIGHT,
    FLOOR_LETTERS,
    FROM_ABOVE,
    KINDS,
    OPEN,
    PLATFORM,
    ROBOT,
    TOUCHED,
    WALL,
    WALL_LETTERS,
    kind_named,
)
from game.formats.level import LEGEND, SCENERY, TILE, Level, Point, Solid
from game.formats.readiness import crowding
from skykit import TICK, Box, FormatError, IndexedBox, SpatialIndex, TileMap

PLATFORM_SPEED = 70.0  # px/s, on average
PLATFORM_REST = 30  # ticks at each end
_WIDEST_SHAFT = 40  # tiles to either side
_ITEM = re.compile("[" + re.escape("".join(tile for tile in LEGEND if tile not in SCENERY)) + "]")


@dataclass(frozen=True, slots=True, eq=False)
class Item:
    """Anything in a level that can move or change. `number` is its bit in `Progress`'s flags."""

    number: int
    kind: str
    x: float
    y: float
    width: float = TILE
    height: float = TILE
    path: tuple[Point, ...] = ()
    properties: dict[str, Any] = field(default_factory=dict)

    @property
    def middle(self) -> Point:
        return self.x + self.width / 2, self.y + self.height / 2

    @property
    def feet(self) -> Point:
        return self.x + self.width / 2, self.y + self.height


def setting(properties: dict[str, Any], name: str, usual: float, least: float, most: float) -> float:
    """A property's value, if it is a number in this range."""
    value = properties.get(name)
    return float(value) if isinstance(value, int | float) and least <= value <= most else usual


class Terrain:
    def __init__(self, level: Level) -> None:
        self.level, self.tiles = level, TileMap(level.rows, TILE)
        self.items: list[Item] = []
        self.seen: SpatialIndex[Item] = SpatialIndex()  # every item, over all the ground that it can cover
        self.spawns: SpatialIndex[Item] = SpatialIndex()  # robots and cubes, spawned when near
        self.platforms: SpatialIndex[Item] = SpatialIndex()
        self.touchable: SpatialIndex[Item] = SpatialIndex()  # only the first of any that are just alike
        self.twins: dict[int, list[Item]] = {}  # the others, by that one's number
        self.boxes: dict[int, Box] = {}  # of each block, by its number
        self._first_alike: dict[tuple[object, ...], Item] = {}
        self._placed: list[IndexedBox[Any]] = []  # all that is not in the rows
        self._solid: SpatialIndex[Box | Item] = SpatialIndex()
        self._legs: dict[int, list[tuple[float, Point, Point]]] = {}
        self._column = cache(self._survey_column)
        self.near = lru_cache(maxsize=4096)(self._near)
        in_rows = [(row, found) for row, text in enumerate(level.rows) for found in _ITEM.finditer(text)]
        self.first_object = len(in_rows)  # items before this one come from the rows
        for row, found in in_rows:
            x, y, tile = float(found.start() * TILE), float(row * TILE), found[0]
            facing = {"facing": "right"} if tile in FACING_RIGHT else {}
            self._add(Item(len(self.items), LEGEND[tile], x, y, TILE, TILE, (), facing))
        for each in level.things:
            box = float(each.x), float(each.y), each.width, each.height
            self._add(Item(len(self.items), each.kind, *box, each.path, each.properties))
        self._first_alike.clear()
        self._add_solids(level.solids)
        self.parcels, self.goals = self.all("parcel"), self.all("goal")
        self.parcel_bits = {parcel.number: 1 << min(place, 30) for place, parcel in enumerate(self.parcels)}
        lanterns = (self.tiles.cell(*item.middle) for item in self.all("checkpoint"))
        self.sheltered = {
            (column + side, row) for column, row in lanterns for side in (-1, 0, 1)
        }  # from robots
        self.gem_count = count_gems(level)
        starts = self.all("start")
        self.start = starts[-1].feet if starts else (TILE * 1.5, float(TILE))

    def check_crowding(self) -> None:
        """Refuse a level that could not be played at speed. A headless replay runs any."""
        if self._crowding:
            raise FormatError(self._crowding)

    @cached_property
    def _crowding(self) -> str:
        return crowding(self.level)

    def all(self, kind: str) -> list[Item]:
        return sorted((item for item in self.items if item.kind == kind), key=lambda item: (item.x, item.y))

    def around(self, x: float, y: float) -> tuple[tuple[Box, ...], tuple[Item, ...]]:
        """The fixed boxes, and the blocks and platforms, within two tiles of a point's cell."""
        return self.near(floor(x / TILE), floor(y / TILE))

    def is_bottomless(self, x: float, y: float) -> bool:
        """Whether a fall from here is shut in between two walls, below all that could end it."""
        start = floor(x / TILE)
        for step in (-1, 1):
            for column in range(start, start + step * _WIDEST_SHAFT, step):
                lowest_hope, wall_top = self._column(column)
                if wall_top <= y:
                    break
                if lowest_hope >= y:
                    return False
            else:
                return False
        return True

    def round_trip(self, item: Item) -> float:
        """In ticks."""
        length = legs[-1][0] if (legs := self._legs[item.number]) else 0.0
        return 2 * (length / setting(item.properties, "speed", PLATFORM_SPEED, 1, 240) / TICK + PLATFORM_REST)

    def platform_at(self, item: Item, tick: float) -> Point:
        """A platform's place is a function of time, so it needs no state and never has to be awake."""
        legs = self._legs[item.number]
        if not legs:
            return item.x, item.y
        length, one_way = legs[-1][0], self.round_trip(item) / 2
        moving = one_way - PLATFORM_REST
        time = (tick + 2 * one_way * setting(item.properties, "phase", 0, 0, 1)) % (2 * one_way)
        share = max(0.0, time % one_way - PLATFORM_REST) / moving
        share = share * share * (3 - 2 * share)
        distance = length * (share if time < one_way else 1 - share)
        leg = min(bisect_left(legs, distance, key=itemgetter(0)), len(legs) - 1)
        start, (end, (from_x, from_y), (to_x, to_y)) = legs[leg - 1][0] if leg else 0.0, legs[leg]
        along = (distance - start) / (end - start)
        return item.x + from_x + (to_x - from_x) * along, item.y + from_y + (to_y - from_y) * along

    def _add(self, item: Item) -> None:
        self.items.append(item)
        kind, x, y, width, height = kind_named(item.kind), item.x, item.y, item.width, item.height
        if kind.family is PLATFORM:
            self._legs[item.number] = _legs_of(item.path)
            xs, ys = zip((0.0, 0.0), *item.path, strict=True)
            x, y = x + min(xs), y + min(ys)
            width, height = width + max(xs) - min(xs), height + max(ys) - min(ys)
            self.platforms.add(item, x, y, width, height)
        entry = self.seen.add(item, x, y, width, height)
        if item.number >= self.first_object:
            self._placed.append(entry)
        if kind.family is TOUCHED:
            first = self._first_alike.setdefault((kind.name, x, y, width, height), item)
            if first is item:
                self.touchable.add(item, x, y, width, height, padding=kind.inset)
            else:
                self.twins.setdefault(first.number, []).append(item)
        elif kind.family in (PLATFORM, BLOCK):
            self._solid.add(item, x, y, width, height)
            if kind.family is BLOCK:
                self.boxes[item.number] = Box(x, y, x + width, y + height, False, item.number)
        elif kind.family is WALL and kind.solidity is not OPEN:
            box = Box(x, y, x + width, y + height, kind.solidity is FROM_ABOVE)
            self._solid.add(box, x, y, width, height)
        elif kind.family in (CUBE, ROBOT):
            self.spawns.add(item, x, y, width, height)

    def _add_solids(self, solids: tuple[Solid, ...]) -> None:
        """Of boxes that tie, a sweep keeps the first or the last. So other copies change nothing."""
        last = {solid: place for place, solid in enumerate(solids)}
        added = set()
        for place, solid in enumerate(solids):
            if solid not in added or last[solid] == place:
                added.add(solid)
                x, y, width, height, one_way = solid
                box = Box(x, y, x + width, y + height, one_way)
                self._placed.append(self._solid.add(box, x, y, width, height))

    def _near(self, column: int, row: int) -> tuple[tuple[Box, ...], tuple[Item, ...]]:
        cells = self.tiles.within(column - 2, row - 2, column + 2, row + 2)
        boxes = [
            Box(x * TILE, y * TILE, (x + 1) * TILE, (y + 1) * TILE, tile not in WALL_LETTERS)
            for x, y, tile in cells
            if tile in FLOOR_LETTERS and not (tile == "#" and self._is_buried(x, y))
        ]
        if column < 2 or column + 3 > self.level.width // TILE:
            width = self.level.width
            boxes += (Box(-1e3, -1e6, 0, 1e6), Box(width, -1e6, width + 1e3, 1e6))
        others = self._solid.find((column - 2) * TILE, (row - 2) * TILE, 5 * TILE, 5 * TILE)
        boxes += [other for other in others if isinstance(other, Box)]
        return tuple(boxes), tuple(other for other in others if isinstance(other, Item))

    def _survey_column(self, column: int) -> tuple[float, float]:
        """How far down it has anything to land on or to use, and where its wall to the bottom begins."""
        if not 0 <= column < self.level.width // TILE:
            return -inf, -inf
        tiles = "".join(row[column] for row in self.level.rows)
        above_wall = tiles.rstrip("#")
        wall_top = len(above_wall) * TILE if above_wall != tiles else inf
        lowest_tile = len(above_wall.rstrip(".~*")) * TILE
        return max(lowest_tile, wall_top if wall_top < inf else 0, self._lowest_placed[column]), wall_top

    @cached_property
    def _lowest_placed(self) -> list[float]:
        """For each column, how far down its objects and solids reach. The lowest claim theirs first."""
        lowest = [0.0] * (self.level.width // TILE)
        unclaimed = list(range(len(lowest)))
        for entry in sorted(self._placed, key=attrgetter("bottom"), reverse=True):
            if entry.top < self.level.height and entry.bottom > 0:
                first = bisect_left(unclaimed, floor(entry.left / TILE))
                end = bisect_left(unclaimed, ceil(entry.right / TILE))
                for column in unclaimed[first:end]:
                    lowest[column] = entry.bottom
                del unclaimed[first:end]
        return lowest

    def _is_buried(self, column: int, row: int) -> bool:
        at = self.tiles.at
        return at(column - 1, row) == at(column + 1, row) == at(column, row - 1) == at(column, row + 1) == "#"


def count_gems(level: Level) -> int:
    in_rows = sum(
        kind.gems * row.count(kind.letters) for kind in KINDS.values() if kind.gems for row in level.rows
    )
    return in_rows + sum(kind_named(thing.kind).gems for thing in level.things)


def _legs_of(path: tuple[Point, ...]) -> list[tuple[float, Point, Point]]:
    """Each straight part of a path, with the distance from the path's start to its end."""
    legs, total = [], 0.0
    for start, end in zip(((0.0, 0.0), *path), path, strict=False):
        across, down = end[0] - start[0], end[1] - start[1]
        if (length := sqrt(across * across + down * down)) > 0.01:
            total += length
            legs.append((total, start, end))
    return legs
