"""Paints a level's fixed tiles. Each chooses its own edges and windows from its neighbours and its place."""

from game.formats.level import EMPTY, TILE, Level
from game.scenes.journey.drawing.districts import LOOKS
from game.scenes.journey.drawing.sheets import THINGS, WALLS
from skykit import CHUNK, DrawList, mix

WALL_TILES = "#*"
WATER = 0x1B63A8
REACH = 4 * TILE  # how far from a tile its art can lie
_PROP_ROOM = 4  # rows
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


def paint_chunk(level: Level, out: DrawList, left: int, top: int) -> None:
    span, look = CHUNK // TILE, LOOKS[level.district]
    first_column, first_row = left // TILE, top // TILE
    for column in range(first_column - 1, first_column + span + 1):
        for row in range(first_row, first_row + span + _PROP_ROOM):
            if (prop := _prop_at(level, column, row)) is not None:
                x, y = (column + 0.5) * TILE - left, row * TILE - top + 1
                out.picture(look.props[prop % len(look.props)], x, y, alpha=0.62)
    art = WALLS[level.district]
    for column in range(first_column, first_column + span):
        for row in range(first_row, first_row + span):
            tile, x, y = tile_at(level, column, row), column * TILE - left, row * TILE - top
            if tile in WALL_TILES:
                _paint_wall(level, out, column, row, x, y)
                continue
            if _is_indoors(level, column, row):
                out.rect(x, y, TILE, TILE, mix(look.wall, 0x7A6CD0, 0.22), 0.85)
            if tile == "=":
                out.picture(art["girder"], x, y)
            elif tile == "~" and tile_at(level, column, row - 1) == "~":
                below_surface = sum(tile_at(level, column, row - up) == "~" for up in range(2, 6))
                shades = (mix(WATER, 0x0A1F4E, min(4, below_surface + step) / 4) for step in (0, 1))
                out.gradient(x, y, TILE, TILE, *shades)
            elif tile == "|" and tile_at(level, column, row + 1) == "#":
                out.picture(THINGS["vent"], x + TILE / 2, y + TILE / 2)


def _scatter(column: int, row: int) -> int:
    return ((column * 73_856_093 ^ row * 19_349_663) * 2_654_435_761 >> 13) % 1000


def _is_indoors(level: Level, column: int, row: int) -> bool:
    """Between a floor and a low ceiling."""
    up, down = (
        next((gap for gap in (1, 2, 3) if tile_at(level, column, row + way * gap) in WALL_TILES), 9)
        for way in (-1, 1)
    )
    return up + down <= 4


def _prop_at(level: Level, column: int, row: int) -> int | None:
    """Something stands only on a clear stretch of roof, where it cannot be taken for part of the game."""
    if column % 4 or tile_at(level, column, row) != "#" or _scatter(column, row) % 10 > 5:
        return None
    clear = all(
        tile_at(level, beside, row - up) in (".o" if up else "#")
        for beside in range(column - 1, column + 2)
        for up in range(_PROP_ROOM + 1)
    )
    return _scatter(column, row) // 10 if clear else None


def _paint_wall(level: Level, out: DrawList, column: int, row: int, x: float, y: float) -> None:
    art, chance = WALLS[level.district], _scatter(column, row)
    left, right, above, below = (
        tile_at(level, column + across, row + down) not in WALL_TILES
        for across, down in ((-1, 0), (1, 0), (0, -1), (0, 1))
    )
    name = f"plain-{max(0, chance % 7 - 4)}"
    if tile_at(level, column, row) == "*":
        name = "crack"
    elif not (left or right or above or below) and column % 2 and row % 2:
        name = f"{'lit' if chance < 200 else 'dark'}-{chance % 2}"
    out.picture(art[name], x, y)
    edge = mix(LOOKS[level.district].wall, 0xB8B0FF, 0.3)
    for is_open, (side_x, side_y, width, height) in (
        (left, (x, y, 2.5, TILE)),
        (right, (x + TILE - 2.5, y, 2.5, TILE)),
        (below, (x, y + TILE - 2.5, TILE, 2.5)),
    ):
        if is_open:
            out.rect(side_x, side_y, width, height, edge)
    if above:
        out.picture(art[_CAPS[left, right]], x, y)
