"""Keeps the tests away from the real screen, speakers and saves, and builds the site once."""

import os

import pytest
from filelock import FileLock

from game.identity import SLUG
from game.project import PROJECT
from skykit.tools.site.python import pyodide
from tests import needs
from tests.display import display  # noqa: F401  a fixture
from tests.mirror import mirror  # noqa: F401
from tests.projects import maker  # noqa: F401

os.environ |= {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy", "PYGAME_HIDE_SUPPORT_PROMPT": "1"}
pyodide.CDN = "nowhere:"  # a test that needs a download starts a mirror


@pytest.fixture(scope="session", autouse=True)
def run_folder(tmp_path_factory):
    """A folder that all of xdist's workers share. It holds the site builder's cache."""
    folder = tmp_path_factory.getbasetemp()
    folder = folder.parent if "PYTEST_XDIST_WORKER" in os.environ else folder
    os.environ.setdefault("SKYKIT_CACHE_DIR", str(folder / "cache"))
    os.environ[f"{SLUG.upper()}_DATA_DIR"] = str(tmp_path_factory.mktemp("saves"))
    os.environ["XDG_DATA_HOME"] = str(tmp_path_factory.mktemp("other-saves"))
    return folder


@pytest.fixture(scope="session")
def site(run_folder):
    """The built site, as {path: bytes}. The first worker builds it, and the others find it cached."""
    from skykit.tools.site.build import build_site

    needs.program("npm")
    with FileLock(run_folder / "site.lock"):
        return build_site(PROJECT)


@pytest.fixture
def under_pygbag(monkeypatch):
    """Starts the pygame host's browser branch on a stand-in window, with the scenes of tests/probe.py too."""
    from game.scenes import SCENES
    from tests import probe
    from tests.skykit.hosts.bridge import Runtime

    for name, place in probe.SCENES.items():
        monkeypatch.setitem(SCENES, name, place)
    runtimes = []

    def start(window):
        runtimes.append(Runtime(monkeypatch, window))
        return runtimes[-1]

    yield start
    for runtime in runtimes:
        runtime.close()
