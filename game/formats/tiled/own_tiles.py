"""The game's own tileset. Its tiles stand for things that the game draws itself."""

import posixpath

from game.formats.level import LEGEND, TILE
from skykit.engine.errors import FormatError
from skykit.tiled.files import Source
from skykit.tiled.flat import FlatTile
from skykit.tiled.model import Property, Tile, Tileset
from skykit.tiled.writer import write

ASSET = "tiled/tiles.png"
IMAGE_FILE = "skyslice-tiles.png"
TILESET_FILES = {".tmx": "skyslice-tiles.tsx", ".tmj": "skyslice-tiles.tsj"}
COLUMNS, ROWS = 8, 4
MARK = "skyslice-tile"
KINDS = (*LEGEND.values(), "platform", "sign", "roof")  # by tile id
BURIED_ROOF = len(KINDS) - 1  # it has no lit edge
FACING_RIGHT = "WSFX"


def tileset(source: str = "") -> Tileset:
    tiles = [Tile(id=n, type=kind, properties={MARK: Property(True, "bool")}) for n, kind in enumerate(KINDS)]
    for tile, letter in zip(tiles, LEGEND, strict=False):
        if letter in FACING_RIGHT:
            tile.properties["facing"] = Property("right")
    return Tileset(
        source=source,
        name="Skyslice",
        tile_width=TILE,
        tile_height=TILE,
        tile_count=COLUMNS * ROWS,
        columns=COLUMNS,
        image=IMAGE_FILE,
        image_width=COLUMNS * TILE,
        image_height=ROWS * TILE,
        tiles=tiles,
    )


def is_own(tile: FlatTile | None) -> bool:
    return tile is not None and MARK in tile.properties


class WithOwnTiles:
    """A source that never lacks the game's tileset, so that an exported map can be opened by itself."""

    def __init__(self, source: Source) -> None:
        self._source = source

    def read(self, path: str) -> bytes:
        try:
            return self._source.read(path)
        except FormatError:
            name = posixpath.basename(path)
            if name in TILESET_FILES.values():
                return write(tileset(), name)
            if name == IMAGE_FILE:
                return b""  # only its size is needed, and the tileset gives that
            raise
