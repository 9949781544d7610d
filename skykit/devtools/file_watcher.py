"""Notices that a project's files have been saved."""

import os
import time
from collections.abc import Sequence
from pathlib import Path
from zlib import crc32

from skykit.runtime.assets import files_in

LOOK_EVERY = 0.1  # s
_NOT_SOURCE = ("node_modules", "__pycache__", "build", "site", "tests", "venv")


def edition(folder: Path, include: Sequence[str] = ()) -> str:
    """A text that changes whenever a source file, an asset or one of a project's `include` does."""
    paths = [folder / "pyproject.toml", folder / ".gitignore"]
    for entry in "assets", *include:
        for found in folder.glob(entry.lstrip("./") or "*"):
            paths += [path for _, path in files_in(found)] or [found]
    for parent, folders, names in os.walk(folder):
        is_elsewhere = "pyvenv.cfg" in names
        folders[:] = [
            each for each in folders if each.isidentifier() and each not in _NOT_SOURCE and not is_elsewhere
        ]
        paths += [
            Path(parent, name)
            for name in names
            if name.endswith(".py") and not name.startswith((".", "test_"))
        ]
    return f"{crc32(repr(sorted(map(_stamp, paths))).encode()):08x}"


def next_edition(folder: Path, last: str, seconds: float, include: Sequence[str] = ()) -> str:
    """Waits until the files differ and have stopped changing, since an editor saves in several steps."""
    deadline, seen = time.monotonic() + seconds, last
    while (now := edition(folder, include)) != seen or (now == last and time.monotonic() < deadline):
        time.sleep(LOOK_EVERY if now == last else LOOK_EVERY / 3)
        seen = now
    return now


def _stamp(path: Path) -> tuple[str, int, int]:
    try:
        found = path.stat()
    except OSError:
        return str(path), 0, 0
    return str(path), found.st_mtime_ns, found.st_size
