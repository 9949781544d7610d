"""Levels to and from Tiled's maps, which `skykit.tiled` reads and writes.

file ── reader ──▶ model ── flatten ──▶ flat ── importer ──▶ level ── exporter ──▶ model ── writer ──▶ file
"""

from game import aliases
from game.formats.readiness import lacks
from game.formats.tiled.exporter import export_level
from game.formats.tiled.opening import gather, import_file, import_from_some, import_level, is_level_file
from skykit.tiled import flatten as flattening
from skykit.tiled.files import Bundle, Source, zip_files
from skykit.tiled.reader import read_map
from skykit.tiled.writer import write

aliases.import_moved(__name__)
flatten = flattening.flatten  # after its module, which has the same name and would take its place

__all__ = [
    "Bundle",
    "Source",
    "export_level",
    "flatten",
    "gather",
    "import_file",
    "import_from_some",
    "import_level",
    "is_level_file",
    "lacks",
    "read_map",
    "write",
    "zip_files",
]
