"""How a new project asks for Skykit, in a way that works on a computer other than this one."""

import csv
import hashlib
import io
import json
import re
import subprocess
import sys
from base64 import urlsafe_b64encode
from importlib.metadata import Distribution, distribution
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit
from urllib.request import url2pathname

from skykit.runtime.assets import KIT
from skykit.tools.files import Tree, read_tree, zipped
from skykit.tools.programs import run_tool
from skykit.tools.site.python.packages import DISTRIBUTION

VENDOR = "vendor"  # the project's folder for Skykit's wheel
# These serve each repository over HTTPS at the path that it has over SSH.
_SSH = re.compile(r"(?:ssh://)?git@(github\.com|gitlab\.com|codeberg\.org|bitbucket\.org)[:/](\D.*)")
_METADATA = re.compile(r"[^/]+\.dist-info/(METADATA|WHEEL|entry_points\.txt|licenses/.+)")


def skykit_source() -> tuple[str, Tree]:
    """A URL for the Skykit that is running, and the files that the project must hold for it to work."""
    installed = distribution(DISTRIBUTION)
    origin = json.loads(installed.read_text("direct_url.json") or "{}")  # the installer's record
    url, commit = origin.get("url", ""), origin.get("vcs_info", {}).get("commit_id", "")
    if public := _public(url):
        return f"{origin['vcs_info']['vcs']}+{public}@{commit}" if commit else public, {}

    folder = Path(url2pathname(urlsplit(url).path))
    if url.startswith("file:") and (pushed := _pushed(folder, commit or _commit_installed_from(folder))):
        return pushed, {}

    is_editable = origin.get("dir_info", {}).get("editable")
    path = f"{VENDOR}/{DISTRIBUTION}-{installed.version}-py3-none-any.whl"
    # A requirement cannot hold a relative path. Hatchling, the project's build backend, fills this one in.
    return f"{{root:uri}}/{path}", {path: _built_wheel(folder) if is_editable else _repacked_wheel(installed)}


def _public(url: str) -> str:
    """The address by which anyone can fetch it, or "" if it is on this computer or needs a login."""
    if found := _SSH.fullmatch(url):
        return f"https://{found[1]}/{found[2]}"
    parts = urlsplit(url)
    is_local = re.fullmatch(r"[^.]*|127\.[0-9.]+|.*\.local(host)?", parts.hostname or "")
    needs_login = "@" in parts.netloc or parts.query
    return url if parts.scheme in ("http", "https") and not is_local and not needs_login else ""


def _commit_installed_from(clone: Path) -> str:
    """The clone's commit, if that is what is installed: it may have been edited, or have moved on since."""
    if not (clone / ".git").exists() or _git(clone, "status", "--porcelain", "--", "skykit", "web", "*.toml"):
        return ""
    for name, data in read_tree(KIT).items():
        source = clone / (name.removeprefix("bundled/") if name.startswith("bundled/") else f"skykit/{name}")
        if not source.is_file() or source.read_bytes() != data:
            return ""
    return _git(clone, "rev-parse", "HEAD")


def _pushed(clone: Path, commit: str) -> str:
    """A git URL of this commit, if a public remote of the clone is known to have it."""
    remotes = _git(clone, "remote").split() if commit else []
    for remote in sorted(remotes, key=lambda name: name != "origin"):
        public = _public(_git(clone, "config", f"remote.{remote}.url"))
        if public and _git(clone, "for-each-ref", "--contains", commit, f"refs/remotes/{remote}/"):
            return f"git+{public}@{commit}"
    return ""


def _git(clone: Path, *words: str) -> str:
    """What it prints, which is nothing if it fails or is not installed."""
    try:
        done = subprocess.run(["git", *words], cwd=clone, capture_output=True)
    except OSError:
        return ""
    return "" if done.returncode else done.stdout.decode(errors="replace").strip()


def _built_wheel(checkout: Path) -> bytes:
    with TemporaryDirectory() as out:
        command = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", out]
        run_tool("building Skykit's wheel", command, checkout)
        return next(Path(out).glob("*.whl")).read_bytes()


def _repacked_wheel(installed: Distribution) -> bytes:
    """From the installed files, since whatever they came from may be gone."""
    files = {
        str(file): file.read_binary()
        for file in installed.files or ()
        if _METADATA.fullmatch(str(file)) or (file.parts[0].isidentifier() and file.suffix != ".pyc")
    }
    path = f"{DISTRIBUTION}-{installed.version}.dist-info/RECORD"
    record = io.StringIO()
    rows = [(name, _record_hash(data), len(data)) for name, data in sorted(files.items())]
    csv.writer(record).writerows([*rows, (path, "", "")])
    return zipped(files | {path: record.getvalue().encode()})


def _record_hash(data: bytes) -> str:
    return f"sha256={urlsafe_b64encode(hashlib.sha256(data).digest()).decode().rstrip('=')}"
