"""Everything that a Tiled file holds, whichever syntax it came in.

These classes are also the schema: the reader and the writer walk their fields, and `key_of` gives Tiled's
name for each. Paths count from the root of the source that was read, not from the file that holds them.
"""

from array import array
from dataclasses import dataclass, field
from typing import Any, TypeAlias

FLIP_X, FLIP_Y, SWAP_AXES = 0x80000000, 0x40000000, 0x20000000
GID_MASK = 0x0FFFFFFF  # also clears the hexagonal rotation bit

PATH_FIELDS = frozenset({"source", "image", "template", "target"})

Cells: TypeAlias = "array[int]"  # array("I") of gids with their flags, row by row
Properties: TypeAlias = dict[str, "Property"]


def key_of(field_name: str) -> str:
    return field_name.replace("_", "").replace("colour", "color")


@dataclass(slots=True)
class Property:
    value: "str | int | float | bool | Properties | list[Property]"
    type: str = "string"  # or int, float, bool, color, file, object, class, list
    property_type: str = ""  # the name of a custom class or enum


@dataclass(kw_only=True)
class Part:
    extra: dict[str, Any] = field(default_factory=dict)  # unknown attributes and elements, as they came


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
class MapObject(Annotated):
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
    shape: str = "rectangle"  # or ellipse, capsule, point, polygon, polyline, text
    points: tuple[tuple[float, float], ...] = ()
    text: Text | None = None
    overrides: frozenset[str] = frozenset()  # which of INHERITED a template's instance sets for itself


INHERITED = frozenset(
    {"name", "type", "gid", "width", "height", "rotation", "opacity", "visible", "shape", "points", "text"}
)


@dataclass(kw_only=True)
class Layer(Annotated):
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


@dataclass(kw_only=True)
class Chunk(Part):
    x: int = 0
    y: int = 0
    width: int
    height: int
    data: Cells


@dataclass(kw_only=True)
class TileLayer(Layer):
    chunks: list[Chunk] = field(default_factory=list)  # on a finite map, exactly one, at 0, 0
    encoding: str = "csv"  # or base64, or xml for one element a cell
    compression: str = ""  # or, with base64, zlib, gzip or zstd


@dataclass(kw_only=True)
class ObjectLayer(Layer):
    colour: str = ""
    draw_order: str = "topdown"
    objects: list[MapObject] = field(default_factory=list)


@dataclass(kw_only=True)
class ImageLayer(Pictured, Layer):
    repeat_x: bool = False
    repeat_y: bool = False


@dataclass(kw_only=True)
class Group(Layer):
    layers: list[Layer] = field(default_factory=list)


LAYER_TYPES: dict[str, type[Layer]] = {
    "tilelayer": TileLayer,
    "objectgroup": ObjectLayer,
    "imagelayer": ImageLayer,
    "group": Group,
}


@dataclass(kw_only=True)
class Frame(Part):
    tile_id: int
    duration: int  # ms


@dataclass(kw_only=True)
class Tile(Pictured, Annotated):
    id: int
    type: str = ""
    probability: float = 1
    x: int | None = None  # x, y, width and height crop the tile's own image
    y: int | None = None
    width: int | None = None
    height: int | None = None
    object_group: ObjectLayer | None = None  # collision shapes
    animation: list[Frame] = field(default_factory=list)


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
    object: MapObject


@dataclass(kw_only=True)
class Map(Annotated):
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
    layers: list[Layer] = field(default_factory=list)
    # What the reader found on the way; none of it is written into the map's file.
    templates: dict[str, Template] = field(default_factory=dict)  # by path
    path: str = field(default="", compare=False)
    warnings: list[str] = field(default_factory=list, compare=False)


def walk(layers: list[Layer]) -> list[Layer]:
    """Every layer in file order, each group before its contents."""
    found = []
    for layer in layers:
        found.append(layer)
        if isinstance(layer, Group):
            found += walk(layer.layers)
    return found
