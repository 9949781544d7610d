"""An image layer."""

from collections.abc import Iterator
from math import floor

from skykit.maps.art import MapArt
from skykit.maps.layer import MapLayer
from skykit.maps.pieces import Edges, Piece, PlacedPiece
from skykit.maps.tiled import ImageLayer, TiledMap


class MapImageLayer(MapLayer):
    def __init__(self, index: int, tiled: ImageLayer, owner: TiledMap, art: MapArt) -> None:
        super().__init__(index, tiled, owner)
        self._repeats = (tiled.repeat_x, tiled.repeat_y)
        if region := tiled.region:
            self.cell = (_length(region.width, tiled.repeat_x), _length(region.height, tiled.repeat_y))
            self._piece = Piece(art.picture(region, tiled.tint), (0, 0, *self.cell))

    def still_pieces(self, edges: Edges) -> Iterator[PlacedPiece]:
        (left, top, right, bottom), (_, _, width, height) = edges, self._piece.box
        for y in _starts(top, bottom, height, self._repeats[1]):
            for x in _starts(left, right, width, self._repeats[0]):
                yield self._piece, x, y


def _length(pixels: int, repeats: bool) -> int:
    """A gradient is often one pixel wide. Stretching it looks the same as repeating it, and is quicker."""
    return 64 if repeats and pixels == 1 else pixels


def _starts(low: float, high: float, length: float, repeats: bool) -> list[float]:
    copies = range(floor(low / length), floor(high / length) + 1)
    return [copy * length for copy in copies if repeats or copy == 0]
