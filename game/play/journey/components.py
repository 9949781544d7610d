"""The platformer's components and events."""

from dataclasses import dataclass
from typing import Literal

from game.play.journey.terrain import Item

FULL_HEALTH = 3


@dataclass(slots=True)
class Progress:
    """What has changed in the level, as one bit for each item, so that a snapshot is cheap at any size."""

    spent: bytes  # taken, broken or emptied, for good
    defeated: bytes  # until the courier next falls
    restart_x: float
    restart_y: float
    gems: int = 0
    parcels: int = 0  # one bit each, from left to right
    falls: int = 0
    woken_at: tuple[int, int] | None = None


def flagged(flags: bytes, number: int) -> bool:
    return bool(flags[number >> 3] >> (number & 7) & 1)


def with_flag(flags: bytes, *numbers: int) -> bytes:
    changed = bytearray(flags)
    for number in numbers:
        changed[number >> 3] |= 1 << (number & 7)
    return bytes(changed)


@dataclass(slots=True)
class Vitals:
    health: int = FULL_HEALTH
    stunned: int = 0  # ticks left of ignoring input
    shielded: int = 0  # ticks left of taking no harm
    down: int = 0  # ticks until it is back at the checkpoint
    riding: int = -1  # the platform underfoot
    unbreakable: bool = False

    def recover(self) -> None:
        """For each tick."""
        self.stunned, self.shielded = max(0, self.stunned - 1), max(0, self.shielded - 1)


@dataclass(frozen=True, slots=True)
class Awake:
    """The entity of an item that is near the courier."""

    item: int


@dataclass(slots=True)
class Regrowing:
    ticks: int  # until the cube is back


@dataclass(slots=True)
class Dashing:
    ticks: int  # of level flight that the courier has left


@dataclass(slots=True)
class Crumbling:
    item: int
    ticks: int = 0


@dataclass(frozen=True, slots=True)
class Ferry:
    """A platform that waits for the courier, and has now been boarded."""

    item: int
    since: int  # the tick


@dataclass(frozen=True, slots=True)
class Hit:
    """The courier's head bumped a solid item, its feet trod on one, or a sliding shell rammed one."""

    item: Item
    how: Literal["bump", "tread", "ram"]


@dataclass(frozen=True, slots=True)
class Happened:
    """An event that only effects and sound listen to. `what` is also the name of its sound."""

    what: str
    x: float
    y: float
    item: Item | None = None
