"""Tiled's maps, tilesets and templates, in XML and JSON, and levels to and from them.

file ── reader ──▶ model ── flatten ──▶ flat ── importer ──▶ level ── exporter ──▶ model ── writer ──▶ file
"""

from game.formats.readiness import lacks
from game.formats.tiled.exporter import export_level
from game.formats.tiled.files import Bundle, Source, zip_files
from game.formats.tiled.flatten import flatten
from game.formats.tiled.opening import gather, import_file, import_level, is_level_file
from game.formats.tiled.reader import read_map
from game.formats.tiled.writer import write

__all__ = [
    "Bundle",
    "Source",
    "export_level",
    "flatten",
    "gather",
    "import_file",
    "import_level",
    "is_level_file",
    "lacks",
    "read_map",
    "write",
    "zip_files",
]
