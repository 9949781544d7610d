"""Chooses what to show of the art of a level that was imported from Tiled. Skykit's `PiecePainter` paints it.

Such art may come from a stranger, and a level can stack more than could ever be painted. Past each limit
here, the art that lies furthest back is left out.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, groupby, islice, product
from math import copysign, floor, radians

from game.formats.level import TILE, ArtImage, ArtLayer, ArtPiece, Edges, Level
from game.formats.pieces import edges_of, region_of
from game.formats.readiness import too_much_art
from game.graphics.draw_index import DrawIndex
from skykit import CHUNK, DrawList, Picture, Piece, PiecePainter, Platform, RegisterImage, Viewport

_PREFIX = "own."
# Work is counted in units of about 4 µs: some for each piece, and more for each px² that it covers.
_PER_TILE, _PER_LARGE_PIECE = 2.5, 25
_PER_AREA, _PER_SLOW_AREA = 1 / 512, 1 / 150
_CHUNK_WORK = 3000  # ten full layers of tiles, or twenty pictures that each cover it
_FRAME_WORK, _SAVED_WORK = 1000, 4000  # what a frame may paint, and may save up; the rest waits
_OPENING_WORK = 30_000  # for a frame that shows somewhere new
_SHOWN_WORK = 200_000  # in all the chunks in view, whose drawings a host has to keep
_MOST_SCREENS = 12  # of chunks in a frame
_LEAST_SHARE = 1 / 6  # of a screen, that even an empty group counts for
_MOST_LOOKED_AT = 400  # pieces looked at in one place
_MOST_REPEATS = 1200  # in a chunk; the shortest repeat needs 33 by 33


class OwnArt:
    def __init__(self, platform: Platform, level: Level) -> None:
        self._platform = platform
        self._images: dict[str, ArtImage] = {}
        self._layers: tuple[ArtLayer, ...] = ()
        self._groups: list[_LayerGroup] = []
        self._by_need: list[_LayerGroup] = []  # those that move with the ground, and then the nearest
        self._shown: list[tuple[_LayerGroup, Viewport]] = []  # from back to front
        self._budget = _FrameBudget()
        self._view: Viewport | None = None
        self.change(level)

    def release(self) -> None:
        self._show_layers(())
        self._register({})

    def change(self, level: Level) -> None:
        """Show an edit of the level, painting again only what it touched."""
        if too_much_art(level):
            self.release()
            return
        self._register(level.images)
        if level.layers is not self._layers:
            self._show_layers(level.layers)

    def draw_behind(self, out: DrawList, view: Viewport, seconds: float) -> None:
        """This also settles what `draw_in_front` draws."""
        if self._groups:
            self._pace(view)
            self._choose(view, seconds)
        self._draw(out, view, in_front=False)

    def draw_in_front(self, out: DrawList, view: Viewport) -> None:
        self._draw(out, view, in_front=True)

    def _draw(self, out: DrawList, view: Viewport, *, in_front: bool) -> None:
        for group, its_view in self._shown:
            if group.motion.in_front == in_front:
                group.draw(out, its_view)
        view.enter(out)

    def _pace(self, view: Viewport) -> None:
        last, self._view = self._view, view
        goes_on = last and last.pixel_scale == view.pixel_scale and last.sees(view.x, view.y)
        self._budget.work = min(self._budget.work + _FRAME_WORK, _SAVED_WORK) if goes_on else _OPENING_WORK

    def _choose(self, view: Viewport, seconds: float) -> None:
        screens = work = 0.0
        chosen: dict[_LayerGroup, Viewport] = {}
        for group in self._by_need:
            its_view = group.view(view, seconds) if screens < _MOST_SCREENS and work < _SHOWN_WORK else None
            if its_view:
                chosen[group] = its_view
                screens, work = screens + group.share, work + group.shown_work
        for group, _ in self._shown:
            if group not in chosen:
                group.painter.release()
        self._shown = [(group, chosen[group]) for group in self._groups if group in chosen]

    def _register(self, images: dict[str, ArtImage]) -> None:
        for name in self._images.keys() - images.keys():
            self._platform.request(RegisterImage(_PREFIX + name, None))
        for name, image in images.items():
            if self._images.get(name) != image:
                self._platform.request(RegisterImage(_PREFIX + name, *image))
        self._images = images

    def _show_layers(self, layers: tuple[ArtLayer, ...]) -> None:
        self._layers, self._view = layers, None
        drawn = (layer for layer in layers if layer.pieces and layer.opacity)
        runs = [
            (motion, [layer.pieces for layer in run])
            for motion, run in groupby(drawn, lambda layer: replace(layer, name="", pieces=()))
        ]
        while len(self._groups) > len(runs):
            self._groups.pop().release()
        while len(self._groups) < len(runs):
            self._groups.append(_LayerGroup(self._platform, self._budget))
        for group, (motion, pieces) in zip(self._groups, runs, strict=True):
            group.change(motion, pieces)
        with_ground_last = sorted(self._groups, key=lambda group: group.motion.parallax == (1, 1))
        self._by_need = with_ground_last[::-1]
        self._shown = [shown for shown in self._shown if shown[0] in self._groups]


class _FrameBudget:
    """The painting that this frame may still do."""

    work = 0.0


class _LayerGroup:
    def __init__(self, platform: Platform, budget: _FrameBudget) -> None:
        self.motion = ArtLayer()  # all that its layers have in common
        self.painter = PiecePainter(platform, self._find, TILE, side=CHUNK, ready=lambda: budget.work > 0)
        self.share = 1.0  # of the screen, and
        self.shown_work = 0.0  # the work in its chunks, when it was last drawn
        self._budget = budget
        self._layers: list[tuple[ArtPiece, ...]] = []
        self._pieces = DrawIndex(self.painter.forget, edges_of, _MOST_LOOKED_AT)
        self._heaviest = 0.0

    def change(self, motion: ArtLayer, layers: list[tuple[ArtPiece, ...]]) -> None:
        if motion != self.motion or (layers != self._layers and any(motion.repeat)):
            self.painter.forget()
        if layers != self._layers:
            self._pieces.update(list(chain(*layers)))
        self.motion, self._layers = motion, layers

    def release(self) -> None:
        """The painter refers back to this, so its index would otherwise wait for the garbage collector."""
        self.painter.release()
        self._layers, self._pieces = [], DrawIndex(self.painter.forget, edges_of, _MOST_LOOKED_AT)

    def view(self, view: Viewport, seconds: float) -> Viewport | None:
        """The view as this group has it, or None if all its art is outside that."""
        motion, (left, top, right, bottom) = self.motion, self._pieces.extent
        x, y = view.x * motion.parallax[0] - motion.drift * seconds, view.y * motion.parallax[1]
        across = motion.repeat[0] or left - view.width / 2 < x < right + view.width / 2
        down = motion.repeat[1] or top - view.height / 2 < y < bottom + view.height / 2
        return view.at(x, y) if across and down else None

    def draw(self, out: DrawList, view: Viewport) -> None:
        filled = self.painter.draw(out, view)
        self.share = max(_LEAST_SHARE, filled / ((view.width / CHUNK + 1) * (view.height / CHUNK + 1)))
        self.shown_work = filled * self._heaviest

    def _find(self, chunk: Edges) -> list[tuple[Piece, float, float]]:
        found, work = [], 0.0
        for piece, x, y, area in self._front_to_back(chunk):
            work += _work_for(piece, area)
            if work > _CHUNK_WORK:
                break
            if piece.width and piece.height:
                found.append((_shown(piece, self.motion.opacity), x, y))
        self._budget.work -= work + _PER_TILE
        self._heaviest = max(self._heaviest, work)
        return found[::-1]

    def _front_to_back(self, chunk: Edges) -> Iterator[tuple[ArtPiece, float, float, float]]:
        """Each piece, with how far its repeat moves it and how much of the chunk it covers."""
        extent, (period_x, period_y) = self._pieces.extent, self.motion.repeat
        shifts = product(
            _repeats(chunk[::2], extent[::2], period_x), _repeats(chunk[1::2], extent[1::2], period_y)
        )
        for x, y in islice(shifts, _MOST_REPEATS):
            left, top, right, bottom = box = chunk[0] - x, chunk[1] - y, chunk[2] - x, chunk[3] - y
            for entry in reversed(self._pieces.within(box)):
                width = min(entry.right, right) - max(entry.left, left)
                yield entry.value, x, y, width * (min(entry.bottom, bottom) - max(entry.top, top))


def _work_for(piece: ArtPiece, area: float) -> float:
    """To paint this much of it. A host scales a tile once, and a larger piece afresh for each chunk."""
    is_tile = max(abs(piece.width), abs(piece.height)) <= 128
    is_shrunk = piece.source_width * piece.source_height > max(128 * 128, 4 * abs(piece.width * piece.height))
    per_area = _PER_SLOW_AREA if is_shrunk or piece.degrees % 90 else _PER_AREA
    return (_PER_TILE if is_tile else _PER_LARGE_PIECE) + area * per_area


def _repeats(chunk: tuple[float, ...], art: tuple[float, ...], period: float) -> list[float]:
    """Given the ends of each on one axis: how far the art is moved in each repeat that reaches a chunk."""
    if not period:
        return [0.0]
    first, last = floor((chunk[0] - art[1]) / period) + 1, floor((chunk[1] - art[0]) / period)
    return [copy * period for copy in range(last, first - 1, -1)[:_MOST_REPEATS]]


def _shown(piece: ArtPiece, alpha: float) -> Piece:
    x, y, width, height, degrees = piece[5:]
    box = min(x, x + width), min(y, y + height), abs(width), abs(height)
    picture = Picture(_PREFIX + piece.image, *region_of(piece))
    return Piece(picture, box, (copysign(1, width), copysign(1, height)), angle=radians(degrees), alpha=alpha)
