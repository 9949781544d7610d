"""The pinned release of Pyodide, from a mirror, from npm or from its CDN."""

import json
import os
import re
import shutil
from pathlib import Path
from typing import Any

from skykit.tools.cache import cached
from skykit.tools.contents.sources import WEB
from skykit.tools.errors import ToolError
from skykit.tools.files import Tree, unzipped
from skykit.tools.site.python.npm import installed

VERSION = "314.0.8"  # as in web/package.json
PYTHON, PLATFORM = "3.14.2", "pyemscripten_2026_0_wasm32"
CDN = f"https://cdn.jsdelivr.net/pyodide/v{VERSION}/full/"
MIRROR = "SKYKIT_PYODIDE_URL"
# A release has the same files on npm and on the CDN. The lock file holds the hashes of Pyodide's packages.
SHA256 = {
    "pyodide.mjs": "1bb8cc14f9405aaa7cd4e00c12edd0a8539de9cc026618d6ee5a9663f367dc70",
    "pyodide.asm.mjs": "22514b8be6980e28a02c8b1d6387ce8dfe666fc4edf8d547cff5dce29ff4d972",
    "pyodide.asm.wasm": "e14d49ceca9b4a0e274ea918f3a898de2d3880b6e5573a6cfe1a2267ecc70329",
    "pyodide-lock.json": "5dc2fc119108bc148c7457dc86e7675b5c87e1cafd420b9c34c1eaef7b36c010",
    "python_stdlib.zip": "2bd3394a145bfbbe5bbc9d9d6ab9136abbb986c6fef6c142b3a2962227aa5c28",
}
TIMEOUT = 30  # s of silence from the server

NOTICE = f"""Pyodide {VERSION} is under the Mozilla Public License 2.0: https://mozilla.org/MPL/2.0/
Its source is at https://github.com/pyodide/pyodide/tree/{VERSION}
It contains CPython, under the Python Software Foundation License: https://docs.python.org/3/license.html
The standard library on this site is Pyodide's, with no change to its source.
"""


def folder() -> Path:
    """It holds the files of `SHA256`, which are fetched only once."""

    def fetch(work: Path) -> Tree:
        if shutil.which("npm") and not os.environ.get(MIRROR):
            package = installed(WEB, ["pyodide"]) / "pyodide"
            return {name: (package / name).read_bytes() for name in SHA256}
        return {name: download(name, sha256, work) for name, sha256 in SHA256.items()}

    return cached("pyodide", {name: sha256.encode() for name, sha256 in SHA256.items()}, fetch)


def runtime_files() -> Tree:
    """Its scripts end in .js here, since many servers give .mjs a type that no browser will run."""
    names = [name for name in SHA256 if name.endswith((".mjs", ".wasm"))]
    return {name.replace(".mjs", ".js"): (folder() / name).read_bytes() for name in names}


def standard_library() -> Tree:
    library = unzipped((folder() / "python_stdlib.zip").read_bytes())
    return {name: data for name, data in library.items() if name.endswith(".py")}


def lock_file() -> dict[str, Any]:
    return dict(json.loads((folder() / "pyodide-lock.json").read_bytes()))


def download(name: str, sha256: str, work: Path) -> bytes:
    """One file of the release, with a progress bar in a terminal."""
    import pooch  # slow to load, and seldom needed
    import requests
    from tqdm import tqdm

    url = f"{(os.environ.get(MIRROR) or CDN).rstrip('/')}/{name}"
    pooch.get_logger().setLevel("WARNING")
    with tqdm(desc=name, total=1, unit="B", unit_scale=True, leave=False, disable=None) as bar:
        downloader = pooch.HTTPDownloader(progressbar=not bar.disable and bar, timeout=TIMEOUT)
        try:
            return Path(
                pooch.retrieve(url, f"sha256:{sha256}", name, work, downloader=downloader)
            ).read_bytes()
        except requests.exceptions.ChunkedEncodingError:
            why = "the download was cut short"
        except requests.RequestException as error:
            why = "that is no http address" if isinstance(error, ValueError) else "the server did not answer"
            if error.response is not None:
                why = f"the server answered {error.response.status_code}"
        except ValueError:
            why = "what came does not have the pinned hash"
    without_login = re.sub(r"//[^/]*@", "//", url)
    raise ToolError(f"{without_login} could not be fetched: {why}. Try again, or set {MIRROR} to a mirror")
