"""The sums behind `DrawList.transform`."""

from math import ceil, cos, log2, pi, sin
from typing import NamedTuple

Space = tuple[float, float, float, float]  # the scale, left, top and stretch of `DrawList.space`


def art_zoom(zoom: float) -> float:
    """The power of two that pictures are rasterised at, so that a changing zoom reuses them."""
    return float(2 ** ceil(log2(min(max(zoom, 1 / 8), 4))))


class Transform(NamedTuple):
    """In device pixels, so that it goes on holding whatever space is entered within it.

    Points are complex numbers, for which scaling and turning is one multiplication.
    """

    scale: float = 1.0
    angle: float = 0.0
    shift: complex = 0j

    def then(self, space: Space, x: float, y: float, angle: float, scale: float) -> "Transform":
        """With another inside it, which is given in the units of a space."""
        pixels, left, top, stretch = space
        inner = Transform(abs(scale), angle + pi * (scale < 0))
        origin = complex(left, top) * stretch
        shift = origin + complex(x, y) * pixels * stretch - inner.moved(origin)
        return Transform(self.scale * inner.scale, self.angle + inner.angle, self.moved(shift))

    def moved(self, point: complex) -> complex:
        return point * complex(cos(self.angle), sin(self.angle)) * self.scale + self.shift

    def applied_to(self, space: Space) -> Space:
        """The scale to rasterise at, the origin on the screen, and how far to stretch from that scale."""
        scale, left, top, stretch = space
        origin, zoom = self.moved(complex(left, top) * stretch), art_zoom(self.scale)
        return scale * zoom, origin.real, origin.imag, stretch * self.scale / zoom
