"""Storing the game that is being played, so that it can be continued after its tab has gone.

Storage holds one game: the last that any tab played. Its texts are spares, so saves and levels come first.
"""

from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple
from zlib import crc32

from game.formats import autosave as stored
from game.formats.autosave import Checkpoint, GameStart, Standing
from game.formats.document import NewerVersionError
from game.formats.replay import controls_in
from game.play.modes import rules_of
from game.play.replays import Recorder
from skykit import Controls, Documents, FormatError

_CHECKPOINT, _PART = "game", "game."
_MOST_CONTINUED = 16
DAMAGED = "The game that you left is damaged, so it cannot be continued."
_NEWER = "The game that you left is from a newer Skyslice. Update to continue it."


class Autosave:
    """One game's place in storage. A checkpoint other than the one that it last wrote is another game's."""

    def __init__(self, store: Documents, start: GameStart) -> None:
        self.start = start
        self.has_failed = False  # at the last try
        self._store = store
        self._text: str | None = None
        self._checkpoint = Checkpoint()

    @property
    def is_written(self) -> bool:
        return self._text is not None

    def has_moved(self) -> bool:
        """Whether another tab has continued this game, which must then not go on here as well."""
        text = self._store.spare(_CHECKPOINT)
        if self._text is None or text == self._text:
            return False
        return _checksum(self._text) in _salvaged(text).continued

    def write(self, recorder: Recorder, standing: Standing) -> None:
        """Store the game as it stands, in place of any other."""
        self.has_failed = not ((self._is_in_storage() or self._begin()) and self._extend(recorder, standing))

    def discard(self) -> None:
        """The game is over, so there is no going back into it."""
        if self._is_in_storage():
            _clear(self._store, self._checkpoint)
        self._text = None

    def adopt(self, text: str, checkpoint: Checkpoint) -> None:
        """Take over a stored game, and leave word for the tab that had it."""
        self._text, self._checkpoint = text, checkpoint
        continued = (*checkpoint.continued, _checksum(text))[-_MOST_CONTINUED:]
        self._put(checkpoint._replace(continued=continued))

    def _is_in_storage(self) -> bool:
        return self._text is not None and self._store.spare(_CHECKPOINT) == self._text

    def _begin(self) -> bool:
        try:
            earlier = _read(self._store.spare(_CHECKPOINT))
        except NewerVersionError:
            return False
        except FormatError:
            earlier = Checkpoint()
        _clear(self._store, earlier)
        self._text, self._checkpoint = None, Checkpoint(continued=earlier.continued)
        return self._add_part(stored.write_start(self.start))

    def _extend(self, recorder: Recorder, standing: Standing) -> bool:
        parts = recorder.parts[self._checkpoint.parts - 1 :]
        if not all(self._add_part(stored.write_part(part)) for part in parts):
            return False
        return self._put(self._checkpoint._replace(standing=standing, input=tuple(recorder.rows)))

    def _add_part(self, text: str) -> bool:
        """It counts once a checkpoint names it, so a kill between the two writes does no harm."""
        parts, checksum = self._checkpoint.parts, _checksum(text, self._checkpoint.checksum)
        if not self._store.keep_spare(f"{_PART}{parts}", text):
            return False
        self._checkpoint = self._checkpoint._replace(parts=parts + 1, checksum=checksum)
        return True

    def _put(self, checkpoint: Checkpoint) -> bool:
        text = stored.write_checkpoint(checkpoint)
        if not self._store.keep_spare(_CHECKPOINT, text):
            return False
        self._text, self._checkpoint = text, checkpoint
        return True


class ContinuedGame(NamedTuple):
    autosave: Autosave
    standing: Standing
    controls: Iterator[Controls]  # read as they are needed, so it can raise FormatError


def stored_standing(store: Documents) -> Standing | None:
    """Of the game that can be continued, if any. Raises FormatError, and then forgets a damaged one."""
    checkpoint = _read_or_forget(store, store.spare(_CHECKPOINT))
    return checkpoint.standing if checkpoint.parts else None


def has_stored_game(store: Documents) -> bool:
    return bool(_salvaged(store.spare(_CHECKPOINT)).parts)


def take_stored_game(store: Documents) -> ContinuedGame:
    """Make the stored game this tab's. Raises FormatError, and then forgets a damaged one."""
    text = store.spare(_CHECKPOINT)
    checkpoint = _read_or_forget(store, text)
    if not (text and checkpoint.parts):
        raise FormatError("That game is no longer here. It may have ended in another tab.")
    parts = [store.spare(f"{_PART}{number}") or "" for number in range(checkpoint.parts)]
    try:
        if _checksum("".join(parts)) != checkpoint.checksum:
            raise FormatError(DAMAGED)
        start = stored.read_start(parts[0])
        if start.rules != rules_of(start.setup.mode, start.rules).VERSION:
            raise NewerVersionError(_NEWER)
    except NewerVersionError:
        raise NewerVersionError(_NEWER) from None
    except FormatError:
        _clear(store, checkpoint)
        raise FormatError(DAMAGED) from None
    autosave = Autosave(store, start)
    autosave.adopt(text, checkpoint)
    rows = chain(chain.from_iterable(map(stored.read_part, parts[1:])), checkpoint.input)
    return ContinuedGame(autosave, checkpoint.standing, controls_in(rows))


def _read(text: str | None) -> Checkpoint:
    return stored.read_checkpoint(text) if text else Checkpoint()


def _salvaged(text: str | None) -> Checkpoint:
    try:
        return _read(text)
    except FormatError:
        return Checkpoint()


def _read_or_forget(store: Documents, text: str | None) -> Checkpoint:
    try:
        return _read(text)
    except NewerVersionError:
        raise NewerVersionError(_NEWER) from None
    except FormatError:
        _clear(store, Checkpoint())
        raise FormatError(DAMAGED) from None


def _clear(store: Documents, checkpoint: Checkpoint) -> None:
    """The checkpoint goes first, and gets no longer, so that full storage cannot keep a lost game alive."""
    note = stored.write_checkpoint(Checkpoint(continued=checkpoint.continued))
    if not (checkpoint.continued and store.keep_spare(_CHECKPOINT, note)):
        store.keep_spare(_CHECKPOINT, None)
    listed = {key.removeprefix("spare.") for key in store.keys(f"spare.{_PART}")}
    for name in sorted(listed | {f"{_PART}{number}" for number in range(checkpoint.parts)}):
        store.keep_spare(name, None)


def _checksum(text: str, before: int = 0) -> int:
    return crc32(text.encode(errors="replace"), before)
