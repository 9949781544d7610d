"""Keeps the save in step with the game on screen, through hot reloads and steps back in time.

A replay plays on a copy of the save as it was at the start, so what new code stores stays stored. What other
tabs changed is merged into that copy at the frames where it came. When play goes on, the copy is the save.
"""

from contextlib import suppress
from typing import NamedTuple

from skykit.engine.documents import Documents
from skykit.engine.documents.table import RECENT, Change, Table
from skykit.engine.platform import Request, Storage, Store
from skykit.engine.saved import SAVED_KEY, SETTINGS_KEY

_DICTIONARIES = (SAVED_KEY, SETTINGS_KEY)
_KEYS = frozenset(name + suffix for name in _DICTIONARIES for suffix in ("", RECENT))


class _Copy(dict[str, str | None]):
    """Storage in memory."""

    def load(self, key: str) -> str | None:
        return self.get(key)

    def list_keys(self) -> list[str]:
        return []

    def request(self, request: Request) -> None:
        if isinstance(request, Store):
            self[request.key] = request.text


class _OutsideChange(NamedTuple):
    frame: int
    dictionary: str
    changes: dict[str, Change]


class SaveHistory:
    """Stands between a game that is being edited and the storage of its saved dictionaries."""

    def __init__(self, host: Storage) -> None:
        self.frame = 0
        self._host = host
        self._stored = _Copy()  # what the host holds, as far as this game knows
        with suppress(OSError):
            self._stored = self._read_host()
        self._at_start = _Copy(self._stored)
        self._outside: list[_OutsideChange] = []
        self._replayed: _Copy | None = None
        self._merged_count = 0  # of `_outside`, into `_replayed`

    def keeps(self, key: str | None) -> bool:
        return key in _KEYS

    def rewind(self) -> None:
        self.frame, self._replayed, self._merged_count = 0, _Copy(self._at_start), 0

    def resume(self) -> None:
        """Store the replay's save in place of the one that the game had. Raises OSError if that fails."""
        if self._replayed is None:
            return
        with suppress(OSError):
            self._note_outside_changes()
        self._outside = [each._replace(frame=min(each.frame, self.frame + 1)) for each in self._outside]
        self._merge_until(self.frame + 1, self._replayed)
        for name in _DICTIONARIES:
            if changes := _differences(name, self._stored, self._replayed):
                if not _write(name, self._host, changes):
                    raise OSError("storage did not take the save of the game as it now is")
                self._stored = self._read_host()
        self._replayed = None

    def load(self, key: str) -> str | None:
        if self._replayed is not None:
            self._merge_until(self.frame, self._replayed)
            return self._replayed.get(key)
        if self._host.load(key) != self._stored.get(key):
            self._note_outside_changes()
        return self._stored.get(key)

    def list_keys(self) -> list[str]:
        return self._host.list_keys()

    def request(self, request: Store) -> None:
        if self._replayed is not None:
            self._replayed.request(request)
            return
        self._host.request(request)
        with suppress(OSError):
            self._stored[request.key] = self._host.load(request.key)

    def _read_host(self) -> _Copy:
        return _Copy({key: self._host.load(key) for key in _KEYS})

    def _note_outside_changes(self) -> None:
        now = self._read_host()
        for name in _DICTIONARIES:
            if changes := _differences(name, self._stored, now):
                self._outside.append(_OutsideChange(self.frame, name, changes))
        self._stored = now

    def _merge_until(self, frame: int, replayed: _Copy) -> None:
        for each in self._outside[self._merged_count :]:
            if each.frame <= frame:
                _write(each.dictionary, replayed, each.changes)
                self._merged_count += 1


def _table(name: str, storage: Storage) -> Table:
    table = Table(Documents(storage), name)
    table.read()
    return table


def _write(name: str, storage: Storage, changes: dict[str, Change]) -> bool:
    table = _table(name, storage)
    table.write(changes)
    return not table.pending


def _differences(name: str, before: _Copy, after: _Copy) -> dict[str, Change]:
    old, new = _table(name, before).rows(), _table(name, after).rows()
    return {key: Change(old.get(key), new.get(key)) for key in old | new if old.get(key) != new.get(key)}
