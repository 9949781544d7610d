"""Where an entity is, and where it was a tick ago."""

from dataclasses import dataclass


@dataclass(slots=True)
class Position:
    """Where an entity is. Its sprite is drawn there, and tweens move it.

    For an entity with a size and a speed, use a `Body` in its place.
    """

    x: float = 0.0
    y: float = 0.0


@dataclass(slots=True)
class Trail:
    """Where a position was when the last tick began. Only drawing reads it, so no snapshot holds it."""

    position: Position
    x: float
    y: float
