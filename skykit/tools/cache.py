"""What slow steps made, kept in the user's cache folder under a hash of their inputs."""

import os
import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path

from skykit.hosts.sdl.cache_folder import cache_folder
from skykit.tools.files import Tree, digest, write_tree

KEPT_PER_KIND = 24


def cached(kind: str, inputs: Tree, make: Callable[[Path], Tree], kept: int = KEPT_PER_KIND) -> Path:
    """A folder holding what `make` returns for these inputs.

    `make` gets an empty folder to work in. If it fails, nothing is kept.
    """
    of_kind = cache_folder() / kind
    folder = of_kind / f"made-{digest(inputs)}"
    if not folder.is_dir():
        of_kind.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=of_kind.parent) as scratch:
            work, draft = Path(scratch, "work"), Path(scratch, "made")
            work.mkdir()
            write_tree(draft, make(work))
            of_kind.mkdir(exist_ok=True)
            try:
                draft.rename(folder)
            except OSError:
                if not folder.is_dir():  # otherwise another build got there first
                    raise
        for old in sorted(of_kind.glob("made-*"), key=os.path.getmtime)[:-kept]:
            shutil.rmtree(old, ignore_errors=True)
    os.utime(folder)
    return folder
