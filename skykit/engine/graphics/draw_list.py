"""A frame as data: the game fills a draw list, and a host paints it.

`DrawList.numbers` is a flat run of commands, each an opcode and then its operands:

    SPACE     scale, left, top
    CLIP      x, y, width, height                    a negative width lifts the clip
    RECT      x, y, width, height, radius, outline, colour, alpha
    GRADIENT  x, y, width, height, top colour, bottom colour
    POLYGON   colour, alpha, n, then n points
    LINE      colour, alpha, width, n, then n points
    PICTURE   picture, x, y, scale x, scale y, angle, alpha, wash colour, wash amount
    BATCH     many pictures, as columns in `DrawList.tables`: see batch.py
    TEXT      text, x, y, size, align, colour, alpha
    FONT      text                                   names the font of the next TEXT alone

A length is in the units of the last SPACE, and lands at device pixel `x * scale + left`. The edges of
rectangles, gradients and clips, and the corner of an unturned, unscaled picture, are rounded to whole device
pixels with `floor(v + 0.5)`, so neighbours meet with no seam. Colours are 0xRRGGBB.
"""

from array import array
from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass
from typing import Any

from skykit.engine.graphics.batch import Batch, column
from skykit.engine.graphics.colours import Colour, as_number

SPACE, CLIP, RECT, GRADIENT, POLYGON, LINE, PICTURE, BATCH, TEXT, FONT = range(10)

CENTRE = 0.5
BASELINE = 0.36  # of the text's size below its y, which puts the middle of a capital at y


@dataclass(frozen=True, slots=True)
class Picture:
    """A region of an image, and the point in it (from the region's corner) that lands where it is drawn.

    `image` is the name of a file in `assets/art`, without its extension, or a name given to `RegisterImage`
    or `ComposeImage`. A host makes a bitmap of the region alone, once for each scale.
    """

    image: str
    x: float
    y: float
    width: float
    height: float
    anchor_x: float = 0.0
    anchor_y: float = 0.0


Points = Sequence[float] | Sequence[Sequence[float]]


