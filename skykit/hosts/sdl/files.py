"""Reading the files that a player opens, and writing those that the game hands over."""

import os
import re
from collections.abc import Callable, Sequence
from itertools import count
from pathlib import Path

from skykit.engine.errors import FormatError
from skykit.engine.events import FileSaved, FilesOpened
from skykit.engine.platform import MAX_FILE_BYTES
from skykit.runtime.base_platform import reason
from skykit.runtime.stores import write_whole

Gather = Callable[[str, Callable[[str], bytes]], Sequence[tuple[str, bytes]]]  # as `Stage.gather`


def setting(slug: str, name: str) -> str:
    """From the environment: MY_GAME_DATA_DIR for the slug "my-game" and the name "DATA_DIR"."""
    return os.environ.get(f"{slug.upper().replace('-', '_')}_{name}", "")


def open_files(
    paths: Sequence[Path], gather: Gather | None = None, limit: int = MAX_FILE_BYTES
) -> FilesOpened:
    disk = _Disk(limit)
    try:
        files = [(path.name, disk.read(path)) for path in paths]
    except FormatError as error:
        return FilesOpened((), str(error))
    if gather and len(paths) == 1:
        whole_path = (paths[0].parent.resolve() / paths[0].name).as_posix()
        files = list(gather(whole_path, _Disk(limit).read)) or files
    return FilesOpened(tuple(files))


class _Disk:
    """Reads files, up to a limit for all of them together."""

    def __init__(self, limit: int) -> None:
        self._limit = self._room = limit

    def read(self, path: str | Path) -> bytes:
        path = Path(path)
        try:
            self._room -= path.stat().st_size
            if not path.is_file():
                raise FormatError(f"{path.name} is not a file")
            if self._room < 0:
                raise FormatError(f"{path.name} is too large: the limit is {self._limit >> 20} MB")
            return path.read_bytes()
        except OSError as error:
            raise FormatError(f"{path.name} cannot be read: {reason(error)}") from None


def safe_name(name: str) -> str:
    """Without the characters that some system refuses in a file's name."""
    return re.sub(r'[\x00-\x1f<>:"/\\|?*]', "_", name).strip(". ") or "file"


def save_file(folder: Path, name: str, data: bytes) -> FileSaved:
    """Write a new file, numbering its name if that is taken."""
    wanted = Path(safe_name(name))
    numbered = (folder / f"{wanted.stem} ({number}){wanted.suffix}" for number in count(2))
    path = folder / wanted
    try:
        while os.path.lexists(path):
            path = next(numbered)
        write_whole(path, data, folder / ".skykit-saving")  # one name, so that kills cannot pile them up
    except OSError as error:
        return FileSaved("", reason(error))
    return FileSaved(str(path))
