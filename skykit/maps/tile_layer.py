"""A tile layer. Every question about an area looks only at the cells in it."""

from array import array
from bisect import bisect_left
from collections.abc import Iterator, Mapping
from itertools import compress
from math import floor

from skykit.engine.collision.bodies import Box
from skykit.engine.sprites.animation import Animation
from skykit.maps.art import MapArt
from skykit.maps.layer import MapLayer
from skykit.maps.limits import MapLimits
from skykit.maps.objects import MapObject
from skykit.maps.pieces import Edges, Piece, PlacedPiece
from skykit.maps.tiled import Cell, TiledMap, TileLayer


class MapTileLayer(MapLayer):
    cell: tuple[int, int]

    def __init__(
        self, index: int, tiled: TileLayer, owner: TiledMap, art: MapArt, tiles: Mapping[int, Cell]
    ) -> None:
        super().__init__(index, tiled, owner)
        self.cell = (owner.tile_width, owner.tile_height)
        self._art, self._tiles, self._order = art, tiles, owner.render_order
        chunks = [chunk for chunk in tiled.chunks if any(chunk.data)]
        left, top, columns, rows = owner.bounds
        # An infinite map's chunks can reach past its painted part.
        self._first = min([left, *(chunk.x for chunk in chunks)])
        self._end = max([left + columns, *(chunk.x + chunk.width for chunk in chunks)])
        MapLimits.COLUMNS.check((self._end - self._first) // 3, f"The layer {tiled.name!r}")
        self._map_rows = range(top, top + rows)
        self._rows: dict[int, array[int]] = {}  # of gids, from the column `_first`
        for chunk in chunks:
            start = chunk.x - self._first
            for row in range(chunk.height):
                gids = chunk.data[row * chunk.width : (row + 1) * chunk.width]
                self._row(chunk.y + row)[start : start + chunk.width] = gids
        self._pieces: dict[int, Piece] = {}  # by gid, as are the next three
        self._still: dict[int, Piece] = {}
        self._animated: dict[int, Piece] = {}
        self._boxes: dict[int, list[Box]] = {}  # for the cell at 0, 0
        self._animated_columns: dict[int, list[int]] = {}  # by row, once that has been in view
        self._picture_reach: Edges = (0, 0, *self.cell)  # from a cell's corner
        self._solid_reach: Edges = (0, 0, *self.cell)
        for gid in tiled.tiles:
            self._learn_picture(gid)

    def still_pieces(self, edges: Edges) -> Iterator[PlacedPiece]:
        columns, rows = self._cells_near(edges, self._picture_reach)
        (width, height), first, still = self.cell, self._first, self._still
        for row in reversed(rows) if self._order.endswith("up") else rows:
            if gids := self._rows.get(row):
                for column in reversed(columns) if self._order.startswith("left") else columns:
                    if piece := still.get(gids[column - first]):
                        yield piece, column * width, row * height

    def animated_pieces(self, edges: Edges) -> Iterator[PlacedPiece]:
        columns, rows = self._cells_near(edges, self._picture_reach)
        (width, height), first, animated = self.cell, self._first, self._animated
        for row in rows:
            if gids := self._rows.get(row):
                found = self._animated_columns.get(row)
                if found is None:
                    found = [column for column, gid in enumerate(gids, first) if gid in animated]
                    self._animated_columns[row] = found
                for column in found[bisect_left(found, columns.start) : bisect_left(found, columns.stop)]:
                    yield animated[gids[column - first]], column * width, row * height

    def has_solids(self) -> bool:
        for gid in self._pieces.keys() - self._boxes.keys():
            self._learn_boxes(gid)
        return any(self._boxes.values())

    def solids(self, left: float, top: float, right: float, bottom: float) -> list[Box]:
        columns, rows = self._cells_near((left, top, right, bottom), self._solid_reach)
        (width, height), first, found = self.cell, self._first, []
        for row in rows:
            if gids := self._rows.get(row):
                for column in columns:
                    for box in self._boxes.get(gids[column - first], ()):
                        x, y = column * width, row * height
                        box = Box(x + box.left, y + box.top, x + box.right, y + box.bottom, box.one_way)
                        if box.left < right and box.right > left and box.top < bottom and box.bottom > top:
                            found.append(box)
        return found

    def repeated_solids(self, edges: Edges) -> Iterator[tuple[Box, int]]:
        columns, rows = self._cells_near(edges, self._solid_reach)
        if not columns:
            return
        x, start = columns.start * self.cell[0], columns.start - self._first
        numbers = list(range(len(columns)))
        for row in filter(self._rows.__contains__, rows):
            gids, y = self._rows[row][start : start + len(columns)], row * self.cell[1]
            places: dict[int, int] = {}  # by gid
            for number in compress(numbers, map(self._boxes.get, gids)):  # Python sees only the solid cells
                places[gids[number]] = places.get(gids[number], 0) | 1 << 2 * number
            for gid, bits in places.items():
                for box in self._boxes[gid]:
                    yield Box(x + box.left, y + box.top, x + box.right, y + box.bottom), bits

    def objects(self, kind: str | None) -> Iterator[MapObject]:
        wanted = {gid for gid in self._pieces if kind and self._tiles[gid].type == kind}
        for row in sorted(self._rows) if wanted else ():
            for column, gid in enumerate(self._rows[row], self._first):
                if gid in wanted:
                    yield self._object(column, row, gid)

    def tile_at(self, x: float, y: float) -> MapObject | None:
        column, row = self._cell_at(x, y)
        gid = self._gid(column, row)
        return self._object(column, row, gid) if gid in self._pieces else None

    def remove(self, thing: MapObject) -> Edges | None:
        _, column, row, gid = thing.place
        return self._set(column, row, 0) if self._gid(column, row) == gid else None

    def paint(self, gid: int, x: float, y: float) -> Edges:
        column, row = self._cell_at(x, y)
        if not self._first <= column < self._end or not (row in self._map_rows or row in self._rows):
            raise ValueError(f"({x:g}, {y:g}) is outside the map")
        if gid not in self._pieces:
            self._learn_picture(gid)
            self._learn_boxes(gid)
        return self._set(column, row, gid)

    def _row(self, row: int) -> "array[int]":
        if row not in self._rows:
            self._rows[row] = array("I", [0]) * (self._end - self._first)
        return self._rows[row]

    def _gid(self, column: int, row: int) -> int:
        is_inside = row in self._rows and self._first <= column < self._end
        return self._rows[row][column - self._first] if is_inside else 0

    def _set(self, column: int, row: int, gid: int) -> Edges:
        self._row(row)[column - self._first] = gid
        self._animated_columns.pop(row, None)
        x, y = column * self.cell[0], row * self.cell[1]
        left, top, right, bottom = _joined(self._picture_reach, self._solid_reach)
        return x + left, y + top, x + right, y + bottom

    def _cell_at(self, x: float, y: float) -> tuple[int, int]:
        (offset_x, offset_y), (width, height) = self.offset, self.cell
        return floor((x - offset_x) / width), floor((y - offset_y) / height)

    def _cells_near(self, edges: Edges, reach: Edges) -> tuple[range, range]:
        """The columns and rows from which something with this reach could overlap an area."""
        width, height = self.cell
        first, last = floor((edges[0] - reach[2]) / width) + 1, floor((edges[2] - reach[0]) / width)
        rows = range(floor((edges[1] - reach[3]) / height) + 1, floor((edges[3] - reach[1]) / height) + 1)
        return range(max(first, self._first), min(last + 1, self._end)), rows

    def _learn_picture(self, gid: int) -> None:
        tile = self._tiles[gid]
        piece = self._pieces[gid] = self._art.piece(tile, self.tiled.tint, tile.box)
        if isinstance(piece.shown, Animation):  # it is in no chunk, so it takes the layer's opacity itself
            self._animated[gid] = piece._replace(alpha=self.tiled.opacity)
        else:
            self._still[gid] = piece
        self.is_animated = bool(self._animated)
        x, y, width, height = tile.box
        self._picture_reach = _joined(self._picture_reach, (x, y, x + width, y + height))

    def _learn_boxes(self, gid: int) -> None:
        tile = self._tiles[gid]
        is_solid = self._stops_bodies(tile.type, tile.properties, bool(tile.collision))
        outlines = tile.outlines(tile.box) if is_solid else ()
        self._boxes[gid] = list(self._filled(outlines, tile.type, tile.properties))
        for box in self._boxes[gid]:
            self._solid_reach = _joined(self._solid_reach, box[:4])

    def _object(self, column: int, row: int, gid: int) -> MapObject:
        tile, (offset_x, offset_y) = self._tiles[gid], self.offset
        return MapObject(
            x=offset_x + column * self.cell[0] + tile.box.x,
            y=offset_y + row * self.cell[1] + tile.box.y,
            width=tile.box.width,
            height=tile.box.height,
            kind=tile.type,
            layer=self.tiled.name,
            properties={name: each.plain for name, each in tile.properties.items()},
            picture=self._pieces[gid].shown,
            flip=tile.flip_x,
            place=(self.index, column, row, gid),
        )


def _joined(one: Edges, other: Edges) -> Edges:
    return min(one[0], other[0]), min(one[1], other[1]), max(one[2], other[2]), max(one[3], other[3])
