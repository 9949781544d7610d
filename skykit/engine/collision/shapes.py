"""Circles and turned boxes, for overlaps."""

from dataclasses import dataclass
from math import cos, sin, sqrt
from typing import NamedTuple


@dataclass(slots=True)
class CircleShape:
    """Makes an entity a circle in overlaps, about its `Position` or the middle of its `Body`."""

    radius: float

    def __post_init__(self) -> None:
        if not self.radius >= 0:
            raise ValueError(f"a circle's radius cannot be {self.radius}")


@dataclass(slots=True)
class RectangleShape:
    """Makes an entity a turned box in overlaps, about its `Position` or the middle of its `Body`."""

    width: float
    height: float
    angle: float = 0.0

    def __post_init__(self) -> None:
        if not (self.width >= 0 and self.height >= 0):
            raise ValueError(f"a rectangle cannot be {self.width} by {self.height}")


class PlacedShape(NamedTuple):
    """A circle, which has only a radius, or a box, which has none. A point is a box with no size."""

    x: float
    y: float
    radius: float = 0.0
    half_width: float = 0.0
    half_height: float = 0.0
    cos: float = 1.0
    sin: float = 0.0

    @classmethod
    def of(
        cls, shape: CircleShape | RectangleShape, left: float, top: float, right: float, bottom: float
    ) -> "PlacedShape":
        """In the middle of a box."""
        x, y = (left + right) / 2, (top + bottom) / 2
        if isinstance(shape, CircleShape):
            return cls(x, y, shape.radius)
        # The last digits of `sin` differ between runtimes, as rules must not.
        turn = round(cos(shape.angle), 9), round(sin(shape.angle), 9)
        return cls(x, y, 0.0, shape.width / 2, shape.height / 2, *turn)

    @classmethod
    def box(cls, left: float, top: float, right: float, bottom: float) -> "PlacedShape":
        return cls((left + right) / 2, (top + bottom) / 2, 0.0, (right - left) / 2, (bottom - top) / 2)

    def edges(self) -> tuple[float, float, float, float]:
        across, down = self._reach(1.0, 0.0) + self.radius, self._reach(0.0, 1.0) + self.radius
        return self.x - across, self.y - down, self.x + across, self.y + down

    def overlaps(self, other: "PlacedShape") -> bool:
        """Shapes that only touch do not."""
        if self.radius and not other.radius:
            return other.overlaps(self)
        x, y = other.x - self.x, other.y - self.y
        if other.radius:
            across = max(abs(x * self.cos + y * self.sin) - self.half_width, 0.0)
            down = max(abs(y * self.cos - x * self.sin) - self.half_height, 0.0)
            reach = self.radius + other.radius
            return across * across + down * down < reach * reach
        # Two boxes are apart if there is a gap along any of their sides.
        axes = self._axes(other)
        return all(abs(x * a + y * b) < self._reach(a, b) + other._reach(a, b) for a, b in axes)

    def separation(self, other: "PlacedShape") -> tuple[float, float]:
        """The shortest move that takes it out of the other."""
        if not self.overlaps(other):
            return 0.0, 0.0
        if self.radius and not other.radius:
            x, y = other.separation(self)
            return -x, -y
        x, y, radii = self.x - other.x, self.y - other.y, self.radius + other.radius
        if other.radius:  # away from the circle's middle, unless that is inside this box
            across, down = x * self.cos + y * self.sin, y * self.cos - x * self.sin
            across -= max(-self.half_width, min(across, self.half_width))
            down -= max(-self.half_height, min(down, self.half_height))
            if distance := sqrt(across * across + down * down):
                share = radii / distance - 1
                return (across * self.cos - down * self.sin) * share, (
                    across * self.sin + down * self.cos
                ) * share
        depth, a, b = min(
            (self._reach(a, b) + other._reach(a, b) + radii - abs(x * a + y * b), a, b)
            for a, b in self._axes(other)
        )
        return (a * depth, b * depth) if x * a + y * b >= 0 else (-a * depth, -b * depth)

    def _axes(self, other: "PlacedShape") -> tuple[tuple[float, float], ...]:
        return (self.cos, self.sin), (-self.sin, self.cos), (other.cos, other.sin), (-other.sin, other.cos)

    def _reach(self, x: float, y: float) -> float:
        """How far its box extends from its middle in a direction."""
        along, across = x * self.cos + y * self.sin, y * self.cos - x * self.sin
        return self.half_width * abs(along) + self.half_height * abs(across)
