"""Every edit is a function from a level to a level, so undoing one is going back to the earlier value."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import NamedTuple

from game.formats import limits
from game.formats.level import EMPTY, LEGEND, TILE, Level, Point, Solid, Thing

Cell = tuple[int, int]
START = "@"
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

    def shifted(self, across: int, down: int) -> "Area":
        return Area(self.left + across, self.top + down, self.right + across, self.bottom + down)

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


def tap(level: Level, cell: Cell, tile: str) -> Level:
    """The same tile again removes it, and the same robot again first turns it round."""
    there = tile_in(level, cell)
    if tile.islower() and LEGEND[tile] == LEGEND.get(tile.upper()) and there in (tile, tile.upper()):
        return _written(level, {cell: tile.upper() if there == tile else EMPTY})
    return _written(level, {cell: EMPTY}) if there == tile != EMPTY else paint(level, [cell], tile)


def paint(level: Level, cells: Iterable[Cell], tile: str) -> Level:
    for cell in cells:
        level = fill(level, Area(*cell, *cell), tile)
    return level


def fill(level: Level, area: Area, tile: str) -> Level:
    """The eraser, `EMPTY`, takes free-placed objects too. A level has one start."""
    if tile == START:
        if tile_in(level, (area.right, area.bottom)) is None:
            return level
        if level.is_hopper:
            others = (thing for thing in level.things if thing.kind != "hopper")
            return replace(level, things=(*others, Thing("hopper", area.right * TILE, area.bottom * TILE)))
        things = tuple(thing for thing in level.things if thing.kind != "start")
        level = replace(level, rows=tuple(row.replace(START, EMPTY) for row in level.rows), things=things)
        area = Area(area.right, area.bottom, area.right, area.bottom)
    elif tile == EMPTY:
        level = replace(
            level,
            things=tuple(thing for thing in level.things if not area.touches(thing)),
            solids=tuple(solid for solid in level.solids if not area.touches(solid)),
        )
    left, right = max(0, area.left), min(len(level.rows[0]), area.right + 1)
    rows = tuple(
        row[:left] + tile * (right - left) + row[right:]
        if area.top <= number <= area.bottom and left < right
        else row
        for number, row in enumerate(level.rows)
    )
    return replace(level, rows=rows)


def move(level: Level, area: Area, across: int, down: int, *, copy: bool = False) -> Level:
    """What lands outside the level is lost. Empty cells leave what is under them."""
    lifted = {
        (column + across, row + down): tile
        for row in range(max(0, area.top), min(len(level.rows), area.bottom + 1))
        for column, tile in enumerate(level.rows[row][max(0, area.left) : area.right + 1], max(0, area.left))
        if tile != EMPTY and not (copy and tile == START)
    }
    carried = [thing for thing in level.things if area.touches(thing)]
    moved = [replace(thing, x=thing.x + across * TILE, y=thing.y + down * TILE) for thing in carried]
    if not copy:
        kept = tuple(thing for thing in level.things if not area.touches(thing))
        level = replace(fill(level, area, EMPTY), things=kept, solids=level.solids)
    return replace(_written(level, lifted), things=(*level.things, *moved))


def thing_at(level: Level, cell: Cell, kind: str) -> Thing | None:
    return next(
        (each for each in reversed(level.things) if each.kind == kind and Area(*cell, *cell).touches(each)),
        None,
    )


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
    width = min(limits.COLUMNS.most, max(min(SMALLEST[0], old_width), old_width + across))
    height = min(limits.ROWS.most, max(min(SMALLEST[1], old_height), old_height + down))
    rows = (("",) * (height - old_height) + level.rows)[-height:]
    drop = (height - old_height) * TILE

    def cut_off(thing: Thing) -> bool:
        return width * TILE <= thing.x < level.width or 0 < thing.y + thing.height <= -drop

    return replace(
        level,
        rows=tuple(row[:width].ljust(width, EMPTY) for row in rows),
        things=tuple(replace(thing, y=thing.y + drop) for thing in level.things if not cut_off(thing)),
        solids=tuple(solid._replace(y=solid.y + drop) for solid in level.solids),
        layers=tuple(
            replace(
                layer,
                pieces=tuple(each._replace(y=each.y + drop * layer.parallax[1]) for each in layer.pieces),
            )
            for layer in level.layers
        ),
    )


def _written(level: Level, tiles: Mapping[Cell, str]) -> Level:
    changed: dict[int, list[str]] = {}
    for (column, row), tile in tiles.items():
        if tile_in(level, (column, row)) is not None:
            if row not in changed:
                changed[row] = list(level.rows[row])
            changed[row][column] = tile
    return replace(
        level, rows=tuple("".join(changed[n]) if n in changed else row for n, row in enumerate(level.rows))
    )
