"""Places to keep text between runs, behind one interface."""

import json
import os
import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, Protocol

from skykit.engine.app.project import Project
from skykit.engine.text import decode_text


class TextStore(Protocol):
    """Every method may raise OSError, and a failed `put` leaves the earlier text."""

    def get(self, key: str) -> str | None: ...

    def put(self, key: str, text: str | None) -> None: ...

    def list_keys(self) -> list[str]: ...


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
            return decode_text((self._folder / f"{key}.txt").read_bytes(), "utf-8", "replace")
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

    def __init__(self, window: Any, game_id: str, after_write: Callable[[], object] = lambda: None) -> None:
        self._window = window
        self._prefix = f"{game_id}."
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
    """One player's saves on a server: GET and PUT on `<address>/<player>/<key>`.

    A body is the text as a JSON string, or null once it is removed. A player is a random token, made at their
    first write and kept in `device`. It is read for each request, so that tabs which start together agree on
    it. A key that was never written is read from under `earlier`, if there is such an address.
    """

    TOKEN_KEY = "skykit.player"

    def __init__(self, address: str, http: Http, device: TextStore, earlier: str = "") -> None:
        self._address, self._http, self._device, self._earlier = address, http, device, earlier

    def get(self, key: str) -> str | None:
        for address in filter(None, [self._own_address(), self._earlier]):
            status, body = self._http("GET", f"{address}/{key}", None)
            if status != 404:
                _check(status)
                return _text_in(body)
        return None

    def put(self, key: str, text: str | None) -> None:
        if not self._own_address():
            self._device.put(self.TOKEN_KEY, os.urandom(16).hex())
        status, _ = self._http("PUT", f"{self._own_address()}/{key}", json.dumps(text))
        _check(status)

    def list_keys(self) -> list[str]:
        return []

    def _own_address(self) -> str:
        """Empty until the first write."""
        token = (self._device.get(self.TOKEN_KEY) or "").strip()
        return f"{self._address}/{token}" if re.fullmatch(r"[0-9a-f]{32}", token) else ""


def _check(status: int) -> None:
    if not 200 <= status < 300:
        raise OSError(f"the save server answered {status}")


def _text_in(body: str) -> str | None:
    with suppress(ValueError):
        if isinstance(text := json.loads(body), str | None):
            return text
    raise OSError("the save server's answer is not a JSON string")


def store_for(project: Project, game_id: str, device: TextStore, http: Http) -> TextStore:
    """The device's own store, unless the project names a server."""
    if not project.store_url:
        return device
    address = project.store_url.rstrip("/")
    # Earlier releases stored at `<store_url>/<key>`. A game with an id of its own has nothing there.
    return RestStore(f"{address}/{game_id}", http, device, address if game_id == project.slug else "")
