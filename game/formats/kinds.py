"""Every kind of thing that a level can hold. Each list of kinds in the game is worked out from this table.

A kind's rules are in the file that its family names, and its pictures in
`game/scenes/journey/drawing/appearance.py`.
"""

from dataclasses import dataclass
from enum import Enum, auto


class Family(Enum):
    """Which rules a kind follows. The files are in `game/play/journey`."""

    WALL = auto()  # never changes, so its solidity is all that there is to it
    BLOCK = auto()  # solid, and reacts to a bump or a step: blocks.py
    TOUCHED = auto()  # acts on the courier who overlaps it: touching.py
    CUBE = auto()  # cut for a jump: waking.py
    ROBOT = auto()  # robots/traits.py
    PLATFORM = auto()  # carries whatever stands on it along a path
    MARK = auto()  # only says where something is


class Solidity(Enum):
    OPEN = auto()
    FROM_ABOVE = auto()
    SOLID = auto()


class Fit(Enum):
    """What a kind makes of an object of another size, in someone else's map."""

    FILLS = auto()
    STANDS = auto()  # one tile, at the object's feet
    FLOATS = auto()  # one tile, at its middle


@dataclass(frozen=True, slots=True)
class Kind:
    name: str
    letters: str  # in a level's rows. A robot has a second, which faces right; an object has none
    tile_id: int  # in Tiled, for good: maps store it. A second letter takes the next id
    family: Family
    hint: str  # what the Workshop says of it
    solidity: Solidity = Solidity.OPEN
    fit: Fit = Fit.FILLS
    inset: tuple[int, int, int, int] = (0, 0, 0, 0)  # of its touch: px from the left, top, right and bottom
    is_scenery: bool = False  # in the rows it has no state, so there may be any number
    is_hidden: bool = False  # until it is found, it is nothing to stand on
    harms: bool = False  # nobody should be put down on it
    gems: int = 0  # that it gives
    lift: int = 0  # tiles of height that it gives, which guides the solver

    @property
    def tile_ids(self) -> range:
        return range(self.tile_id, self.tile_id + max(1, len(self.letters)))


WALL, BLOCK, TOUCHED, CUBE, ROBOT, PLATFORM, MARK = Family
OPEN, FROM_ABOVE, SOLID = Solidity
FILLS, STANDS, FLOATS = Fit

# In the order of the Workshop's palette. Insets make harm mean, and gifts generous.
_TABLE = (
    Kind("roof", "#", 0, WALL, "solid on every side", SOLID, is_scenery=True),
    Kind("girder", "=", 1, WALL, "solid only from above", FROM_ABOVE, is_scenery=True),
    Kind("cube", "C", 12, CUBE, "cut it in mid-air to jump again", fit=FLOATS, lift=3),
    Kind("gem", "o", 11, TOUCHED, "ten points", fit=FLOATS, gems=1),
    Kind("start", "@", 14, MARK, "tap to move it", fit=STANDS),
    Kind("goal", "G", 16, TOUCHED, "tap to move it", fit=STANDS, inset=(0, -96, 0, 0)),
    Kind(
        "spring", "J", 10, TOUCHED, "throws the courier six tiles up", fit=STANDS, inset=(2, 16, 2, 0), lift=6
    ),
    Kind("spikes", "^", 7, TOUCHED, "cost a heart", inset=(5, 18, 5, 0), harms=True),
    Kind("walker", "wW", 17, ROBOT, "tap it again to turn it round", fit=STANDS),
    Kind("platform", "", 25, PLATFORM, "tap to place, drag to give it a path", FROM_ABOVE),
    Kind("high-cube", "H", 28, CUBE, "cut it to go six tiles up", fit=FLOATS, lift=6),
    Kind("dash-cube", "D", 29, CUBE, "cut it to dash five tiles ahead", fit=FLOATS, lift=3),
    Kind("double-cube", "T", 30, CUBE, "takes two cuts", fit=FLOATS, lift=3),
    Kind("shelled", "sS", 19, ROBOT, "its shell can be kicked", fit=STANDS),
    Kind("winged", "fF", 21, ROBOT, "leaps to and fro", fit=STANDS, lift=6),
    Kind("spiked", "xX", 23, ROBOT, "cannot be stomped or cut", fit=STANDS),
    Kind("brick", "B", 3, BLOCK, "a slash breaks it", SOLID),
    Kind("prize", "?", 4, BLOCK, "gives a gem when bumped", SOLID, gems=1),
    Kind("hidden-prize", "!", 5, BLOCK, "unseen until it is bumped", SOLID, is_hidden=True, gems=1),
    Kind("checkpoint", "K", 15, TOUCHED, "where a fall returns to", fit=STANDS, inset=(0, -192, 0, 0)),
    Kind("parcel", "P", 13, TOUCHED, "a prize to hide", fit=FLOATS),
    Kind("water", "~", 8, TOUCHED, "sinks the courier", inset=(0, 16, 0, 0), is_scenery=True, harms=True),
    Kind("updraft", "|", 9, TOUCHED, "lifts the courier", lift=2),
    Kind("crumbler", "%", 6, BLOCK, "gives way, and comes back", SOLID),
    Kind("false-wall", "*", 2, WALL, "looks solid, and is not", is_scenery=True),
    Kind("sign", "", 26, MARK, "tap to write one", fit=STANDS),
)
BURIED_ROOF_ID = 27  # Tiled has a second tile for the roof, with no lit edge

KINDS = {kind.name: kind for kind in _TABLE}
_UNKNOWN = Kind("", "", -1, MARK, "")


def kind_named(name: str) -> Kind:
    """A level may hold objects of any name. One that the game does not know does nothing."""
    return KINDS.get(name, _UNKNOWN)


def names_in(family: Family) -> tuple[str, ...]:
    return tuple(kind.name for kind in _TABLE if kind.family is family)


ROBOT_KINDS = names_in(ROBOT)
FACING_RIGHT = "".join(kind.letters[1:] for kind in _TABLE)
SOLID_LETTERS = "".join(kind.letters for kind in _TABLE if kind.solidity is SOLID and not kind.is_hidden)
HARMFUL_LETTERS = "".join(kind.letters for kind in _TABLE if kind.harms)
# Of the tiles that never change: those that can be stood on, and those that also stop a jump from below.
FLOOR_LETTERS = "".join(kind.letters for kind in _TABLE if kind.family is WALL and kind.solidity is not OPEN)
WALL_LETTERS = "".join(kind.letters for kind in _TABLE if kind.family is WALL and kind.solidity is SOLID)
