"""A level's own art as Tiled's layers: tiles where it lies on the grid, and tile objects elsewhere."""

import zlib
from array import array
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from typing import Any

from game.formats.level import TILE, ArtLayer, ArtPiece, Level, file_stem
from game.formats.limits import Limits
from game.formats.pieces import region_of
from game.formats.tiled import exact
from skykit import image_format, image_size
from skykit.maps.tiled import (
    Cell,
    Chunk,
    ImageLayer,
    ObjectLayer,
    Tile,
    TiledLayer,
    TiledObject,
    TileLayer,
    Tileset,
)

_Cut = tuple[str, int, int]  # an image, and the size of the regions that are cut from it
_WIDEST_GAP = 33  # px of margin or spacing that a sheet is tried with


class ArtExporter:
    def __init__(self, level: Level, first_gid: int, ids: Iterator[int]) -> None:
        self._level, self._ids = level, ids
        self._objects = len(level.things) + len(level.solids) + sum(bool(each.path) for each in level.things)
        self.files: dict[str, bytes] = {}
        self.names: dict[str, str] = {}  # the level's name for each file
        self.tilesets: list[Tileset] = []
        self._pictures = {name: self._add_file(name) for name in level.images}
        self._gids: dict[tuple[object, ...], int] = {}
        regions: dict[_Cut, set[tuple[int, int]]] = defaultdict(set)
        for layer in level.layers:
            for piece in () if self._is_backdrop(layer) else layer.pieces:
                x, y, width, height = region_of(piece)
                regions[piece.image, width, height].add((x, y))
        for cut, corners in regions.items():
            tileset, local_ids = self._tileset(cut, sorted(corners))
            self.tilesets.append(replace(tileset, first_gid=first_gid))
            self._gids |= {(cut[0], *corner, *cut[1:]): first_gid + n for corner, n in local_ids.items()}
            first_gid += tileset.tile_count

    def layer(self, art: ArtLayer, in_front: bool) -> TiledLayer:
        """`in_front` is what its place among the layers will say of it."""
        values: dict[str, object] = {"art": True}
        layer: TiledLayer
        if self._is_backdrop(art):
            (piece,) = art.pieces
            layer = ImageLayer(offset_x=piece.x, offset_y=piece.y, **self._pictures[piece.image])
            layer.repeat_x, layer.repeat_y = map(bool, art.repeat)
        else:
            layer = self._tiles(art) or self._loose(art)
        # Image layers need these too: Tiled 1.8 forgets their repeats in JSON.
        values |= {f"repeat {axis}": float(n) for axis, n in zip("xy", art.repeat, strict=True) if n}
        if art.drift:
            values["drift"] = float(art.drift)
        if art.in_front != in_front:
            values["in front"] = art.in_front
        if art.name.isprintable() and exact.survives(art.name):
            layer.name = art.name
        else:
            values["name"] = art.name
        if art.pieces and (tint := self._level.images[art.pieces[0].image].tint) != 0xFFFFFF:
            layer.tint_colour = f"#{tint:06x}"
        layer.parallax_x, layer.parallax_y, layer.opacity = numbers = (*art.parallax, art.opacity)
        layer.properties = exact.pack(
            values,
            numbers=() if all(map(exact.survives, numbers)) else numbers,
            offset=exact.if_rounded((layer.offset_x, layer.offset_y)),
        )
        return layer

    def _add_file(self, name: str) -> dict[str, Any]:
        """The fields that name it in a map. Its name goes by its contents, so levels can share a folder."""
        image = self._level.images[name]
        mark = zlib.crc32(image.data, zlib.crc32(name.encode()))
        file = f"{file_stem(name, 'image')}-{mark:08x}.{image_format(image.data)}"
        self.files[file], self.names[file] = image.data, name
        width, height = image_size(image.data) or (0, 0)
        key = "" if image.colour_key is None else f"#{image.colour_key:06x}"
        return {"image": file, "image_width": width, "image_height": height, "transparent_colour": key}

    def _is_backdrop(self, art: ArtLayer) -> bool:
        """Whether an image layer can hold it: one whole image at its own size, repeating edge to edge."""
        if len(art.pieces) != 1:
            return False
        (piece,) = art.pieces
        size = image_size(self._level.images[piece.image].data) or (0, 0)
        seamless = all(period in (0, side) for period, side in zip(art.repeat, size, strict=True))
        return any(art.repeat) and seamless and piece[1:] == (0, 0, *size, piece.x, piece.y, *size, 0)

    def _tileset(
        self, cut: _Cut, corners: list[tuple[int, int]]
    ) -> tuple[Tileset, dict[tuple[int, int], int]]:
        name, width, height = cut
        picture = self._pictures[name]
        tileset = Tileset(name=file_stem(name, "image"), tile_width=width, tile_height=height)
        for margin, spacing in product(range(_WIDEST_GAP), repeat=2):
            step_x, step_y = width + spacing, height + spacing
            columns = (picture["image_width"] - margin + spacing) // step_x
            rows = (picture["image_height"] - margin + spacing) // step_y
            across = range(margin, margin + columns * step_x, step_x)
            down = range(margin, margin + rows * step_y, step_y)
            if all(x in across and y in down for x, y in corners):
                sheet = replace(tileset, margin=margin, spacing=spacing, columns=columns, **picture)
                sheet.tile_count = columns * rows
                return sheet, {(x, y): down.index(y) * columns + across.index(x) for x, y in corners}
        # On no grid. Such regions came from Tiled 1.9 or later, and need it again.
        tileset.tile_count = len(corners)
        tileset.tiles = [
            Tile(id=n, x=x, y=y, width=width, height=height, **picture) for n, (x, y) in enumerate(corners)
        ]
        return tileset, {corner: n for n, corner in enumerate(corners)}

    def _tiles(self, art: ArtLayer) -> TileLayer | None:
        """A tile layer, if each piece fills one cell and they come in reading order."""
        columns, rows = len(self._level.rows[0]), len(self._level.rows)
        cells: dict[int, int] = {}
        last = -1
        for piece in art.pieces:
            left, top = min(piece.x, piece.x + piece.width), min(piece.y, piece.y + piece.height)
            column, row = int(left // TILE), int(top // TILE)
            if (
                (abs(piece.width), abs(piece.height), left % TILE, top % TILE) != (TILE, TILE, 0, 0)
                or piece.source_width != piece.source_height
                or piece.degrees not in (0, 90)
                or not (0 <= column < columns and 0 <= row < rows and row * columns + column > last)
            ):
                return None
            last = row * columns + column
            flips = _flips(piece)
            if piece.degrees:
                flips = (
                    Cell.SWAP_AXES
                    | (Cell.FLIP_Y if piece.width < 0 else 0)
                    | (0 if piece.height < 0 else Cell.FLIP_X)
                )
            cells[last] = self._gids[piece.image, *region_of(piece)] | flips
        if not cells or not self._fit_grid({self._gids[each.image, *region_of(each)] for each in art.pieces}):
            return None
        gids = array("I", bytes(4 * columns * rows))
        for at, gid in cells.items():
            gids[at] = gid
        return TileLayer(chunks=[Chunk(width=columns, height=rows, data=gids)])

    def _fit_grid(self, gids: set[int]) -> bool:
        """Only Tiled 1.9 and later scale a tile to its cell, so that is left for art with too many pieces."""
        owners = [
            tileset
            for tileset in self.tilesets
            if tileset.tile_width != TILE
            and not gids.isdisjoint(range(tileset.first_gid, tileset.first_gid + tileset.tile_count))
        ]
        if (
            owners
            and self._objects + sum(len(art.pieces) for art in self._level.layers) <= Limits.OBJECTS.most
        ):
            return False
        for tileset in owners:
            tileset.tile_render_size = "grid"
        return True

    def _loose(self, art: ArtLayer) -> ObjectLayer:
        objects = []
        for piece in art.pieces:
            width, height = abs(piece.width), abs(piece.height)
            middle_x, middle_y = piece.x + piece.width / 2, piece.y + piece.height / 2
            item = TiledObject(id=next(self._ids), x=middle_x, y=middle_y, width=width, height=height)
            item.gid, item.rotation = (
                self._gids[piece.image, *region_of(piece)] | _flips(piece),
                piece.degrees,
            )
            [(item.x, item.y)] = item.to_layer([(-width / 2, height / 2)])  # Tiled places its bottom left
            item.properties = exact.pack(
                {}, numbers=piece[5:] if piece.degrees else exact.if_rounded(piece[5:])
            )
            objects.append(item)
        return ObjectLayer(draw_order="index", objects=objects)


def _flips(piece: ArtPiece) -> int:
    return (Cell.FLIP_X if piece.width < 0 else 0) | (Cell.FLIP_Y if piece.height < 0 else 0)
