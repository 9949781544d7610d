"""A level as a value. Lengths are px, with (0, 0) at the top-left corner of the first row."""

import re
from dataclasses import dataclass, field, replace
from operator import attrgetter
from typing import Any, NamedTuple

from game.formats.kinds import KINDS

TILE = 32
EMPTY = "."
DISTRICTS = ("old-town", "docks", "spires")

# What each character of a row stands for. A free-placed object may be of any of these kinds too.
LEGEND = {
    letter: kind.name for kind in sorted(KINDS.values(), key=attrgetter("tile_id")) for letter in kind.letters
}
SCENERY = "".join(letter for letter, name in LEGEND.items() if KINDS[name].is_scenery)  # no life of their own

Point = tuple[float, float]
Edges = tuple[float, float, float, float]  # left, top, right and bottom


def district_named(name: Any) -> Any:
    """As `DISTRICTS` spells it, so that "Old Town" and "the docks" will do. Anything else is left alone."""
    spelled = "-".join(str(name).lower().replace("_", " ").split()).removeprefix("the-")
    return spelled if spelled in DISTRICTS else name


def file_stem(name: str, usual: str = "level") -> str:
    """A name that every system allows for a file."""
    stem = "-".join(re.findall(r"[^\W_]+", name.lower()))[:40].rstrip("-")
    return stem if stem and not re.fullmatch(r"con|prn|aux|nul|(com|lpt)\d", stem) else usual


@dataclass(frozen=True, slots=True)
class Thing:
    """A free-placed object: one of the table's kinds. An object of any other name is kept, unused."""

    kind: str
    x: float
    y: float
    width: float = TILE
    height: float = TILE
    path: tuple[Point, ...] = ()  # where a platform goes and comes back from, relative to its place
    properties: dict[str, Any] = field(default_factory=dict)


class Solid(NamedTuple):
    """An unseen box to stand on."""

    x: float
    y: float
    width: float
    height: float
    one_way: bool = False

    def edges(self) -> Edges:
        return self.x, self.y, self.x + self.width, self.y + self.height


def reach_of(thing: Thing) -> Edges:
    """All the ground that it covers, along its path if it has one."""
    x, y = thing.x, thing.y
    if not thing.path:
        return x, y, x + thing.width, y + thing.height
    xs, ys = zip((0, 0), *thing.path, strict=True)
    return x + min(xs), y + min(ys), x + thing.width + max(xs), y + thing.height + max(ys)


class ArtPiece(NamedTuple):
    """A region of one of the level's images, stretched over a box, mirrored, then turned about its middle."""

    image: str
    source_x: float
    source_y: float
    source_width: float
    source_height: float
    x: float
    y: float
    width: float  # negative to mirror
    height: float
    degrees: float = 0.0


@dataclass(frozen=True, slots=True)
class ArtLayer:
    name: str = ""
    pieces: tuple[ArtPiece, ...] = ()
    parallax: Point = (1.0, 1.0)  # its speed as a share of the camera's
    repeat: Point = (0.0, 0.0)  # 0 does not repeat on that axis
    drift: float = 0.0  # px/s
    opacity: float = 1.0
    in_front: bool = False

    @property
    def depth(self) -> float:
        """Its parallax across, as everything else in the game gives it. One that stands still is very far."""
        return 1 / (self.parallax[0] or 0.001) - 1

    def at_depth(self, depth: float) -> "ArtLayer":
        return replace(self, parallax=(1 / (1 + depth), self.parallax[1]))


class ArtImage(NamedTuple):
    data: bytes  # PNG, JPEG, GIF or BMP
    tint: int = 0xFFFFFF
    colour_key: int | None = None


class StripMotion(NamedTuple):
    depth: float  # 0 moves with the terrain, 1 at half its speed
    drift: float  # px/s


@dataclass(frozen=True, slots=True)
class Level:
    rows: tuple[str, ...]
    name: str = ""
    district: str = DISTRICTS[0]
    hour: float = 0.0  # from 0 to 1, through the district's own stretch of the night
    things: tuple[Thing, ...] = ()
    solids: tuple[Solid, ...] = ()
    skyline: tuple[StripMotion, ...] = ()  # for its five strips, far to near; empty for the district's own
    layers: tuple[ArtLayer, ...] = ()
    images: dict[str, ArtImage] = field(default_factory=dict)

    @property
    def is_hopper(self) -> bool:
        """Whether the Lab's hopper plays it, in place of the courier."""
        return any(thing.kind == "hopper" for thing in self.things)

    @property
    def width(self) -> int:
        return len(self.rows[0]) * TILE

    @property
    def height(self) -> int:
        return len(self.rows) * TILE
