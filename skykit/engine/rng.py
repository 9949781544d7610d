"""Seeded chance that gives the same numbers on every Python."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TypeVar

T = TypeVar("T")
_MASK = 0xFFFFFFFF


@dataclass(slots=True)
class Rng:
    """A counter passed through an integer hash, so any seed is a good one and the state is one int."""

    state: int = 0

    def random(self) -> float:
        """From 0 up to, but never, 1."""
        self.state = bits = (self.state + 0x9E3779B9) & _MASK
        bits = (bits ^ bits >> 16) * 0x21F0AAAD & _MASK
        bits = (bits ^ bits >> 15) * 0x735A2D97 & _MASK
        return (bits ^ bits >> 15) / 4294967296

    def uniform(self, low: float, high: float) -> float:
        """A number from `low` up to `high`."""
        return low + (high - low) * self.random()

    def integer(self, low: int, high: int) -> int:
        """Both ends included."""
        return low + int((high - low + 1) * self.random())

    def chance(self, probability: float) -> bool:
        """True this often, from 0 for never to 1 for always."""
        return self.random() < probability

    def choice(self, options: Sequence[T]) -> T:
        """One of these, each as likely as the next."""
        return options[self.integer(0, len(options) - 1)]

    def shuffled(self, things: Iterable[T]) -> list[T]:
        """A new list of these, in any order."""
        return sorted(things, key=lambda _: self.random())
