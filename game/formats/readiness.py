"""What keeps a level that opens from being played or won."""

from collections.abc import Sequence
from itertools import accumulate
from operator import add, mul

from game.formats.kinds import KINDS, OPEN, ROBOT_KINDS, kind_named
from game.formats.level import TILE, Edges, Level, reach_of
from game.formats.limits import Limits
from skykit import FormatError, image_size

_SOLID_KINDS = {kind.name for kind in KINDS.values() if kind.solidity is not OPEN}
_ROBOT_TILES = "".join(KINDS[name].letters for name in ROBOT_KINDS)
_SQUARE = 4 * TILE  # the level is surveyed a square at a time
_FELT = 2 * TILE  # a courier or robot is tested against every solid that is this near
_WAKING = 36 * TILE  # robots move when the courier is this near
_MOST_AWAKE = 300
_PIXELS_PER_PIECE = 250
_CROWDED = "This level opens only in the Workshop: it"


def has(level: Level, kind: str) -> bool:
    """Whether there is one, in the rows or placed freely."""
    tiles = kind_named(kind).letters
    in_rows = any(tile in row for tile in tiles for row in level.rows)
    return in_rows or any(thing.kind == kind for thing in level.things)


def missing_ends(level: Level) -> list[str]:
    """Whichever of "start" and "goal" the level has none of."""
    needed = ("goal",) if level.is_hopper else ("start", "goal")
    return [kind for kind in needed if not has(level, kind)]


def lacks(level: Level) -> list[str]:
    """What must be added before a level can be played."""
    notes = [f"There is no {kind}: add one in the Workshop." for kind in missing_ends(level)]
    if not level.solids and not any(has(level, kind) for kind in _SOLID_KINDS if not KINDS[kind].is_hidden):
        notes.append("There is nothing to stand on: add roofs in the Workshop.")
    return notes


def too_much_art(level: Level) -> str:
    """Why this level's own art would take too much memory to show, as a sentence, or else ""."""
    sizes = filter(None, (image_size(image.data) for image in level.images.values()))
    pieces = sum(len(layer.pieces) for layer in level.layers)
    pixels = sum(width * height for width, height in sizes) + _PIXELS_PER_PIECE * pieces
    try:
        Limits.ART.check(pixels, "This level's art is kept but not shown: it")
    except FormatError as error:
        return str(error)
    return ""


def crowding(level: Level) -> str:
    """Why this level would cost too much to play, as a sentence. It is empty for nearly every level.

    Each mover is tested against each solid near it on every tick, and no shortcut gives the same game.
    Such a level still opens in the Workshop, where it can be thinned out.
    """
    if problem := too_much_art(level):
        return problem
    solids = {(x, y, x + width, y + height, one_way) for x, y, width, height, one_way in level.solids}
    boxes = [solid[:4] for solid in solids]
    boxes += [reach_of(thing) for thing in level.things if thing.kind in _SOLID_KINDS]
    if len(boxes) * _MOST_AWAKE <= Limits.MEETINGS.most:
        return ""
    crowds = _count_near(level, boxes, _FELT)
    try:
        Limits.CROWD.check(max(crowds), _CROWDED)
        if max(crowds) * _MOST_AWAKE > Limits.MEETINGS.most:
            awake = (min(_MOST_AWAKE, count) for count in _count_near(level, _robots(level), _WAKING))
            Limits.MEETINGS.check(max(map(mul, crowds, awake)), _CROWDED)
    except FormatError as error:
        return str(error)
    return ""


def _robots(level: Level) -> list[Edges]:
    boxes = [reach_of(thing) for thing in level.things if thing.kind in ROBOT_KINDS]
    for row, tiles in enumerate(level.rows):
        places = ((column * TILE, row * TILE) for column, tile in enumerate(tiles) if tile in _ROBOT_TILES)
        boxes += [(x, y, x, y) for x, y in places]
    return boxes


def _count_near(level: Level, boxes: Sequence[Edges], margin: float) -> list[int]:
    """For each square of the level, how many of the boxes come within a margin of it.

    Only each box's corners are marked. Running totals across and then down fill in the rest.
    """
    columns, rows = level.width // _SQUARE + 1, level.height // _SQUARE + 1
    marks = [[0] * (columns + 1) for _ in range(rows + 1)]
    for left, top, right, bottom in boxes:
        first, last = (min(max(0, int(x // _SQUARE)), columns - 1) for x in (left - margin, right + margin))
        upper, lower = (min(max(0, int(y // _SQUARE)), rows - 1) for y in (top - margin, bottom + margin))
        marks[upper][first] += 1
        marks[upper][last + 1] -= 1
        marks[lower + 1][first] -= 1
        marks[lower + 1][last + 1] += 1
    counts: list[int] = []
    totals = [0] * (columns + 1)
    for row in marks:
        totals = list(map(add, totals, accumulate(row)))
        counts += totals
    return counts
