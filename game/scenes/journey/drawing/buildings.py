"""Divides a level's walls into buildings, and furnishes their roofs.

A building is a few columns whose roofs are level. It depends only on the columns near it, so an edit changes
nothing far away.
"""

import re
from collections.abc import Callable, Iterator, Sized
from itertools import groupby
from math import ceil, floor, inf
from operator import itemgetter

from game.formats.level import EMPTY, TILE, Edges, Level
from game.graphics.city.art import PROP_SIDE, PROPS
from game.graphics.city.buildings import Building, scatter
from game.graphics.city.facades import Wall
from game.graphics.city.props import PlacedProp, Rooftop, furnish
from game.scenes.journey.drawing.districts import LOOKS

REACH = 7 * TILE  # how far from a tile its props, signs and their light can lie
WIDEST = 16 * TILE  # how far from a tile a building can be changed by it
_PLOT, _NARROWEST = 7, 3  # columns: of a building on average, and the least that is split off
_STACK = re.compile(r"[#*]+(?:[^#*]{1,3}[#*]+)*")  # a wall, with any low rooms in it
_WALL_OR_ROOM = re.compile(r"([#*]+)|[^#*]+")
_CEILING = re.compile(r"#(?=[^#*~]{2})")
_BEHIND = EMPTY + "o"  # a prop may stand behind a gem, which outshines it


class Buildings:
    def __init__(self, level: Level, objects_in: Callable[[Edges], Sized]) -> None:
        self._level, self._objects_in = level, objects_in
        self._light = LOOKS[level.district].hours(level.hour)
        self._columns: dict[int, tuple[str, dict[int, float]]] = {}
        self._buildings: dict[tuple[int, int], Building] = {}
        self._rooftops: dict[Building, Rooftop] = {}

    def within(self, area: Edges) -> list[Building]:
        return list(dict.fromkeys(building for building, _, _ in self._stacks_in(area)))

    def rooftops_near(self, area: Edges) -> list[Rooftop]:
        """Those that may show in the area."""
        left, top, right, bottom = area
        near = self.within((left - 4 * TILE, top - REACH, right + 4 * TILE, bottom + REACH))
        return [self._rooftop(building) for building in near]

    def walls_and_rooms(self, area: Edges) -> tuple[list[Wall], list[Wall]]:
        """The boxes of each that lie in an area of whole tiles."""
        first, end = int(area[1] // TILE), int(area[3] // TILE)
        strips: dict[tuple[Building, bool, int, int], list[int]] = {}
        for building, column, bottom in self._stacks_in(area):
            start, stop = max(first, int(building.top // TILE)), int(min(end, bottom))
            text = self._column(column)[0][start:stop].ljust(stop - start, "#")
            for found in _WALL_OR_ROOM.finditer(text):
                key = building, bool(found[1]), start + found.start(), start + found.end()
                strips.setdefault(key, []).append(column)
        walls: list[Wall] = []
        rooms: list[Wall] = []
        for (building, is_wall, top, bottom), columns in strips.items():
            for _, run in groupby(enumerate(columns), lambda pair: pair[1] - pair[0]):
                joined = [column for _, column in run]
                box = joined[0] * TILE, top * TILE, (joined[-1] + 1) * TILE, bottom * TILE
                (walls if is_wall else rooms).append((building, box))
        return walls, rooms

    def is_wall(self, box: Edges) -> bool:
        """A false wall is not, so that nothing hides its crack."""
        return self._holds_only("#", box)

    def _is_clear(self, box: Edges) -> bool:
        left, _, right, bottom = box
        has_footing = self.is_wall((left, bottom, right, bottom + 1))
        return has_footing and self._holds_only(_BEHIND, box) and not self._objects_in(box)

    def _holds_only(self, letters: str, box: Edges) -> bool:
        rows, first, end = self._level.rows, floor(box[0] / TILE), ceil(box[2] / TILE)
        return not any(
            rows[min(row, len(rows) - 1)][first:end].strip(letters)
            for row in range(max(0, floor(box[1] / TILE)), ceil(box[3] / TILE))
        )

    def _column(self, column: int) -> tuple[str, dict[int, float]]:
        """Its letters, and the row under each of its stacks, by the stack's top row."""
        if column not in self._columns:
            rows = self._level.rows
            text = "".join(map(itemgetter(column), rows)) if 0 <= column < len(rows[0]) else ""
            self._columns[column] = (
                text,
                {  # a wall goes on below the level
                    found.start(): inf if found.end() == len(text) and text[-1] == "#" else found.end()
                    for found in _STACK.finditer(text)
                },
            )
        return self._columns[column]

    def _stacks_in(self, area: Edges) -> Iterator[tuple[Building, int, float]]:
        """Each with its building, its column and the row under it."""
        for column in range(floor(area[0] / TILE), ceil(area[2] / TILE)):
            for top, bottom in self._column(column)[1].items():
                if top * TILE < area[3] and bottom * TILE > area[1]:
                    yield self._buildings.get((column, top)) or self._find(column, top), column, bottom

    def _find(self, column: int, top: int) -> Building:
        def has_roof(column: int) -> bool:
            return top in self._column(column)[1]

        def is_joined(column: int) -> bool:
            """To the one on its left."""
            if not (has_roof(column - 1) and has_roof(column)):
                return False
            around = range(column - _NARROWEST, column + _NARROWEST)
            return _plot_of(column) == _plot_of(column - 1) or not all(map(has_roof, around))

        first, end = column, column + 1
        while is_joined(first):
            first -= 1
        while is_joined(end):
            end += 1
        number = _plot_of(first) + scatter(top, 0)
        building = Building(first * TILE, end * TILE, top * TILE, number, self._level.district, self._light)
        self._buildings |= {(each, top): building for each in range(first, end)}
        return building

    def _rooftop(self, building: Building) -> Rooftop:
        if building not in self._rooftops:
            rooftop = self._rooftops[building] = furnish(building, self._is_clear)
            top = int(building.top // TILE)
            for column in range(int(building.left // TILE) + 2, int(building.right // TILE) - 1, 5):
                text, stacks = self._column(column)
                for ceiling in _CEILING.finditer(text, top, int(min(len(text), stacks[top] + 2))):
                    place = (column + 0.5) * TILE, ceiling.end() * TILE + PROP_SIDE - 1
                    rooftop.props.append(PlacedProp(PROPS["downlight"], *place, self._light))
        return self._rooftops[building]


def _plot_of(column: int) -> int:
    plot, along = divmod(column, _PLOT)
    return plot if along >= scatter(plot, 1) % 3 else plot - 1
