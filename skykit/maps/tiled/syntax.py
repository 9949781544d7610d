"""XML and JSON text, parsed within the limits."""

import json
import re
from dataclasses import dataclass, field
from itertools import accumulate
from typing import Any
from xml.parsers import expat

from skykit.engine.errors import FormatError
from skykit.engine.text import decode_text
from skykit.maps.limits import Budget, MapLimits
from skykit.maps.tiled.values import RESAVE, shown, size

_NOT_STRUCTURE = bytes(set(range(256)) - set(b'"[]{}'))
_NOT_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_LAYER_TAGS = ("layer", "objectgroup", "imagelayer", "group")
_COUNTED = {"object": MapLimits.OBJECTS} | dict.fromkeys(_LAYER_TAGS, MapLimits.LAYERS)
_IN_TEXT = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", "\r": "&#13;"})
_IN_ATTRIBUTE = _IN_TEXT | str.maketrans({'"': "&quot;", "\n": "&#10;", "\t": "&#9;"})


@dataclass(slots=True)
class XmlElement:
    tag: str
    attributes: dict[str, str] = field(default_factory=dict)
    text: str = ""
    children: list["XmlElement"] = field(default_factory=list)
    gids: list[str] = field(default_factory=list)  # of <tile> cells, which are too many to be Elements


def parse_json(data: bytes, budget: Budget) -> Any:
    """As `json.loads`, but text that would take too much memory raises FormatError."""
    try:
        text = decode_text(data)
        _measure_json(text.encode(), budget)
        return json.loads(text)
    except FormatError:
        raise
    except ValueError as error:
        raise FormatError(f"damaged or cut-off JSON ({error}); {RESAVE}") from None


def _measure_json(data: bytes, budget: Budget) -> None:
    """Python's parser has no limits of its own, so count the punctuation first."""
    MapLimits.CELLS.check(data.count(b",") - 8 * MapLimits.ELEMENTS.most)
    marks = data.replace(b"\\\\", b"").replace(b'\\"', b"").translate(None, _NOT_STRUCTURE)
    MapLimits.ELEMENTS.check(marks.count(b'"') // 16)
    marks = marks.replace(b'""', b"")
    budget.spend(MapLimits.ELEMENTS, len(marks) // 2)
    brackets = b"".join(marks.split(b'"')[::2])
    MapLimits.SYNTAX_DEPTH.check(max(accumulate(1 if mark in b"[{" else -1 for mark in brackets), default=0))


def parse_xml(data: bytes, budget: Budget) -> XmlElement:
    # Counting is far quicker than parsing, so most files that are too large stop here.
    cells = data.count(b"<tile gid") + data.count(b"<tile/>") + data.count(b"<tile />")
    MapLimits.ELEMENTS.check(data.count(b"<") - data.count(b"</") - cells)
    MapLimits.ELEMENTS.check((data.count(b"=") - cells) // 8)
    early = Budget()  # the reader counts these again, but only once the whole file is parsed
    top = XmlElement("")
    stack = [top]
    texts: list[list[str]] = [[]]

    def start(tag: str, attributes: dict[str, str]) -> None:
        parent = stack[-1]
        MapLimits.SYNTAX_DEPTH.check(len(stack))
        if tag == "tile" and parent.tag in ("data", "chunk"):
            parent.gids.append(attributes.get("gid", "0"))
            stack.append(cell)
            if len(parent.gids) % 4096 == 0:
                _check_count(parent, stack[-3])
        else:
            budget.spend(MapLimits.ELEMENTS, 1 + attributes.get("points", "").count(","))
            if len(stack) == 1:
                _check_size(tag, attributes)
            elif tag in _COUNTED and all(outer.tag != "tileset" for outer in stack[:3]):
                early.spend(_COUNTED[tag])
            stack.append(XmlElement(tag, attributes))
            parent.children.append(stack[-1])
        texts.append([])

    def end(_tag: str) -> None:
        element, text = stack.pop(), "".join(texts.pop())
        element.text = text.strip() if element.children or element.gids else text

    def refuse(*_declaration: object) -> None:
        raise FormatError("it declares XML entities or defaults, as Tiled never does; remove its DOCTYPE")

    cell = XmlElement("tile")
    parser = expat.ParserCreate()
    parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler = lambda text: texts[-1].append(text)
    parser.EntityDeclHandler = parser.AttlistDeclHandler = refuse
    try:
        parser.Parse(data, True)
    except FormatError:
        raise
    except (expat.ExpatError, LookupError, ValueError) as error:
        raise FormatError(f"damaged or cut-off XML ({error}); {RESAVE}") from None
    return top.children[0]


def _check_size(tag: str, attributes: dict[str, str]) -> None:
    if tag == "map" and attributes.get("infinite", "0") == "0":
        MapLimits.COLUMNS.check(size("width", attributes.get("width")))
        MapLimits.ROWS.check(size("height", attributes.get("height")))


def _check_count(cells: XmlElement, layer: XmlElement) -> None:
    """Without this, a layer that understates its size would be parsed to its end before it is refused."""
    stated = (cells if cells.tag == "chunk" else layer).attributes
    width, height = (size(name, stated.get(name)) for name in ("width", "height"))
    if len(cells.gids) > width * height:
        name = shown(layer.attributes.get("name", ""))
        raise FormatError(f"layer {name} holds more than its {width} x {height} tiles; {RESAVE}")


def xml_lines(element: XmlElement, indent: str = "") -> list[str]:
    for value in (element.text, *element.attributes.values()):
        if _NOT_XML.search(value):
            raise FormatError(f"XML cannot hold a character in {shown(value)}; remove it, or save as JSON")
    attributes = "".join(f' {k}="{v.translate(_IN_ATTRIBUTE)}"' for k, v in element.attributes.items())
    opening, text = f"{indent}<{element.tag}{attributes}", element.text.translate(_IN_TEXT)
    lines = [f'{indent} <tile gid="{gid}"/>' if gid != "0" else f"{indent} <tile/>" for gid in element.gids]
    for child in element.children:
        lines += xml_lines(child, indent + " ")
    if lines:
        return [f"{opening}>{text}", *lines, f"{indent}</{element.tag}>"]
    return [f"{opening}>{text}</{element.tag}>" if text else f"{opening}/>"]


def json_text(value: Any, indent: str = "") -> str:
    """Indented, except that a list of numbers stays on one line."""
    inner = indent + " "
    if isinstance(value, dict) and value:
        lines = [f"{inner}{json.dumps(key)}: {json_text(item, inner)}" for key, item in value.items()]
        return "{\n" + ",\n".join(lines) + f"\n{indent}}}"
    if isinstance(value, list) and value and isinstance(value[0], dict):
        return "[\n" + ",\n".join(inner + json_text(item, inner) for item in value) + f"\n{indent}]"
    return json.dumps(value, separators=(",", ":"))
