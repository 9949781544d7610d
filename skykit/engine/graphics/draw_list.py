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
    GLOW      x, y, radius, colour, alpha
    PIXELS    start, width, height, x, y, scale, alpha, smooth       its bytes are in `DrawList.tables`
    FONT      text, outline, outline colour          for the next TEXT alone
    TINT      colour                                 for the next PICTURE or BATCH alone
    TRANSFORM stretch, angle                         scales and turns the last SPACE about its origin
    BLEND     blending                               its place in `BLENDINGS`, for what follows
    LAYER     blending, alpha, resolution, n         the next n numbers are painted apart, and then laid on

A length is in the units of the last SPACE, and lands at device pixel `x * scale + left`. The edges of
rectangles, gradients and clips, and the corner of an unturned, unscaled picture, are rounded to whole device
pixels with `floor(v + 0.5)`, so neighbours meet with no seam. Colours are 0xRRGGBB.
Pictures are rasterised at the scale of the SPACE, so a TRANSFORM can change in every frame at little cost.
"""

from array import array
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from copy import copy
from dataclasses import dataclass, field, fields
from functools import wraps
from typing import Any, Concatenate, Literal, ParamSpec

from skykit.engine.graphics.batch import Batch, column, columns_of
from skykit.engine.graphics.colours import Colour, as_number
from skykit.engine.graphics.pixels import rgba_bytes
from skykit.engine.graphics.transform import Space, Transform

SPACE, CLIP, RECT, GRADIENT, POLYGON, LINE, PICTURE, BATCH, TEXT, FONT = range(10)
GLOW, PIXELS, TINT, TRANSFORM, BLEND, LAYER = range(10, 16)

Blending = Literal["normal", "add", "multiply", "screen", "erase"]
BLENDINGS: tuple[Blending, ...] = ("normal", "add", "multiply", "screen", "erase")
MOST_TRANSFORMS, MOST_LAYERS = 64, 4  # one inside another

CENTRE = 0.5
BASELINE = 0.36  # of the text's size below its y, which puts the middle of a capital at y


@dataclass(frozen=True, slots=True)
class Picture:
    """A region of an image, and the point in it (from the region's corner) that lands where it is drawn.

    `image` is the name of a file in `assets/art`, without its extension, or a name given to `RegisterImage`
    or `ComposeImage`. A host makes a bitmap of the region alone, once for each scale.

    Of a bitmap, pixels of the colour `colour_key` are left clear, and a `rotated` region lies in the image a
    quarter turn clockwise, as packers store it. Its `width` and `height` are those that it has when upright.
    """

    image: str
    x: float
    y: float
    width: float
    height: float
    anchor_x: float = 0.0
    anchor_y: float = 0.0
    rotated: bool = field(default=False, kw_only=True)
    colour_key: int | None = field(default=None, kw_only=True)

    def __repr__(self) -> str:
        return short_repr(self)


def short_repr(value: Any) -> str:
    """A dataclass's, without keywords that are as usual. A world's digest hashes it, so it must not grow."""
    given = [(each, getattr(value, each.name)) for each in fields(value)]
    shown = (f"{each.name}={part!r}" for each, part in given if not each.kw_only or part != each.default)
    return f"{type(value).__qualname__}({', '.join(shown)})"


Points = Sequence[float] | Sequence[Sequence[float]]
P = ParamSpec("P")


def _block(
    method: Callable[Concatenate["DrawList", P], Iterator[None]],
) -> Callable[Concatenate["DrawList", P], AbstractContextManager[None]]:
    """As `contextmanager`, but a call with no `with` stays in `unentered`, for the frame's checks to find."""
    manager = contextmanager(method)

    @wraps(method)
    def call(out: "DrawList", /, *given: P.args, **named: P.kwargs) -> AbstractContextManager[None]:
        out.unentered.append(method.__name__)
        return manager(out, *given, **named)

    return call


class DrawList:
    """What `Scene.draw` fills, from back to front. A colour is 0xRRGGBB, "#rrggbb" or (r, g, b)."""

    def __init__(self) -> None:
        self.numbers: list[float] = []
        self.texts: list[str] = []
        self.tables = array("d")
        self.pictures: list[Picture] = []  # only ever grows, so a host can keep what it made for each
        self.fonts: set[str] = set()  # every one that has been named
        self.mixes = False  # it has had a transform, a blending or a layer
        self.unentered: list[str] = []
        self._space: Space = (1.0, 0.0, 0.0, 1.0)
        self._transforms: tuple[Transform, ...] = ()  # each includes those before it
        self._blending, self._layers = 0, 0
        self._picture_ids: dict[Picture, int] = {}
        self._ids_by_identity: dict[int, int] = {}  # for those in `pictures`, since hashing one is slow

    def clear(self) -> None:
        """Empty it for the next frame."""
        self.numbers = []
        self.texts = []
        self.unentered = []
        self.tables = array("d")
        self._space = (1.0, 0.0, 0.0, 1.0)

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

    def space(self, scale: float, left: float = 0.0, top: float = 0.0, *, stretch: float = 1.0) -> None:
        """Draw at `scale` device pixels a unit from here on, with (0, 0) at device pixel (left, top).

        `stretch` then multiplies all three, without pictures being rasterised again.
        """
        self._space = (scale, left, top, stretch)
        if stretch == 1 and not self._transforms:
            self.numbers += (SPACE, scale, left, top)
        else:
            transform = self._transforms[-1] if self._transforms else Transform()
            scale, left, top, stretch = transform.applied_to(self._space)
            self.numbers += (SPACE, scale, left, top, TRANSFORM, stretch, transform.angle)

    @_block
    def transform(
        self, x: float = 0.0, y: float = 0.0, angle: float = 0.0, scale: float = 1.0
    ) -> Iterator[None]:
        """Within this `with`, all is scaled, then turned clockwise, then moved. They nest up to 64 deep.

        A clip stays upright: under a turn, it is the least box that holds the turned one.
        """
        self.unentered.remove("transform")
        outer, space, self.mixes = self._transforms, self._space, True
        if len(outer) == MOST_TRANSFORMS:
            raise ValueError(f"out.transform can nest only {MOST_TRANSFORMS} deep")
        self._transforms = (*outer, (outer[-1] if outer else Transform()).then(space, x, y, angle, scale))
        self._enter(space)
        try:
            yield
        finally:
            self._transforms = outer
            self._enter(space)

    @_block
    def blending(self, blending: Blending) -> Iterator[None]:
        """Within this `with`, each thing is mixed with what is under it in another way.

        "add" and "screen" lighten, "multiply" darkens, and "erase" cuts a hole in a layer.
        """
        self.unentered.remove("blending")
        outer, self._blending, self.mixes = self._blending, _number_of(blending), True
        self.numbers += (BLEND, self._blending)
        try:
            yield
        finally:
            self._blending = outer
            self.numbers += (BLEND, outer)

    @_block
    def layer(
        self, blending: Blending = "normal", alpha: float = 1.0, *, resolution: float = 1.0
    ) -> Iterator[None]:
        """Paint what is within this `with` apart, on a clear ground, and then lay it on as one picture.

        Use it for light, or to fade a group. Layers nest up to 4 deep, and a clip that is set in one ends
        with it. Soft light looks the same with a `resolution` of 0.25, and has a sixteenth of the pixels.
        """
        self.unentered.remove("layer")
        if self._layers == MOST_LAYERS:
            raise ValueError(f"out.layer can nest only {MOST_LAYERS} deep")
        if not 0 < resolution <= 1:
            raise ValueError(f"a layer's resolution is above 0 and at most 1, not {resolution}")
        self.numbers += (LAYER, _number_of(blending), alpha, resolution, 0)
        start, space, outer = len(self.numbers), self._space, self._blending
        self._blending, self._layers, self.mixes = 0, self._layers + 1, True
        self._enter(space)
        try:
            yield
        finally:
            self.numbers[start - 1] = len(self.numbers) - start
            self._blending, self._layers, self._space = outer, self._layers - 1, space

    def pixel_scale(self) -> float:
        return self._space[0] * self._space[3]

    def _enter(self, space: Space) -> None:
        self.space(*space[:3], stretch=space[3])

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
        if len(points) and type(points[0]) is not float:
            points = _flatten(points)
        if type(colour) is not int:
            colour = as_number(colour)
        self.numbers += (POLYGON, colour, alpha, len(points) // 2, *points)

    def line(self, points: Points, width: float, colour: Colour, alpha: float = 1.0) -> None:
        """Join x0, y0, x1, y1 and so on, or (x, y) pairs, with round ends and corners."""
        if len(points) and type(points[0]) is not float:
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
        tint: Colour | None = None,
    ) -> None:
        """Scale about the anchor (-1 mirrors), then turn clockwise by `angle` radians.

        A tint multiplies the picture's colours, so white becomes that colour. A wash then moves them that
        far toward one colour, keeping the shape: haze, or a flash.
        """
        number = self.picture_id(picture)
        if tint is not None:
            self.numbers += (TINT, as_number(tint))
        if type(wash) is not int:
            wash = as_number(wash)
        self.numbers += (PICTURE, number, x, y, scale_x, scale_y, angle, alpha, wash, wash_amount)

    def stamps(self, stamps: Sequence[float]) -> None:
        """Many plain pictures at once, as `picture_id`, x, y for each."""
        if len(stamps) == 0:
            return
        numbers = column(stamps, "the list for out.stamps")
        if len(numbers) % 3:
            raise ValueError(f"out.stamps needs three numbers for each picture, and got {len(numbers)}")
        self.add_batch(Batch({"picture": numbers[::3], "x": numbers[1::3], "y": numbers[2::3]}))

    def batch(
        self,
        picture: Picture | list[Picture] | tuple[Picture, ...],
        xs: Any,
        ys: Any,
        *,
        angles: Any = None,
        scales: Any = None,
        alphas: Any = None,
        frames: Any = None,
        tint: Colour | None = None,
    ) -> None:
        """A picture many times over, up to a million. This is the fastest way to draw.

        Each column is a list or a numpy array, and all have one length. Given a list of pictures, `frames`
        says which of them each one shows.
        """
        given = {"xs": xs, "ys": ys, "angles": angles, "scales": scales, "alphas": alphas, "frames": frames}
        pictures = picture if isinstance(picture, list | tuple) else [picture]
        columns = columns_of([self.picture_id(each) for each in pictures], given)
        if tint is not None and columns["x"]:
            self.numbers += (TINT, as_number(tint))
        self.add_batch(Batch(columns))

    def glow(self, x: float, y: float, radius: float, colour: Colour, alpha: float = 1.0) -> None:
        """A soft disc about (x, y), which fades to nothing at its edge. With "add" blending it is a light."""
        self.numbers += (GLOW, x, y, radius, as_number(colour), alpha)

    def pixels(
        self,
        rgba: Any,
        width: int,
        height: int,
        x: float,
        y: float,
        *,
        scale: float = 1.0,
        alpha: float = 1.0,
        smooth: bool = False,
    ) -> None:
        """Pixels of your own, with their corner at (x, y), each a square of `scale` units unless `smooth`.

        `rgba` is bytes, four to a pixel and row by row, or a numpy array of `uint8` with the shape
        (height, width, 4). It is copied, so it can change in every frame. A side is at most 2,048.
        """
        data = rgba_bytes(rgba, width, height)
        self.numbers += (PIXELS, len(self.tables), width, height, x, y, scale, alpha, float(smooth))
        self.tables.frombytes(data + bytes(-len(data) % self.tables.itemsize))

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
        outline: float = 0.0,
        outline_colour: Colour = 0,
    ) -> None:
        """One line in the game's font or a named one, `size` units to the em, with its middle at y.

        `align` is the part of its width that lies left of x: 0.5 centres it, and 1 ends it there. An
        `outline` reaches that many units out from each letter.
        """
        if type(colour) is not int:
            colour = as_number(colour)
        if font or outline:
            self.numbers += (FONT, len(self.texts), outline, as_number(outline_colour))
            self.texts.append(font)
        if font:
            self.fonts.add(font)
        self.numbers += (TEXT, len(self.texts), x, y, size, align, colour, alpha)
        self.texts.append(str(text))


def _number_of(blending: Blending) -> int:
    if blending not in BLENDINGS:
        raise ValueError(f"there is no blending {blending!r}; choose from {', '.join(BLENDINGS)}")
    return BLENDINGS.index(blending)


def _flatten(points: Sequence[Any]) -> Sequence[float]:
    return [number for pair in points for number in pair] if hasattr(points[0], "__len__") else points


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
