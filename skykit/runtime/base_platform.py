"""The part of `Platform` that is the same in every host."""

import os
import re
import time

from skykit.engine.events import Event, Stored, Today
from skykit.engine.platform import AskDate, Request, Store
from skykit.runtime.assets import Assets
from skykit.runtime.stores import TextStore

_STORED_NAME = re.compile(r"([a-z0-9.-]|_[0-9a-f]{2})+")


def fresh_entropy() -> int:
    """Not from `random`, which pygbag starts in the same state on every load."""
    return int.from_bytes(os.urandom(4)) >> 1


def reason(error: OSError) -> str:
    """Why it failed, without the error number."""
    return error.strerror or str(error)


class BasePlatform:
    def __init__(self, store: TextStore, assets: Assets) -> None:
        self.assets = assets
        self._store = store
        self._answers: list[Event] = []

    def read_asset(self, path: str) -> bytes:
        return self.assets.read(path)

    def load(self, key: str) -> str | None:
        return self._store.get(_stored_name(key))

    def list_keys(self) -> list[str]:
        return [_key_of(name) for name in self._store.list_keys() if _STORED_NAME.fullmatch(name)]

    def now_ms(self) -> float:
        return time.perf_counter() * 1000

    def request(self, request: Request) -> None:
        match request:
            case Store(key, text):
                try:
                    self._store.put(_stored_name(key), text)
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


def _stored_name(key: str) -> str:
    """Any text is a key. This spelling is safe in an address, and in a file's name on any system."""
    if not key:
        raise OSError("a storage key cannot be empty")
    data = key.encode("utf-8", "surrogatepass")
    return re.sub(rb"^\.|[^a-z0-9.-]", lambda byte: b"_%02x" % ord(byte[0]), data).decode()


def _key_of(name: str) -> str:
    data = re.sub(rb"_(..)", lambda escape: bytes([int(escape[1], 16)]), name.encode())
    return data.decode("utf-8", "replace")
