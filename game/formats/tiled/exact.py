"""What Tiled would round or cannot hold, kept as JSON in one property beside the values that it can.

Tiled saves six digits of a position, and 1.8 has no lists and forgets classes that its project lacks.
"""

import json
import re
from collections.abc import Mapping, Sequence
from typing import Any

from skykit import FormatError
from skykit.maps.tiled import Budget, Property, parse_json

KEPT = "skyslice-exact"
_RESERVED = "skyslice"
_ALTERED = re.compile(r"[\0-\x09\x0b-\x1f\x7f-\xa0\u2028\u2029\ufeff\ufffe\uffff]|\A\s|\s\Z")
_TYPES = {bool: "bool", int: "int", float: "float", str: "string"}


def survives(value: object) -> bool:
    """Whether every Tiled saves this as it found it."""
    if isinstance(value, str):
        return not _ALTERED.search(value)
    if isinstance(value, float):
        return float(f"{value:.6g}") == value
    return isinstance(value, int) and abs(value) < 2**31


def pack(values: Mapping[str, Any], **kept: Any) -> dict[str, Property]:
    """These values as properties. `kept` is whatever else must come back; empty ones are left out."""
    properties, awkward = {}, {}
    for name, value in values.items():
        if name and name.isprintable() and survives(name) and survives(value) and _RESERVED not in name:
            properties[name] = Property(value, _TYPES[type(value)])
        else:
            awkward[name] = value
    if kept := {name: value for name, value in (kept | {"values": awkward}).items() if value}:
        properties[KEPT] = Property(json.dumps(kept))
    return properties


def unpack(properties: Mapping[str, Property]) -> tuple[dict[str, Any], dict[str, Any]]:
    """The values and whatever else was kept. A value set in Tiled outranks a kept one."""
    kept: Any = {}
    if KEPT in properties:
        try:
            kept = parse_json(str(properties[KEPT].value).encode(errors="replace"), Budget())
        except FormatError:
            kept = None
        if not isinstance(kept, dict) or not isinstance(kept.get("values", {}), dict):
            raise FormatError(f"its property {KEPT} has been changed; remove that property")
    plain = {name: each.plain for name, each in properties.items() if not name.startswith(_RESERVED)}
    return kept.get("values", {}) | plain, kept


def if_rounded(numbers: Sequence[float]) -> Sequence[float]:
    """These numbers if they need keeping. Whole ones, and small quarters, pass through Tiled unchanged."""
    step = 0.25 if max(map(abs, numbers)) < 4000 else 1
    return numbers if any(number % step for number in numbers) else ()


def restore(numbers: Sequence[float], kept: object) -> Sequence[float]:
    """The kept numbers if these are just those rounded, and otherwise these: they were edited."""
    if not isinstance(kept, list) or len(kept) != len(numbers):
        return numbers
    slack = 2e-5 * max(1, *map(abs, numbers))
    pairs = zip(numbers, kept, strict=True)
    return (
        kept
        if all(type(old) in (int, float) and new - slack <= old <= new + slack for new, old in pairs)
        else numbers
    )
