"""The `.sky` file: a level as JSON, one row, object or layer to a line, so it reads and diffs well."""

import json
import re
from base64 import b64decode, b64encode
from collections.abc import Iterable
from itertools import chain
from math import isfinite
from sys import intern
from typing import Any

from game.formats.document import Fields, read_document
from game.formats.level import (
    DISTRICTS,
    EMPTY,
    LEGEND,
    SCENERY,
    TILE,
    ArtImage,
    ArtLayer,
    ArtPiece,
    Level,
    Solid,
    StripMotion,
    Thing,
    district_named,
)
from game.formats.limits import Limits
from skykit import FormatError, image_format, image_size

VERSION = 1
MAX_NAME = 80
FARTHEST = 200_000  # px from the origin, well past the largest level
LONGEST_PATH = 256  # points
_LEVEL = "This level"
_SOLIDS = re.compile(rb'"solids"\s*:\s*\[[^"}]*')
_LISTS = ("rows", "objects", "solids", "layers", "images")


def write_level(level: Level) -> str:
    head = {
        "format": "skyslice-level",
        "version": VERSION,
        "name": level.name,
        "district": level.district,
        "hour": level.hour,
    }
    lists: dict[str, list[Any]] = {
        "rows": list(level.rows),
        "objects": [_thing_data(thing) for thing in level.things],
        "solids": list(level.solids),
        "skyline": [motion._asdict() for motion in level.skyline],
        "layers": [
            {name: getattr(layer, name) for name in ArtLayer.__match_args__} for layer in level.layers
        ],
        "images": [
            {"name": name, **image._asdict(), "data": b64encode(image.data).decode()}
            for name, image in level.images.items()
        ],
    }
    entries = [f' "{name}": {json.dumps(value)}' for name, value in head.items()]
    for name, values in lists.items():
        if values:
            entries.append(
                f' "{name}": [\n' + ",\n".join(f"  {json.dumps(value)}" for value in values) + "\n ]"
            )
    return "{\n" + ",\n".join(entries) + "\n}\n"


def read_level(data: str | bytes) -> Level:
    _measure(data.encode(errors="replace") if isinstance(data, str) else data)
    fields = read_document(data, "level", VERSION, Limits.BYTES.most)
    counts = {name: len(fields.get(name, list, [])) for name in _LISTS}
    Limits.ROWS.check(counts["rows"], _LEVEL)
    Limits.OBJECTS.check(counts["objects"] + counts["solids"], _LEVEL)
    Limits.LAYERS.check(counts["layers"], _LEVEL)
    Limits.FILES.check(counts["images"], _LEVEL)
    things, solids, layers = fields.parts("objects"), fields.items("solids", list), fields.parts("layers")
    rows, strips = fields.items("rows", str), fields.parts("skyline")
    piece_count = sum(len(layer.get("pieces", list, [])) for layer in layers)
    images = {part.get("name", str): _read_image(part) for part in fields.parts("images")}
    sizes = filter(None, (image_size(image.data) for image in images.values()))
    Limits.COLUMNS.check(max(map(len, rows), default=0), _LEVEL)
    Limits.PIECES.check(piece_count, _LEVEL)
    Limits.PIXELS.check(sum(width * height for width, height in sizes), _LEVEL)
    if len(fields.get("name", str, "")) > MAX_NAME:
        raise fields.damaged("name", f"is longer than {MAX_NAME} characters")
    if len(strips) not in (0, 5):
        raise fields.damaged("skyline", "must list five strips")
    fields.values["district"] = district_named(fields.values.get("district", DISTRICTS[0]))
    level = Level(
        _read_rows(fields, rows),
        fields.get("name", str, ""),
        fields.choice("district", DISTRICTS),
        fields.real("hour", 0, 1, 0.0),
        tuple(map(_read_thing, things)),
        tuple(_read_solid(fields, values) for values in solids),
        tuple(
            StripMotion(part.real("depth", 0.01, 1000), part.real("drift", -1000, 1000)) for part in strips
        ),
        tuple(_read_layer(part, images) for part in layers),
        images,
    )
    check_playable(level)
    return level


def check_playable(level: Level) -> None:
    """The limits that an edit can pass. A tiny link can describe a million gems, so they are counted too."""
    tiles = "".join(level.rows)
    Limits.ITEM_TILES.check(len(tiles) - sum(map(tiles.count, EMPTY + SCENERY)), _LEVEL)
    Limits.OBJECTS.check(len(level.things) + len(level.solids), _LEVEL)
    Limits.PIECES.check(sum(len(layer.pieces) for layer in level.layers), _LEVEL)
    Limits.PLATFORMS.check(sum(thing.kind == "platform" for thing in level.things), _LEVEL)
    if any(len(thing.path) > LONGEST_PATH for thing in level.things):
        raise FormatError(f"A platform's path can have {LONGEST_PATH} points, and no more.")
    pieces = (piece for layer in level.layers for piece in layer.pieces)
    placed: Iterable[Thing | Solid | ArtPiece] = chain(level.things, level.solids, pieces)
    if any(abs(each.x) > FARTHEST or abs(each.y) > FARTHEST for each in placed):
        raise FormatError(f"This level has something more than {FARTHEST:,} px from its corner.")


