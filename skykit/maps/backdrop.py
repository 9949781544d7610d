"""An image layer."""

from collections.abc import Iterator
from math import floor

from skykit.maps.art import Art, Piece
from skykit.maps.layer import Edges, Layer, Placing
from skykit.maps.tiled.flat import Box, FlatImageLayer, FlatMap


class Backdrop(Layer):
    def __init__(self, index: int, flat: FlatImageLayer, whole: FlatMap, art: Art) -> None:
        super().__init__(index, flat, whole)
        self._repeats = (flat.repeat_x, flat.repeat_y)
        if sprite := flat.sprite:
            self.cell = (_length(sprite.width, flat.repeat_x), _length(sprite.height, flat.repeat_y))
            self._piece = Piece(art.picture(sprite, flat), Box(0, 0, *self.cell))

    def still_pieces(self, edges: Edges) -> Iterator[Placing]:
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
