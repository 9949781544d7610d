"""A project's files, and the names by which its code asks for pictures, sounds and fonts."""

import os
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from pathlib import Path
from unicodedata import normalize

from skykit.engine.app.project import Project
from skykit.engine.errors import nearest

KIT = Path(__file__).parents[1]

# Of two files that differ only in their extension, the earlier kind is used.
PICTURES = ("png", "svg", "webp", "jpg", "jpeg", "gif", "bmp")
SOUNDS = ("flac", "wav", "ogg", "mp3")
FONTS = ("ttf", "otf", "woff2", "woff")


class Names(dict[str, str]):
    """The path in `assets` of each file of one kind, by its name. Case counts on every system."""

    def __init__(self, kind: str, folder: str, extensions: tuple[str, ...], paths: Iterable[str]) -> None:
        super().__init__()
        self._kind, self._folder = kind, folder
        for extension in reversed(extensions):
            for path in paths:
                if path.lower().endswith(f".{extension}"):
                    self[path] = path
                    if path.startswith(f"{folder}/"):
                        self[path[len(folder) + 1 : -len(extension) - 1]] = path

    @property
    def short(self) -> dict[str, str]:
        """Without the whole paths, which are names too."""
        return {name: path for name, path in sorted(self.items()) if name != path}

    def __missing__(self, name: str) -> str:
        known = self if str(name).startswith(f"{self._folder}/") else self.short
        raise LookupError(f"there is no {self._kind} {name!r} in assets/{self._folder}{nearest(name, known)}")


class Assets(ABC):
    def __init__(self, paths: Iterable[str]) -> None:
        self.index(paths)

    def index(self, paths: Iterable[str]) -> None:
        self.paths = frozenset(paths)
        self.pictures = Names("picture", "art", PICTURES, self.paths)
        self.sounds = Names("sound", "sound", SOUNDS, self.paths)
        self.fonts = Names("font", "font", FONTS, self.paths)
        self._sizes: dict[str, tuple[float, float]] = {}

    def read(self, path: str) -> bytes:
        path = normalize("NFC", path)  # a map that was saved on macOS may spell an accent apart
        if path not in self.paths:
            raise FileNotFoundError(f"there is no assets/{path}{_namesake(path, self.paths)}")
        return self._read(path)

    def size(self, picture: str) -> tuple[float, float]:
        path = self.pictures[picture]
        if path not in self._sizes:
            self._sizes[path] = self._size_of(path)
        return self._sizes[path]

    @abstractmethod
    def _read(self, path: str) -> bytes: ...

    @abstractmethod
    def _size_of(self, path: str) -> tuple[float, float]: ...


class MeasuredAssets(Assets):
    """For a test, which has no painter to measure text with."""

    @abstractmethod
    def width_in_ems(self, text: str, font: str) -> float: ...


def project_folder(project: Project) -> Path:
    """Where its `main.py` is. An installed package keeps that and its assets in a folder named `bundled`."""
    for folder in Path(project.origin).absolute().parents if project.origin else ():
        for home in folder / "bundled", folder:
            if (home / "main.py").is_file():
                return home
    return Path(project.origin).absolute().parent if project.origin else Path.cwd()


def files_in(folder: Path) -> Iterator[tuple[str, Path]]:
    """Every file but hidden and installed ones, with its path from the folder as code would type it."""
    for parent, folders, names in os.walk(folder, followlinks=True):
        folders[:] = sorted(name for name in folders if _is_worth_a_look(Path(parent, name)))
        for path in (Path(parent, name) for name in sorted(names) if not name.startswith(".")):
            if path.is_file():
                yield normalize("NFC", path.relative_to(folder).as_posix()), path


def _is_worth_a_look(folder: Path) -> bool:
    if folder.name.startswith(".") or folder.name in ("__pycache__", "node_modules"):
        return False
    is_a_loop = folder.is_symlink() and any(
        each.resolve().is_relative_to(folder.resolve()) for each in folder.parents
    )
    return not is_a_loop and not os.path.exists(folder / "pyvenv.cfg")  # noqa: PTH110  it may be unreadable


def _namesake(path: str, paths: Iterable[str]) -> str:
    """Only a near match, since a player may see this."""
    hint = nearest(path, paths)
    return hint if hint.endswith("?") else ""
