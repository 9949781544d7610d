"""From a map's file, and the tilesets and templates that it names, to the model."""

import typing
from collections.abc import Callable
from dataclasses import MISSING, fields, replace
from functools import cache
from types import UnionType
from typing import Any, TypeVar

from skykit.engine.errors import FormatError
from skykit.maps.limits import Budget, MapLimits
from skykit.maps.tiled import cells, model, properties, syntax, tmx, values
from skykit.maps.tiled.files import Source, resolve
from skykit.maps.tiled.model import Part, Template, TiledLayer, TiledMap, TiledObject, TileLayer, Tileset
from skykit.maps.tiled.values import Record, inside, shown

P = TypeVar("P", bound=Part)

_SCALARS: dict[Any, Callable[[str, Any], Any]] = {
    int: values.whole,
    float: values.number,
    bool: values.flag,
    str: values.text,
}
_NOT_KEYS = ("extra", "shape", "points", "overrides", "templates")
_LONGEST_CHAIN = 4  # a map, its template, that one's tileset, and the template of a collision shape


def read_map(source: Source, path: str) -> TiledMap:
    """Read an orthogonal map, XML or JSON, with its tilesets and templates. Raises FormatError."""
    reader = _Reader(source)
    with inside(path):
        tiled = reader.open(path, "map", reader.map)
    tiled.path, tiled.templates = path, reader.templates
    if reader.unknown:
        tiled.warnings.append(f"ignored, as not known here: {shown(sorted(reader.unknown))[1:-1]}")
    return tiled


@cache
def schema(kind: type) -> dict[str, tuple[str, Any, Any]]:
    """Each of Tiled's keys for this class, with the field's name, its type, and its default."""
    hints = typing.get_type_hints(kind, localns={"array": list})  # array[int] only works from Python 3.12
    found = {}
    for field in fields(kind):
        if field.compare and field.name not in _NOT_KEYS:
            hint = hints[field.name]
            hint = typing.get_args(hint)[0] if isinstance(hint, UnionType) else hint  # X | None
            default = field.default if field.default_factory is MISSING else field.default_factory()
            found[model.key_of(field.name)] = (field.name, hint, default)
    return found


@cache
def _required(kind: type) -> dict[str, str]:
    return {name: key for key, (name, _, default) in schema(kind).items() if default is MISSING}


