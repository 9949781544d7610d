"""Paints a level's fixed tiles: its buildings, their edges, girders and water."""

import re

from game.formats.level import EMPTY, TILE, Level, Point
from game.graphics.city.facades import paint_buildings
from game.scenes.journey.drawing.buildings import Buildings
from game.scenes.journey.drawing.districts import LOOKS
from game.scenes.journey.drawing.sheets import THINGS, WALLS
from skykit import CHUNK, DrawList, mix

WALL_TILES = "#*"
WATER = 0x1B63A8
_FIXED = re.compile("[#*=~|]")
_ROOM = 0x6A5C9C
# By whether the roof ends on the left, and on the right.
_CAPS = {
    (False, False): "cap",
    (True, False): "cap-left",
    (False, True): "cap-right",
    (True, True): "cap-both",
}


def tile_at(level: Level, column: int, row: int) -> str:
    """Buildings and water go on below the level, for a screen that is taller than it."""
    rows = level.rows
    if row < 0 or not 0 <= column < len(rows[0]):
        return EMPTY
    tile = rows[min(row, len(rows) - 1)][column]
    return tile if row < len(rows) or tile in "#~|" else EMPTY


def paint_chunk(level: Level, buildings: Buildings, out: DrawList, left: int, top: int) -> None:
    area = left, top, left + CHUNK, top + CHUNK
    walls, rooms = buildings.walls_and_rooms(area)
    props = [
        each for rooftop in buildings.rooftops_near(area) for each in rooftop.props if each.shows_in(area)
    ]
    if walls or rooms or props:
        out.space(1, -left, -top)
        for building, (x, y, right, bottom) in rooms:
            out.rect(x, y, right - x, bottom - y, mix(building.style.wall, _ROOM, 0.6), 0.9)
        paint_buildings(out, area, walls, props, buildings.is_wall)
        out.space(1)
    art, edge = WALLS[level.district], mix(LOOKS[level.district].hours(level.hour).rim, 0x282860, 0.5)
    first, end = left // TILE, (left + CHUNK) // TILE
    for row in range(max(0, top // TILE), (top + CHUNK) // TILE):
        for found in _FIXED.finditer(level.rows[min(row, len(level.rows) - 1)], first, end):
            column = found.start()
            tile, x, y = tile_at(level, column, row), column * TILE - left, row * TILE - top
            if tile in WALL_TILES:
                _paint_edges(level, out, column, row, (x, y), edge)
            if tile == "*":
                out.picture(art["bare-crack"], x, y)
            elif tile == "=":
                out.picture(art["girder"], x, y)
            elif tile == "~" and tile_at(level, column, row - 1) == "~":
                below_surface = sum(tile_at(level, column, row - up) == "~" for up in range(2, 6))
                shades = (mix(WATER, 0x0A1F4E, min(4, below_surface + step) / 4) for step in (0, 1))
                out.gradient(x, y, TILE, TILE, *shades)
            elif tile == "|" and tile_at(level, column, row + 1) == "#":
                out.picture(THINGS["vent"], x + TILE / 2, y + TILE / 2)


def _paint_edges(level: Level, out: DrawList, column: int, row: int, corner: Point, colour: int) -> None:
    x, y = corner
    left = tile_at(level, column - 1, row) not in WALL_TILES
    right = tile_at(level, column + 1, row) not in WALL_TILES
    if left:
        out.rect(x, y, 2.5, TILE, colour)
    if right:
        out.rect(x + TILE - 2.5, y, 2.5, TILE, colour)
    if tile_at(level, column, row + 1) not in WALL_TILES:
        out.rect(x, y + TILE - 2.5, TILE, 2.5, colour)
    if tile_at(level, column, row - 1) not in WALL_TILES:
        out.picture(WALLS[level.district][_CAPS[left, right]], x, y)
