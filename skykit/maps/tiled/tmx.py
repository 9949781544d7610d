"""Tiled's XML to and from the shape of its JSON, so that one reader and one writer serve both."""

import re
from collections.abc import Callable
from typing import Any

from skykit.maps.tiled.syntax import XmlElement
from skykit.maps.tiled.values import Record, tidy

_LAYERS = {"layer": "layers", "objectgroup": "layers", "imagelayer": "layers", "group": "layers"}
# For each element, the children that repeat, and the JSON list that they go in.
_REPEATED = {
    "map": {"tileset": "tilesets", **_LAYERS},
    "group": _LAYERS,
    "objectgroup": {"object": "objects"},
    "tileset": {"tile": "tiles"},
    "wangset": {"wangcolor": "colors", "wangtile": "wangtiles"},
    "data": {"chunk": "chunks"},
}
_SINGLE = {
    "map": ("editorsettings",),
    "editorsettings": ("chunksize", "export"),
    "tileset": ("editorsettings", "tileoffset", "grid", "transformations"),
    "tile": ("objectgroup",),
    "template": ("tileset", "object"),
    "object": ("text",),
}
_WRAPPED = {("tileset", "wangsets"): "wangset", ("tile", "animation"): "frame"}
_PICTURED = ("tileset", "tile", "imagelayer")
_TYPED = ("map", "tileset", "template", *_LAYERS)  # JSON's "type" is their tag
_NAME = re.compile(r"[A-Za-z_][\w.:-]*", re.ASCII)

MARKERS = ("ellipse", "capsule", "point")
OUTLINES = ("polygon", "polyline")
UNKNOWN = "<elements>"  # the key that holds XML elements with no known meaning


def to_record(element: XmlElement) -> Record:
    tag = element.tag
    found: Record = dict(element.attributes)
    if tag in _TYPED:
        found["type"] = "tilelayer" if tag == "layer" else tag
    elif tag == "text":
        found["text"] = element.text
    elif tag in ("data", "chunk"):
        found["data"] = element.gids or element.text
    elif tag == "wangtile":
        found["wangid"] = found.get("wangid", "").split(",")
    lists: dict[str, list[Any]] = {}
    for child in element.children:
        name = child.tag
        if key := _REPEATED.get(tag, {}).get(name):
            lists.setdefault(key, []).append(to_record(child))
        elif name in _SINGLE.get(tag, ()):
            found[name] = to_record(child)
        elif wrapped := _WRAPPED.get((tag, name)):
            found[name] = [to_record(item) for item in child.children if item.tag == wrapped]
        elif name == "properties":
            lists.setdefault(name, []).extend(_properties(child, "property"))
        elif name == "image" and tag in _PICTURED and "source" in child.attributes:
            keys = {"source": "image", "trans": "transparentcolor"}
            found |= {keys.get(key, "image" + key): value for key, value in child.attributes.items()}
        elif name == "data" and tag == "layer":
            found |= {"encoding": "xml"} | to_record(child)
        elif name in MARKERS and tag == "object":
            found[name] = True
        elif name in OUTLINES and tag == "object":
            points = (point.partition(",") for point in child.attributes.get("points", "").split())
            found[name] = [{"x": x, "y": y} for x, _, y in points]
        else:
            lists.setdefault(UNKNOWN, []).append(child)
    return found | lists


def _properties(parent: XmlElement, tag: str) -> list[Record]:
    found = []
    for element in (child for child in parent.children if child.tag == tag):
        entry: Record = {"type": "string", "value": element.text} | element.attributes
        if entry["type"] == "class":
            entry["value"] = [member for part in element.children for member in _properties(part, "property")]
        elif entry["type"] == "list":
            entry["value"] = _properties(element, "item")
        found.append(entry)
    return found


def to_element(tag: str, fields: Record, lose: Callable[[str], None]) -> XmlElement:
    """`lose` is told each key that XML has no place for."""
    element, image, data = XmlElement(tag), XmlElement("image"), XmlElement("data")
    repeated = {key: child for child, key in _REPEATED.get(tag, {}).items()}
    for key, value in fields.items():
        if key == "type" and tag in _TYPED:
            continue
        if isinstance(value, Unknown):
            if key == UNKNOWN:
                element.children += value.content
            elif isinstance(value.content, str | int | float) and _NAME.fullmatch(key):
                element.attributes[key] = _text(value.content)
            else:
                lose(key)
        elif key == "properties":
            element.children.insert(0, XmlElement(key, children=[_property("property", p) for p in value]))
        elif key == "layers":
            tags = (layer["type"].replace("tilelayer", "layer") for layer in value)
            element.children += [to_element(t, layer, lose) for t, layer in zip(tags, value, strict=True)]
        elif key in repeated:
            element.children += [to_element(repeated[key], item, lose) for item in value]
        elif key in _SINGLE.get(tag, ()):
            element.children.append(to_element(key, value, lose))
        elif wrapped := _WRAPPED.get((tag, key)):
            element.children.append(XmlElement(key, children=[to_element(wrapped, v, lose) for v in value]))
        elif key.startswith("image"):
            image.attributes[key.removeprefix("image") or "source"] = _text(value)
        elif key == "transparentcolor":
            image.attributes["trans"] = value.removeprefix("#")
        elif key in ("encoding", "compression"):
            data.attributes |= {key: value} if value != "xml" else {}
        elif key == "chunks":
            data.children = [to_element("chunk", chunk, lose) for chunk in value]
        elif key == "data":
            holder = element if tag == "chunk" else data
            holder.text, holder.gids = (value, []) if isinstance(value, str) else ("", list(map(str, value)))
        elif key in MARKERS:
            element.children.append(XmlElement(key))
        elif key in OUTLINES:
            points = " ".join(f"{point['x']},{point['y']}" for point in value)
            element.children.append(XmlElement(key, {"points": points}))
        elif key == "text":
            element.text = value
        else:
            element.attributes[key] = ",".join(map(str, value)) if key == "wangid" else _text(value)
    if image.attributes:
        image.attributes.setdefault("source", "")
        element.children.insert(0, image)
    if tag == "layer":
        element.children.append(data)
    return element


class Unknown:
    """Marks a value from `extra`, so that its key is never taken for one of Tiled's own."""

    def __init__(self, content: Any) -> None:
        self.content = content


def _text(value: object) -> str:
    return str(int(value) if isinstance(value, bool) else tidy(value))


def _property(tag: str, entry: Record) -> XmlElement:
    value = entry["value"]
    attributes: dict[str, str] = {key: entry[key] for key in ("name", "type", "propertytype") if key in entry}
    element = XmlElement(tag, attributes)
    if entry["type"] == "class":
        members = [_property("property", member) for member in value]
        element.children = [XmlElement("properties", children=members)] if members else []
    elif entry["type"] == "list":
        element.children = [_property("item", item) for item in value]
    elif isinstance(value, str) and "\n" in value:
        element.text = value
    else:
        attributes["value"] = str(value).lower() if isinstance(value, bool) else _text(value)
    if entry["type"] == "string":
        del attributes["type"]
    return element
