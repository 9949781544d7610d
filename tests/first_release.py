"""The first release's own code, out of the repository's history, to run beside today's."""

import io
import subprocess
import sys
import tarfile
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path

import pytest

COMMIT = "4f048fb"


def _is_ours(module):
    return module.partition(".")[0] in ("game", "tests")


class FirstRelease:
    def __init__(self, folder):
        command = ["git", "archive", COMMIT, "game", "assets", "tests/__init__.py", "tests/fakes.py"]
        archive = subprocess.run(command, cwd=Path(__file__).parent.parent, capture_output=True, check=False)
        if archive.returncode:
            pytest.skip(f"this checkout's history does not reach {COMMIT}")
        with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
            for member in filter(tarfile.TarInfo.isfile, files):
                (folder / member.name).parent.mkdir(parents=True, exist_ok=True)
                (folder / member.name).write_bytes(files.extractfile(member).read())
        self._folder, self._modules = str(folder), {}

    @contextmanager
    def running(self):
        """Within this, `game` and `tests` are the release's. It imports its scenes as they are opened."""
        todays = {name: sys.modules.pop(name) for name in list(sys.modules) if _is_ours(name)}
        sys.modules.update(self._modules)
        sys.path.insert(0, self._folder)
        finders = sys.meta_path
        sys.meta_path = [finder for finder in finders if not _is_ours(finder.__module__)]
        try:
            yield import_module
        finally:
            sys.meta_path = finders
            sys.path.remove(self._folder)
            self._modules = {name: sys.modules.pop(name) for name in list(sys.modules) if _is_ours(name)}
            sys.modules.update(todays)
