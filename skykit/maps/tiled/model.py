"""Everything that a Tiled file holds, whichever syntax it came in.

These classes are also the schema: the reader and the writer walk their fields, and `key_of` gives Tiled's
name for each. Paths count from the root of the source that was read, not from the file that holds them.
A field with `compare=False` is in no file: `read_map` or `flatten` works it out.
"""

from array import array
from collections.abc import Iterable, Iterator, MutableMapping
from dataclasses import dataclass, field
from math import cos, sin, tau
from typing import Any, NamedTuple, TypeAlias

from skykit.maps.tiled.geometry import Point, Rect, rotated

GID_MASK = 0x0FFFFFFF  # also clears the hexagonal rotation bit

_NO_BOX = Rect(0, 0, 0, 0)
PATH_FIELDS = frozenset({"source", "image", "template", "target"})

Gids: TypeAlias = "array[int]"  # array("I") of gids with their flags, row by row
Properties: TypeAlias = MutableMapping[str, "Property"]


def key_of(field_name: str) -> str:
    return field_name.replace("_", "").replace("colour", "color")


@dataclass(slots=True)
class Property:
    """A custom property. The `value` of a class is a dict of more properties, and of a list a list."""

    value: "str | int | float | bool | Properties | list[Property]"
    type: str = "string"  # or int, float, bool, color, file, object, class, list
    property_type: str = ""  # the name of a custom class or enum

    @property
    def plain(self) -> Any:
        """Its value, with any that it holds as plain values too."""
        if isinstance(self.value, dict):
            return {name: each.plain for name, each in self.value.items()}
        return [each.plain for each in self.value] if isinstance(self.value, list) else self.value


class Region(NamedTuple):
    """Part of an image: the file's path and bytes, the box in its pixels, and any see-through colour."""

    path: str
    data: bytes
    x: int
    y: int
    width: int
    height: int
    colour_key: int | None


@dataclass(frozen=True, slots=True, kw_only=True)
class Cell:
    """What a tile number (a gid) stands for, as `flatten` finds it: a tile, and how it is flipped."""

    FLIP_X = 0x80000000  # The flag in a gid that mirrors it left to right.
    FLIP_Y = 0x40000000  # The flag that mirrors it top to bottom.
    SWAP_AXES = 0x20000000  # The flag that mirrors it about its diagonal, before the other two.

    region: Region
    frames: tuple[tuple[Region, int], ...]  # of its animation, each with its ms
    flip_x: bool
    flip_y: bool
    swap_axes: bool
    box: Rect  # where it is drawn in a tile layer, from its cell's top-left corner
    type: str
    properties: Properties
    collision: tuple["TiledObject", ...]

    @property
    def mirror(self) -> tuple[int, int]:
        """The x and y scale, 1 or -1, to draw it at. With `swap_axes`, a quarter turn clockwise follows."""
        across, down = -1 if self.flip_x else 1, -1 if self.flip_y else 1
        return (down, -across) if self.swap_axes else (across, down)

    def outlines(self, box: Rect) -> list[list[Point]]:
        """Its collision shapes when it is drawn over a box, or the whole box if it has none."""

        def moved(point: Point) -> Point:
            x, y = point[0] / self.region.width, point[1] / self.region.height
            x, y = (y, x) if self.swap_axes else (x, y)
            x, y = 1 - x if self.flip_x else x, 1 - y if self.flip_y else y
            return box.x + x * box.width, box.y + y * box.height

        shapes = [list(map(moved, each.outlines()[0])) for each in self.collision if each.shape != "point"]
        return shapes or [box.corners() + box.corners()[:1]]


@dataclass(kw_only=True)
class Part:
    """`extra` holds unknown attributes and elements, as they came."""

    extra: dict[str, Any] = field(default_factory=dict)


@dataclass(kw_only=True)
class Annotated(Part):
    properties: Properties = field(default_factory=dict)


@dataclass(kw_only=True)
class Pictured(Part):
    image: str = ""
    image_width: int | None = None
    image_height: int | None = None
    transparent_colour: str = ""


@dataclass(kw_only=True)
class Text(Part):
    text: str = ""
    font_family: str = "sans-serif"
    pixel_size: int = 16
    wrap: bool = False
    colour: str = "#000000"
    bold: bool = False
    italic: bool = False
    underline: bool = False
    strikeout: bool = False
    kerning: bool = True
    h_align: str = "left"
    v_align: str = "top"


