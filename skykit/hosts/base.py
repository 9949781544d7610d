"""The part of `Platform` that is the same in every host."""

import os
import re
import time

from skykit.engine.events import Event, Stored, Today
from skykit.engine.platform import AskDate, ListsKeys, Request, Store
from skykit.hosts.assets import read_asset
from skykit.hosts.store import TextStore

_KEY = re.compile(r"[a-z0-9.-]+")


def fresh_entropy() -> int:
    """Not from `random`, which pygbag starts in the same state on every load."""
    return int.from_bytes(os.urandom(4)) >> 1


def reason(error: OSError) -> str:
    """Why it failed, without the error number."""
    return error.strerror or str(error)


class BasePlatform:
    def __init__(self, store: TextStore) -> None:
        self._store = store
        self._answers: list[Event] = []

    def read_asset(self, path: str) -> bytes:
        return read_asset(path)

    def load(self, key: str) -> str | None:
        return self._store.get(_checked(key))

    def list_keys(self) -> list[str]:
        keys = self._store.list_keys() if isinstance(self._store, ListsKeys) else []
        return [key for key in keys if _KEY.fullmatch(key)]

    def now_ms(self) -> float:
        return time.perf_counter() * 1000

    def request(self, request: Request) -> None:
        match request:
            case Store(key, text):
                try:
                    self._store.put(_checked(key), text)
                except OSError as error:
                    self.post(Stored(key, reason(error)))
                else:
                    self.post(Stored(key))
            case AskDate():
                self.post(Today(time.strftime("%Y-%m-%d", time.gmtime()), time.strftime("%Y-%m-%d %H:%M")))

    def post(self, event: Event) -> None:
        """Queue an event for the next frame."""
        self._answers.append(event)

    def take_answers(self) -> list[Event]:
        answers, self._answers = self._answers, []
        return answers


def _checked(key: str) -> str:
    if not _KEY.fullmatch(key):
        raise OSError(f"{key!r} is not a storage key: use lower-case letters, digits, dots and dashes")
    return key
