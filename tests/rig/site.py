"""The rig: a pygbag page with pygbag's own WebAssembly pygame-ce, in a browser with no network.

The page, its scripts, the archive, Python 3.12, pygame-ce and SDL are real. pygbag's loader, bridge and
asyncio are stand-ins, as are the limits of its standard library. The wheel is never committed.
"""

import os
import re
from pathlib import Path

import pytest

from skykit.tools.files import read_tree
from skykit.tools.site.python.npm import installed
from tests import needs

HERE = Path(__file__).parent


def rig_files():
    """What takes the place of pygbag's CDN, by name."""
    wheel = os.environ.get("SKYSLICE_PYGAME_WHEEL")
    if not wheel:
        pytest.skip("SKYSLICE_PYGAME_WHEEL does not name pygbag's pygame-ce wheel")
    needs.program("npm")
    ours = {name: (HERE / name).read_bytes() for name in ("limits.py", "runtime.py")}
    loader = {"pythons.js": (HERE / "loader.js").read_bytes(), "pygame.whl": Path(wheel).read_bytes()}
    return read_tree(installed(HERE, ["pyodide"]) / "pyodide") | ours | loader


def in_rig(site, rig, folder="pygbag/"):
    """The site, with the pygbag page in `folder` loading the rig."""
    page = re.sub(rb"https://pygame-web\.github\.io/cdn/[0-9.]+/+", b"./rig/", site[f"{folder}index.html"])
    return site | {f"{folder}index.html": page} | {f"{folder}rig/{name}": data for name, data in rig.items()}
