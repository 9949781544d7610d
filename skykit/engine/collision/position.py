"""Where an entity is."""

from dataclasses import dataclass


@dataclass(slots=True)
class Position:
    """Where an entity is. Its sprite is drawn there, and tweens move it.

    For an entity with a size and a speed, use a `Body` in its place.
    """

    x: float = 0.0
    y: float = 0.0
