"""A level from the files that a player picked or dropped: a map and its art, a `.sky` file, or a zip."""

import re
from collections.abc import Sequence
from contextlib import suppress

from game.formats.level import Level
from game.formats.readiness import crowding, lacks
from game.formats.sky import read_level
from game.formats.tiled.importer import import_map
from game.formats.tiled.own_tiles import WithOwnTiles
from skykit import FormatError
from skykit.maps.tiled import Bundle, Source, flatten, inside, is_zip, read_map

_EXTENSIONS = (".sky", ".tmx", ".tmj")
_PARTS = (".tsx", ".tsj", ".tx", ".tj")
_SKY = re.compile(rb'"format"\s*:\s*"skyslice-level"')
_MAP = re.compile(rb'"type"\s*:\s*"map"|<map\s')


def is_level_file(name: str, data: bytes) -> bool:
    """Whether `import_level` is the one to open this file, or to say what is wrong with it."""
    return is_zip(name, data) or name.lower().endswith(_EXTENSIONS + _PARTS) or _holds_level(data)


def import_level(files: Sequence[tuple[str, bytes]]) -> tuple[Level, list[str]]:
    """The level, and a sentence for each thing that it lacks or that was dropped."""
    return import_from_some(files)[:2]


def import_from_some(files: Sequence[tuple[str, bytes]]) -> tuple[Level, list[str], set[str]]:
    """As `import_level`, and also the names of those files that had a part in it."""
    bundle = Bundle(files)
    paths = sorted(bundle.paths(), key=lambda path: (path.count("/"), path))
    found = [path for path in paths if path.lower().endswith(_EXTENSIONS)]
    found = found or [path for path in paths if _holds_level(_read(bundle, path))]  # renamed on the way
    if not found:
        names = ", ".join(f"{name!r:.62}" for name, _ in files[:3])
        raise FormatError(f"There is no level in {names or 'this'}. Choose a .sky, .tmx or .tmj file.")
    path, *others = found
    recorder = _Recorder(bundle)
    level, notes = _open(recorder, path, _read(bundle, path))
    if others:
        notes.append(f"Opened {path!r:.62}, the first of {len(found)} maps. Choose the others one at a time.")
    return level, notes, bundle.origins([*found, *recorder.files])


def import_file(source: Source, path: str) -> tuple[Level, list[str]]:
    """As `import_level`, for one file in a place where those that it names can be fetched."""
    data = _read(source, path)
    return import_level([(path, data)]) if is_zip(path, data) else _open(source, path, data)


def gather(source: Source, path: str) -> list[tuple[str, bytes]]:
    """A map with every file that it needs, for `import_level`, which will also report any fault."""
    recorder = _Recorder(source)
    with suppress(FormatError):
        flatten(read_map(WithOwnTiles(recorder), path), WithOwnTiles(recorder))
    return list(recorder.files.items())


class _Recorder:
    def __init__(self, source: Source) -> None:
        self._source = source
        self.files: dict[str, bytes] = {}

    def read(self, path: str) -> bytes:
        return self.files.setdefault(path, self._source.read(path))


def _open(source: Source, path: str, data: bytes) -> tuple[Level, list[str]]:
    name = path.lower()
    if name.endswith(".sky") or (not name.endswith(_EXTENSIONS) and _holds(_SKY, data)):
        with inside(path):
            level, notes = read_level(data), list[str]()
    else:
        level, notes = import_map(source, path)
    if problem := crowding(level):
        notes.insert(0, problem)
    return level, lacks(level) + notes


def _holds_level(data: bytes) -> bool:
    return _holds(_SKY, data) or _holds(_MAP, data)


def _holds(mark: re.Pattern[bytes], data: bytes) -> bool:
    return mark.search(data.replace(b"\0", b"")) is not None  # without its zeros, UTF-16 reads as ASCII


def _read(source: Source, path: str) -> bytes:
    with inside(path):
        return source.read(path)
