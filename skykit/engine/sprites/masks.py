"""A picture's pixels as the game can read them, and masks for collisions that follow its shape."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from math import floor

from skykit.engine.errors import FormatError
from skykit.engine.graphics.colours import Colour, as_number
from skykit.engine.graphics.draw_list import Picture
from skykit.engine.platform import HasPlatform
from skykit.engine.sprites.png import decode_png


@dataclass(frozen=True, slots=True)
class Mask:
    """Which pixels of a picture are solid, from `Pixels.mask`. It is placed by the picture's anchor."""

    width: int
    rows: tuple[int, ...]
    """From the top. Bit n of a row is the pixel in column n."""
    anchor_x: float = 0.0
    anchor_y: float = 0.0

    def count(self) -> int:
        """How many pixels are solid."""
        return sum(row.bit_count() for row in self.rows)

    def covers(self, x: float, y: float) -> bool:
        """Whether it is solid at this offset from its anchor."""
        left, top = self._corner(0, 0)
        column, row = floor(x) - left, floor(y) - top
        return column >= 0 and 0 <= row < len(self.rows) and bool(self.rows[row] >> column & 1)

    def overlap(
        self, x: float, y: float, other: "Mask", other_x: float, other_y: float
    ) -> tuple[int, int] | None:
        """With each drawn at its place, the first point at which both are solid, or None."""
        (left, top), (other_left, other_top) = self._corner(x, y), other._corner(other_x, other_y)
        across, down = other_left - left, other_top - top
        if -other.width < across < self.width:
            for row in range(max(0, down), min(len(self.rows), down + len(other.rows))):
                theirs = other.rows[row - down]
                if both := self.rows[row] & (theirs << across if across > 0 else theirs >> -across):
                    return left + (both & -both).bit_length() - 1, top + row
        return None

    def mirrored(self) -> "Mask":
        """The mask of the picture when it is drawn with `scale_x=-1`."""
        rows = tuple(int(f"{row:0{self.width}b}"[::-1], 2) for row in self.rows)
        return Mask(self.width, rows, self.width - self.anchor_x, self.anchor_y)

    def _corner(self, x: float, y: float) -> tuple[int, int]:
        return floor(x - self.anchor_x + 0.5), floor(y - self.anchor_y + 0.5)


class Pixels:
    """The colours of a PNG in `assets/art`, by its name, or of one picture from it: `Pixels(stage, "level")`.

    `pixels[x, y]` is a pixel's red, green, blue and alpha, each from 0 to 255, counting from the top left.
    They are the same in every host. The file can have up to 2,048 by 2,048 pixels.
    """

    width: int
    """In pixels."""
    height: int
    """In pixels."""
    rgba: bytes
    """Four bytes to a pixel and row by row, as `out.pixels` takes them."""

    def __init__(self, stage: HasPlatform, picture: Picture | str) -> None:
        if not isinstance(picture, Picture | str):
            raise TypeError(f"Pixels takes a name, or a picture such as sheet[0], not {picture!r:.60}")
        self.width, self.height, self.rgba = _read(stage, getattr(picture, "image", str(picture)))
        self._anchor = (0.0, 0.0)
        if isinstance(picture, Picture):
            self._cut(picture)

    def __getitem__(self, place: tuple[int, int]) -> tuple[int, int, int, int]:
        x, y = map(floor, place)
        if not (0 <= x < self.width and 0 <= y < self.height):
            raise IndexError(f"there is no pixel at {x}, {y} in a picture of {self.width} by {self.height}")
        at = 4 * (y * self.width + x)
        red, green, blue, alpha = self.rgba[at : at + 4]
        return red, green, blue, alpha

    def find(self, colour: Colour) -> list[tuple[int, int]]:
        """The x and y of each pixel of exactly this colour, row by row, apart from those that are clear."""
        found = (at for at in _matching(self.rgba, as_number(colour)) if self.rgba[4 * at + 3])
        return [(at % self.width, at // self.width) for at in found]

    def mask(self, threshold: int = 127) -> Mask:
        """Solid wherever alpha is above the threshold."""
        digits = self.rgba[3::4].translate(bytes(b"01"[alpha > threshold] for alpha in range(256)))
        rows = (int(digits[at : at + self.width][::-1], 2) for at in range(0, len(digits), self.width))
        return Mask(self.width, tuple(rows), *self._anchor)

    def _cut(self, picture: Picture) -> None:
        """As a host paints it: upright, and clear outside the image and where it has the colour key."""
        x, y = floor(picture.x + 0.5), floor(picture.y + 0.5)
        width, height = (max(1, floor(side + 0.5)) for side in (picture.width, picture.height))
        across, down = (height, width) if picture.rotated else (width, height)
        left, right = max(0, x), min(self.width, x + across)
        if x >= self.width or y >= self.height:
            off = f"this frame is at {x}, {y}, which is off the sheet"
            raise IndexError(f"{off}: {picture.image!r} is {self.width} by {self.height}")
        rgba = bytearray(4 * across * down)
        for row in range(max(0, y), min(self.height, y + down)) if left < right else ():
            start, source = 4 * ((row - y) * across + left - x), 4 * row * self.width
            rgba[start : start + 4 * (right - left)] = self.rgba[source + 4 * left : source + 4 * right]
        if picture.rotated:
            stored = memoryview(rgba).cast("I")
            rgba = bytearray().join(stored[column::across].tobytes() for column in reversed(range(across)))
        if picture.colour_key is not None:
            for at in _matching(bytes(rgba), picture.colour_key):
                rgba[4 * at + 3] = 0
        self.width, self.height, self.rgba = width, height, bytes(rgba)
        self._anchor = picture.anchor_x, picture.anchor_y


def _matching(rgba: bytes, colour: int) -> Iterator[int]:
    wanted, at = colour.to_bytes(3), 0
    while (at := rgba.find(wanted, at)) >= 0:
        if at % 4 == 0:
            yield at // 4
        at += 4 - at % 4


def _read(stage: HasPlatform, name: str) -> tuple[int, int, bytes]:
    for path in [name] if name.lower().endswith(".png") else [f"art/{name}.png", f"art/{name}.PNG"]:
        with suppress(FileNotFoundError):
            try:
                return decode_png(stage.platform.read_asset(path))
            except FormatError as error:
                raise FormatError(f"assets/{path}: {error}") from None
    raise LookupError(f"there is no PNG {name!r} in assets/art, and pixels are read from no other kind")
