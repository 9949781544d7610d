"""Where a map's files come from, and the paths between them."""

import io
import posixpath
import re
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Protocol

from skykit.engine.errors import FormatError
from skykit.maps.limits import Budget, MapLimits
from skykit.maps.tiled.values import inside

_ROOT = re.compile(r"[A-Za-z][\w+.-]*:/+|:?/+|")  # a drive, a URL's scheme, slashes, or nothing
_NAMESAKES = "several files have this name; zip the map with its folders as they are"
_ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, OverflowError, RuntimeError, ValueError)


class Source(Protocol):
    """Where a map's files come from: any object with this method."""

    def read(self, path: str) -> bytes:
        """A file's bytes, or a FormatError that gives the reason. The caller adds the path."""


def _split(path: str) -> tuple[str, list[str]]:
    root = match[0] if (match := _ROOT.match(path)) else ""
    return root, [name for name in posixpath.normpath(path[len(root) :]).split("/") if name != "."]


def resolve(reference: str, holder: str) -> str:
    """The path that `reference` means when the file `holder` contains it."""
    if not reference:
        return ""
    MapLimits.PATH_LENGTH.check(len(reference))
    reference = reference.replace("\\", "/")
    root, names = _split(reference)
    if not root:
        root, names = _split(posixpath.join(posixpath.dirname(holder), reference))
    return root + "/".join(names) or "."


def relative(path: str, holder: str) -> str:
    """How the file `holder` should refer to `path`."""
    root, names = _split(path)
    holder_root, folders = _split(holder)
    if not path or root != holder_root:
        return path
    folders = folders[:-1]
    while names and folders and names[0] == folders[0]:
        del names[0], folders[0]
    return "/".join([".."] * len(folders) + names) or "."


def _folded(path: str) -> str:
    """Windows and macOS ignore case, and macOS stores accents apart from their letters."""
    return unicodedata.normalize("NFC", path).casefold()


def is_zip(name: str, data: bytes) -> bool:
    """Whether a file is a zip, or is named as one."""
    return name.lower().endswith(".zip") or data.startswith(b"PK\3\4")


def zip_files(files: Mapping[str, bytes]) -> bytes:
    """A zip of files by name. The same files always give the same bytes."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, data in files.items():
            entry = zipfile.ZipInfo(name)
            entry.create_system, entry.external_attr = 3, 0o100644 << 16  # an ordinary, readable file
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


class Bundle:
    """A `Source` of the files that a player picked, as in `FilesOpened`. Any zip among them is opened."""

    def __init__(self, files: Iterable[tuple[str, bytes]]) -> None:
        self._files: dict[str, Callable[[], bytes]] = {}
        self._by_base_name: dict[str, list[str]] = {}
        self._asked_as: dict[str, str] = {}
        self._origins: dict[str, str] = {}  # of each path, the name of the given file that holds it
        budget = Budget()
        for name, data in files:
            with inside(name):
                if is_zip(name, data):
                    self._add_zip(name, data, budget)
                else:
                    budget.spend(MapLimits.FILES)
                    budget.spend(MapLimits.BYTES, len(data))
                    path = resolve(name, "")
                    if path in self._files and self._files[path]() != data:
                        raise FormatError(_NAMESAKES)
                    self._files[path], self._origins[path] = partial(bytes, data), name
        for path in self._files:
            self._by_base_name.setdefault(_folded(posixpath.basename(path)), []).append(path)

    def paths(self) -> list[str]:
        """Those of all its files, without the hidden ones that macOS leaves beside the real ones."""
        return [path for path in self._files if not posixpath.basename(path).startswith("._")]

    def origins(self, paths: Iterable[str]) -> set[str]:
        """The names of the given files, or zips, from which `read` takes these paths."""
        return {self._origins[self._find(path)] for path in paths}

    def read(self, path: str) -> bytes:
        return self._files[self._find(path)]()

    def _find(self, path: str) -> str:
        wanted = _folded(path)
        namesakes = self._by_base_name.get(posixpath.basename(wanted), [])
        found = [path] if path in self._files else [n for n in namesakes if _folded(n) == wanted] or namesakes
        if not found:
            raise FormatError("this file is missing; choose it together with the map, or zip their folder")
        # One loose tiles.png cannot stand for both day/tiles.png and night/tiles.png.
        if len(found) > 1 or self._asked_as.setdefault(found[0], wanted) != wanted:
            raise FormatError(_NAMESAKES)
        return found[0]

    def _add_zip(self, name: str, data: bytes, budget: Budget) -> None:
        MapLimits.BYTES.check(len(data))
        budget.spend(MapLimits.FILES, data.count(b"PK\1\2"))  # counts the entries without listing them
        try:
            archive = zipfile.ZipFile(io.BytesIO(data))
        except _ZIP_FAULTS:
            raise FormatError("this zip is damaged or cut off; zip the folder again") from None
        for entry in archive.infolist():
            if not entry.filename.endswith("/") and not entry.filename.startswith("__MACOSX/"):
                budget.spend(MapLimits.BYTES, entry.file_size)
                path = resolve(entry.filename, "")
                self._files[path], self._origins[path] = partial(_unzip, archive, entry), name


def _unzip(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> bytes:
    fix = "zip the folder again, with ordinary compression and no password"
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise FormatError(f"the zip uses an unusual compression; {fix}")
    try:
        with archive.open(entry) as file:
            return file.read(entry.file_size)  # never unpacks more than the zip admitted to
    except _ZIP_FAULTS:
        raise FormatError(f"the zip is damaged or locked; {fix}") from None
