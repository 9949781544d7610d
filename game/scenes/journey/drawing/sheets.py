"""Where each of a level's pictures is in the art. `game.tools.art` draws the sheets from these names."""

from collections.abc import Sequence

from game.formats.kinds import KINDS, ROBOT_KINDS
from game.formats.level import DISTRICTS, TILE
from skykit import TICK_MS, Animation, Picture, Sheet


def _numbered(names: str, **counts: int) -> list[str]:
    return [*names.split(), *(f"{name}-{frame}" for name, count in counts.items() for frame in range(count))]


def _animation(pictures: dict[str, Picture], name: str, steps: Sequence[int], ticks: float) -> Animation:
    """Of the frames `name-0`, `name-1` and so on, each shown for so many ticks."""
    return Animation([pictures[f"{name}-{frame}"] for frame in range(max(steps) + 1)], steps, ticks * TICK_MS)


WALL_NAMES = _numbered("crack bare-crack girder cap cap-left cap-right cap-both", plain=2)
# These two are also drawn at the interface's scale, where a frame's edge falls inside a pixel. The gap keeps
# the next frame out of that pixel. It is a whole tile, so that at a level's scale every edge is still whole.
WALL_SHEET = Sheet("walls", TILE, TILE, len(WALL_NAMES), gap=TILE)
WALLS: dict[str, dict[str, Picture]] = {
    district: {name: WALL_SHEET[row * len(WALL_NAMES) + column] for column, name in enumerate(WALL_NAMES)}
    for row, district in enumerate(DISTRICTS)
}

# Every kind has a frame under its own name, which is its icon.
THING_NAMES = list(KINDS) + _numbered(
    "emptied sprung no-parcel heart no-heart vent platform-middle platform-right leaf rain snow trail",
    prize=3,
    water=8,
    updraft=8,
)
THING_SHEET = Sheet("things", TILE, TILE, 8, (TILE / 2, TILE / 2), gap=TILE)
THINGS = {name: THING_SHEET[frame] for frame, name in enumerate(THING_NAMES)}
WAVE, GUST = _animation(THINGS, "water", range(8), 60 / 9), _animation(THINGS, "updraft", range(8), 1.5)
PRIZE = _animation(THINGS, "prize", (0, 0, 1, 2, 1, 0), 12)

ROBOT_NAMES = _numbered("flat shell stir frog frog-leaping", **dict.fromkeys(ROBOT_KINDS, 4))
ROBOT_SHEET = Sheet("robots", 64, 64, 5, (32, 56))
ROBOTS = {name: ROBOT_SHEET[frame] for frame, name in enumerate(ROBOT_NAMES)}
WALKS = {kind: _animation(ROBOTS, kind, range(4), 4 if kind == "winged" else 9) for kind in ROBOT_KINDS}

POST_NAMES = _numbered("checkpoint checkpoint-lit goal")
POST_SHEET = Sheet("posts", 96, 128, 6, (48, 128))
POSTS = {name: POST_SHEET[frame] for frame, name in enumerate(POST_NAMES)}