def _measure(data: bytes) -> None:
    """Parsing takes many times a file's size in memory, so count its punctuation first."""
    Limits.BYTES.check(len(data), _LEVEL)
    Limits.ELEMENTS.check(max(data.count(b"[") + data.count(b"{"), data.count(b",") // 10), _LEVEL)
    Limits.ELEMENTS.check(data.count(b'"') // 4, _LEVEL)
    for solids in _SOLIDS.finditer(data):
        Limits.OBJECTS.check(solids[0].count(b"[") - 1, _LEVEL)


def _is_sound(value: object, depth: int = 0) -> bool:
    """Whether it can be compared and written again. Python's JSON lets through more than that."""
    if isinstance(value, dict | list):
        members = value.values() if isinstance(value, dict) else value
        return depth <= Limits.PROPERTY_DEPTH.most and all(_is_sound(each, depth + 1) for each in members)
    return not isinstance(value, float) or isfinite(value)


def _thing_data(thing: Thing) -> dict[str, Any]:
    plain = Thing(thing.kind, thing.x, thing.y)
    extras: dict[str, Any] = {
        name: getattr(thing, name)
        for name in Thing.__match_args__
        if getattr(thing, name) != getattr(plain, name)
    }
    return {"kind": thing.kind, "x": thing.x, "y": thing.y, **extras}


def _read_rows(fields: Fields, rows: list[str]) -> tuple[str, ...]:
    """Spaces are empty cells, and short rows are filled out, as people type them."""
    width = max(map(len, rows), default=0)
    if not width:
        raise fields.damaged("rows", "is empty")
    for number, row in enumerate(rows, 1):
        if unknown := set(row) - {EMPTY, " ", *LEGEND}:
            column = min(map(row.index, unknown))
            raise fields.damaged(
                "rows", f"has an unknown tile, {row[column]!r}, in row {number} at column {column + 1}"
            )
    return tuple(row.replace(" ", EMPTY).ljust(width, EMPTY) for row in rows)


def _numbers(fields: Fields, name: str, values: object, count: int) -> tuple[Any, ...]:
    if (
        not isinstance(values, list)
        or len(values) != count
        or not all(type(value) in (int, float) and abs(value) <= FARTHEST for value in values)
    ):
        raise fields.damaged(name, f"needs {count} numbers, none beyond {FARTHEST:,}")
    return tuple(values)


def _read_thing(part: Fields) -> Thing:
    path = part.items("path", list)
    if len(path) > LONGEST_PATH:
        raise part.damaged("path", f"has more than {LONGEST_PATH} points")
    if not _is_sound(part.get("properties", dict, {})):
        raise part.damaged("properties", "is nested too deeply, or holds an endless number")
    return Thing(
        part.get("kind", str),
        part.real("x", -FARTHEST, FARTHEST),
        part.real("y", -FARTHEST, FARTHEST),
        part.real("width", 0, FARTHEST, TILE),
        part.real("height", 0, FARTHEST, TILE),
        tuple(_numbers(part, "path", point, 2) for point in path),
        part.get("properties", dict, {}),
    )


def _read_solid(fields: Fields, values: list[Any]) -> Solid:
    x, y, width, height = _numbers(fields, "solids", values[:4], 4)
    if width < 0 or height < 0 or values[4:] not in ([], [True], [False]):
        raise fields.damaged("solids", "needs x, y, a width, a height and perhaps true for one-way")
    return Solid(x, y, width, height, any(values[4:]))


def _read_image(part: Fields) -> ArtImage:
    try:
        data = b64decode(part.get("data", str), validate=True)
    except ValueError:
        raise part.damaged("data", "is not base64") from None
    if not image_format(data) or not image_size(data):
        raise part.damaged("data", "is not a PNG, JPEG, GIF or BMP image")
    key = None if part.values.get("colour_key") is None else part.number("colour_key", 0, 0xFFFFFF)
    return ArtImage(data, part.number("tint", 0, 0xFFFFFF, 0xFFFFFF), key)


def _read_layer(part: Fields, images: dict[str, ArtImage]) -> ArtLayer:
    pieces = []
    for values in part.items("pieces", list):
        if not values or not isinstance(values[0], str) or values[0] not in images:
            raise part.damaged("pieces", "uses an image that the level does not hold")
        piece = ArtPiece(intern(values[0]), *_numbers(part, "pieces", values[1:], 9))
        if min(piece.source_width, piece.source_height) <= 0:
            raise part.damaged("pieces", "has an empty region")
        pieces.append(piece)
    repeat = _numbers(part, "repeat", part.values.get("repeat", [0, 0]), 2)
    if any(period and period < 8 for period in repeat):
        raise part.damaged("repeat", "must be 0, or at least 8")
    return ArtLayer(
        part.get("name", str, ""),
        tuple(pieces),
        _numbers(part, "parallax", part.values.get("parallax", [1, 1]), 2),
        repeat,
        part.real("drift", -1000, 1000, 0.0),
        part.real("opacity", 0, 1, 1.0),
        part.get("in_front", bool, False),
    )
