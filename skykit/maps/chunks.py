"""Static scenery, painted once into square images that the host keeps."""

from collections.abc import Callable
from math import copysign, floor, inf
from typing import Any

from skykit.engine.graphics.draw_list import DrawList, Picture
from skykit.engine.graphics.viewport import Viewport
from skykit.engine.platform import ComposeImage, Platform, RegisterImage

CHUNK = 256  # The side of a chunk, in units. In a view whose `grid` divides it, chunks meet with no seam.
_AHEAD = 80  # units


class Chunks:
    """A cache for scenery that seldom changes: each square is drawn once, as it comes into view."""

    def __init__(
        self,
        platform: Platform,
        name: str,
        paint: Callable[[DrawList, Any, Any], None],
        *,
        ready: Callable[[], bool] = lambda: True,
        side: float = CHUNK,
    ) -> None:
        """`paint(out, x, y)` draws the square whose top-left corner is at (x, y), with that corner as (0, 0).

        `name` prefixes the host's images. Reusing it for the next level reuses their memory. While `ready()`
        is false no square is painted: each waits, unseen, for a later frame.
        """
        self._platform, self._name, self._paint = platform, name, paint
        self._ready, self._side = ready, side
        self._kept: dict[tuple[int, int], Picture | None] = {}  # None for a square with nothing in it
        self._spare: list[Picture] = []
        self._made = 0
        self._last_x = inf

    def forget(self, left: float = -inf, top: float = -inf, right: float = inf, bottom: float = inf) -> None:
        """Have the squares in an area painted again or, given none, all of them."""
        for column, row in list(self._kept):
            if (
                left <= (column + 1) * self._side
                and column * self._side <= right
                and top <= (row + 1) * self._side
                and row * self._side <= bottom
            ):
                self._drop(column, row)

    def release(self) -> None:
        """Give the host's images up. They are made again if it is drawn again."""
        for number in range(1, self._made + 1):
            self._platform.request(RegisterImage(f"{self._name}.{number}", None))
        self._kept, self._spare, self._made = {}, [], 0

    def draw(self, out: DrawList, view: Viewport, alpha: float = 1.0) -> int:
        """Call it after `view.enter`. Returns how many squares had something in them."""
        columns = range(floor(view.left / self._side), floor((view.left + view.width) / self._side) + 1)
        rows = range(floor(view.top / self._side), floor((view.top + view.height) / self._side) + 1)
        squares = [(column, row) for column in columns for row in rows]
        shown = [(picture, *square) for square in squares if (picture := self._get(square, columns, rows))]
        filled = len(shown)
        # The host also paints one new square that the view is nearing, so a column never comes all at once.
        earlier, self._last_x = self._last_x, view.x
        ahead = floor((view.x + copysign(view.width / 2 + _AHEAD, view.x - earlier)) / self._side)
        for row in rows if 0 < abs(view.x - earlier) < _AHEAD else ():
            if (ahead, row) not in self._kept and (picture := self._get((ahead, row), columns, rows)):
                shown.append((picture, ahead, row))
                break
        stamps: list[float] = []
        for picture, column, row in shown:
            if alpha == 1:
                stamps += (out.picture_id(picture), column * self._side, row * self._side)
            else:
                out.picture(picture, column * self._side, row * self._side, alpha=alpha)
        out.stamps(stamps)
        return filled

    def _get(self, square: tuple[int, int], columns: range, rows: range) -> Picture | None:
        if square not in self._kept and self._ready():
            self._drop_far_from(columns, rows)
            self._compose(*square)
        return self._kept.get(square)

    def _compose(self, column: int, row: int) -> None:
        drawing, picture = DrawList(), None
        self._paint(drawing, column * self._side, row * self._side)
        if drawing.numbers:
            if not self._spare:
                self._made += 1
                self._spare.append(Picture(f"{self._name}.{self._made}", 0, 0, self._side, self._side))
            picture = self._spare.pop()
            self._platform.request(ComposeImage(picture.image, self._side, self._side, drawing))
        self._kept[column, row] = picture

    def _drop_far_from(self, columns: range, rows: range) -> None:
        for column, row in list(self._kept):
            if not (columns.start - 1 <= column <= columns.stop and rows.start - 1 <= row <= rows.stop):
                self._drop(column, row)

    def _drop(self, column: int, row: int) -> None:
        if picture := self._kept.pop((column, row)):
            self._spare.append(picture)