class DrawList:
    """What `Scene.draw` fills, from back to front. A colour is 0xRRGGBB, "#rrggbb" or (r, g, b)."""

    def __init__(self) -> None:
        self.numbers: list[float] = []
        self.texts: list[str] = []
        self.tables = array("d")
        self.pictures: list[Picture] = []  # only ever grows, so a host can keep what it made for each
        self.fonts: set[str] = set()  # every one that has been named
        self._picture_ids: dict[Picture, int] = {}
        self._ids_by_identity: dict[int, int] = {}  # for those in `pictures`, since hashing one is slow

    def clear(self) -> None:
        """Empty it for the next frame."""
        self.numbers = []
        self.texts = []
        self.tables = array("d")

    def copy(self) -> "DrawList":
        """Another with the same commands, to keep or to draw more on."""
        other = copy(self)
        other.numbers, other.texts, other.tables = self.numbers[:], self.texts[:], self.tables[:]
        return other

    def picture_id(self, picture: Picture) -> int:
        """The number that stands for a picture in `stamps`. It lasts as long as this list."""
        found = self._ids_by_identity.get(id(picture))
        if found is None:
            found = self._picture_ids.setdefault(picture, len(self.pictures))
            if found == len(self.pictures):
                self.pictures.append(picture)
                self._ids_by_identity[id(picture)] = found
        return found

    def space(self, scale: float, left: float = 0.0, top: float = 0.0) -> None:
        """Draw at `scale` device pixels a unit from here on, with (0, 0) at device pixel (left, top)."""
        self.numbers += (SPACE, scale, left, top)

    def clip(self, x: float, y: float, width: float, height: float) -> None:
        """Paint only inside this box until the next `clip` or `unclip`, whatever space follows."""
        self.numbers += (CLIP, x, y, width, height)

    def unclip(self) -> None:
        """Paint everywhere again."""
        self.numbers += (CLIP, 0, 0, -1, -1)

    def rect(
        self,
        x: float,
        y: float,
        width: float,
        height: float,
        colour: Colour,
        alpha: float = 1.0,
        *,
        radius: float = 0.0,
        outline: float = 0.0,
    ) -> None:
        """A filled box or, given an `outline` width, a band just inside its edge."""
        if type(colour) is not int:
            colour = as_number(colour)
        self.numbers += (RECT, x, y, width, height, radius, outline, colour, alpha)

    def circle(
        self, x: float, y: float, radius: float, colour: Colour, alpha: float = 1.0, *, outline: float = 0.0
    ) -> None:
        """A disc about (x, y) or, given an `outline` width, a ring just inside its edge."""
        if type(colour) is not int:
            colour = as_number(colour)
        self.numbers += (RECT, x - radius, y - radius, 2 * radius, 2 * radius, radius, outline, colour, alpha)

    def gradient(self, x: float, y: float, width: float, height: float, top: Colour, bottom: Colour) -> None:
        """A box that goes from one colour at its top to another at its bottom."""
        self.numbers += (GRADIENT, x, y, width, height, as_number(top), as_number(bottom))

    def polygon(self, points: Points, colour: Colour, alpha: float = 1.0) -> None:
        """Fill the shape through x0, y0, x1, y1 and so on, or through (x, y) pairs. It may be concave."""
        points = _flatten(points)
        if type(colour) is not int:
            colour = as_number(colour)
        self.numbers += (POLYGON, colour, alpha, len(points) // 2, *points)

    def line(self, points: Points, width: float, colour: Colour, alpha: float = 1.0) -> None:
        """Join x0, y0, x1, y1 and so on, or (x, y) pairs, with round ends and corners."""
        points = _flatten(points)
        if type(colour) is not int:
            colour = as_number(colour)
        self.numbers += (LINE, colour, alpha, width, len(points) // 2, *points)

    def picture(
        self,
        picture: Picture,
        x: float,
        y: float,
        *,
        scale_x: float = 1.0,
        scale_y: float = 1.0,
        angle: float = 0.0,
        alpha: float = 1.0,
        wash: Colour = 0,
        wash_amount: float = 0.0,
    ) -> None:
        """Scale about the anchor (-1 mirrors), then turn clockwise by `angle` radians.

        A wash moves the picture's colours that far toward one colour, keeping its shape: haze, or a flash.
        """
        number = self.picture_id(picture)
        if type(wash) is not int:
            wash = as_number(wash)
        self.numbers += (PICTURE, number, x, y, scale_x, scale_y, angle, alpha, wash, wash_amount)

    def stamps(self, stamps: Sequence[float]) -> None:
        """Many plain pictures at once, as `picture_id`, x, y for each. The fastest way to draw."""
        numbers = column(stamps, "the list for out.stamps")
        if len(numbers) % 3:
            raise ValueError(f"out.stamps needs three numbers for each picture, and got {len(numbers)}")
        self.add_batch(Batch({"picture": numbers[::3], "x": numbers[1::3], "y": numbers[2::3]}))

    def add_batch(self, batch: Batch) -> None:
        if batch.columns["x"]:
            self.numbers += (BATCH, *batch.pack(self.tables))

    def text(
        self,
        text: object,
        x: float,
        y: float,
        size: float,
        colour: Colour,
        alpha: float = 1.0,
        align: float = 0.0,
        *,
        font: str = "",
    ) -> None:
        """One line in the game's font or a named one, `size` units to the em, with its middle at y.

        `align` is the part of its width that lies left of x: 0.5 centres it, and 1 ends it there.
        """
        if type(colour) is not int:
            colour = as_number(colour)
        if font:
            self.numbers += (FONT, len(self.texts))
            self.texts.append(font)
            self.fonts.add(font)
        self.numbers += (TEXT, len(self.texts), x, y, size, align, colour, alpha)
        self.texts.append(str(text))


def _flatten(points: Sequence[Any]) -> Sequence[float]:
    if len(points) and type(points[0]) is not float and hasattr(points[0], "__len__"):
        return [number for pair in points for number in pair]
    return points


def mix(start: Colour, end: Colour, amount: float) -> int:
    """The colour that lies `amount` of the way from one colour to another."""
    if type(start) is not int or type(end) is not int:
        start, end = as_number(start), as_number(end)
    keep = 1.0 - amount
    return (
        int((start >> 16) * keep + (end >> 16) * amount + 0.5) << 16
        | int((start >> 8 & 255) * keep + (end >> 8 & 255) * amount + 0.5) << 8
        | int((start & 255) * keep + (end & 255) * amount + 0.5)
    )