@dataclass(kw_only=True)
class TiledObject(Annotated):
    """An object of an object layer. It turns clockwise about `x`, `y`, by `rotation` degrees."""

    id: int = 0
    template: str = ""
    name: str = ""
    type: str = ""
    gid: int | None = None
    x: float = 0
    y: float = 0
    width: float = 0
    height: float = 0
    rotation: float = 0
    opacity: float = 1
    visible: bool = True
    shape: str = "rectangle"  # or ellipse, capsule, point, polygon, polyline, text; `flatten` adds tile
    points: tuple[tuple[float, float], ...] = ()
    text: Text | None = None
    overrides: frozenset[str] = frozenset()  # the fields that a template's instance sets for itself
    tile: Cell | None = field(default=None, compare=False)
    box: Rect = field(default=_NO_BOX, compare=False)  # from `x`, `y`, before it is turned
    picture: Rect | None = field(default=None, compare=False)  # where its tile is drawn, measured likewise

    def to_layer(self, points: Iterable[Point]) -> list[Point]:
        """Points that are measured from the object, as its position and rotation put them in its layer."""
        return [(self.x + x, self.y + y) for x, y in (rotated(x, y, self.rotation) for x, y in points)]

    def bounds(self) -> Rect:
        """The upright box around it, in its layer."""
        if self.rotation or self.points:
            return Rect.around(self.to_layer(self.points or self.box.corners()))
        x, y, width, height = self.box
        return Rect(self.x + x + min(width, 0), self.y + y + min(height, 0), abs(width), abs(height))

    def outlines(self) -> list[list[Point]]:
        """Its edge, or its tile's shapes, in its layer. Each ends where it began, unless it is a line."""
        if self.tile:
            return [self.to_layer(shape) for shape in self.tile.outlines(self.picture or self.box)]
        points = list(self.points) or self.box.corners()
        if self.shape == "ellipse":
            across, down = self.box.width / 2, self.box.height / 2
            points = [(across * (1 + cos(n * tau / 16)), down * (1 + sin(n * tau / 16))) for n in range(16)]
        return [self.to_layer(points if self.shape == "polyline" else points + points[:1])]


INHERITED = frozenset(
    {"name", "type", "gid", "width", "height", "rotation", "opacity", "visible", "shape", "points", "text"}
)


@dataclass(kw_only=True)
class TiledLayer(Annotated):
    """What every layer has. `flatten` works its groups into its offset, parallax, opacity and visibility."""

    id: int = 0
    name: str = ""
    class_: str = ""
    x: int = 0
    y: int = 0
    offset_x: float = 0
    offset_y: float = 0
    parallax_x: float = 1
    parallax_y: float = 1
    opacity: float = 1
    tint_colour: str = ""
    mode: str = "normal"
    visible: bool = True
    locked: bool = False
    groups: tuple[str, ...] = field(default=(), compare=False)  # their names, outermost first
    tint: int = field(default=0xFFFFFF, compare=False)  # with its groups'; a tint's alpha goes into `opacity`

    @property
    def parallax(self) -> Point:
        """Its speed across and down, as a share of the camera's."""
        return self.parallax_x, self.parallax_y


@dataclass(kw_only=True)
class Chunk(Part):
    """A rectangle of a tile layer. `data` is an `array("I")` of gids, row by row."""

    x: int = 0
    y: int = 0
    width: int
    height: int
    data: Gids


@dataclass(kw_only=True)
class TileLayer(TiledLayer):
    """A layer of tiles."""

    chunks: list[Chunk] = field(default_factory=list)  # on a finite map, exactly one, at 0, 0
    encoding: str = "csv"  # or base64, or xml for one element a cell
    compression: str = ""  # or, with base64, zlib, gzip or zstd
    tiles: dict[int, Cell] = field(default_factory=dict, compare=False)  # by gid

    def cells(self, render_order: str) -> Iterator[tuple[int, int, Cell]]:
        """The column, row and tile of each painted cell, in the map's order of drawing."""
        step = -1 if render_order.startswith("left") else 1
        rows: dict[int, list[Chunk]] = {}
        for chunk in sorted(self.chunks, key=lambda chunk: step * chunk.x):
            for row in range(chunk.y, chunk.y + chunk.height) if chunk.width else ():
                rows.setdefault(row, []).append(chunk)
        for row in sorted(rows, reverse=render_order.endswith("up")):
            for chunk in rows[row]:
                start = (row - chunk.y) * chunk.width
                for column in range(chunk.width)[::step]:
                    if tile := self.tiles.get(chunk.data[start + column]):
                        yield chunk.x + column, row, tile


@dataclass(kw_only=True)
class ObjectLayer(TiledLayer):
    """A layer of objects, which `flatten` puts in their order of drawing."""

    colour: str = ""
    draw_order: str = "topdown"
    objects: list[TiledObject] = field(default_factory=list)


