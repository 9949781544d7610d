"""Seamless strips that scroll behind the terrain, each at its own speed."""

from collections.abc import Hashable
from dataclasses import dataclass
from functools import lru_cache
from math import ceil, inf
from typing import Protocol

from skykit.engine.graphics.colours import Colour, as_number
from skykit.engine.graphics.draw_list import PICTURE, DrawList, Picture
from skykit.engine.graphics.viewport import Viewport


class Strip(Hashable, Protocol):
    """A `Sheet` of one row."""

    @property
    def width(self) -> float: ...

    @property
    def columns(self) -> int: ...

    def __getitem__(self, frame: int) -> Picture: ...


@dataclass(frozen=True, slots=True)
class Layer:
    """A backdrop that repeats sideways. Make one with `Layer.at_depth`.

    A strip is one row of a sheet. Only the frames in view are drawn, so cut a long one into several.
    """

    strip: Strip
    divisor: float  # it scrolls at 1 - 1/divisor of the camera's speed: 1 stands still, and larger is nearer
    drift: float = 0.0  # units/s, even while the camera rests

    def __post_init__(self) -> None:
        if not self.divisor > 0:
            raise ValueError(f"a layer's divisor must be above 0, not {self.divisor}")

    @classmethod
    def at_depth(cls, strip: Strip, depth: float, drift: float = 0.0) -> "Layer":
        """A layer that scrolls as an entity with this `Depth` does: 0 with the terrain, 1 half as fast."""
        if not depth >= 0:
            raise ValueError(f"a layer lies behind the terrain, so its depth must be 0 or more, not {depth}")
        return cls(strip, 1 + 1 / depth if depth else inf, drift)

    @property
    def depth(self) -> float:
        """As in `Depth`. It is infinite for a layer that stands still."""
        return inf if self.divisor == 1 else 1 / (self.divisor - 1)

    def world_x(self, camera_x: float, seconds: float) -> float:
        """Where the strip starts in the world, for a camera at `camera_x`."""
        return camera_x / self.divisor + self.drift * seconds

    def first_x(self, view: Viewport, seconds: float) -> float:
        """Where the leftmost repeat starts, from the view's left edge."""
        length = self.strip.width * self.strip.columns
        screen_x = self.world_x(view.x, seconds) - view.left
        return screen_x - length * ceil(screen_x / length)

    def draw(
        self,
        out: DrawList,
        view: Viewport,
        top: float,
        seconds: float,
        *,
        alpha: float = 1.0,
        wash: Colour = 0,
        wash_amount: float = 0.0,
    ) -> None:
        """Fill the view's width, `top` units below its top. Leaves the origin at its top-left corner."""
        strip, scale = self.strip, view.art_scale
        first = self.first_x(view, seconds)
        frame = int(-first // strip.width)
        # Whole pixels from here on: a frame is as wide as the host cuts it, so no seam opens at any scale.
        pixel = round(first * scale) + int(frame * strip.width * scale + 0.5)
        out.space(scale, stretch=view.stretch)
        # One frame past the edge, which a host may rasterise when it has time to spare.
        frames, end = _frames(strip, scale), (view.width + strip.width) * scale
        rest = (top, 1.0, 1.0, 0.0, alpha, as_number(wash), wash_amount)
        while pixel < end:
            picture, pixels = frames[frame % strip.columns]
            out.numbers += (PICTURE, out.picture_id(picture), pixel / scale)
            out.numbers += rest
            pixel += pixels
            frame += 1


@lru_cache(maxsize=32)
def _frames(strip: Strip, scale: float) -> list[tuple[Picture, int]]:
    """Each frame, with its width in pixels."""
    pictures = [strip[frame] for frame in range(strip.columns)]
    return [
        (each, max(1, int((each.x + each.width) * scale + 0.5) - int(each.x * scale + 0.5)))
        for each in pictures
    ]