class _Reader:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.budget = Budget()
        self.open_files: list[str] = []
        self.infinite = False
        self.tilesets: dict[str, Tileset] = {}
        self.templates: dict[str, Template] = {}
        self.unknown: set[str] = set()
        self.special: dict[Any, Callable[[Record], Part]] = {
            TiledLayer: self.layer,
            model.ObjectLayer: lambda found: self.layer(found | {"type": "objectgroup"}),
            TiledObject: self.object,
            Tileset: self.tileset,
            model.Tile: self.tile,
        }

    def open(self, path: str, kind: str, build: Callable[[Record], P]) -> P:
        if path in self.open_files or len(self.open_files) == _LONGEST_CHAIN:
            raise FormatError("templates and tilesets refer to each other in a loop; detach one in Tiled")
        data = self.source.read(path)
        self.budget.spend(MapLimits.FILES)
        self.budget.spend(MapLimits.BYTES, len(data))
        first = data[:1024].lstrip(b"\xef\xbb\xbf\xfe\xff\0 \t\r\n")[:1]  # past any byte order mark
        if first == b"<":
            root = syntax.parse_xml(data, self.budget)
            found = tmx.to_record(root) | {"type": root.tag}
        elif first == b"{":
            found = syntax.parse_json(data, self.budget)
        elif not data.strip():
            raise FormatError("this file is empty; save it again from Tiled")
        else:
            raise FormatError(f"not a Tiled {kind}, being neither XML nor JSON; save it from Tiled")
        if (actual := found.pop("type", kind)) != kind:
            raise FormatError(f"this is a {shown(actual)} file, not a Tiled {kind}; choose the {kind}'s file")
        self.open_files.append(path)
        built = build(found)
        self.open_files.pop()
        return built

    def build(self, kind: type[P], found: Record, **known: Any) -> P:
        part: type = kind
        keys, extra = schema(part), {}
        for key, value in found.items():
            if key not in keys:
                extra[key] = self.carry(key, value)
            elif value is not None or keys[key][1] is float:
                name, hint, _ = keys[key]
                known[name] = self.value(key, hint, value)
        for name, key in _required(part).items():
            if name not in known:
                raise FormatError(f"{key} is missing; {values.RESAVE}")
        return kind(extra=extra, **known)

    def carry(self, key: str, value: Any) -> Any:
        if key != tmx.UNKNOWN:
            self.unknown.add(key)
        elif all(isinstance(item, syntax.XmlElement) for item in values.items(key, value)):
            self.unknown.update(f"<{element.tag}>" for element in value)
        else:
            raise values.wrong(key, value, "left out")
        return value

    def value(self, key: str, hint: Any, value: Any) -> Any:
        if key in model.PATH_FIELDS:
            return resolve(values.text(key, value), self.open_files[-1])
        if key == "transparentcolor":
            return "#" + values.text(key, value).removeprefix("#") if value else ""
        if hint in _SCALARS:
            return _SCALARS[hint](key, value)
        if key == "properties":
            return properties.read(value, self.open_files[-1])
        if typing.get_origin(hint) is list:
            (item_hint,) = typing.get_args(hint)
            if item_hint in _SCALARS:
                self.budget.spend(MapLimits.ELEMENTS, len(values.items(key, value)) // 8)
            return [self.value(key, item_hint, item) for item in values.items(key, value)]
        found = values.record(key, value)
        return self.special[hint](found) if hint in self.special else self.build(hint, found)

    def map(self, found: Record) -> TiledMap:
        if (orientation := found.get("orientation", "orthogonal")) != "orthogonal":
            raise FormatError(
                f"this map is {shown(orientation)}, and only orthogonal maps can be read; "
                "change Orientation in Tiled's Map Properties"
            )
        width, height = (values.size(key, found.get(key)) for key in ("width", "height"))
        for key in ("tilewidth", "tileheight"):
            values.size(key, found.get(key), least=1)
        self.infinite = values.flag("infinite", found.get("infinite", False))
        if not self.infinite:
            MapLimits.COLUMNS.check(width)
            MapLimits.ROWS.check(height)
        MapLimits.FILES.check(len(values.items("tilesets", found.get("tilesets", []))))
        self.survey(found, 0)
        tiled = self.build(TiledMap, found)
        tiled.tilesets.sort(key=lambda tileset: tileset.first_gid)
        _, _, width, height = tiled.bounds = cells.bounds(tiled)
        MapLimits.COLUMNS.check(width)
        MapLimits.ROWS.check(height)
        return tiled

    def survey(self, parent: Record, depth: int) -> None:
        """Add up what the layers claim to hold, before any of it is unpacked."""
        MapLimits.GROUP_DEPTH.check(depth)
        layers = values.records("layers", parent.get("layers", []))
        self.budget.spend(MapLimits.LAYERS, len(layers))
        for layer in layers:
            if layer.get("type") == "group":
                self.survey(layer, depth + 1)
            with inside(f"layer {shown(layer.get('name', ''))}"):
                self.budget.spend(MapLimits.OBJECTS, len(values.items("objects", layer.get("objects", []))))
                for chunk in self.chunks(layer) if layer.get("type") == "tilelayer" else []:
                    width, height = (values.size(key, chunk.get(key)) for key in ("width", "height"))
                    MapLimits.COLUMNS.check(width)
                    MapLimits.ROWS.check(height)
                    self.budget.spend(MapLimits.CELLS, width * height)
        known = [layer for layer in layers if str(layer.get("type")) in model.LAYER_TYPES]
        if len(known) < len(layers):
            parent["unknownlayers"] = [
                item for item in layers if str(item.get("type")) not in model.LAYER_TYPES
            ]
        parent["layers"] = known

    def chunks(self, layer: Record) -> list[Record]:
        if self.infinite and ("chunks" in layer or not str(layer.get("data", "")).strip()):
            return values.records("chunks", layer.get("chunks", []))
        return [{key: layer.get(key) for key in ("width", "height", "data")}]

    def layer(self, found: Record) -> TiledLayer:
        kind = model.LAYER_TYPES[found.pop("type")]
        with inside(f"layer {shown(found.get('name', ''))}"):
            if kind is not TileLayer:
                return self.build(kind, found)
            geometry = ("width", "height", "startx", "starty", "data", "chunks")
            layer = self.build(TileLayer, {key: found[key] for key in found if key not in geometry})
            if layer.encoding != "base64":
                layer.compression = ""
            for chunk in self.chunks(found):
                width, height = (values.size(key, chunk[key]) for key in ("width", "height"))
                data = cells.decode(chunk.pop("data", None), layer.encoding, layer.compression, width, height)
                layer.chunks.append(self.build(model.Chunk, chunk, data=data))
            return layer

    def object(self, found: Record) -> TiledObject:
        with inside(f"object {values.whole('an object id', found.get('id', 0))}"):
            outline: Record = {"shape": "text"} if found.get("text") is not None else {}
            for shape in tmx.MARKERS:
                if values.flag(shape, found.pop(shape, False)):
                    outline["shape"] = shape
            for shape in tmx.OUTLINES:
                if shape in found:
                    points = values.records(shape, found.pop(shape))
                    pairs = ((values.number("x", p.get("x")), values.number("y", p.get("y"))) for p in points)
                    outline = {"shape": shape, "points": tuple(pairs)}
            if outline.get("shape") != "text":
                found.pop("text", None)
            built = self.build(TiledObject, _class_as_type(found), **outline)
            if built.gid is not None and not 0 <= built.gid < 2**32:
                raise values.wrong("gid", built.gid, "a tile number")
            if built.template:
                own = {*found, "shape", "points", "text"} if outline else found.keys() - {"shape", "points"}
                built.overrides = model.INHERITED.intersection(own)
                if built.template not in self.templates:
                    with inside(f"template {built.template}"):
                        self.templates[built.template] = self.open(built.template, "template", self.template)
            return built

    def template(self, found: Record) -> Template:
        if values.record("object", found.get("object")).get("template"):
            raise FormatError("a template cannot use a template; detach it in Tiled")
        return self.build(Template, found)

    def tile(self, found: Record) -> model.Tile:
        with inside(f"tile {values.whole('a tile id', found.get('id'))}"):
            return self.build(model.Tile, _class_as_type(found))

    def tileset(self, found: Record) -> Tileset:
        found.pop("type", None)
        first_gid = values.size("firstgid", found.get("firstgid", 1), least=1)
        if not found.get("source"):
            with inside(f"tileset {shown(found.get('name', ''))}"):
                return self.tileset_contents(found)
        path = self.value("source", str, found["source"])
        if path not in self.tilesets:
            with inside(f"tileset {path}"):
                self.tilesets[path] = self.open(path, "tileset", self.tileset_contents)
        return replace(self.tilesets[path], first_gid=first_gid, source=path)

    def tileset_contents(self, found: Record) -> Tileset:
        for key in ("tilewidth", "tileheight"):
            values.size(key, found.get(key), least=1 if found.get("image") else 0)
        for key in ("margin", "spacing"):
            values.size(key, found.get(key, 0))
        return self.build(Tileset, found)


def _class_as_type(found: Record) -> Record:
    """Tiled 1.9 alone called an object's or a tile's type its class."""
    if "class" in found:
        name = found.pop("class")
        found["type"] = name or found.get("type", "")
    return found
