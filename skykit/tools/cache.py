"""What slow steps made, kept in the user's cache folder under a hash of their inputs."""

import os
import shutil
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from skykit.tools.files import Tree, digest, write_tree

KEPT_PER_KIND = 24


def cache_folder() -> Path:
    if chosen := os.environ.get("SKYKIT_CACHE_DIR"):
        return Path(chosen).absolute()
    usual = {"win32": os.environ.get("LOCALAPPDATA"), "darwin": Path.home() / "Library/Caches"}
    return (
        Path(usual.get(sys.platform, os.environ.get("XDG_CACHE_HOME")) or Path.home() / ".cache") / "skykit"
    )


def cached(kind: str, inputs: Tree, make: Callable[[Path], Tree], kept: int = KEPT_PER_KIND) -> Path:
    """A folder holding what `make` returns for these inputs.

    `make` gets an empty folder to work in. If it fails, nothing is kept.
    """
    shelf = cache_folder() / kind
    folder = shelf / f"made-{digest(inputs)}"
    if not folder.is_dir():
        shelf.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=shelf.parent) as scratch:
            work, draft = Path(scratch, "work"), Path(scratch, "made")
            work.mkdir()
            write_tree(draft, make(work))
            shelf.mkdir(exist_ok=True)
            try:
                draft.rename(folder)
            except OSError:
                if not folder.is_dir():  # otherwise another build got there first
                    raise
        for old in sorted(shelf.glob("made-*"), key=os.path.getmtime)[:-kept]:
            shutil.rmtree(old, ignore_errors=True)
    os.utime(folder)
    return folder
