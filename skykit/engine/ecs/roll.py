"""Sprites in drawing order, with what a CROWD command needs of them kept ready in arrays."""

from array import array
from dataclasses import dataclass

from skykit.engine.collision.bodies import Body
from skykit.engine.collision.position import Position
from skykit.engine.sprites.components import Look
from skykit.engine.sprites.reels import Reel

FEWEST_IN_A_CROWD = 100


@dataclass(slots=True)
class Member:
    """One copy of a sprite. A cyclic entity has as many as it takes to cover the view."""

    rank: tuple[float, float, int]  # its basis, its order and its entity
    position: Position
    row: int  # in the world's trails
    body: Body | None
    look: Look | None
    reel: Reel
    is_plain: bool  # a stamp on a position
    is_flat: bool  # with no depth and no repeats
    suits_a_crowd: bool  # a flat stamp, on a position or a body
    basis: float
    shift_x: float  # added to its place, which is then measured from the corner of the reach
    shift_y: float
    period_x: float
    period_y: float


class Roll:
    def __init__(self, members: list[Member]) -> None:
        self.members = members
        self.rows = array("d", [member.row for member in members])
        self._suits = bytearray([member.suits_a_crowd for member in members])
        self._reels: array[float] | None = None

    def insert(self, index: int, member: Member) -> None:
        self.members.insert(index, member)
        self.rows.insert(index, member.row)
        self._suits.insert(index, member.suits_a_crowd)
        if self._reels is not None:
            self._reels.insert(index, member.reel.slot)

    def remove(self, start: int, end: int) -> None:
        del self.members[start:end], self.rows[start:end], self._suits[start:end]
        if self._reels is not None:
            del self._reels[start:end]

    def reels(self) -> "array[float]":
        """The slot of each member's reel."""
        if self._reels is None:
            self._reels = array("d", [member.reel.slot for member in self.members])
        return self._reels

    def forget_reels(self) -> None:
        self._reels = None

    def crowds(self) -> list[tuple[int, int]]:
        """Where each long run of members that suit a crowd starts and ends."""
        suits, end, crowds = self._suits + b"\0", 0, []
        while (start := suits.find(b"\1" * FEWEST_IN_A_CROWD, end)) >= 0:
            end = suits.find(b"\0", start)
            crowds.append((start, end))
        return crowds
