"""Saved values as JSON, from which each comes back as it went in.

JSON has no tuples and only text keys, so a tuple is `{"$tuple": [...]}`, and a dictionary with other keys is
`{"$pairs": [[key, value], ...]}`. A dictionary with a key that begins with `$` is written as pairs too.
"""

import json
from contextlib import suppress
from typing import Any

MAX_DEPTH = 100
_SCALARS = frozenset([str, int, float, bool, type(None)])

to_json = json.JSONEncoder(separators=(",", ":")).encode


def encode(key: str, value: object) -> str:
    """Raises TypeError, naming the place in `saved[key]`, for whatever would not come back."""
    try:
        return to_json(_tagged(value, (key,)))
    except ValueError as error:  # an integer of thousands of digits
        raise TypeError(f"saved[{key!r}] cannot be stored: {error}") from None


def decode(text: str) -> Any:
    return json.loads(text, object_hook=_untagged)


def escaped(record: dict[Any, Any]) -> dict[str, Any]:
    """A dictionary that cannot be mistaken for a tag."""
    if all(type(key) is str and not key.startswith("$") for key in record):
        return record
    return {"$pairs": [[_tagged(key, ()), value] for key, value in record.items()]}


def _tagged(value: Any, path: tuple[object, ...]) -> object:
    kind = type(value)
    if kind in _SCALARS or isinstance(value, float):  # numpy's floats are Python's too
        return value
    if len(path) > MAX_DEPTH:
        raise TypeError(f"saved[{path[0]!r}] holds itself, or is nested more than {MAX_DEPTH} deep")
    if kind is dict:
        for key in value:
            _tagged(key, path)
        return escaped({key: _tagged(item, (*path, key)) for key, item in value.items()})
    if kind is list or kind is tuple:
        items = [
            item if type(item) in _SCALARS else _tagged(item, (*path, at)) for at, item in enumerate(value)
        ]
        return items if kind is list else {"$tuple": items}
    raise TypeError(
        f"saved{''.join(f'[{step!r}]' for step in path)} can hold only numbers, text, booleans, None, and"
        f" plain lists, tuples and dictionaries, not the {kind.__name__} {value!r:.40}"
    )


def _untagged(record: dict[str, Any]) -> object:
    if len(record) == 1:
        with suppress(TypeError, ValueError):  # a tag that was edited by hand stays as it is
            if "$tuple" in record:
                return tuple(record["$tuple"])
            if "$pairs" in record:
                return dict(record["$pairs"])
    return record
