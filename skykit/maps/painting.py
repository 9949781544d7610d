"""Draws a map's layers. Neighbouring tile layers are painted together into chunks, which the host keeps."""

from skykit.engine.graphics.draw_list import DrawList
from skykit.engine.graphics.viewport import Viewport
from skykit.engine.platform import Platform
from skykit.maps.layer import MapLayer
from skykit.maps.pieces import Edges, PiecePainter
from skykit.maps.tiled import TiledMap


class MapPainter:
    def __init__(self, platform: Platform, tiled: TiledMap, layers: list[MapLayer]) -> None:
        self._platform, self._background = platform, tiled.background
        self._lowest = next((layer for layer in layers if layer.tiled.visible), None)
        self._by_run: dict[tuple[MapLayer, ...], PiecePainter] = {}

    def draw(self, out: DrawList, view: Viewport, time_ms: float, layers: list[MapLayer]) -> None:
        if self._background is not None and self._lowest in (None, *layers):
            view.enter(out)
            out.rect(view.left - 1, view.top - 1, view.width + 2, view.height + 2, self._background)
        for run in _runs([layer for layer in layers if layer.tiled.visible]):
            seen = run[0].view_of(view)
            if cell := run[0].cell:
                self._draw_run(out, seen, time_ms, tuple(run), max(cell))
            else:
                run[0].draw(out, seen, time_ms)
        view.enter(out)

    def forget(self, layer: MapLayer, edges: Edges) -> None:
        for run, painter in self._by_run.items():
            if layer in run:
                painter.forget(*edges)

    def _draw_run(
        self, out: DrawList, view: Viewport, ms: float, run: tuple[MapLayer, ...], cell: int
    ) -> None:
        if run not in self._by_run:
            self._by_run[run] = PiecePainter(
                self._platform,
                lambda area: (each for layer in run for each in layer.still_pieces(area)),
                cell,
            )
        painter, top_layer = self._by_run[run], run[-1]
        painter.draw(out, view, top_layer.tiled.opacity)
        if top_layer.is_animated:
            edges = (view.left, view.top, view.left + view.width, view.top + view.height)
            painter.draw_animated(out, view, top_layer.animated_pieces(edges), ms)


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
