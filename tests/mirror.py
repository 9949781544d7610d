"""Stand-ins on loopback for Pyodide's CDN and for PyPI, and small wheels to put on them."""

import hashlib
import json
import os
import subprocess
import sys
import threading

import pytest

from skykit.tools.contents.sources import WEB
from skykit.tools.files import read_tree, write_tree, zipped
from skykit.tools.site.python import pyodide
from skykit.tools.site.python.npm import installed
from skykit.tools.site.serve import SiteServer
from tests import needs

WASM = f"cp314-cp314-{pyodide.PLATFORM}"


def wheel(name, version, *requires, tag="py3-none-any", source=""):
    """By its file's name. Its one module knows its `VERSION`."""
    about = [f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}"]
    about += [f"Requires-Dist: {each}" for each in requires]
    files = {
        f"{name}.py": f"VERSION = {version!r}\n{source}",
        f"{name}-{version}.dist-info/METADATA": "\n".join(about),
        f"{name}-{version}.dist-info/WHEEL": f"Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: {tag}",
        f"{name}-{version}.dist-info/RECORD": "",
    }
    return {f"{name}-{version}-{tag}.whl": zipped({path: text.encode() for path, text in files.items()})}


class Mirror(SiteServer):
    """It has Pyodide's real files, from npm."""

    def __init__(self, monkeypatch):
        release = read_tree(installed(WEB, ["pyodide"]) / "pyodide")
        super().__init__(0, {name: release[name] for name in pyodide.SHA256})
        self._monkeypatch = monkeypatch

    def add_to_pyodide(self, name, version, file, depends=()):
        """Only the CDN has Pyodide's real packages, so this pins a lock file that lists another."""
        [(file_name, data)] = file.items()
        lock = json.loads(self.site["pyodide-lock.json"])
        entry = {"version": version, "file_name": file_name, "sha256": hashlib.sha256(data).hexdigest()}
        lock["packages"][name] = entry | {"depends": depends}
        self.site |= file | {"pyodide-lock.json": json.dumps(lock).encode()}
        pinned = hashlib.sha256(self.site["pyodide-lock.json"]).hexdigest()
        self._monkeypatch.setitem(pyodide.SHA256, "pyodide-lock.json", pinned)


@pytest.fixture
def mirror(monkeypatch):
    needs.program("npm")
    with Mirror(monkeypatch) as server:
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        monkeypatch.setenv(pyodide.MIRROR, server.address.rstrip("/"))
        yield server
        server.shutdown()


class Index:
    """A folder of wheels, which is all that pip can see. What it installs, this Python can import."""

    def __init__(self, folder, monkeypatch):
        self.folder, self._monkeypatch = folder, monkeypatch
        (folder / "wheels").mkdir(parents=True)
        settings = {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": folder / "wheels", "PIP_CONFIG_FILE": os.devnull}
        for name, value in settings.items():
            monkeypatch.setenv(name, str(value))

    def publish(self, *wheels):
        for each in wheels:
            write_tree(self.folder / "wheels", each)

    def install(self, requirement):
        target = self.folder / f"installed-{len(list(self.folder.iterdir()))}"
        subprocess.run([sys.executable, "-m", "pip", "install", "-q", "-t", target, requirement], check=True)
        self._monkeypatch.syspath_prepend(target)
