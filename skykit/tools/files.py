"""A tree of files held in memory, and the same bytes on disk every time it is written."""

import hashlib
import io
import re
import stat
import zipfile
import zlib
from base64 import b64encode
from functools import lru_cache
from pathlib import Path

Tree = dict[str, bytes]  # contents by relative path, with forward slashes
Modes = dict[str, int]  # `st_mode` by path, for programs and for links, whose contents are their targets
MARK_LENGTH = 10  # hex digits of a hash in a file's name


def read_tree(folder: Path, prefix: str = "") -> Tree:
    """Every file but hidden ones and Python's caches."""
    found = ((path, path.relative_to(folder)) for path in sorted(folder.rglob("*")) if path.is_file())
    return {
        prefix + name.as_posix(): path.read_bytes()
        for path, name in found
        if not any(part.startswith(".") or part == "__pycache__" for part in name.parts)
    }


def write_tree(folder: Path, tree: Tree, modes: Modes | None = None) -> None:
    for name, data in tree.items():
        path, mode = folder / name, (modes or {}).get(name, 0)
        path.parent.mkdir(parents=True, exist_ok=True)
        if mode:
            path.unlink(missing_ok=True)  # neither a link nor a running program can be written over
        if stat.S_ISLNK(mode):
            path.symlink_to(data.decode())
            continue
        path.write_bytes(data)
        if mode:
            path.chmod(stat.S_IMODE(mode))


def zipped(tree: Tree, compression: int = zipfile.ZIP_DEFLATED, modes: Modes | None = None) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name in sorted(tree):
            entry = zipfile.ZipInfo(name)  # dated 1980, whenever it is built
            entry.create_system, entry.external_attr = 3, (modes or {}).get(name, 0o100644) << 16
            archive.writestr(entry, tree[name], compression)
    return buffer.getvalue()


def packed(tree: Tree) -> bytes:
    """A plain zip, compressed whole: a sixth smaller than a usual zip. The browser inflates it for Python.

    The format is zlib. Some hosts, itch.io among them, serve whatever looks like gzip with
    `Content-Encoding: gzip`, and the page would then get other bytes than those whose size and hash it knows.
    """
    return _compressed(zipped(tree, zipfile.ZIP_STORED))


def unzipped(data: bytes) -> Tree:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist() if not name.endswith("/")}


@lru_cache(maxsize=4)
def _compressed(data: bytes) -> bytes:
    return zlib.compress(data, 9)


def put_file(tree: Tree, name: str, data: bytes) -> str:
    """Add a file under a name that follows its contents, so that no cache can mix two releases."""
    stem, _, extension = name.rpartition(".")
    # Hosts drop some names: itch.io those with ".." or ".git/", and Jekyll those that begin with "_".
    stem = re.sub(r"[^A-Za-z0-9/_-]|(?<![^/])_", "-", stem)
    path = f"{stem}.{digest({name: data})[:MARK_LENGTH]}.{extension}"
    tree[path] = data
    return path


def put_folder(tree: Tree, name: str, files: Tree) -> str:
    """As `put_file`, for files that name each other. Returns the folder's path, with its slash."""
    folder = f"{name}.{digest(files)[:MARK_LENGTH]}/"
    tree |= {folder + path: data for path, data in files.items()}
    return folder


def digest(tree: Tree) -> str:
    whole = hashlib.sha256()
    for name in sorted(tree):
        whole.update(name.encode() + hashlib.sha256(tree[name]).digest())
    return whole.hexdigest()[:20]


def integrity(data: bytes) -> str:
    """A hash in the form that browsers check."""
    return f"sha256-{b64encode(hashlib.sha256(data).digest()).decode()}"
