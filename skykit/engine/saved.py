"""A dictionary that outlasts the game, and that two tabs can both change."""

import json
from collections.abc import Iterator, MutableMapping
from contextlib import suppress
from typing import Any

from skykit.engine.documents import Documents

VERSION = 1
SOONEST_MS = 500.0  # between two writes, however often it changes
LOOK_MS = 1000.0  # between two looks for a change made inside a list or a dictionary


class _Newer(Exception):
    """A later release wrote what is stored."""


class Saved(MutableMapping[str, Any]):
    """`stage.saved`. Its values are numbers, text, booleans and None, and lists and dictionaries of those.

    Each key is stored by itself, so that tabs undo none of each other's changes. A write that fails is tried
    again, the player is warned, and a damaged save is set aside and never overwritten.
    """

    def __init__(self, store: Documents, key: str) -> None:
        self._store, self._key = store, key
        self._values: dict[str, Any] = {}
        self._seen: dict[str, str] = {}  # each value as JSON, when it was last read or sent to be stored
        self._unstored: dict[str, str | None] = {}
        self._bests: dict[str, bool] = {}  # for each, whether the lowest wins
        self._changed = False
        self._since_write_ms = SOONEST_MS
        self.reload()

    def __getitem__(self, key: str) -> Any:
        return self._values[key]

    def __setitem__(self, key: str, value: Any) -> None:
        if not isinstance(key, str):
            raise TypeError(f"a saved value's key must be text, not {key!r}")
        _as_json(key, value)
        self._values[key], self._changed = value, True
        self._bests.pop(key, None)

    def __delitem__(self, key: str) -> None:
        del self._values[key]
        self._changed = True

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def keep_best(self, key: str, score: float, *, lowest: bool = False) -> bool:
        """Store a score unless this tab or another has stored one as good. Returns whether it is the best.

        The highest is the best, or with `lowest` the lowest, as for a time or a count of moves.
        """
        if not self._changed and _beats(score, self.get(key), lowest):
            self.reload()
        if not _beats(score, self.get(key), lowest):
            return False
        self[key] = score
        self._bests[key] = lowest
        return True

    def reload(self) -> None:
        """Take in what another tab has stored. This also happens whenever a scene is opened."""
        self._find_changes()
        with suppress(ValueError, _Newer):
            if (text := self._store.read(self._key)) is None:
                return
            stored = _read(text)
            for key in [key for key in self._values | stored if key not in self._unstored]:
                if key not in stored:
                    del self._values[key], self._seen[key]
                elif self._seen.get(key) != (value := _as_json(key, stored[key])):
                    self._values[key], self._seen[key] = stored[key], value

    def pass_time(self, ms: float) -> None:
        """Store whatever is due. Skykit calls this on every frame."""
        self._since_write_ms += ms
        if self._since_write_ms >= (SOONEST_MS if self._changed else LOOK_MS):
            self.flush()

    def flush(self) -> None:
        """Store every change now. Skykit does so by itself, soon after a change and when the game hides."""
        self._find_changes()
        if self._changed:
            self._store.merge(self._key, self._merged)
            self._changed = False
            self.reload()
        self._since_write_ms = 0.0

    def _find_changes(self) -> None:
        if not self._changed and not self._store.is_waiting(self._key):
            self._unstored.clear()
        now = {key: _as_json(key, value) for key, value in self._values.items()}
        for key in self._seen | now:
            if self._seen.get(key) != now.get(key):
                self._unstored[key], self._changed = now.get(key), True
        self._seen = now

    def _merged(self, stored: str | None) -> str | None:
        try:
            values = dict(self._values) if stored is None else _read(stored)
        except _Newer:
            return None
        for key, text in self._unstored.items():
            if text is None:
                values.pop(key, None)
            elif key not in self._bests or _beats(json.loads(text), values.get(key), self._bests[key]):
                values[key] = json.loads(text)
        return json.dumps({"saved": VERSION, "values": values}, separators=(",", ":"))


def _beats(score: float, best: object, lowest: bool) -> bool:
    return not isinstance(best, int | float) or (score < best if lowest else score > best)


def _as_json(key: str, value: object) -> str:
    try:
        return json.dumps(value)
    except (TypeError, ValueError) as error:
        raise TypeError(
            f"saved[{key!r}] can hold only numbers, text, booleans, None, lists and dictionaries: {error}"
        ) from None


def _read(text: str) -> dict[str, Any]:
    try:
        data = json.loads(text)
        if data["saved"] > VERSION:
            raise _Newer
        return dict(data["values"].items())
    except (LookupError, TypeError, AttributeError, RecursionError) as error:
        raise ValueError("the save is damaged") from error
