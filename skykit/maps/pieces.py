"""The one painter of tiles and other still pictures: a `Map`'s, or a game's own."""

from collections.abc import Callable, Iterable
from itertools import count
from math import ceil, cos, floor, inf, pi, sin
from typing import NamedTuple
from weakref import WeakValueDictionary

from skykit.engine.graphics.draw_list import DrawList, Picture
from skykit.engine.graphics.viewport import Viewport
from skykit.engine.platform import Platform
from skykit.engine.sprites.animation import Animation
from skykit.maps.chunks import Chunks

_CHUNK_PIXELS = 512
_MOST_CELLS = 64  # along a chunk's side, so that one is quick to paint in a view from far away
_SCALES_KEPT = 2  # a game's view, and its minimap
# A new one takes over the image names of one that is gone, and so the host's memory for them.
_BY_NUMBER: WeakValueDictionary[int, "_ChunksAtScale"] = WeakValueDictionary()


class Piece(NamedTuple):
    """A picture that fills a box, for a `PiecePainter`. The box is its x, y, width and height.

    A `mirror` of -1 flips that axis, `is_swapped` then adds a quarter turn within the box, and `angle` turns
    the box clockwise about its middle.
    """

    shown: Picture | Animation
    box: tuple[float, float, float, float]
    mirror: tuple[float, float] = (1, 1)
    is_swapped: bool = False
    angle: float = 0.0
    alpha: float = 1.0

    def draw(
        self, out: DrawList, x: float, y: float, size: tuple[float, float], time_ms: float, angle: float = 0.0
    ) -> None:
        # With its top-left corner at (x, y), which is what this further `angle` turns it about.
        picture = self.shown if isinstance(self.shown, Picture) else self.shown.picture_at(time_ms)
        width, height = size
        scale_x = self.mirror[0] * (height if self.is_swapped else width) / picture.width
        scale_y = self.mirror[1] * (width if self.is_swapped else height) / picture.height
        turn = angle + self.angle + (pi / 2 if self.is_swapped else 0)
        if scale_x == scale_y == self.alpha == 1 and not turn:
            out.picture(picture, x, y)
            return
        x += width / 2 * cos(angle) - height / 2 * sin(angle)
        y += width / 2 * sin(angle) + height / 2 * cos(angle)
        region = picture.image, picture.x, picture.y, picture.width, picture.height
        centred = Picture(*region, picture.width / 2, picture.height / 2)
        out.picture(centred, x, y, scale_x=scale_x, scale_y=scale_y, angle=turn, alpha=self.alpha)


Edges = tuple[float, float, float, float]  # left, top, right and bottom
PlacedPiece = tuple[Piece, float, float]  # with how far it is moved across and down


class PiecePainter:
    """Paints many `Piece`s into `Chunks`, with no seams at any scale. A `Map` draws its layers with it."""

    def __init__(
        self,
        platform: Platform,
        find: Callable[[Edges], Iterable[PlacedPiece]],
        cell: int,
        *,
        side: float | None = None,
        ready: Callable[[], bool] = lambda: True,
    ) -> None:
        """`find((left, top, right, bottom))` gives the pieces in an area, from back to front, each as
        `(piece, x, y)` to move it by so much. `cell` is the size of the tiles that must meet.

        `side` and `ready` are those of `Chunks`. By default the side suits the scale.
        """
        self._platform, self._find, self._cell, self._side, self._ready = platform, find, cell, side, ready
        self._scales: dict[float, _ChunksAtScale] = {}  # the one last drawn is last

    def draw(self, out: DrawList, view: Viewport, alpha: float = 1.0) -> int:
        """Enter your view again afterwards. Returns how many chunks in view had something in them."""
        scale = view.art_scale
        chunks = self._scales.pop(scale, None)
        if chunks is None and len(self._scales) == _SCALES_KEPT:
            self._scales.pop(next(iter(self._scales))).release()
        self._scales[scale] = chunks or _ChunksAtScale(self, scale)
        return self._scales[scale].draw(out, view, alpha)

    def draw_animated(self, out: DrawList, view: Viewport, pieces: Iterable[PlacedPiece], ms: float) -> None:
        # Straight after `draw`, so that they meet the still ones exactly.
        chunks = self._scales[view.art_scale]
        for placed in pieces:
            chunks.place(out, placed, 0, 0, ms)

    def forget(self, left: float = -inf, top: float = -inf, right: float = inf, bottom: float = inf) -> None:
        """Have an area painted again or, given none, everything."""
        for chunks in self._scales.values():
            chunks.forget((left, top, right, bottom))

    def release(self) -> None:
        """Give the host's images up. They are made again if it is drawn again."""
        while self._scales:
            self._scales.popitem()[1].release()


