"""Places to keep text between runs, behind one interface."""

import json
import os
import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, Protocol


class TextStore(Protocol):
    """Both methods raise OSError, and a failed `put` leaves the earlier text. See also `ListsKeys`."""

    def get(self, key: str) -> str | None: ...

    def put(self, key: str, text: str | None) -> None: ...


class MemoryStore:
    """Forgets everything on exit."""

    def __init__(self) -> None:
        self._texts: dict[str, str | None] = {}

    def get(self, key: str) -> str | None:
        return self._texts.get(key)

    def put(self, key: str, text: str | None) -> None:
        self._texts[key] = text

    def list_keys(self) -> list[str]:
        return [key for key, text in self._texts.items() if text is not None]


def write_whole(path: Path, data: bytes, draft: Path, *, sync: bool = True) -> None:
    """Write by way of `draft`, so that neither a failure nor a kill leaves a part of the data at `path`."""
    try:
        with draft.open("wb") as file:
            file.write(data)
            if sync:
                file.flush()
                os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


class FolderStore:
    """One file a key.

    Waiting for the disk would be most of a large import's time, so a new file is left to the system to write
    out. Nothing is replaced or removed until all such files, which may be its only other copy, are on disk.
    """

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._unsynced: list[Path] = []
        with suppress(OSError):
            # Drafts that a killed game left. If one is still being written, that write is tried again.
            for path in folder.glob("*.tmp"):
                if re.fullmatch(r"[a-z0-9._-]+\.[0-9]+\.tmp", path.name):
                    path.unlink()

    def get(self, key: str) -> str | None:
        try:
            # A damaged file still loads, so that the game can set it aside.
            return (self._folder / f"{key}.txt").read_bytes().decode("utf-8-sig", "replace")
        except FileNotFoundError:
            return None

    def put(self, key: str, text: str | None) -> None:
        path = self._folder / f"{key}.txt"
        is_new = not path.exists()
        while self._unsynced and not is_new:
            with suppress(FileNotFoundError), self._unsynced.pop().open("r+b") as file:
                os.fsync(file.fileno())
        if text is None:
            path.unlink(missing_ok=True)
            return
        self._folder.mkdir(parents=True, exist_ok=True)
        draft = self._folder / f"{key}.{os.getpid()}.tmp"
        write_whole(path, text.encode("utf-8", "replace"), draft, sync=not is_new)
        if is_new:
            self._unsynced.append(path)

    def list_keys(self) -> list[str]:
        return [path.stem for path in self._folder.glob("*.txt")]


class BrowserStore:
    """The page's localStorage, which other games on the same origin share: hence the prefix."""

    def __init__(
        self, window: Any, after_write: Callable[[], object] = lambda: None, slug: str = "skyslice"
    ) -> None:
        self._window = window
        self._prefix = f"{slug}."
        self._after_write = after_write

    def get(self, key: str) -> str | None:
        try:
            text = self._window.localStorage.getItem(self._prefix + key)
        except Exception as error:  # each runtime has its own class for JavaScript's errors
            raise OSError("this browser does not allow storage") from error
        return text if isinstance(text, str) else None

    def put(self, key: str, text: str | None) -> None:
        try:
            if text is None:
                self._window.localStorage.removeItem(self._prefix + key)
            else:
                self._window.localStorage.setItem(self._prefix + key, text)
        except Exception as error:
            raise OSError("this browser's storage is full or blocked") from error
        self._after_write()

    def list_keys(self) -> list[str]:
        try:
            storage = self._window.localStorage
            keys = [str(storage.key(index)) for index in range(storage.length)]
        except Exception as error:
            raise OSError("this browser does not allow storage") from error
        return [key.removeprefix(self._prefix) for key in keys if key.startswith(self._prefix)]


Http = Callable[[str, str, str | None], tuple[int, str]]  # method, address, body -> status, body


class RestStore:
    """GET and PUT on `<address>/<key>`. A body is the text as a JSON string, or null once it is removed."""

    def __init__(self, address: str, http: Http) -> None:
        self._address = address.rstrip("/")
        self._http = http

    def get(self, key: str) -> str | None:
        status, body = self._http("GET", f"{self._address}/{key}", None)
        if status == 404:
            return None
        _check(status)
        try:
            text = json.loads(body)
        except ValueError as error:
            raise OSError("the save server's answer is not JSON") from error
        if not isinstance(text, str | None):
            raise OSError("the save server's answer is not a JSON string")
        return text

    def put(self, key: str, text: str | None) -> None:
        status, _ = self._http("PUT", f"{self._address}/{key}", json.dumps(text))
        _check(status)


def _check(status: int) -> None:
    if not 200 <= status < 300:
        raise OSError(f"the save server answered {status}")
