"""What the player has made and won, kept in the engine's store. Play goes on whatever storage does."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from game.formats.document import NewerVersionError, parse_document
from game.formats.replay import Recording, read_replay, write_replay
from game.formats.save import MAX_BYTES, Save, read_save, salvage_keys, write_save
from game.formats.sky import MAX_NAME
from skykit import Document, Documents, Event, FormatError, Platform, Today, aside_key

SAVE_KEY, GHOST, LEVEL = "save", "ghost.", "level."
# The first release drops the fields that it does not know whenever it writes the save. It never sees this.
_COPY_KEY = "save.copy"
_LAST_REPLAY = "replay"


class Profile:
    def __init__(self, platform: Platform, warn: Callable[[str], None]) -> None:
        self.save = Save()
        self.today = ""
        # The player's levels are its documents.
        self.store = Documents(
            platform,
            title_of=_level_name,
            plain_keys=self._plain_level_keys,
            on_failure=self._warn_of_failure,
            on_copy=self._warn_of_copy,
        )
        self._warn = warn
        self._warned: set[str] = set()
        self._offered_ghosts: dict[str, Recording] = {}
        self._last_replay: Recording | None = None
        self._is_outdated = False  # storage holds the save of a newer release
        self.reload()

    @property
    def is_saved(self) -> bool:
        """Whether storage has taken every best and ghost."""
        return not any(
            map(self.store.is_waiting, [SAVE_KEY, *(GHOST + slot for slot in self._offered_ghosts)])
        )

    def hear(self, event: Event) -> None:
        self.store.hear(event)
        if isinstance(event, Today):
            self.today = event.date

    def reload(self) -> None:
        """Take in whatever another tab has stored."""
        with suppress(FormatError):
            if copy := self.store.read(_COPY_KEY):
                self.save = self.save.merged(read_save(copy)[0])
        try:
            self._take_in(self.store.read(SAVE_KEY))
        except FormatError:
            self._write_save()

    def achieve(self, **progress: Any) -> None:
        """Merge some of a `Save`'s fields into the save, as in `achieve(bests={"run": 120})`."""
        self.reload()
        self.save = self.save.merged(Save(self.save.settings, **progress))
        self._write_save()

    def ghost(self, slot: str) -> Recording | None:
        stored = None
        with suppress(FormatError):
            stored = _read_ghost(self.store.read(GHOST + slot))
        return self._better_ghost(slot, stored, self._offered_ghosts.get(slot))

    def offer_ghost(self, slot: str, recording: Recording) -> None:
        """Keep a recording if it beats the one in its slot."""
        self._offered_ghosts[slot] = (
            self._better_ghost(slot, self._offered_ghosts.get(slot), recording) or recording
        )
        self.store.merge(GHOST + slot, partial(self._merged_ghost, slot))
        self.achieve(documents=frozenset({GHOST + slot}))

    @property
    def has_last_replay(self) -> bool:
        return bool(self._last_replay or self.store.spare(_LAST_REPLAY))

    def last_replay(self) -> Recording:
        """Raises FormatError if there is none to open."""
        return self._last_replay or read_replay(self.store.spare(_LAST_REPLAY) or "")

    def keep_last_replay(self, recording: Recording) -> None:
        self._last_replay = recording
        self.store.keep_spare(_LAST_REPLAY, write_replay(recording))

    def remove_stored_replay(self) -> bool:
        """Returns whether there was one."""
        return bool(self.store.spare(_LAST_REPLAY)) and self.store.keep_spare(_LAST_REPLAY, None)

    def _take_in(self, text: str | None) -> None:
        """Raises FormatError if it is damaged."""
        self._is_outdated = False
        try:
            if text is not None:
                self.save = self.save.merged(read_save(text)[0])
        except NewerVersionError:
            self._is_outdated = True
            self._warn_once(
                "newer", "Your save is from a newer Skyslice. It is safe, but this game won't be saved."
            )
        except FormatError:
            self.save = replace(self.save, documents=self.save.documents | salvage_keys(text or ""))
            self._warn_of_damage("save", text or "")
            raise

    def _write_save(self) -> None:
        self.store.merge(SAVE_KEY, partial(self._merged_save, self.save.last_mode))
        self.store.merge(_COPY_KEY, self._merged_copy)

    def _merged_save(self, last_mode: str, stored: str | None) -> str | None:
        self._take_in(stored)
        self.save = replace(self.save, last_mode=last_mode)
        return None if self._is_outdated else write_save(self.save)

    def _merged_copy(self, stored: str | None) -> str | None:
        try:
            if stored:
                self.save = read_save(stored)[0].merged(self.save)
        except NewerVersionError:
            return stored
        return None if self._is_outdated else write_save(self.save)

    def _merged_ghost(self, slot: str, stored: str | None) -> str | None:
        try:
            kept = _read_ghost(stored)
        except NewerVersionError:
            return stored
        except FormatError:
            self._warn_of_damage("ghost", stored or "")
            raise
        if self._is_outdated:
            return None
        offered = self._offered_ghosts[slot]
        return write_replay(offered) if self._better_ghost(slot, kept, offered) is offered else stored

    def _better_ghost(self, slot: str, *recordings: Recording | None) -> Recording | None:
        """A level's quicker win; or the latest daily course that has come; and then the higher score."""
        today = int(self.today.replace("-", "") or 1 << 53)

        def rank(recording: Recording) -> tuple[int, int, int]:
            if recording.outcome == "won" and recording.setup.mode != "run":
                return 2, 0, -recording.ticks
            day = recording.setup.seed if slot.startswith("daily") else 0
            return 1 if day <= today else 0, day, recording.score

        return max(filter(None, recordings), key=rank, default=None)

    def _plain_level_keys(self) -> list[str]:
        """The first release kept each level as a plain text, which its save listed."""
        named = self.save.documents | salvage_keys(self.store.read(SAVE_KEY) or "")
        return [key for key in named if key.startswith(LEVEL)] + self.store.keys(LEVEL)

    def _warn_of_failure(self, reason: str) -> None:
        advice = "To keep your progress, export it from Settings > Saves."
        self._warn_once("storage", f"Could not save: {reason.rstrip('.')}. {advice}")

    def _warn_of_copy(self, level: Document) -> None:
        self._warn(f'This level was changed elsewhere while you worked, so yours is a copy: "{level.label}".')

    def _warn_of_damage(self, what: str, text: str) -> None:
        self._warn_once(what, f'Your stored {what} is damaged, so it is kept aside as "{aside_key(text)}".')

    def _warn_once(self, topic: str, text: str) -> None:
        if topic not in self._warned:
            self._warned.add(topic)
            self._warn(text)


def _read_ghost(text: str | None) -> Recording | None:
    return None if text is None else read_replay(text)


def _level_name(text: str) -> str:
    try:
        name = parse_document(text, "level", MAX_BYTES)[1].get("name")
    except FormatError:
        return "Cannot be opened"
    return name[:MAX_NAME] if name and isinstance(name, str) else "No name"