@dataclass(kw_only=True)
class ImageLayer(Pictured, TiledLayer):
    """A layer of one image, which may repeat."""

    repeat_x: bool = False
    repeat_y: bool = False
    region: Region | None = field(default=None, compare=False)


@dataclass(kw_only=True)
class Group(TiledLayer):
    layers: list[TiledLayer] = field(default_factory=list)


LAYER_TYPES: dict[str, type[TiledLayer]] = {
    "tilelayer": TileLayer,
    "objectgroup": ObjectLayer,
    "imagelayer": ImageLayer,
    "group": Group,
}


@dataclass(kw_only=True)
class TileFrame(Part):
    tile_id: int
    duration: int  # ms


@dataclass(kw_only=True)
class Tile(Pictured, Annotated):
    """What a tileset says of one of its tiles."""

    id: int
    type: str = ""
    probability: float = 1
    x: int | None = None  # x, y, width and height crop the tile's own image
    y: int | None = None
    width: int | None = None
    height: int | None = None
    object_group: ObjectLayer | None = None  # collision shapes
    animation: list[TileFrame] = field(default_factory=list)


@dataclass(kw_only=True)
class WangColour(Annotated):
    name: str = ""
    class_: str = ""
    colour: str = ""
    tile: int = -1
    probability: float = 1


@dataclass(kw_only=True)
class WangTile(Part):
    tile_id: int
    wang_id: list[int]


@dataclass(kw_only=True)
class WangSet(Annotated):
    name: str = ""
    class_: str = ""
    type: str = "mixed"
    tile: int = -1
    colours: list[WangColour] = field(default_factory=list)
    wang_tiles: list[WangTile] = field(default_factory=list)


@dataclass(kw_only=True)
class Offset(Part):
    x: int = 0
    y: int = 0


@dataclass(kw_only=True)
class Grid(Part):
    orientation: str = ""
    width: int = 0
    height: int = 0


@dataclass(kw_only=True)
class Transformations(Part):
    h_flip: bool = False
    v_flip: bool = False
    rotate: bool = False
    prefer_untransformed: bool = False


@dataclass(kw_only=True)
class Export(Part):
    target: str = ""
    format: str = ""


@dataclass(kw_only=True)
class EditorSettings(Part):
    chunk_size: Grid | None = None
    export: Export | None = None


@dataclass(kw_only=True)
class Tileset(Pictured, Annotated):
    """A sheet of tiles, or a collection of images."""

    first_gid: int = 1
    source: str = ""  # its own file, if it has one: a map then holds only this and first_gid
    version: str = ""
    tiled_version: str = ""
    name: str = ""
    class_: str = ""
    tile_width: int
    tile_height: int
    spacing: int = 0
    margin: int = 0
    tile_count: int = 0
    columns: int = 0
    background_colour: str = ""
    object_alignment: str = "unspecified"
    tile_render_size: str = "tile"
    fill_mode: str = "stretch"
    editor_settings: EditorSettings | None = None
    tile_offset: Offset | None = None
    grid: Grid | None = None
    transformations: Transformations | None = None
    tiles: list[Tile] = field(default_factory=list)
    wang_sets: list[WangSet] = field(default_factory=list)


@dataclass(kw_only=True)
class Template(Part):
    tileset: Tileset | None = None
    object: TiledObject


@dataclass(kw_only=True)
class TiledMap(Annotated):
    """All of a map's file. Its layers go from back to front."""

    version: str = "1.10"
    tiled_version: str = ""
    class_: str = ""
    orientation: str = "orthogonal"
    render_order: str = "right-down"
    compression_level: int = -1
    width: int
    height: int
    tile_width: int
    tile_height: int
    infinite: bool = False
    parallax_origin_x: float = 0
    parallax_origin_y: float = 0
    background_colour: str = ""
    next_layer_id: int = 1
    next_object_id: int = 1
    editor_settings: EditorSettings | None = None
    tilesets: list[Tileset] = field(default_factory=list)
    layers: list[TiledLayer] = field(default_factory=list)
    templates: dict[str, Template] = field(default_factory=dict)  # by path; they are not in the map's file
    path: str = field(default="", compare=False)
    warnings: list[str] = field(default_factory=list, compare=False)
    background: int | None = field(default=None, compare=False)
    # Its first column and row, and how many there are. An infinite map reaches as far as it is painted.
    bounds: tuple[int, int, int, int] = field(default=(0, 0, 0, 0), compare=False)


def walk(layers: list[TiledLayer]) -> list[TiledLayer]:
    """Every layer in file order, each group before its contents."""
    found = []
    for layer in layers:
        found.append(layer)
        if isinstance(layer, Group):
            found += walk(layer.layers)
    return found
