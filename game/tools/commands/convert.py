"""Convert between .tmx, .tmj and .sky, going by the extensions."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from game.formats.sky import write_level
from game.formats.tiled.exporter import export_level
from game.tools.assets import read_asset
from game.tools.level_files import Disk, full_path, open_level, say
from skykit.maps.tiled import read_map, write
from skykit.tools.errors import ToolError

TILED = (".tmx", ".tmj", ".json")


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("source", type=Path, metavar="IN", help="a .sky, .tmx or .tmj file, or a zip of one")
    parser.add_argument("target", type=Path, metavar="OUT", help="a .sky, .tmx or .tmj file")


def run(args: Namespace) -> None:
    source, target = args.source, args.target
    extension = target.suffix.lower()
    if extension not in (".sky", *TILED):
        raise ToolError(f"{target}: the name must end in .sky, .tmx or .tmj")
    if target.is_dir():
        raise ToolError(f"{target} is a folder; give a file's name")
    notes: list[str] = []
    companions: dict[str, bytes] = {}
    if source.suffix.lower() in TILED and extension in TILED:
        data = write(read_map(Disk(), full_path(source)), full_path(target), notes)
    else:
        level, notes = open_level(source)
        if extension == ".sky":
            data = write_level(level).encode()
        else:
            companions = export_level(level, ".tmx" if extension == ".tmx" else ".tmj", read_asset)
            data = companions.pop(next(iter(companions)))
    target.parent.mkdir(parents=True, exist_ok=True)
    for name, content in companions.items():
        path = target.with_name(name)
        if not path.exists():
            _save(path, content)
        elif path.read_bytes() != content:
            notes.append(f"Kept {path}, which has been changed. Delete it to have it written again.")
    _save(target, data)
    for note in notes:
        say(f"note: {note}")


def _save(path: Path, data: bytes) -> None:
    """A write that fails halfway leaves the old file as it was."""
    draft = path.with_name(f".{path.name}.part")
    try:
        draft.write_bytes(data)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
