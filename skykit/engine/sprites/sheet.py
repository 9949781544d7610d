"""An image that is cut into frames."""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import NoReturn

from skykit.engine.graphics.colours import Colour, as_number
from skykit.engine.graphics.draw_list import Picture, short_repr

# A frame is the same object each time, which a draw list finds fastest.
_picture = lru_cache(maxsize=4096, typed=True)(Picture)


@dataclass(frozen=True, slots=True)
class Sheet:
    """Cuts an image into frames of `width` by `height`, numbered row by row. `sheet[3]` is a picture.

    `anchor` is the point in each frame that lands where it is drawn. The first frame's corner is at `origin`
    in the image, and `gap` lies between one frame and the next. A bitmap is clear wherever it has the
    colour `colour_key`.
    """

    image: str
    width: float
    height: float
    columns: int = 1
    anchor: tuple[float, float] = (0, 0)
    origin: tuple[float, float] = (0, 0)
    gap: float = 0
    colour_key: Colour | None = field(default=None, kw_only=True)

    def __repr__(self) -> str:
        return short_repr(self)

    def __getitem__(self, frame: int) -> Picture:
        row, column = divmod(frame, self.columns)
        x = self.origin[0] + column * (self.width + self.gap)
        y = self.origin[1] + row * (self.height + self.gap)
        key = None if self.colour_key is None else as_number(self.colour_key)
        return _picture(self.image, x, y, self.width, self.height, *self.anchor, colour_key=key)

    def __iter__(self) -> NoReturn:
        raise TypeError(
            "a Sheet does not know how many frames it has: write [sheet[n] for n in range(count)]"
        )
