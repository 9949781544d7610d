"""A stretch of a journal's frames as bytes, and back. docs/formats.md has the layout.

Values are grouped by field, and floats again by byte, because zlib does best on a run of like things.
"""

import json
import struct
import zlib
from binascii import a2b_base64
from collections.abc import Iterator, Sequence
from dataclasses import fields
from io import BytesIO
from itertools import islice
from math import isfinite
from operator import attrgetter
from typing import Any, get_args

from skykit.engine.events import Event, FilesOpened, Gamepad, Pointer, Wheel

MOST_UNPACKED = 16_000_000  # bytes, of one chunk
PIXEL_STEPS, TILT_STEPS = 16, 1024  # to a CSS px, and to a stick's full tilt

# Milliseconds and events. No time is a call of `flush`, and no event stands for one that is kept elsewhere.
PackedFrame = tuple[float | None, Sequence[Event | None]]

_KINDS = {kind.__name__: kind for kind in get_args(Event)}
_PLAIN_TYPES = {float: (int, float), int: (int,), bool: (bool,), str: (str,)}
_FIELD_TYPES = {
    name: [_PLAIN_TYPES.get(field.type, (object,)) for field in fields(kind)]  # type: ignore[arg-type]
    for name, kind in _KINDS.items()
}


def rounded(event: Event) -> Event:
    """Without the digits that are only a sensor's noise, and that would be most of a journal."""
    if type(event) is Pointer:
        x, y = round(event.x * PIXEL_STEPS) / PIXEL_STEPS, round(event.y * PIXEL_STEPS) / PIXEL_STEPS
        return Pointer(event.phase, event.id, x, y, event.touch, event.button)
    if type(event) is Wheel:
        return Wheel(*(round(each * PIXEL_STEPS) / PIXEL_STEPS for each in (event.x, event.y, event.amount)))
    if type(event) is Gamepad:
        tilts = event.stick_x, event.stick_y, event.aim_x, event.aim_y
        x, y, aim_x, aim_y = (round(each * TILT_STEPS) / TILT_STEPS for each in tilts)
        return Gamepad(event.id, event.buttons, x, y, aim_x, aim_y, event.connected)
    return event


def pack(frames: Sequence[PackedFrame]) -> bytes:
    events = [event for _, happened in frames for event in happened]
    kinds = list(dict.fromkeys(map(type, events)))
    planes: list[bytes] = []

    def column(values: list[Any]) -> list[Any] | None:
        if set(map(type, values)) != {float}:
            return values
        data = struct.pack(f"<{len(values)}d", *values)
        planes.extend(data[byte::8] for byte in range(8))
        return None

    def table(kind: type) -> list[Any] | None:
        if kind is type(None):
            return None
        alike = [event for event in events if type(event) is kind]
        return [kind.__name__, *(column(list(map(attrgetter(each.name), alike))) for each in fields(kind))]

    head = {
        "counts": [len(happened) for _, happened in frames],
        "order": list(map(kinds.index, map(type, events))),
        "times": column([elapsed_ms for elapsed_ms, _ in frames]),
        "tables": list(map(table, kinds)),
    }
    return zlib.compress(b"".join([json.dumps(head, separators=(",", ":")).encode(), b"\n", *planes]), 2)


def unpack(chunk: bytes) -> Iterator[PackedFrame]:
    data = BytesIO(_inflated(chunk))
    head = json.loads(data.readline())
    counts, order = head["counts"], head["order"]

    def column(values: list[Any] | None, length: int) -> Sequence[Any]:
        if values is not None:
            return values
        floats = bytearray(8 * length)
        for byte in range(8):
            floats[byte::8] = data.read(length)
        return struct.unpack(f"<{length}d", floats)

    def table(described: list[Any] | None, length: int) -> Sequence[Event | None]:
        if described is None:
            return [None] * length
        name, *columns = described
        rows = zip([name] * length, *[column(values, length) for values in columns], strict=True)
        return [event_from(*row) for row in rows]

    times = column(head["times"], len(counts))
    if sum(counts) != len(order) or len(head["tables"]) > len(_KINDS):
        raise ValueError("the counts do not add up")
    tables = {number: iter(table(each, order.count(number))) for number, each in enumerate(head["tables"])}
    events = iter([next(tables[number]) for number in order])
    for elapsed_ms, count in zip(times, counts, strict=True):
        yield _checked(elapsed_ms), list(islice(events, count))


def unpack_rows(chunk: bytes) -> Iterator[tuple[float | None, Sequence[Event]]]:
    """A chunk of version 1, which has a row of JSON for each frame."""
    for elapsed_ms, *rows in json.loads(_inflated(chunk)):
        yield _checked(elapsed_ms), [event_from(*row) for row in rows]


def row_of(event: Event) -> list[object]:
    return [type(event).__name__, *(getattr(event, name) for name in event.__match_args__)]


def event_from(name: str, *values: Any) -> Event:
    kind = _KINDS[name]
    if kind is FilesOpened:
        values = ([(str(file), a2b_base64(data)) for file, data in values[0]], *values[1:])
    if not all(map(isinstance, values, _FIELD_TYPES[name])):
        raise TypeError(f"{name} cannot be {values!r}")
    event: Event = kind(*[tuple(value) if type(value) is list else value for value in values])
    return event


def _inflated(chunk: bytes) -> bytes:
    inflater = zlib.decompressobj()
    data = inflater.decompress(chunk, MOST_UNPACKED)
    if not inflater.eof:
        raise ValueError("the chunk is cut short, or too large")
    return data


def _checked(elapsed_ms: float | None) -> float | None:
    if elapsed_ms is not None and not isfinite(elapsed_ms):
        raise ValueError("a frame's time is not a number")
    return elapsed_ms
