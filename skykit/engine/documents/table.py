"""How a saved dictionary is stored: a row of JSON for each key. See docs/formats.md.

A small one is a single text. A large one also has a text of its recent changes, so that a small change is a
small write. Now and then a checkpoint moves those into the main text. Either write is all or nothing.
"""

import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from math import isnan
from zlib import crc32

from skykit.engine.documents.merging import MISSING, merge
from skykit.engine.documents.store import Documents
from skykit.engine.documents.values import decode, encode, escaped, to_json

VERSION = 2
RECENT = ".recent"  # ends the key of the recent changes
SMALL = 2048  # characters that are as quick to write as none

Rows = dict[str, str | None]  # None for a key that is removed


@dataclass(frozen=True)
class Change:
    """What one tab did to a row."""

    before: str | None
    after: str | None
    default: str | None = None  # that `setdefault` began a new row with
    lowest_wins: bool | None = None  # of a best score

    def onto(self, key: str, stored: str | None) -> str | None:
        """The row with this change and whatever another tab has done to it meanwhile."""
        if stored == self.before:
            return self.after
        rows = (self.before or self.default, self.after, stored)
        base, ours, theirs = (MISSING if row is None else decode(row) for row in rows)
        if self.lowest_wins is not None:
            return self.after if beats(ours, theirs, self.lowest_wins) else stored
        merged = merge(base, ours, theirs)
        return None if merged is MISSING else encode(key, merged)


def beats(score: float, best: object, lowest: bool) -> bool:
    if not isinstance(best, int | float) or (isinstance(best, float) and isnan(best)):
        return True
    return score < best if lowest else score > best


class _Newer(Exception):
    """A later release wrote what is stored."""


@dataclass(frozen=True)
class _Part:
    """One of the two texts."""

    text: str | None = None
    rows: Rows = field(default_factory=dict)
    revision: int = 0  # recent changes count if theirs is the higher; 0 in a save that has never been large
    checksum: int = 0  # of the main text, so that recent changes tell whether it must be read again


