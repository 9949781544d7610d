"""What the three sorts of layer have in common."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from skykit.engine.collision.bodies import Box
from skykit.engine.graphics.draw_list import DrawList
from skykit.engine.graphics.viewport import Viewport
from skykit.maps.art import Piece
from skykit.maps.objects import MapObject
from skykit.maps.properties import says_one_way, says_solid
from skykit.maps.tiled import geometry, limits
from skykit.maps.tiled.flat import FlatLayer, FlatMap
from skykit.maps.tiled.model import Property

Edges = tuple[float, float, float, float]  # left, top, right and bottom
Placing = tuple[Piece, float, float]  # with its box's top-left corner
_STEPS_IN_A_TILE = 8  # of a slope


class Layer:
    """Its pictures are placed from its own corner. Its solids and objects are placed on the map."""

    cell: tuple[int, int] | None = None  # the size of its pictures that must meet with no seam
    is_animated = False

    def __init__(self, index: int, flat: FlatLayer, whole: FlatMap) -> None:
        self.index, self.flat, self.names = index, flat, (flat.name, *flat.groups)
        self.is_anchored = flat.parallax == (1, 1)  # otherwise it is only scenery
        self.is_solid = says_solid(flat.class_, flat.properties) if self.is_anchored else False
        self._is_one_way = says_one_way(flat.class_, flat.properties)
        self._origin, self._step = whole.parallax_origin, whole.tile_width / _STEPS_IN_A_TILE
        self._budget = limits.Budget()

    def view_of(self, view: Viewport) -> Viewport:
        """The view, as measured from this layer's corner."""
        (factor_x, factor_y), (origin_x, origin_y) = self.flat.parallax, self._origin
        x = view.x - (1 - factor_x) * (view.x - origin_x) - self.flat.offset[0]
        return view.at(x, view.y - (1 - factor_y) * (view.y - origin_y) - self.flat.offset[1])

    def still_pieces(self, edges: Edges) -> Iterable[Placing]:
        """Those that may show in an area, to be painted into chunks."""
        return ()

    def animated_pieces(self, edges: Edges) -> Iterable[Placing]:
        return ()

    def draw(self, out: DrawList, view: Viewport, time_ms: float) -> None:
        """For a layer with no `cell`, which is not painted into chunks."""

    def has_solids(self) -> bool:
        return False

    def solids(self, left: float, top: float, right: float, bottom: float) -> list[Box]:
        return []

    def things(self, kind: str | None) -> Iterable[MapObject]:
        return ()

    def tile_at(self, x: float, y: float) -> MapObject | None:
        return None

    def remove(self, thing: MapObject) -> Edges | None:
        """Returns the area whose chunks are now out of date."""

    def paint(self, gid: int, x: float, y: float) -> Edges:
        raise ValueError(f"the layer {self.flat.name!r} is not a tile layer")

    def _stops_bodies(self, kind: str, properties: Mapping[str, Property], has_shapes: bool) -> bool:
        """A no from the thing or from its layer outranks a yes."""
        own = says_solid(kind, properties)
        return False not in (own, self.is_solid) and bool(own or self.is_solid or has_shapes)

    def _filled(
        self, outlines: Iterable[Sequence[geometry.Point]], kind: str, properties: Mapping[str, Property]
    ) -> Iterator[Box]:
        one_way, (x, y) = self._is_one_way or says_one_way(kind, properties), self.flat.offset
        for outline in outlines:
            # Turning and ellipses use `sin`, whose last digits differ between runtimes, as rules must not.
            points = [(round(across, 3), round(down, 3)) for across, down in outline]
            with limits.refusing(f"The layer {self.flat.name!r}"):
                boxes = geometry.boxes_of(points, one_way, self._step, self._budget)
            for left, top, width, height, is_ledge in boxes:
                if width and height:
                    yield Box(x + left, y + top, x + left + width, y + top + height, is_ledge)
