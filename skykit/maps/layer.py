"""What the three sorts of layer of a `Map` have in common."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from skykit.engine.collision.bodies import Box
from skykit.engine.graphics.draw_list import DrawList
from skykit.engine.graphics.viewport import Viewport
from skykit.maps.limits import Budget
from skykit.maps.objects import MapObject
from skykit.maps.pieces import Edges, PlacedPiece
from skykit.maps.tiled import Property, TiledLayer, TiledMap, fill_outline
from skykit.maps.tiled.geometry import Point

_STEPS_IN_A_TILE = 8  # of a slope
_SOLID, _ONE_WAY = ("solid", "collides"), ("one-way", "oneway", "one_way")


class MapLayer:
    """Its pictures are placed from its own corner. Its solids and objects are placed on the map."""

    cell: tuple[int, int] | None = None  # the size of its pictures that must meet with no seam
    is_animated = False

    def __init__(self, index: int, tiled: TiledLayer, owner: TiledMap) -> None:
        self.index, self.tiled, self.names = index, tiled, (tiled.name, *tiled.groups)
        self.is_anchored = tiled.parallax == (1, 1)  # otherwise it is only scenery
        self.is_solid = _says_solid(tiled.class_, tiled.properties) if self.is_anchored else False
        self._is_one_way = bool(_says(_ONE_WAY, tiled.class_, tiled.properties))
        self.offset = (tiled.offset_x, tiled.offset_y)
        self._origin = (owner.parallax_origin_x, owner.parallax_origin_y)
        self._step, self._budget = owner.tile_width / _STEPS_IN_A_TILE, Budget(f"The layer {tiled.name!r}")

    def view_of(self, view: Viewport) -> Viewport:
        """The view, as measured from this layer's corner."""
        (factor_x, factor_y), (origin_x, origin_y) = self.tiled.parallax, self._origin
        x = view.x - (1 - factor_x) * (view.x - origin_x) - self.offset[0]
        return view.at(x, view.y - (1 - factor_y) * (view.y - origin_y) - self.offset[1])

    def still_pieces(self, edges: Edges) -> Iterable[PlacedPiece]:
        """Those that may show in an area, to be painted into chunks."""
        return ()

    def animated_pieces(self, edges: Edges) -> Iterable[PlacedPiece]:
        return ()

    def draw(self, out: DrawList, view: Viewport, time_ms: float) -> None:
        """For a layer with no `cell`, which is not painted into chunks."""

    def has_solids(self) -> bool:
        return False

    def solids(self, left: float, top: float, right: float, bottom: float) -> list[Box]:
        return []

    def repeated_solids(self, edges: Edges) -> Iterable[tuple[Box, int]]:
        """At least those in an area. Bit n beside a box says that it lies n half tiles to the right."""
        return [(box, 1) for box in self.solids(*edges)]

    def objects(self, kind: str | None) -> Iterable[MapObject]:
        return ()

    def tile_at(self, x: float, y: float) -> MapObject | None:
        return None

    def remove(self, thing: MapObject) -> Edges | None:
        """Returns the area whose chunks or solids have changed."""

    def paint(self, gid: int, x: float, y: float) -> Edges:
        raise ValueError(f"the layer {self.tiled.name!r} is not a tile layer")

    def _stops_bodies(self, kind: str, properties: Mapping[str, Property], has_shapes: bool) -> bool:
        """A no from the thing or from its layer outranks a yes."""
        own = _says_solid(kind, properties)
        return False not in (own, self.is_solid) and bool(own or self.is_solid or has_shapes)

    def _filled(
        self, outlines: Iterable[Sequence[Point]], kind: str, properties: Mapping[str, Property]
    ) -> Iterator[Box]:
        one_way, (x, y) = self._is_one_way or bool(_says(_ONE_WAY, kind, properties)), self.offset
        for outline in outlines:
            # Turning and ellipses use `sin`, whose last digits differ between runtimes, as rules must not.
            points = [(round(across, 3), round(down, 3)) for across, down in outline]
            for left, top, width, height, is_ledge in fill_outline(points, one_way, self._step, self._budget):
                if width and height:
                    yield Box(x + left, y + top, x + left + width, y + top + height, is_ledge)


def _says_solid(kind: str, properties: Mapping[str, Property]) -> bool | None:
    return _says(_ONE_WAY, kind, properties) or _says(_SOLID, kind, properties)


def _says(words: tuple[str, ...], kind: str, properties: Mapping[str, Property]) -> bool | None:
    """None where neither the class nor a property is one of these words."""
    for name, each in properties.items():
        if name.lower() in words:  # a new property is a string until its type is chosen
            return str(each.value).strip().lower() not in ("false", "0", "0.0", "no")
    return kind.lower() in words or None
