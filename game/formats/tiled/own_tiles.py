"""The game's own tileset. Its tiles stand for things that the game draws itself."""

import posixpath
from math import ceil

from game.formats.kinds import BURIED_ROOF_ID, KINDS
from game.formats.level import TILE
from skykit import FormatError
from skykit.maps.tiled import Cell, Property, Source, Tile, Tileset, write

ASSET = "tiled/tiles.png"
IMAGE_FILE = "skyslice-tiles.png"
TILESET_FILES = {".tmx": "skyslice-tiles.tsx", ".tmj": "skyslice-tiles.tsj"}
MARK = "skyslice-tile"
_NAMES = {number: kind.name for kind in KINDS.values() for number in kind.tile_ids} | {BURIED_ROOF_ID: "roof"}
COLUMNS = 8
ROWS = ceil((max(_NAMES) + 1) / COLUMNS)


def tileset(source: str = "") -> Tileset:
    tiles = {n: Tile(id=n, type=_NAMES[n], properties={MARK: Property(True, "bool")}) for n in sorted(_NAMES)}
    for kind in KINDS.values():
        for turned in kind.tile_ids[1:]:
            tiles[turned].properties["facing"] = Property("right")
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
        tiles=list(tiles.values()),
    )


def is_own(tile: Cell | None) -> bool:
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
