"""Draws the art layers of a level that was imported from Tiled, with Skykit's `Chunks`.

Unlike a `Map`, such art is edited in the Workshop and may come from a stranger, so its cost is bounded.
Layers that move together are painted into the same chunks, so a frame costs the same however many pieces
there are. A level can still stack more than could ever be painted: past each limit here, the art that lies
furthest back is left out.
"""

from dataclasses import replace
from itertools import chain, groupby, islice
from math import floor, radians

from game.formats.level import ArtImage, ArtLayer, ArtPiece, Level
from game.formats.pieces import edges_of, region_of
from game.formats.readiness import too_much_art
from game.graphics.draw_index import DrawIndex
from skykit import CHUNK, Chunks, DrawList, Picture, Platform, RegisterImage, Viewport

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
        if last and last.pixel_scale != view.pixel_scale:
            for group in self._groups:
                if group.shown_work > _OPENING_WORK / 4:
                    group.chunks.forget()  # or the host would paint them all again at once
        elif last and last.sees(view.x, view.y):
            self._budget.work = min(self._budget.work + _FRAME_WORK, _SAVED_WORK)
            return
        self._budget.work = _OPENING_WORK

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
                group.chunks.release()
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
            self._groups.append(_LayerGroup(self._platform, f"group.{len(self._groups)}", self._budget))
        for group, (motion, pieces) in zip(self._groups, runs, strict=True):
            group.change(motion, pieces)
        with_ground_last = sorted(self._groups, key=lambda group: group.motion.parallax == (1, 1))
        self._by_need = with_ground_last[::-1]
        self._shown = [shown for shown in self._shown if shown[0] in self._groups]


class _FrameBudget:
    """The painting that this frame may still do."""

    work = 0.0


class _LayerGroup:
    def __init__(self, platform: Platform, name: str, budget: _FrameBudget) -> None:
        self.motion = ArtLayer()  # all that its layers have in common
        self.chunks = Chunks(platform, name, self._paint, ready=lambda: budget.work > 0)
        self.share = 1.0  # of the screen, and
        self.shown_work = 0.0  # the work in its chunks, when it was last drawn
        self._budget = budget
        self._layers: list[tuple[ArtPiece, ...]] = []
        self._pieces = DrawIndex(self.chunks, edges_of, _MOST_LOOKED_AT)
        self._heaviest = 0.0

    def change(self, motion: ArtLayer, layers: list[tuple[ArtPiece, ...]]) -> None:
        if motion != self.motion or (layers != self._layers and any(motion.repeat)):
            self.chunks.forget()
        if layers != self._layers:
            self._pieces.update(list(chain(*layers)))
        self.motion, self._layers = motion, layers

    def release(self) -> None:
        """The chunks refer back to this, so its index would otherwise wait for the garbage collector."""
        self.chunks.release()
        self._layers, self._pieces = [], DrawIndex(self.chunks, edges_of, _MOST_LOOKED_AT)

    def view(self, view: Viewport, seconds: float) -> Viewport | None:
        """The view as this group has it, or None if all its art is outside that."""
        motion, (left, top, right, bottom) = self.motion, self._pieces.extent
        x, y = view.x * motion.parallax[0] - motion.drift * seconds, view.y * motion.parallax[1]
        across = motion.repeat[0] or left - view.width / 2 < x < right + view.width / 2
        down = motion.repeat[1] or top - view.height / 2 < y < bottom + view.height / 2
        return view.at(x, y) if across and down else None

    def draw(self, out: DrawList, view: Viewport) -> None:
        view.enter(out)
        filled = self.chunks.draw(out, view)
        self.share = max(_LEAST_SHARE, filled / ((view.width / CHUNK + 1) * (view.height / CHUNK + 1)))
        self.shown_work = filled * self._heaviest

    def _paint(self, out: DrawList, left: int, top: int) -> None:
        extent, (period_x, period_y) = self._pieces.extent, self.motion.repeat
        corners = (
            (x, y)
            for x in _repeats(left, extent[0], extent[2], period_x)
            for y in _repeats(top, extent[1], extent[3], period_y)
        )
        found: list[tuple[ArtPiece, float, float]] = []  # from front to back
        work = 0.0
        for x, y in islice(corners, _MOST_REPEATS):
            for entry in reversed(self._pieces.entries(x, y)):
                width = min(entry.right, x + CHUNK) - max(entry.left, x)
                height = min(entry.bottom, y + CHUNK) - max(entry.top, y)
                work += _work_for(entry.value, width * height)
                if work > _CHUNK_WORK:
                    break
                found.append((entry.value, x, y))
            if work > _CHUNK_WORK:
                break
        for piece, x, y in reversed(found):
            _draw_piece(out, piece, x, y, self.motion.opacity)
        self._budget.work -= work + _PER_TILE
        self._heaviest = max(self._heaviest, work)


def _work_for(piece: ArtPiece, area: float) -> float:
    """To paint this much of it. A host scales a tile once, and a larger piece afresh for each chunk."""
    is_tile = max(abs(piece.width), abs(piece.height)) <= 128
    is_shrunk = piece.source_width * piece.source_height > max(128 * 128, 4 * abs(piece.width * piece.height))
    per_area = _PER_SLOW_AREA if is_shrunk or piece.degrees % 90 else _PER_AREA
    return (_PER_TILE if is_tile else _PER_LARGE_PIECE) + area * per_area


def _repeats(corner: float, start: float, end: float, period: float) -> list[float]:
    """Where a chunk's corner falls in each repeat that reaches it, the one in front first."""
    if not period:
        return [corner]
    first, last = floor((corner - end) / period) + 1, floor((corner + CHUNK - start) / period)
    return [corner - copy * period for copy in range(last, first - 1, -1)[:_MOST_REPEATS]]


def _draw_piece(out: DrawList, piece: ArtPiece, left: float, top: float, alpha: float) -> None:
    x, y, width, height = region_of(piece)
    out.picture(
        Picture(_PREFIX + piece.image, x, y, width, height, width / 2, height / 2),
        piece.x + piece.width / 2 - left,
        piece.y + piece.height / 2 - top,
        scale_x=piece.width / width,
        scale_y=piece.height / height,
        angle=radians(piece.degrees),
        alpha=alpha,
    )
