"""The lines that platforms travel along, painted a chunk at a time with the rest of the scenery."""

from itertools import groupby, pairwise
from math import hypot

from game.formats.level import Edges, Point, Thing, reach_of
from game.graphics.draw_index import DrawIndex
from skykit import CHUNK, DrawList

_COLOUR = 0xFFCF8A
_KNOB = 4  # px; the radius of each end
_DROP = 6  # px below a platform's top
# In one chunk. Past these, it is a tangle already.
_MOST_TRIED, _MOST_LEGS, _MOST_LINES = 1500, 100, 12


def paint_tracks(out: DrawList, platforms: DrawIndex[Thing], left: int, top: int) -> None:
    tried = legs = lines = 0
    for entry in reversed(platforms.in_chunk(left, top)):
        platform = entry.value
        x, y = platform.x + platform.width / 2 - left, platform.y + _DROP - top
        points = [(x, y), *((x + across, y + down) for across, down in platform.path)]
        for crosses, group in groupby(pairwise(points), _crosses_chunk):
            if crosses and legs < _MOST_LEGS and lines < _MOST_LINES:
                run = list(group)[: _MOST_LEGS - legs]
                out.line([*run[0][0], *(number for _, end in run for number in end)], 2, _COLOUR, 0.3)
                legs, lines = legs + len(run), lines + 1
        for end in points[0], points[-1]:
            if _crosses_chunk((end, end)):
                out.circle(*end, _KNOB, _COLOUR, 0.55)
        tried += len(points)
        if tried > _MOST_TRIED or lines >= _MOST_LINES:
            break


def track_edges(platform: Thing) -> Edges:
    left, top, right, bottom = reach_of(platform)
    return left - _KNOB, top, right + _KNOB, bottom + _DROP + _KNOB


def _crosses_chunk(leg: tuple[Point, Point]) -> bool:
    """Or passes close by it. The chunk's corner is (0, 0)."""
    (from_x, from_y), (to_x, to_y) = leg
    if min(from_x, to_x) > CHUNK + _KNOB or max(from_x, to_x) < -_KNOB:
        return False
    if min(from_y, to_y) > CHUNK + _KNOB or max(from_y, to_y) < -_KNOB:
        return False
    across, down = to_x - from_x, to_y - from_y
    from_middle = abs(across * (from_y - CHUNK / 2) - down * (from_x - CHUNK / 2))
    return from_middle <= 0.75 * CHUNK * hypot(across, down)
