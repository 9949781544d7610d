"""The solver's guide: roughly how far each foothold is from a target, by jumps that look possible."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from heapq import heappop, heappush
from math import inf, sqrt

from game.formats.kinds import (
    CUBE,
    FLOOR_LETTERS,
    HARMFUL_LETTERS,
    OPEN,
    PLATFORM,
    SOLID,
    WALL,
    WALL_LETTERS,
    kind_named,
)
from game.formats.level import TILE
from game.play.journey.terrain import Item, Terrain

Cell = tuple[int, int]  # the column and row that the courier's legs are in
_WINDOW, _DEEPEST = 9, 30  # tiles across and down that one leap is looked for in
_JUMP = 3  # tiles gained from a plain foothold


class Routes:
    def __init__(self, terrain: Terrain, stride: float) -> None:
        """`stride` is the courier's speed, in tiles a second."""
        self._terrain, self._stride = terrain, stride
        self._walls: dict[int, int] = defaultdict(int)  # by row, with a bit for each column
        self._rises: dict[int, dict[int, int]] = {}  # by column, then row
        self._passing: dict[Cell, list[Item]] = {}  # footholds that are there only while a platform is
        self._distances: dict[Cell, float] = {}
        self._onward: dict[tuple[int, int, int], list[tuple[float, int, int]]] = {}

    def survey(self) -> Iterator[None]:
        """Find the footholds. Like `aim`, it yields often, so that it can be run a slice at a time."""
        terrain, walls = self._terrain, self._walls
        floors: dict[int, int] = defaultdict(int)
        for row, text in enumerate(terrain.level.rows):
            walls[row], floors[row] = _bits(text, WALL_LETTERS), _bits(text, FLOOR_LETTERS)
            yield
        boxes: list[tuple[float, float, float, float, bool]] = [*terrain.level.solids]
        for item in terrain.items:
            kind = kind_named(item.kind)
            if kind.solidity is not OPEN and kind.family is not PLATFORM:
                # A block may give way, so only a wall is taken to bar the way up.
                is_wall = kind.family is WALL and kind.solidity is SOLID
                boxes.append((item.x, item.y, item.width, item.height, not is_wall))
        for x, y, width, height, open_below in boxes:
            end = max(round(x / TILE) + 1, round((x + width) / TILE))
            columns = _span(round(x / TILE), min(end, terrain.level.width // TILE))
            floors[round(y / TILE)] |= columns
            rows = range(max(0, round(y / TILE)), min(len(terrain.level.rows), round((y + height) / TILE)))
            for row in () if open_below else rows:
                walls[row] |= columns
            yield
        for row, columns in floors.items():
            clear = columns & ~walls[row - 1]
            for column in range(clear.bit_length()):
                if clear >> column & 1 and terrain.tiles.at(column, row - 1) not in HARMFUL_LETTERS:
                    self._add(column, row - 1, _JUMP)
            yield
        platforms = []
        for item in terrain.items:
            kind, (column, row) = kind_named(item.kind), cell_of(item)
            if kind.family is CUBE:  # the blade reaches it from a tile above or below
                for down in (-1, 0, 1):
                    self._add(column, row + down, kind.lift)
            elif kind.lift:
                self._add(column, row, kind.lift)
            elif kind.family is PLATFORM:
                platforms.append(item)
        for platform in platforms:
            self._add_path(platform)
            yield

    def aim(self, targets: list[Cell]) -> Iterator[None]:
        """Work outward from the targets."""
        self._distances, self._onward = {}, {}
        for column, row in targets:
            self._rises.setdefault(column, {}).setdefault(row, 0)
        queue = [(0.0, target) for target in targets]
        while queue:
            distance, cell = heappop(queue)
            if cell in self._distances:
                continue
            self._distances[cell] = distance
            for column in range(cell[0] - _WINDOW, cell[0] + _WINDOW + 1):
                for row, rise in self._rises.get(column, {}).items():
                    if (column, row) not in self._distances and (
                        cost := self._leap((column, row), rise, cell)
                    ) < inf:
                        heappush(queue, (distance + cost, (column, row)))
            yield

    def explore(self, start: Cell, reached: list[Cell]) -> Iterator[None]:
        """Work outward from a cell, adding each foothold that a chain of leaps seems to reach."""
        reached.append(start)
        seen = {start}
        for cell in reached:
            rise = self._rises.get(cell[0], {}).get(cell[1], _JUMP)
            for column in range(cell[0] - _WINDOW, cell[0] + _WINDOW + 1):
                for row in self._rises.get(column, ()):
                    if (column, row) not in seen and self._leap(cell, rise, (column, row)) < inf:
                        seen.add((column, row))
                        reached.append((column, row))
            yield

    def distance(self, x: float, y: float, rise: int, is_at: Callable[[Item, Cell], bool] | None) -> float:
        """In tiles, from legs at (x, y) px that can still gain `rise` tiles; infinite if no way shows.

        `is_at` says whether a platform will be at a cell in time. Without it, there is time to wait.
        """
        column, row = int(x // TILE), int(y // TILE)
        options = self._onward.get((column, row, rise))
        if options is None:
            options = self._onward[column, row, rise] = sorted(
                (distance + cost, to_column, to_row)
                for to_column in range(column - _WINDOW, column + _WINDOW + 1)
                for to_row in self._rises.get(to_column, ())
                if (distance := self._distances.get((to_column, to_row), inf)) < inf
                and (cost := self._leap((column, row), rise, (to_column, to_row))) < inf
            )
        within = x / TILE - column - 0.5
        for distance, to_column, to_row in options:
            platforms = self._passing.get((to_column, to_row)) if is_at else None
            if not is_at or not platforms or any(is_at(each, (to_column, to_row)) for each in platforms):
                return distance + (
                    abs(within) if to_column == column else within if to_column < column else -within
                )
        return inf

    def _add_path(self, platform: Item) -> None:
        ticks = self._terrain.round_trip(platform)
        for step in range(200):
            x, y = self._terrain.platform_at(platform, ticks * step / 200)
            for inset in (TILE / 2, platform.width / 2, platform.width - TILE / 2):
                column, row = cell = int((x + inset) // TILE), round(y / TILE) - 1
                if row not in self._rises.get(column, ()) or cell in self._passing:
                    self._add(column, row, _JUMP)
                    if platform not in self._passing.setdefault(cell, []):
                        self._passing[cell].append(platform)

    def _add(self, column: int, row: int, rise: int) -> None:
        if not (self._walls[row] | self._walls[row - 1]) & _span(column, column + 1):
            rows = self._rises.setdefault(column, {})
            rows[row] = max(rise, rows.get(row, 0))

    def _leap(self, start: Cell, rise: int, end: Cell) -> float:
        """The cost of going up, across and down from one cell to another, if there is range and room."""
        (column, row), (to_column, to_row) = start, end
        across, drop = abs(to_column - column), to_row - row
        if not -rise <= drop <= _DEEPEST:
            return inf
        seconds = 0.19 * sqrt(rise) + 0.2 * sqrt(rise + drop + 0.5)
        if across > 1.5 + self._stride * seconds:
            return inf
        walls, here, there = self._walls, _span(column, column + 1), _span(to_column, to_column + 1)
        crossed = _span(min(column, to_column), max(column, to_column) + 1) & ~here
        for top in range(min(row, to_row), row - rise - 1, -1):
            if any(walls[above - 1] & here for above in range(top, row)):
                break
            if not (walls[top] | walls[top - 1]) & crossed:
                if any(walls[below] & there for below in range(top, to_row)):
                    break
                # Long leaps cost extra, so that sure routes are tried before ones that only might work.
                stretch = max(0.0, across - self._stride * seconds)
                return across + 0.7 * (row - top) + 0.3 * (to_row - top) + 2 * stretch
        return inf


def cell_of(item: Item) -> Cell:
    x, y = item.feet
    return int(x // TILE), int((y - 8) // TILE)


def _span(first: int, end: int) -> int:
    """The bits of the columns from one up to another."""
    first = max(0, first)
    return (1 << end) - (1 << first) if first < end else 0


def _bits(text: str, tiles: str) -> int:
    """The bits of the columns in which a row has one of these tiles."""
    return sum(_span(*run.span()) for run in re.finditer(f"[{re.escape(tiles)}]+", text))
