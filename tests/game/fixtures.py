"""Skyslice's built site and its pygbag host, for tests/game and tests/browser."""

import pytest
from filelock import FileLock

from game.project import PROJECT
from game.scenes import SCENES
from skykit.tools.site.build import build_site
from tests import needs, probe
from tests.pygbag_window import Runtime


@pytest.fixture(scope="session")
def site(run_folder):
    """The built site, as {path: bytes}. The first worker builds it, and the others find it cached."""
    needs.program("npm")
    with FileLock(run_folder / "site.lock"):
        return build_site(PROJECT)


@pytest.fixture
def under_pygbag(monkeypatch):
    """Starts the pygame host's browser branch on a stand-in window, with the scenes of tests/probe.py too."""
    for name, place in probe.SCENES.items():
        monkeypatch.setitem(SCENES, name, place)
    runtimes = []

    def start(window):
        runtimes.append(Runtime(monkeypatch, window, PROJECT))
        return runtimes[-1]

    yield start
    for runtime in runtimes:
        runtime.close()
