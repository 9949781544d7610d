"""A small picture of a level: its sky, and its tiles as dots of colour, from around the start."""

import re
from math import ceil

from game.formats.kinds import FROM_ABOVE, KINDS
from game.formats.level import EMPTY, LEGEND, TILE, Level, Solid, Thing
from game.scenes.journey.drawing.appearance import APPEARANCES
from game.scenes.journey.drawing.districts import LOOKS
from skykit import DrawList, mix

_MOST_COLUMNS, _MOST_ROWS = 52, 24
_LEAST_COLUMNS, _LEAST_ROWS = 16, 9
_MOST_SHAPES = 3000  # for objects, however many are stacked in view
_RUNS = re.compile(r"([^.])\1*")
_SKYLINE = (0.34, 0.52, 0.4, 0.62, 0.3, 0.46, 0.56, 0.36, 0.66, 0.42, 0.5, 0.32)  # of the picture's height


def draw_thumbnail(out: DrawList, level: Level, width: float, height: float) -> None:
    """It overruns the box a little, and is meant for `ComposeImage`. Its cost is bounded for any level."""
    look = LOOKS[level.district]
    light = look.hours(level.hour * 0.99)
    for band in range(3):
        out.gradient(0, height * band / 3, width, height / 3, light.sky[band], light.sky[band + 1])
    for number, tall in enumerate(_SKYLINE):
        step = width / len(_SKYLINE)
        out.rect(number * step, height * (1 - tall), step * 0.9, height * tall, light.haze[1][0], 0.45)

    (columns, built_rows), rows = _built_size(level), len(level.rows)
    cell = min(width / min(columns, _MOST_COLUMNS), height / min(built_rows, _MOST_ROWS))
    cell = max(cell, width / _MOST_COLUMNS, height / _MOST_ROWS)
    across, down = width / cell, height / cell
    start_column, start_row = _start_of(level)
    left = max(0.0, min(start_column - across / 4, columns - across))
    top = min(max(0.0, start_row - down * 0.6), rows - down)  # a short level stands on the bottom edge

    def draw(kind: str, column: float, row: float, wide: float, tall: float) -> int:
        """Returns about how many shapes that took."""
        x, y = (column - left) * cell, (row - top) * cell
        colour = look.wall if kind in ("roof", "false-wall") else APPEARANCES[kind].colour
        if colour is None or x >= width or y >= height or x + wide * cell <= 0 or y + tall * cell <= 0:
            return 0
        if APPEARANCES[kind].is_dot:
            for step in range(min(ceil(wide), _MOST_COLUMNS)):
                out.circle(x + (step + 0.5) * cell, y + cell / 2, cell * 0.55, colour)
            return min(ceil(wide), _MOST_COLUMNS)
        out.rect(x, y, wide * cell, (0.4 if KINDS[kind].solidity is FROM_ABOVE else tall) * cell, colour)
        return 1

    first = int(left)
    for row in range(max(0, int(top)), min(rows, ceil(top + down))):
        for run in _RUNS.finditer(level.rows[row], first, first + ceil(across) + 1):
            draw(LEGEND[run[1]], run.start(), row, len(run[0]), 1)
        for column in range(first, min(columns, first + ceil(across) + 1)):
            if level.rows[row][column] == "#" and (row == 0 or level.rows[row - 1][column] not in "#*"):
                rim = mix(light.rim, look.wall, 0.15)
                out.rect((column - left) * cell, (row - top) * cell, cell, max(1.0, cell / 4), rim)
    boxes: list[tuple[str, Solid | Thing]] = [
        ("girder" if each.one_way else "roof", each) for each in level.solids
    ]
    boxes += [(thing.kind, thing) for thing in level.things if thing.kind in KINDS]
    shapes = 0
    for kind, box in boxes:
        if shapes < _MOST_SHAPES:
            shapes += draw(kind, box.x / TILE, box.y / TILE, box.width / TILE, box.height / TILE)


def _built_size(level: Level) -> tuple[int, int]:
    """The columns from the left and the rows from the bottom that hold anything, with a little sky."""
    boxes: list[Solid | Thing] = [*level.solids, *level.things]
    ends = [len(row.rstrip(EMPTY)) for row in level.rows]
    right = max([*ends, *(ceil((box.x + box.width) / TILE) for box in boxes)])
    tops = [*(row for row, end in enumerate(ends) if end), *(int(box.y // TILE) for box in boxes)]
    rows = len(level.rows) - min(tops, default=0) + 2
    return min(len(level.rows[0]), max(right + 2, _LEAST_COLUMNS)), min(
        len(level.rows), max(rows, _LEAST_ROWS)
    )


def _start_of(level: Level) -> tuple[float, float]:
    """Its column and row; failing that, those of whatever comes first."""
    starts = [(thing.x / TILE, thing.y / TILE) for thing in level.things if thing.kind == "start"]
    starts += [(line.index("@"), row) for row, line in enumerate(level.rows) if "@" in line]
    starts += [(solid.x / TILE, solid.y / TILE) for solid in level.solids[:1]]
    firsts = ((found.start(), row) for row, line in enumerate(level.rows) if (found := _RUNS.search(line)))
    return starts[0] if starts else next(firsts, (0, len(level.rows)))
