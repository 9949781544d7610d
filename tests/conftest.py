"""Keeps the tests away from the real screen, speakers and saves."""

import os

import pytest

from skykit.devtools.misuse import install_checks
from skykit.tools.site.python import pyodide
from tests.display import display  # noqa: F401  a fixture
from tests.mirror import mirror  # noqa: F401
from tests.projects import maker  # noqa: F401

os.environ |= {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy", "PYGAME_HIDE_SUPPORT_PROMPT": "1"}
pyodide.CDN = "nowhere:"  # a test that needs a download starts a mirror
install_checks()  # as the first `Player` would, so that no test depends on their order


@pytest.fixture(scope="session", autouse=True)
def run_folder(tmp_path_factory):
    """A folder that all of xdist's workers share. It holds the site builder's cache."""
    folder = tmp_path_factory.getbasetemp()
    folder = folder.parent if "PYTEST_XDIST_WORKER" in os.environ else folder
    os.environ.setdefault("SKYKIT_CACHE_DIR", str(folder / "cache"))
    os.environ["SKYSLICE_DATA_DIR"] = str(tmp_path_factory.mktemp("saves"))
    os.environ["XDG_DATA_HOME"] = str(tmp_path_factory.mktemp("other-saves"))
    return folder
