"""Draws a map's layers. Neighbouring tile layers are painted together into chunks, which the host keeps."""

from itertools import count
from math import ceil, floor
from weakref import WeakValueDictionary

from skykit.engine.graphics.draw_list import DrawList
from skykit.engine.graphics.viewport import Viewport
from skykit.engine.platform import Platform
from skykit.maps.chunks import Chunks
from skykit.maps.layer import Edges, MapLayer, PlacedPiece
from skykit.maps.tiled import Rect, TiledMap

_CHUNK_PIXELS = 512
_MOST_CELLS = 64  # along a chunk's side, so that one is quick to paint in a view from far away
_SCALES_KEPT = 2  # a game's view, and its minimap

# A new one takes over the image names of one that is gone, and so the host's memory for them.
_BY_NUMBER: WeakValueDictionary[int, "_ChunkedLayers"] = WeakValueDictionary()


class MapPainter:
    def __init__(self, platform: Platform, tiled: TiledMap, layers: list[MapLayer]) -> None:
        self._platform, self._background = platform, tiled.background
        self._lowest = next((layer for layer in layers if layer.tiled.visible), None)
        self._by_run: dict[tuple[MapLayer, ...], list[_ChunkedLayers]] = {}  # for each scale, the latest last

    def draw(self, out: DrawList, view: Viewport, time_ms: float, layers: list[MapLayer]) -> None:
        if self._background is not None and self._lowest in (None, *layers):
            view.enter(out)
            out.rect(view.left - 1, view.top - 1, view.width + 2, view.height + 2, self._background)
        for run in _runs([layer for layer in layers if layer.tiled.visible]):
            seen = run[0].view_of(view)
            if run[0].cell:
                self._chunked(tuple(run), view.art_scale).draw(out, seen, time_ms)
            else:
                run[0].draw(out, seen, time_ms)
        view.enter(out)

    def forget(self, layer: MapLayer, edges: Edges) -> None:
        for run, scales in self._by_run.items():
            for chunked in scales if layer in run else ():
                chunked.forget(edges)

    def _chunked(self, run: tuple[MapLayer, ...], scale: float) -> "_ChunkedLayers":
        scales = self._by_run.setdefault(run, [])
        for chunked in scales:
            if chunked.scale == scale:
                scales.remove(chunked)
                break
        else:
            if len(scales) == _SCALES_KEPT:
                scales.pop(0).release()
            chunked = _ChunkedLayers(self._platform, run, scale)
        scales.append(chunked)
        return chunked


def _runs(layers: list[MapLayer]) -> list[list[MapLayer]]:
    """Layers can share chunks if they move as one, and nothing has to be drawn between them."""
    runs: list[list[MapLayer]] = []
    for layer in layers:
        last = runs[-1][-1] if runs else None
        if (
            last
            and last.cell
            and not last.is_animated
            and last.tiled.opacity == layer.tiled.opacity == 1
            and (last.cell, last.tiled.parallax, last.offset)
            == (layer.cell, layer.tiled.parallax, layer.offset)
        ):
            runs[-1].append(layer)
        else:
            runs.append([layer])
    return runs


class _ChunkedLayers:
    """A run of layers, painted into chunks at one scale.

    Where a cell is 36.8 pixels, tiles drawn at that size would leave cracks. So they are drawn in a space
    where it is 37, each on the pixel where it belongs, and now and then one covers its neighbour's edge.
    """

    def __init__(self, platform: Platform, layers: tuple[MapLayer, ...], scale: float) -> None:
        assert layers[0].cell
        self.scale, self._layers, cell = scale, layers, max(layers[0].cell)
        self._rounded_up = self._whole_pixels(cell) / cell  # that space's scale
        self._pixels = min(_CHUNK_PIXELS, self._whole_pixels(_MOST_CELLS * max(cell, 4)))
        self._sizes: dict[Rect, tuple[float, float]] = {}  # in that space
        self._number = next(number for number in count(1) if number not in _BY_NUMBER)
        _BY_NUMBER[self._number] = self
        side = self._pixels / self._rounded_up
        self._chunks = Chunks(platform, f"map {self._number}", self._paint_chunk, side=side)

    def draw(self, out: DrawList, view: Viewport, time_ms: float) -> None:
        shrink, top_layer = self.scale / self._rounded_up, self._layers[-1]
        size = (view.width * shrink, view.height * shrink)
        rounded = Viewport(view.screen, view.scale / shrink, *size, view.x * shrink, view.y * shrink)
        origin = floor(0.5 - view.left * self.scale), floor(0.5 - view.top * self.scale)
        out.space(self._rounded_up, *origin, stretch=view.stretch)
        self._chunks.draw(out, rounded, top_layer.tiled.opacity)
        if top_layer.is_animated:
            edges = (view.left, view.top, view.left + view.width, view.top + view.height)
            for placed in top_layer.animated_pieces(edges):
                self._place(out, placed, 0, 0, time_ms, top_layer.tiled.opacity)

    def forget(self, edges: Edges) -> None:
        left, top, right, bottom = (edge * self.scale / self._rounded_up for edge in edges)
        pixel = 1 / self._rounded_up
        self._chunks.forget(left - pixel, top - pixel, right + 2 * pixel, bottom + 2 * pixel)

    def release(self) -> None:
        self._chunks.release()
        del _BY_NUMBER[self._number]

    def _paint_chunk(self, out: DrawList, x: float, y: float) -> None:
        left, top = round(x * self._rounded_up), round(y * self._rounded_up)  # in pixels
        # A tile that reaches in by less than half a pixel is rounded out again.
        near = (left + 0.4, top + 0.4, left + self._pixels - 0.4, top + self._pixels - 0.4)
        edges = (near[0] / self.scale, near[1] / self.scale, near[2] / self.scale, near[3] / self.scale)
        for layer in self._layers:
            for placed in layer.still_pieces(edges):
                self._place(out, placed, left, top, 0.0, 1.0)

    def _whole_pixels(self, length: float) -> int:
        return max(1, ceil(length * self.scale - 1e-6))

    def _place(
        self, out: DrawList, placed: PlacedPiece, left: int, top: int, ms: float, alpha: float
    ) -> None:
        piece, x, y = placed
        x = (floor(x * self.scale + 0.5) - left) / self._rounded_up
        y = (floor(y * self.scale + 0.5) - top) / self._rounded_up
        size = self._sizes.get(piece.box)
        if size is None:
            width, height = (round(self._whole_pixels(side) / self._rounded_up, 9) for side in piece.box[2:])
            size = self._sizes[piece.box] = (width, height)
        piece.draw(out, x, y, size, ms, alpha)
