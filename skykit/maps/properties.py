"""Custom properties as plain values, and those that say what is solid."""

from collections.abc import Mapping
from typing import Any

from skykit.maps.tiled.model import Property

_SOLID, _ONE_WAY = ("solid", "collides"), ("one-way", "oneway", "one_way")


def plain(properties: Mapping[str, Property]) -> dict[str, Any]:
    return {name: _plain(each) for name, each in properties.items()}


def _plain(each: Property) -> Any:
    if isinstance(each.value, dict):
        return plain(each.value)
    return list(map(_plain, each.value)) if isinstance(each.value, list) else each.value


def says_solid(kind: str, properties: Mapping[str, Property]) -> bool | None:
    """None where neither the class nor a property says."""
    return says_one_way(kind, properties) or _says(_SOLID, kind, properties)


def says_one_way(kind: str, properties: Mapping[str, Property]) -> bool:
    return bool(_says(_ONE_WAY, kind, properties))


def _says(words: tuple[str, ...], kind: str, properties: Mapping[str, Property]) -> bool | None:
    for name, each in properties.items():
        if name.lower() in words:  # a new property is a string until its type is chosen
            return str(each.value).strip().lower() not in ("false", "0", "0.0", "no")
    return kind.lower() in words or None
