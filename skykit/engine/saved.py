"""A dictionary that outlasts the game, and that two tabs can both change."""

from collections.abc import Iterator, MutableMapping
from typing import Any

from skykit.engine.documents import Documents
from skykit.engine.documents.merging import merge
from skykit.engine.documents.table import Change, Table, beats
from skykit.engine.documents.values import decode, encode
from skykit.engine.documents.watching import Watches

SAVED_KEY, SETTINGS_KEY = "skykit.saved", "skykit.settings"
SOONEST_MS = 500.0  # between two writes, however often it changes
LOOK_MS = 1000.0  # between two looks for a change made inside a list or a dictionary


class Saved(MutableMapping[str, Any]):
    """`stage.saved`. It holds numbers, text, booleans and None, and lists, tuples and dictionaries of those.

    A value comes back as it went in. A list or a dictionary in it may be kept and changed in place, and what
    two tabs change in different entries is merged, at any depth. A write that fails is tried again, the
    player is warned, and a damaged save is set aside and never overwritten.
    """

    def __init__(self, store: Documents, key: str) -> None:
        self._table = Table(store, key)
        self._values: dict[str, Any] = {}
        self._rows: dict[str, str | None] = {}  # each value as JSON, when it was last read or written
        self._dirty: dict[str, None] = {}  # the keys that have changed since, in order
        self._watches = Watches()
        self._defaults: dict[str, str] = {}
        self._bests: dict[str, bool] = {}  # for each, whether the lowest wins
        self._since_write_ms = SOONEST_MS
        self.reload()

    def __getitem__(self, key: str) -> Any:
        value = self._values[key]
        if not self._watches.get(key):
            self._watches.restart(key, value)
        return value

    def __setitem__(self, key: str, value: Any) -> None:
        if not isinstance(key, str):
            raise TypeError(f"a saved value's key must be text, not {key!r}")
        encode(key, value)  # so that a mistake is raised at its own line
        self._values[key], self._dirty[key] = value, None
        self._watches.restart(key, value)
        self._bests.pop(key, None)

    def __delitem__(self, key: str) -> None:
        del self._values[key]
        self._dirty[key] = None
        self._watches.restart(key, None)
        self._bests.pop(key, None)

    def __contains__(self, key: object) -> bool:
        return key in self._values

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def setdefault(self, key: str, default: Any = None) -> Any:
        """The key's value, first set to `default` if it has none. A default never undoes another tab's."""
        if key not in self:
            self[key] = default
            self._defaults[key] = encode(key, default)
        return self[key]

    def keep_best(self, key: str, score: float, *, lowest: bool = False) -> bool:
        """Store a score unless this tab or another has stored one as good. Returns whether it is the best.

        The highest is the best, or with `lowest` the lowest, as for a time or a count of moves.
        """
        if not isinstance(score, int | float):
            raise TypeError(f"a best score must be a number, not {score!r:.40}")
        if score != score:
            raise ValueError("a best score must be a number, not NaN")
        if not self._dirty and beats(score, self._values.get(key), lowest):
            self.reload()
        if not beats(score, self._values.get(key), lowest):
            return False
        self[key] = score
        self._bests[key] = lowest
        return True

    def reload(self) -> None:
        """Take in what another tab has stored. This also happens whenever a scene is opened."""
        table = self._table
        table.read()
        for key in list(table.updated):
            if key not in table.pending and self._take(key, table.row(key)):
                del table.updated[key]

    def pass_time(self, ms: float) -> None:
        """Store whatever is due. Skykit calls this on every frame."""
        self._since_write_ms += ms
        if (key := self._watches.step()) is not None:
            self._note_changes([key])
        if self._since_write_ms >= (SOONEST_MS if self._dirty else LOOK_MS):
            self._note_changes(self._watches.changed_small())
            self._write()

    def flush(self) -> None:
        """Store every change now. Skykit does so by itself, soon after a change and when the game hides."""
        self._note_changes(self._watches.changed())
        self._write()

    def _note_changes(self, keys: list[str]) -> None:
        for key in keys:
            if watch := self._watches.get(key):
                self._values[key], self._dirty[key] = watch.value, None  # another tab may have removed it

    def _take(self, key: str, row: str | None) -> bool:
        """Returns False if the key has a change of this tab's, since the next write merges the two."""
        if row == self._rows.get(key):
            return True
        watch = self._watches.get(key)
        if watch and watch.has_changed():
            self._note_changes([key])
        if key in self._dirty:
            return False
        self._rows[key] = row
        if row is None:
            self._values.pop(key, None)
        elif watch:
            self._values[key] = merge(watch.value, watch.value, decode(row))
            self._watches.restart(key, self._values[key])
        else:
            self._values[key] = decode(row)
        return True

    def _write(self) -> None:
        """A value that has come to hold what cannot be stored raises TypeError, once the rest is written."""
        self._since_write_ms = 0.0
        if not self._dirty:
            return
        changes, refusals = {}, []
        for key in list(self._dirty):
            try:
                row = encode(key, self._values[key]) if key in self._values else None
            except TypeError as refusal:
                refusals.append(refusal)
                continue
            default = self._defaults.pop(key, None)
            if row != self._rows.get(key):
                changes[key] = Change(self._rows.get(key), row, default, self._bests.get(key))
            self._rows[key] = row
            self._watches.restart(key, self._values.get(key))
            del self._dirty[key]
        self._table.write(changes)
        self.reload()
        if refusals:
            raise refusals[0]