class _ChunksAtScale:
    """Where a cell is 36.8 pixels, tiles drawn at that size would leave cracks. So they are drawn in a space
    where it is 37, each on the pixel where it belongs, and now and then one covers its neighbour's edge.
    """

    def __init__(self, painter: PiecePainter, scale: float) -> None:
        self._scale, self._find, cell = scale, painter._find, painter._cell
        self._rounded_up = self._whole_pixels(cell) / cell  # that space's scale
        usual = min(_CHUNK_PIXELS, self._whole_pixels(_MOST_CELLS * max(cell, 4)))
        self._pixels = self._whole_pixels(painter._side) if painter._side else usual
        self._sizes: dict[tuple[float, ...], tuple[float, float]] = {}  # in that space
        self._number = next(number for number in count(1) if number not in _BY_NUMBER)
        _BY_NUMBER[self._number] = self
        name, side = f"map {self._number}", self._pixels / self._rounded_up
        self._chunks = Chunks(painter._platform, name, self._paint_chunk, ready=painter._ready, side=side)

    def draw(self, out: DrawList, view: Viewport, alpha: float) -> int:
        shrink = self._scale / self._rounded_up
        size = (view.width * shrink, view.height * shrink)
        rounded = Viewport(view.screen, view.scale / shrink, *size, view.x * shrink, view.y * shrink)
        origin = floor(0.5 - view.left * self._scale), floor(0.5 - view.top * self._scale)
        out.space(self._rounded_up, *origin, stretch=view.stretch)
        return self._chunks.draw(out, rounded, alpha)

    def place(self, out: DrawList, placed: PlacedPiece, left: int, top: int, ms: float) -> None:
        piece, x, y = placed
        x = (floor((x + piece.box[0]) * self._scale + 0.5) - left) / self._rounded_up
        y = (floor((y + piece.box[1]) * self._scale + 0.5) - top) / self._rounded_up
        size = self._sizes.get(piece.box[2:])
        if size is None:
            width, height = (round(self._whole_pixels(side) / self._rounded_up, 9) for side in piece.box[2:])
            size = self._sizes[piece.box[2:]] = (width, height)
        piece.draw(out, x, y, size, ms)

    def forget(self, edges: Edges) -> None:
        left, top, right, bottom = (edge * self._scale / self._rounded_up for edge in edges)
        pixel = 1 / self._rounded_up
        self._chunks.forget(left - pixel, top - pixel, right + 2 * pixel, bottom + 2 * pixel)

    def release(self) -> None:
        self._chunks.release()
        del _BY_NUMBER[self._number]

    def _paint_chunk(self, out: DrawList, x: float, y: float) -> None:
        left, top, scale = round(x * self._rounded_up), round(y * self._rounded_up), self._scale  # in pixels
        # A tile that reaches in by less than half a pixel is rounded out again.
        near = (left + 0.4, top + 0.4, left + self._pixels - 0.4, top + self._pixels - 0.4)
        for placed in self._find((near[0] / scale, near[1] / scale, near[2] / scale, near[3] / scale)):
            self.place(out, placed, left, top, 0.0)

    def _whole_pixels(self, length: float) -> int:
        return max(1, ceil(length * self._scale - 1e-6))