class Table:
    """Nothing here raises. A change that storage refuses stays in `pending`, and is tried again."""

    def __init__(self, store: Documents, key: str) -> None:
        self._store, self._key = store, key
        self._main = self._recent = _Part()
        self.pending: dict[str, Change] = {}
        self.updated: dict[str, None] = {}  # keys whose rows may have changed, until the reader takes them
        self._attempt: tuple[str, dict[str, Change]] | None = None  # the last text sent, and what it holds

    def row(self, key: str) -> str | None:
        return self._recent.rows.get(key, self._main.rows.get(key))

    def rows(self) -> dict[str, str]:
        return {key: row for key, row in (self._main.rows | self._recent.rows).items() if row is not None}

    def read(self) -> None:
        """Take in what is stored now. If that is missing or unreadable, the rows stay as they were."""
        with suppress(OSError, ValueError, _Newer):
            self._read()

    def write(self, changes: Mapping[str, Change]) -> None:
        for key, change in changes.items():
            if earlier := self.pending.get(key):
                change = replace(change, before=earlier.before, default=earlier.default)
            self.pending[key] = change
        with suppress(OSError, ValueError, _Newer):  # a checkpoint meets the same, and deals with it
            if self._main.revision and not self._store.is_waiting(self._key) and self._write_recent():
                return
        self._store.merge(self._key, self._checkpoint, self._end_checkpoint)

    def _read(self) -> bool:
        """Returns whether there is a main text."""
        if self._main.revision:
            recent = self._parse(self._store.load(self._key + RECENT), self._recent)
            if recent.text and recent.checksum == self._main.checksum:
                self._take(self._main, recent)
                return True
        stored = self._store.load(self._key)
        if stored is not None:
            self._read_both(stored)
        return stored is not None

    def _read_both(self, stored: str) -> None:
        main, recent = self._parse(stored, self._main), _Part()
        if main.revision:
            text = self._store.load(self._key + RECENT)
            try:
                recent = self._parse(text, self._recent)
            except ValueError:
                self._store.set_aside(text or "")
                recent = replace(self._recent, text=None)
        self._take(main, recent)

    def _take(self, main: _Part, recent: _Part) -> None:
        if recent.revision <= main.revision:
            recent = _Part()
        for old, new in (self._main, main), (self._recent, recent):
            if old is not new:
                self.updated |= dict.fromkeys(old.rows | new.rows)
        self._main, self._recent = main, recent
        # A write can succeed and yet seem to fail, as when a server's answer is lost.
        if self._attempt and self._attempt[0] in (main.text, recent.text):
            for key, sent in self._attempt[1].items():
                change, self.updated[key] = self.pending.pop(key), None
                if change is not sent:
                    self.pending[key] = replace(change, before=sent.after)
            self._attempt = None

    def _changed_rows(self) -> Rows:
        rows = {key: change.onto(key, self.row(key)) for key, change in self.pending.items()}
        return {key: row for key, row in rows.items() if row != self.row(key)}

    def _write_recent(self) -> bool:
        """Returns False where a checkpoint is the better way."""
        if not self._read():
            return False
        changed = self._changed_rows()
        rows = self._recent.rows | changed
        size, total = _size(changed), _size(rows)
        if total > 2 * size + SMALL or 2 * size > len(self._main.text or ""):
            return False
        revision = max(self._main.revision, self._recent.revision) + 1
        recent = _written(rows, revision, self._main.checksum)
        self._attempt = (recent.text or "", dict(self.pending))
        if changed and not self._store.try_write(self._key + RECENT, recent.text):
            return False
        self._take(self._main, recent)
        return True

    def _checkpoint(self, stored: str | None) -> str | None:
        try:
            if stored is not None:
                self._read_both(stored)
        except _Newer:
            return None
        rows = {key: row for key, row in (self.rows() | self._changed_rows()).items() if row is not None}
        revision = max(self._main.revision, self._recent.revision, _size(rows) > SMALL)
        self._next_main = _written(rows, int(revision))
        self._attempt = (self._next_main.text or "", dict(self.pending))
        return self._next_main.text

    def _end_checkpoint(self) -> None:
        self._take(self._next_main, _Part())
        if self._main.revision:
            self._store.try_write(self._key + RECENT, None)

    @staticmethod
    def _parse(text: str | None, known: _Part) -> _Part:
        """Raises ValueError if it is damaged."""
        if text is None:
            return _Part()
        if text == known.text:
            return known
        try:
            data = json.loads(text)
            if data["saved"] > VERSION:
                raise _Newer
            rows: Rows = {key: to_json(value) for key, value in data["values"].items()}
            if data["saved"] == 1:  # it had no tags
                rows = {key: to_json(json.loads(row or "", object_hook=escaped)) for key, row in rows.items()}
            rows |= dict.fromkeys(map(str, data.get("removed", ())))
            return _Part(text, rows, int(data.get("revision", 0)), data.get("main", _checksum(text)))
        except (LookupError, TypeError, AttributeError, RecursionError, OverflowError) as error:
            raise ValueError("the save is damaged") from error


def _written(rows: Mapping[str, str | None], revision: int, main_checksum: int | None = None) -> _Part:
    head: dict[str, object] = {"saved": VERSION, "revision": revision}
    if main_checksum is not None:
        head |= {"main": main_checksum, "removed": [key for key, row in rows.items() if row is None]}
    values = ",".join(f"{to_json(key)}:{row}" for key, row in rows.items() if row is not None)
    text = f'{to_json(head)[:-1]},"values":{{{values}}}}}'
    return _Part(text, dict(rows), revision, _checksum(text) if main_checksum is None else main_checksum)


def _checksum(text: str) -> int:
    return crc32(text.encode(errors="replace"))


def _size(rows: Mapping[str, str | None]) -> int:
    return sum(len(key) + len(row or "") for key, row in rows.items())
