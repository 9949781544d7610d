"""Checked values from parsed files, and errors that say where a bad one is. XML gives every value as text."""

import math
import reprlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeAlias

from skykit.engine.errors import FormatError

Record: TypeAlias = dict[str, Any]  # one element, in the shape that Tiled's JSON gives it

RESAVE = "correct it, or save the file again from Tiled"

_short = reprlib.Repr()
_short.maxstring, _short.maxlevel = 60, 1
shown = _short.repr  # anything from a file, as one short line


@contextmanager
def inside(place: str) -> Iterator[None]:
    """A `with` block that puts a place, such as a file or a layer, before any FormatError's message."""
    try:
        yield
    except FormatError as error:
        raise FormatError(f"{printable(place)}: {error}") from None


def printable(text: str) -> str:
    return text if text.isprintable() else repr(text)


def wrong(key: str, value: object, wanted: str) -> FormatError:
    found = "missing" if value is None else shown(value)
    return FormatError(f"{key} should be {wanted} but is {found}; {RESAVE}")


def number(key: str, value: Any, largest: float = 2.0**32) -> float:
    try:
        result = float(value)
    except (TypeError, ValueError, OverflowError):
        raise wrong(key, value, "a number") from None
    if not math.isfinite(result) or abs(result) > largest:
        raise wrong(key, value, "a number of ordinary size")
    return result


def whole(key: str, value: Any, largest: float = 2.0**32) -> int:
    result = number(key, value, largest)
    if not result.is_integer():
        raise wrong(key, value, "a whole number")
    return int(result)


def size(key: str, value: Any, least: int = 0) -> int:
    result = whole(key, value)
    if result < least:
        raise wrong(key, value, f"at least {least}")
    return result


def flag(key: str, value: Any) -> bool:
    if value not in (True, False, "1", "0", "true", "false"):
        raise wrong(key, value, "true or false")
    return value in (True, "1", "true")


def text(key: str, value: Any) -> str:
    if not isinstance(value, str | int | float):  # old files give their version as a number
        raise wrong(key, value, "text")
    return str(value)


def items(key: str, value: Any) -> list[Any]:
    if not isinstance(value, list):
        raise wrong(key, value, "a list")
    return value


def record(key: str, value: Any) -> Record:
    if not isinstance(value, dict):
        raise wrong(key, value, "a set of named values")
    return value


def records(key: str, value: Any) -> list[Record]:
    return [record(f"each of {key}", item) for item in items(key, value)]


def tidy(value: Any) -> Any:
    """32.0 as 32, the way Tiled writes it."""
    return int(value) if isinstance(value, float) and value.is_integer() and abs(value) < 2**53 else value
