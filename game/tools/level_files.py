"""Levels and maps on disk, for `check` and `convert`."""

import sys
from pathlib import Path

from game.formats.level import Level
from game.formats.limits import Limits
from game.formats.tiled.opening import import_file
from skykit import FormatError


class Disk:
    """A map finds its tilesets, templates and images by their paths."""

    def read(self, path: str) -> bytes:
        file = Path(path)
        try:
            if not file.is_file():
                reason = "is not a file" if file.exists() else "is missing"
                raise FormatError(f"this {reason}; check the path, or put the file there")
            Limits.BYTES.check(file.stat().st_size)
            return file.read_bytes()
        except OSError as error:
            raise FormatError(f"this cannot be read: {error.strerror}") from None


def full_path(path: Path) -> str:
    """Paths inside a map count from its folder, wherever the command is run."""
    return (path.parent.resolve() / path.name).as_posix()


def open_level(path: Path) -> tuple[Level, list[str]]:
    return import_file(Disk(), full_path(path))


def say(line: str) -> None:
    """A name may hold letters that the terminal's encoding lacks."""
    print(line.encode(sys.stdout.encoding, "backslashreplace").decode(sys.stdout.encoding))
