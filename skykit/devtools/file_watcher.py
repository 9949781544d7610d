"""Notices that a project's files have been saved."""

import threading
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from zlib import crc32

from skykit.runtime.assets import files_in

LOOK_ANYWAY_MS = 2000  # for a network drive, which reports nothing, and for a folder that has only just come


def source_version(folder: Path, include: Sequence[str] = ()) -> str:
    """A text that changes whenever a source file, an asset or one of a project's `include` does."""
    stamps = []
    for path in _sources(folder, include):
        with suppress(OSError):
            stamps.append((str(path), (found := path.stat()).st_mtime_ns, found.st_size))
    return f"{crc32(repr(sorted(stamps)).encode()):08x}"


def _sources(folder: Path, include: Sequence[str]) -> set[Path]:
    paths = {path for name, path in files_in(folder) if name.endswith(".py") and path.name[:5] != "test_"}
    for entry in "pyproject.toml", ".gitignore", "assets", *include:
        for found in folder.glob(entry.lstrip("/").removeprefix("./") or "*"):
            paths.update([path for _, path in files_in(found)] or [found])
    return paths


class FileWatcher:
    """Watches a project in a thread of its own, for as long as its `with` block lasts."""

    def __init__(self, folder: Path, include: Sequence[str]) -> None:
        self.include = include
        self.version = source_version(folder, include)  # as last seen
        self._folder = folder
        self._seen, self._closed = threading.Condition(), threading.Event()
        self._thread = threading.Thread(target=self._watch)

    def __enter__(self) -> "FileWatcher":
        self._thread.start()
        return self

    def __exit__(self, *error: object) -> None:
        self._closed.set()
        self._thread.join()

    def look(self) -> str:
        """The version of the files at this moment."""
        with self._seen:
            self.version = source_version(self._folder, self.include)
            self._seen.notify_all()
            return self.version

    def wait_for_change(self, last: str, seconds: float) -> str:
        with self._seen:
            self._seen.wait_for(lambda: self.version != last, seconds)
            return self.version

    def _watch(self) -> None:
        from watchfiles import watch  # slow to load, and most commands never watch

        # Folder by folder, since a recursive watch would take in all of .venv and node_modules.
        while not self._closed.is_set():
            folders = self._folders()
            with suppress(FileNotFoundError):  # one of them has just gone
                for _ in watch(
                    *folders,
                    recursive=False,
                    watch_filter=None,
                    stop_event=self._closed,
                    rust_timeout=LOOK_ANYWAY_MS,
                    yield_on_timeout=True,
                ):
                    self.look()
                    if folders != self._folders():
                        break
            self._closed.wait(0.05)

    def _folders(self) -> set[Path]:
        return {self._folder, *(path.parent for path in _sources(self._folder, self.include))}
