"""Custom properties, to and from their records.

XML gives each member of a class a type, and JSON gives bare values, leaving the types to Tiled's project
file. So that a conversion loses nothing, our JSON adds a "membertypes" key, which Tiled ignores.
"""

import math
from typing import Any

from skykit.maps.limits import MapLimits
from skykit.maps.tiled import values
from skykit.maps.tiled.files import relative, resolve
from skykit.maps.tiled.model import Properties, Property
from skykit.maps.tiled.values import Record

_TYPE_OF = {bool: "bool", int: "int", float: "float", dict: "class", list: "list"}


def read(found: Any, holder: str, types: Any = None, depth: int = 0) -> dict[str, Property]:
    if isinstance(found, dict):
        hints = values.record("membertypes", types or {})
        found = [
            values.record("membertypes", hints.get(name, {})) | {"name": name, "value": value}
            for name, value in found.items()
        ]
    return {
        values.text("a property's name", entry.get("name")): _read_one(entry, holder, depth)
        for entry in values.records("properties", found)
    }


def _read_one(entry: Record, holder: str, depth: int) -> Property:
    MapLimits.PROPERTY_DEPTH.check(depth)
    value = entry.get("value")
    label = f"property {values.shown(entry['name'])}" if "name" in entry else "a list's item"
    kind = values.text("type", entry.get("type") or _TYPE_OF.get(type(value), "string"))
    if kind == "class":
        value = read(value or {}, holder, entry.get("membertypes"), depth + 1)
    elif kind == "list":
        items = values.items(label, value or [])
        typed = (item if isinstance(item, dict) and "value" in item else {"value": item} for item in items)
        value = [_read_one(item, holder, depth + 1) for item in typed]
    elif kind in ("int", "object"):
        value = values.whole(label, value, 2.0**53)
    elif kind == "float":
        value = values.number(label, value, math.inf)
    elif kind == "bool":
        value = values.flag(label, value)
    else:
        value = values.text(label, "" if value is None else value)
        value = resolve(value, holder) if kind == "file" else value
    return Property(value, kind, values.text("propertytype", entry.get("propertytype", "")))


def write(properties: Properties, holder: str, as_json: bool) -> list[Record]:
    return [{"name": name} | _write_one(item, holder, as_json) for name, item in properties.items()]


def _write_one(item: Property, holder: str, as_json: bool) -> Record:
    entry: Record = {"type": item.type} | ({"propertytype": item.property_type} if item.property_type else {})
    value = item.value
    if isinstance(value, list):
        return entry | {"value": [_write_one(member, holder, as_json) for member in value]}
    if not isinstance(value, dict):
        return entry | {"value": relative(str(value), holder) if item.type == "file" else values.tidy(value)}
    members = write(value, holder, as_json)
    if not as_json:
        return entry | {"value": members}
    types = {member.pop("name"): member for member in members}
    return entry | {"value": {name: hint.pop("value") for name, hint in types.items()}, "membertypes": types}
