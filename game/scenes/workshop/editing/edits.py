"""Every edit is a function from a level to a level, so undoing one is going back to the earlier value."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from game.formats.kinds import kind_named
from game.formats.level import EMPTY, LEGEND, TILE, ArtLayer, Edges, Level, Point, Solid, Thing
from game.formats.limits import Limits
from game.scenes.workshop.editing.carving import carve, peel

Cell = tuple[int, int]
START = "@"
ONLY_ONE = (START, "G")  # placing one of these moves it
SMALLEST = (16, 10)
PLATFORM_WIDTH = 3 * TILE


class Area(NamedTuple):
    """A rectangle of cells, both ends included."""

    left: int
    top: int
    right: int
    bottom: int

    @classmethod
    def between(cls, first: Cell, second: Cell) -> "Area":
        (left, right), (top, bottom) = (sorted(pair) for pair in zip(first, second, strict=True))
        return cls(left, top, right, bottom)

    def holds(self, column: float, row: float) -> bool:
        return self.left <= column < self.right + 1 and self.top <= row < self.bottom + 1

    @property
    def edges(self) -> Edges:
        return self.left * TILE, self.top * TILE, (self.right + 1) * TILE, (self.bottom + 1) * TILE

    def within(self, other: "Area") -> "Area | None":
        """The cells that the two share."""
        left, top = max(self.left, other.left), max(self.top, other.top)
        right, bottom = min(self.right, other.right), min(self.bottom, other.bottom)
        return Area(left, top, right, bottom) if left <= right and top <= bottom else None

    def touches(self, box: Thing | Solid) -> bool:
        return (
            self.left * TILE < box.x + max(1, box.width)
            and box.x < (self.right + 1) * TILE
            and self.top * TILE < box.y + max(1, box.height)
            and box.y < (self.bottom + 1) * TILE
        )


def new_level() -> Level:
    """It can be won as it is, and its start and goal fit on the narrowest screen."""
    rows = [""] * 11 + ["......C", ".@.........G"] + ["####......###"] * 4
    sign = Thing("sign", 2 * TILE, 12 * TILE, properties={"text": "Jump at the cube. Press {cut}."})
    return Level(tuple(row.ljust(48, EMPTY) for row in rows), "My level", things=(sign,))


def tile_in(level: Level, cell: Cell) -> str | None:
    column, row = cell
    return (
        level.rows[row][column] if 0 <= row < len(level.rows) and 0 <= column < len(level.rows[0]) else None
    )


def whole(level: Level) -> Area:
    return Area(0, 0, len(level.rows[0]) - 1, len(level.rows) - 1)


def tap(level: Level, cell: Cell, tile: str) -> Level:
    """The same tile again removes it, and the same robot again first turns it round.

    Where there is nothing else to erase, the eraser takes the level's own art, a piece at a time.
    """
    there, area = tile_in(level, cell), Area(*cell, *cell)
    if tile == EMPTY:
        erased = fill(level, area, EMPTY)
        return peel(level, area.edges) if erased == level else erased
    turns = kind_named(LEGEND[tile]).letters + EMPTY
    if there and there in turns[:-1] and tile not in ONLY_ONE:
        return _written(level, area, turns[turns.index(there) + 1])
    return fill(level, area, tile)


def paint(level: Level, cells: Sequence[Cell], tile: str) -> Level:
    """`cells` are a line, in order. It is filled a straight stretch at a time."""
    if tile in ONLY_ONE:
        return fill(level, Area(*cells[-1], *cells[-1]), tile)
    level_line = abs(cells[-1][0] - cells[0][0]) >= abs(cells[-1][1] - cells[0][1])
    for _, group in groupby(cells, itemgetter(1 if level_line else 0)):
        stretch = list(group)
        level = fill(level, Area.between(stretch[0], stretch[-1]), tile)
    return level


def fill(level: Level, area: Area, tile: str) -> Level:
    """The eraser, `EMPTY`, takes objects and solids too. The start and the goal move to the last cell."""
    if tile == EMPTY:
        return cleared(carve(level, area.edges).rest, area)
    if tile not in ONLY_ONE:
        return _written(level, area, tile)
    column, row = area.right, area.bottom
    if tile_in(level, (column, row)) is None:
        return level
    if tile == START and level.is_hopper:
        return swap_thing(without(level, "hopper"), None, Thing("hopper", column * TILE, row * TILE))
    return _written(without(level, LEGEND[tile]), Area(column, row, column, row), tile)


def cleared(level: Level, area: Area) -> Level:
    """Without the tiles and the objects in an area."""
    return _written(_keeping(level, lambda thing: not area.touches(thing)), area, EMPTY)


def without(level: Level, kind: str) -> Level:
    """With nothing of this kind, in the rows or placed freely."""
    rows = level.rows
    for tile in kind_named(kind).letters:
        rows = tuple(row.replace(tile, EMPTY) for row in rows)
    return replace(_keeping(level, lambda thing: thing.kind != kind), rows=rows)


def thing_at(level: Level, cell: Cell, kind: str) -> Thing | None:
    area = Area(*cell, *cell)
    return next((each for each in reversed(level.things) if each.kind == kind and area.touches(each)), None)


def swap_thing(level: Level, old: Thing | None, new: Thing | None) -> Level:
    return replace(
        level, things=(*(thing for thing in level.things if thing is not old), *filter(None, [new]))
    )


def platform_on(cell: Cell) -> Thing:
    return Thing("platform", (cell[0] - 1) * TILE, cell[1] * TILE, PLATFORM_WIDTH, TILE)


def path_cell(platform: Thing, offset: Point = (0, 0)) -> Cell:
    """The cell of a platform's middle, at some point of its path."""
    return int((platform.x + platform.width / 2 + offset[0]) // TILE), int((platform.y + offset[1]) // TILE)


def resize(level: Level, across: int, down: int) -> Level:
    """Columns come and go at the right, and rows at the top."""
    old_width, old_height = len(level.rows[0]), len(level.rows)
    width = min(Limits.COLUMNS.most, max(min(SMALLEST[0], old_width), old_width + across))
    height = min(Limits.ROWS.most, max(min(SMALLEST[1], old_height), old_height + down))
    rows = (("",) * (height - old_height) + level.rows)[-height:]
    drop = (height - old_height) * TILE

    def cut_off(thing: Thing) -> bool:
        return width * TILE <= thing.x < level.width or 0 < thing.y + thing.height <= -drop

    rows = tuple(row[:width].ljust(width, EMPTY) for row in rows)
    level = replace(_keeping(level, lambda thing: not cut_off(thing)), rows=rows)
    return shifted(level, 0, height - old_height) if drop else level


def shifted(level: Level, across: int, down: int) -> Level:
    """With all but its rows moved by so many cells. Art that moves down keeps its place on the screen."""
    x, y = across * TILE, down * TILE

    def moved(layer: ArtLayer) -> ArtLayer:
        drop = y * layer.parallax[1]
        return replace(
            layer, pieces=tuple(each._replace(x=each.x + x, y=each.y + drop) for each in layer.pieces)
        )

    return replace(
        level,
        things=tuple(replace(each, x=each.x + x, y=each.y + y) for each in level.things),
        solids=tuple(each._replace(x=each.x + x, y=each.y + y) for each in level.solids),
        layers=tuple(map(moved, level.layers)),
    )


def count_pieces(level: Level) -> int:
    tiles = sum(len(row) - row.count(EMPTY) for row in level.rows)
    return tiles + len(level.things) + len(level.solids) + _count_art(level)


def pieces_lost(before: Level, after: Level) -> int:
    """How many were erased, covered or cut off. One that has only moved is not lost."""
    old_rows, new_rows = Counter(before.rows), Counter(after.rows)
    gone, come = ("".join(rows.elements()) for rows in (old_rows - new_rows, new_rows - old_rows))
    losses = [gone.count(tile) - come.count(tile) for tile in LEGEND]
    losses += [len(before.things) - len(after.things), len(before.solids) - len(after.solids)]
    return sum(max(0, loss) for loss in [*losses, _count_art(before) - _count_art(after)])


def _count_art(level: Level) -> int:
    return sum(len(layer.pieces) for layer in level.layers)


def _written(level: Level, area: Area, tile: str) -> Level:
    rows, left, right = list(level.rows), max(0, area.left), min(len(level.rows[0]), area.right + 1)
    if left < right:
        for number in range(max(0, area.top), min(len(rows), area.bottom + 1)):
            rows[number] = rows[number][:left] + tile * (right - left) + rows[number][right:]
    return replace(level, rows=tuple(rows))


def _keeping(level: Level, wanted: Callable[[Thing], bool]) -> Level:
    """What an edit leaves alone stays the same object, which history shares and drawing skips."""
    things = tuple(filter(wanted, level.things))
    return level if len(things) == len(level.things) else replace(level, things=things)
