"""From the model to a Tiled file."""

from dataclasses import replace
from typing import Any

from skykit.engine.errors import FormatError
from skykit.maps.tiled import cells, model, properties, syntax, tmx
from skykit.maps.tiled.files import relative
from skykit.maps.tiled.model import Part, Template, TiledMap, TiledObject, TileLayer, Tileset
from skykit.maps.tiled.reader import schema
from skykit.maps.tiled.values import Record, inside, shown, tidy

_KINDS: dict[type[Part], tuple[str, str, str]] = {
    TiledMap: ("map", ".tmx", ".tmj"),
    Tileset: ("tileset", ".tsx", ".tsj"),
    Template: ("template", ".tx", ".tj"),
}
_LAYER_NAMES: dict[type[Part], str] = {kind: name for name, kind in model.LAYER_TYPES.items()}
# XML leaves out a default, except these, which Tiled or other readers expect to find.
_XML_STATES: dict[type[Part], tuple[str, ...]] = {
    TiledMap: ("version", "orientation", "renderorder", "infinite", "nextlayerid", "nextobjectid"),
    Tileset: ("firstgid", "name", "tilecount", "columns"),
    TiledObject: ("x", "y"),
    model.Chunk: ("x", "y"),
    model.Offset: ("x", "y"),
    model.WangSet: ("name", "type", "tile"),
    model.WangColour: ("name", "tile", "probability"),
}
# JSON states every default, but of empty texts and lists only these.
_JSON_STATES = ("name", "type", "text", "layers", "objects", "tilesets", "colors", "wangtiles")


def write(content: TiledMap | Tileset | Template, path: str, warnings: list[str] | None = None) -> bytes:
    """The bytes of a file to be kept at `path`, whose extension picks the syntax.

    External tilesets and templates are referred to, not written. Unknown content that only the other syntax
    can hold is named in `warnings`.
    """
    kind, xml_extension, json_extension = _KINDS[type(content)]
    with inside(path):
        as_json = path.lower().endswith((json_extension, ".json"))
        if not as_json and not path.lower().endswith(xml_extension):
            raise FormatError(f"a Tiled {kind}'s name must end in {xml_extension}, {json_extension} or .json")
        writer = _Writer(path, as_json, isinstance(content, TiledMap) and content.infinite)
        if isinstance(content, TiledMap):
            found = writer.record(_ready(content))
        elif isinstance(content, Tileset):
            found = writer.record(replace(content, source="", version=content.version or "1.10"))
            del found["firstgid"]
        else:
            found = writer.record(content)
        if as_json:
            text = syntax.json_text({"type": kind} | found)
        else:
            root = tmx.to_element(kind, found, writer.lost.add)
            text = "\n".join(['<?xml version="1.0" encoding="UTF-8"?>', *syntax.xml_lines(root)])
    if warnings is not None:
        warnings += [f"left out {shown(key)}, which this syntax cannot hold" for key in sorted(writer.lost)]
    return (text + "\n").encode()


def _ready(tiled: TiledMap) -> TiledMap:
    """Tiled needs tilesets in rising order, and hands out ids from the two counters."""
    layers = model.walk(tiled.layers)
    objects = [item for layer in layers if isinstance(layer, model.ObjectLayer) for item in layer.objects]
    return replace(
        tiled,
        tilesets=sorted(tiled.tilesets, key=lambda tileset: tileset.first_gid),
        next_layer_id=max([tiled.next_layer_id, *(layer.id + 1 for layer in layers)]),
        next_object_id=max([tiled.next_object_id, *(item.id + 1 for item in objects)]),
    )


class _Writer:
    def __init__(self, path: str, as_json: bool, infinite: bool) -> None:
        self.path, self.as_json, self.infinite = path, as_json, infinite
        self.lost: set[str] = set()

    def record(self, part: Part) -> Record:
        if isinstance(part, Tileset) and part.source:
            return {"firstgid": part.first_gid, "source": relative(part.source, self.path)}
        kind: type = type(part)
        found: Record = {"type": _LAYER_NAMES[kind]} if kind in _LAYER_NAMES else {}
        for key, (name, _, default) in schema(kind).items():
            value = getattr(part, name)
            if value is None or key in ("chunks", "data", "encoding", "compression"):
                continue
            if isinstance(part, TiledObject) and part.template and name in model.INHERITED:
                stated = name in part.overrides
            elif self.as_json:
                stated = value not in ("", [], {}) or value != default or key in _JSON_STATES
            else:
                stated = value != default or key in _XML_STATES.get(kind, ())
            if stated:
                found[key] = self.value(key, value)
        if isinstance(part, TileLayer):
            found |= self.tile_data(part)
        elif isinstance(part, TiledObject) and part.shape in tmx.MARKERS:
            found[part.shape] = True
        elif isinstance(part, TiledObject) and part.shape in tmx.OUTLINES:
            found[part.shape] = [{"x": tidy(x), "y": tidy(y)} for x, y in part.points]
        for key, value in part.extra.items():
            if self.as_json and key == tmx.UNKNOWN:
                self.lost.update(f"<{element.tag}>" for element in value)
            else:
                found.setdefault(key, value if self.as_json else tmx.Unknown(value))
        return found

    def value(self, key: str, value: Any) -> Any:
        if key == "properties":
            return properties.write(value, self.path, self.as_json)
        if key in model.PATH_FIELDS:
            return relative(value, self.path)
        if isinstance(value, list):
            return [self.value(key, item) for item in value]
        return self.record(value) if isinstance(value, Part) else tidy(value)

    def tile_data(self, layer: TileLayer) -> Record:
        left, top, width, height = cells.extent(layer.chunks)
        found: Record = {"width": width, "height": height}
        if layer.encoding == "base64" or not self.as_json:
            found["encoding"] = layer.encoding
        if layer.compression:
            found["compression"] = layer.compression
        if not self.infinite:
            (chunk,) = layer.chunks
            return found | {"data": self.cells(layer, chunk)}
        found["chunks"] = [self.record(chunk) | {"data": self.cells(layer, chunk)} for chunk in layer.chunks]
        return found | {"startx": left, "starty": top} if self.as_json else found

    def cells(self, layer: TileLayer, chunk: model.Chunk) -> str | list[int]:
        if layer.encoding == "base64":
            return cells.to_base64(chunk.data, layer.compression)
        if self.as_json or layer.encoding == "xml":
            return chunk.data.tolist()
        rows = (chunk.data[at : at + chunk.width] for at in range(0, len(chunk.data), chunk.width or 1))
        return "\n" + ",\n".join(",".join(map(str, row)) for row in rows) + "\n"
