"""Reads and writes Tiled's maps, tilesets and templates, in XML and JSON. To play on a map, use `Map`.

    file ── read_map ──▶ TiledMap ── flatten ──▶ TiledMap, resolved          TiledMap ── write ──▶ file

It is large, so import it only where a map is opened.
"""

from skykit.maps.limits import Budget
from skykit.maps.tiled.files import Bundle, Source, is_zip, zip_files
from skykit.maps.tiled.geometry import Rect, SolidRect, fill_outline, is_upright, merge_solids
from skykit.maps.tiled.model import (
    Cell,
    Chunk,
    ImageLayer,
    ObjectLayer,
    Property,
    Region,
    Tile,
    TiledLayer,
    TiledMap,
    TiledObject,
    TileLayer,
    Tileset,
)
from skykit.maps.tiled.reader import read_map
from skykit.maps.tiled.resolver import flatten
from skykit.maps.tiled.syntax import parse_json
from skykit.maps.tiled.values import inside
from skykit.maps.tiled.writer import write

__all__ = [  # noqa: RUF022  in the reference's order
    "read_map", "flatten", "write", "Source", "Bundle", "zip_files", "is_zip", "inside", "parse_json",
    "Budget", "TiledMap", "TiledLayer", "TileLayer", "ObjectLayer", "ImageLayer", "TiledObject", "Chunk",
    "Tileset", "Tile", "Property", "Cell", "Region", "Rect", "SolidRect", "fill_outline",
    "merge_solids", "is_upright",
]  # fmt: skip
