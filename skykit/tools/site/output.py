"""Writes a build into a folder, in place of the last one."""

from contextlib import suppress
from pathlib import Path

from skykit.tools.errors import ToolError
from skykit.tools.files import Modes, Tree, write_tree

# A record lists what a build wrote, which is all that the next one may remove. It is named `.NAME-files`, and
# its first line is `NAME site 1`. Any NAME is read, since it was once the game's, which may have changed.
_RECORD, _HEADER = ".skykit-files", "skykit site 1"


def write_build(folder: Path, files: Tree, modes: Modes | None = None) -> None:
    """Replace the last build's files, and leave every other file alone."""
    records = {path: names for path in folder.glob(".*-files") if (names := _read_record(path))}
    earlier = {name for names in records.values() for name in names}
    for name in sorted(files.keys() - earlier):
        if (folder / name).exists() and not _is_made_of(folder, name, earlier):
            raise ToolError(f"{folder / name} was not made by a build: choose another folder, or move it")
    # Recorded first, so that a build that is cut short can be run again.
    _write_record(folder, earlier | files.keys())
    for record in records.keys() - {folder / _RECORD}:
        record.unlink()
    for name in earlier - files.keys():
        (folder / name).unlink(missing_ok=True)
        with suppress(OSError):  # a folder that still holds something stays
            for parent in Path(name).parents[:-1]:
                (folder / parent).rmdir()
    write_tree(folder, files, modes)
    _write_record(folder, set(files))


def _is_made_of(folder: Path, name: str, earlier: set[str]) -> bool:
    """Whether it is a folder of the last build's files, or one of them where case does not count."""
    built = [folder / each for each in earlier if (folder / each).exists()]
    found = [path for path in [folder / name, *(folder / name).rglob("*")] if path.is_file()]
    return all(any(map(path.samefile, built)) for path in found)


def _read_record(path: Path) -> list[str]:
    lines = path.read_text(encoding="utf-8", errors="replace").splitlines() if path.is_file() else []
    if lines[:1] != [f"{path.name[1:].removesuffix('-files')} site 1"]:
        return []
    inside = path.parent.resolve()
    if not all(inside in (inside / name).resolve().parents for name in lines[1:]):
        raise ToolError(f"{path} names files outside its folder: choose another folder")
    return lines[1:]


def _write_record(folder: Path, names: set[str]) -> None:
    write_tree(folder, {_RECORD: "\n".join([_HEADER, *sorted(names), ""]).encode()})
