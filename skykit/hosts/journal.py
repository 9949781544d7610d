"""Everything that entered the frame function, from which the same game can be played again."""

import json
import zlib
from binascii import a2b_base64, b2a_base64
from collections.abc import Iterator, Sequence
from dataclasses import fields
from math import isfinite
from typing import Any, get_args

from skykit.engine.errors import FormatError
from skykit.engine.events import Event, FilesOpened
from skykit.engine.opening import Opening

VERSION = 1
MOST_BYTES = 8_000_000  # hours of play. Past this, the journal is dropped
CHUNK = 200  # frames and events that are packed at a time, which is too few to be felt
MOST_UNPACKED = 2 * MOST_BYTES  # of one chunk

Frame = tuple[float | None, Sequence[Event]]  # milliseconds and events; None is a call of `flush`
Answer = str | list[str] | dict[str, str] | None  # a stored text, a list of keys, or {"error": why}

_KINDS = {kind.__name__: kind for kind in get_args(Event)}
_PLAIN_TYPES = {float: (int, float), int: (int,), bool: (bool,), str: (str,)}
_FIELD_TYPES = {
    name: [_PLAIN_TYPES.get(field.type, (object,)) for field in fields(kind)]  # type: ignore[arg-type]
    for name, kind in _KINDS.items()
}


class Journal:
    def __init__(self, slug: str, opening: Opening) -> None:
        self.slug, self.opening = slug, opening
        self.answers: dict[tuple[str | None, int], Answer] = {}  # by key and reading; None asks for all keys
        self.is_whole = True
        self._chunks: list[bytes] = []
        self._latest: list[Frame] = []
        self._latest_count = self._size = 0

    def add_frame(self, elapsed_ms: float | None, events: Sequence[Event]) -> None:
        for event in events:
            if isinstance(event, FilesOpened):
                self._grow(sum(len(data) for _, data in event.files))
        if self.is_whole:
            self._latest.append((elapsed_ms, events))
            self._latest_count += 1 + len(events)
            if self._latest_count >= CHUNK:
                self._pack()

    def add_answer(self, key: str | None, reading: int, answer: Answer) -> None:
        self.answers[key, reading] = answer
        self._grow(50 + len(answer or ""))

    def frames(self) -> Iterator[Frame]:
        for chunk in self._chunks:
            yield from _unpacked(chunk)
        yield from self._latest

    def write(self) -> str:
        self._pack()
        return json.dumps(
            {
                "journal": VERSION,
                "project": self.slug,
                "parameters": dict(self.opening.parameters),
                "entropy": self.opening.entropy,
                "storage": [[*reading, answer] for reading, answer in self.answers.items()],
                "frames": [_base64(chunk) for chunk in self._chunks],
            }
        )

    @classmethod
    def read(cls, text: str | bytes) -> "Journal | None":
        """None if it is some other kind of file. Raises FormatError if it is damaged, or too new."""
        try:
            data = json.loads(text)
            is_newer = data["journal"] > VERSION
        except (ValueError, LookupError, TypeError, RecursionError):
            return None
        if is_newer:
            raise FormatError("this recording was made by a newer Skykit")
        try:
            parameters = {name: str(value) for name, value in data["parameters"].items()}
            journal = cls(str(data["project"]), Opening(parameters, int(data["entropy"])))
            journal.answers = {(key, reading): answer for key, reading, answer in data["storage"]}
            journal._chunks = [a2b_base64(chunk) for chunk in data["frames"]]
            if not sum(1 for _ in journal.frames()):
                raise ValueError("no frames")
        except (ValueError, LookupError, TypeError, AttributeError, ArithmeticError, zlib.error) as error:
            raise FormatError("this recording is damaged") from error
        return journal

    def _pack(self) -> None:
        if self._latest:
            rows = [[elapsed_ms, *map(_row, events)] for elapsed_ms, events in self._latest]
            self._chunks.append(zlib.compress(json.dumps(rows, default=_base64).encode(), 1))
            self._latest, self._latest_count = [], 0
            self._grow(len(self._chunks[-1]))

    def _grow(self, size: int) -> None:
        self._size += size
        if self._size > MOST_BYTES:
            self.is_whole = False
            self.answers, self._chunks, self._latest = {}, [], []


def _base64(data: bytes) -> str:
    return b2a_base64(data, newline=False).decode()


def _row(event: Event) -> list[object]:
    return [type(event).__name__, *(getattr(event, name) for name in event.__match_args__)]


def _unpacked(chunk: bytes) -> Iterator[Frame]:
    for elapsed_ms, *rows in json.loads(zlib.decompressobj().decompress(chunk, MOST_UNPACKED)):
        if elapsed_ms is not None and not isfinite(elapsed_ms):
            raise ValueError("a frame's time is not a number")
        yield elapsed_ms, [_event(*row) for row in rows]


def _event(name: str, *values: Any) -> Event:
    kind = _KINDS[name]
    if kind is FilesOpened:
        values = ([(file, a2b_base64(data)) for file, data in values[0]], *values[1:])
    if not all(map(isinstance, values, _FIELD_TYPES[name])):
        raise TypeError(f"{name} cannot be {values!r}")
    event: Event = kind(*[tuple(value) if type(value) is list else value for value in values])
    return event
