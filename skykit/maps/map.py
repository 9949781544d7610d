"""A Tiled map in play: drawing it, colliding with it and changing it."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from skykit.engine.collision.bodies import Body, Box, Hits
from skykit.engine.collision.rays import RayHit
from skykit.engine.errors import nearest
from skykit.engine.graphics.draw_list import DrawList
from skykit.engine.graphics.viewport import Viewport
from skykit.engine.timing import TICK
from skykit.maps.objects import MapObject

if TYPE_CHECKING:
    from skykit.engine.app.stage import Stage
    from skykit.engine.ecs.world import World
    from skykit.maps.layer import MapLayer
    from skykit.maps.pieces import Edges

Names = str | Iterable[str]
_MOST_BLOCKS = 8192


class Map:
    """A map from the Tiled editor: `Map(stage, "cave")` opens `assets/maps/cave.tmx`, `.tmj` or `.json`.

    One of its pixels is one of the scene's units. Everything in the layers or groups named in `solid` stops
    a body. So does a tile with collision shapes, and whatever has the class or the property `solid` or
    `one-way`. A file that cannot be read raises a ValueError that says why.
    """

    width: float
    height: float
    bounds: tuple[float, float, float, float]
    """Its left, top, right and bottom, for a `Camera`. An infinite map reaches as far as it is painted."""
    tile_width: int
    tile_height: int
    properties: dict[str, Any]
    """Its custom properties."""
    warnings: list[str]
    """What was in the file, and is left out or drawn otherwise."""

    def __init__(self, stage: "Stage", name: str, *, solid: Names = ()) -> None:
        from skykit.maps import loading, painting
        from skykit.maps.navigation.paths import PathFinder

        tiled = loading.load_map(stage.platform, name)
        self.tile_width, self.tile_height = tiled.tile_width, tiled.tile_height
        column, row, columns, rows = tiled.bounds
        self.width, self.height = columns * tiled.tile_width, rows * tiled.tile_height
        left, top = column * tiled.tile_width, row * tiled.tile_height
        self.bounds = (left, top, left + self.width, top + self.height)
        self.properties = {name: each.plain for name, each in tiled.properties.items()}
        self.warnings = tiled.warnings
        self._layers = loading.layers_of(stage, tiled)
        self._by_names: dict[tuple[str, ...], list[MapLayer]] = {}
        for layer in self._named(solid):
            layer.is_solid = True
        self._solid_layers = [layer for layer in self._layers if layer.has_solids()]
        self._block = 1.5 * max(tiled.tile_width, tiled.tile_height)  # most bodies are no larger
        self._near: dict[object, list[Box]] = {}  # all that a small area with its corner in a block can meet
        self._painter = painting.MapPainter(stage.platform, tiled, self._layers)
        self._paths = PathFinder(self)

    def draw(
        self, out: DrawList, view: Viewport, time_ms: float = 0.0, *, layers: Names | None = None
    ) -> None:
        """Draw what is in view, and leave `out` in the view's space. Tiles animate by `time_ms`.

        To put sprites between layers, draw twice, naming the `layers` or groups to draw each time.
        """
        self._painter.draw(out, view, time_ms, self._named(layers))

    def move(self, body: Body, *, climb: float = 0.0, seconds: float = TICK) -> Hits:
        """Move a body at its speed for a tick, sliding along what is solid. See `Body.move`.

        The result has the `wall`, `ceiling` and `floor` that stopped it, each a `Box` or None.
        """
        across, down = abs(body.vx * seconds) + 1, abs(body.vy * seconds) + climb + 1
        near = self.solids(body.x - across, body.y - down, body.width + 2 * across, body.height + 2 * down)
        return body.move(near, seconds, climb=climb)

    def solids(
        self, x: float, y: float, width: float = 0.0, height: float = 0.0, *, layers: Names | None = None
    ) -> list[Box]:
        """The solid boxes at a point, or overlapping an area. Name `layers` to let a shot fly over water."""
        right, bottom = x + (width or 1e-7), y + (height or 1e-7)
        side = self._block
        if width > side or height > side:
            return self._find_solids(x, y, right, bottom, layers)
        if layers is not None and not isinstance(layers, str):
            layers = tuple(layers)
        block = (x // side, y // side, layers)
        near = self._near.get(block)
        if near is None:
            if len(self._near) >= _MOST_BLOCKS:
                self._near.clear()
            left, top, reach = block[0] * side, block[1] * side, 2 * side
            near = self._near[block] = self._find_solids(left, top, left + reach, top + reach, layers)
        if not near:
            return []
        return [box for box in near if box[0] < right and box[2] > x and box[1] < bottom and box[3] > y]

    def path(
        self, body: Body, x: float, y: float, *, layers: Names | None = None
    ) -> list[tuple[float, float]] | None:
        """The points that a body's middle must go to in turn, to get round what is solid. None if it cannot.

        The last is (x, y), or a place close by if the body is too large to stand there.
        """
        return self._paths.find(body, (x, y), _as_tuple(layers))

    def ray(
        self, x: float, y: float, to_x: float, to_y: float, *, layers: Names | None = None
    ) -> RayHit | None:
        """Where a line first meets something solid, or None if it is clear: for sight, and for a laser."""
        from skykit.maps.navigation import lines

        lines.check_points("ray", x, y, to_x, to_y)
        return lines.first_hit(self, (x, y), (to_x, to_y), _as_tuple(layers))

    def objects(self, kind: str | None = None, *, layers: Names | None = None) -> list[MapObject]:
        """The objects and painted tiles of a class or, given none, all the objects; lower layers first."""
        found = [thing for layer in self._named(layers) for thing in layer.objects(kind)]
        if kind and not found:  # that is no mistake in itself, since a level may have no such thing
            for other in {thing.kind for thing in self.objects(layers=layers)}:
                if other.casefold() == kind.casefold():
                    raise LookupError(f"the map has no class {kind!r}: did you mean {other!r}?")
        return found

    def named(self, name: str) -> MapObject:
        """The first object with this name. Raises LookupError if there is none."""
        things = self.objects()
        for thing in things:
            if thing.name == name:
                return thing
        names = {thing.name for thing in things} - {""}
        raise LookupError(f"the map has no object named {name!r}{nearest(name, names)}")

    def spawn(self, world: "World", thing: MapObject, *components: object) -> int:
        """Make an entity of an object: its `Body`, `Sprite` and any `PointLight`, and these components.

        The object stays on the map, and solid if it was. So leave its layer out of `draw`, or `remove` it.
        """
        from skykit.maps.spawning import spawn

        return spawn(world, thing, components)

    def tile_at(self, x: float, y: float, *, layers: Names | None = None) -> MapObject | None:
        """The topmost painted tile at a point, or None. A layer with parallax counts only if it is named."""
        for layer in reversed(self._named(layers)):
            if (layers or layer.is_anchored) and (tile := layer.tile_at(x, y)):
                return tile
        return None

    def remove(self, thing: MapObject) -> None:
        """Take an object or a tile off the map, so it is not drawn, solid or listed. Safe to repeat."""
        layer = self._layers[thing.place[0]]
        if changed := layer.remove(thing):
            self._note_change(layer, changed)

    def paint(self, tile: MapObject, x: float, y: float, *, layer: str | None = None) -> None:
        """Copy a tile from `tile_at` into the cell at a point, in its own layer or in a named one."""
        if len(tile.place) < 4:
            raise ValueError("only a painted tile can be painted, such as one from tile_at")
        source = self._layers[tile.place[0]]
        target = self._named(layer)[0] if layer else source
        changed = target.paint(tile.place[3], x, y)
        if target not in self._solid_layers and target.has_solids():
            self._solid_layers.append(target)
        self._note_change(target, changed)

    def _note_change(self, layer: "MapLayer", edges: "Edges") -> None:
        if layer.cell:
            self._painter.forget(layer, edges)
        if layer in self._solid_layers:
            self._near.clear()
            self._paths.refresh(*edges)

    def _find_solids(self, x: float, y: float, right: float, bottom: float, names: Names | None) -> list[Box]:
        return [box for layer in self._solid_among(names) for box in layer.solids(x, y, right, bottom)]

    def _solid_among(self, names: Names | None) -> list["MapLayer"]:
        wanted = self._named(names)
        return [layer for layer in self._solid_layers if layer in wanted]

    def _named(self, names: Names | None) -> list["MapLayer"]:
        if names is None:
            return self._layers
        wanted = _as_tuple(names) or ()
        if wanted not in self._by_names:
            known = {name for layer in self._layers for name in layer.names}
            for name in sorted(set(wanted) - known):
                raise LookupError(f"the map has no layer {name!r}{nearest(name, known)}")
            self._by_names[wanted] = [layer for layer in self._layers if set(wanted) & set(layer.names)]
        return self._by_names[wanted]


def _as_tuple(names: Names | None) -> tuple[str, ...] | None:
    return None if names is None else (names,) if isinstance(names, str) else tuple(names)
