"""A map's pictures as a level's art layers."""

import posixpath
import struct
import zlib
from collections.abc import Sequence
from math import ceil

from game.formats.level import ArtImage, ArtLayer, ArtPiece, Point
from game.formats.tiled import exact
from game.formats.tiled.placing import Notes, Placement, number, rounded
from skykit import image_format
from skykit.maps.tiled import Cell, ImageLayer, Rect, Region, TiledLayer, TiledMap, TiledObject

_SWATCH = 256  # px
_SHORTEST_REPEAT = 8  # px, as in a `.sky` file
_SETTINGS = ("art", "name", "drift", "in front", "repeat x", "repeat y")


class ArtImporter:
    def __init__(self, flat: TiledMap, placement: Placement, notes: Notes, names: object) -> None:
        """`names` is what an exported level called each of its files."""
        self._map, self._placement, self._notes = flat, placement, notes
        self._exported_as = names if isinstance(names, dict) else {}
        self._names: dict[tuple[str, int, int | None], str] = {}
        self.layers: list[ArtLayer] = []
        self.images: dict[str, ArtImage] = {}

    def fill_background(self, colour: int) -> None:
        name = self._register("background colour", ArtImage(_swatch(colour)))
        piece = ArtPiece(name, 0, 0, _SWATCH, _SWATCH, 0, 0, _SWATCH, _SWATCH)
        self.layers.append(ArtLayer(name, (piece,), (0, 0), (_SWATCH, _SWATCH)))

    def cell(self, tile: Cell, layer: TiledLayer) -> ArtPiece | None:
        """A tile's piece in the cell at 0, 0."""
        x, y, width, height = tile.box
        return self._tile(tile, layer, (x + width / 2, y + height / 2), tile.box, 0)

    def object(self, item: TiledObject, layer: TiledLayer) -> ArtPiece | None:
        if not item.tile or not item.picture or not layer.visible:
            return None
        if not item.visible or not item.opacity:
            self._notes.add("Dropped the pictures of hidden objects, in", layer.name)
            return None
        if item.opacity < 1:
            self._notes.add("Dropped the opacity of single objects, in", layer.name)
        x, y, width, height = item.picture
        (middle,) = item.to_layer([(x + width / 2, y + height / 2)])
        piece = self._tile(item.tile, layer, middle, item.picture, item.rotation)
        kept = exact.unpack(item.properties)[1].get("numbers")
        return piece and ArtPiece(*piece[:5], *exact.restore(piece[5:], kept))

    def backdrop(self, layer: ImageLayer, in_front: bool) -> None:
        pieces: list[ArtPiece] = []
        region, repeat = layer.region, (0.0, 0.0)
        middle = (region.width / 2, region.height / 2) if region else (0, 0)
        if region and (piece := self._piece(region, layer, middle, region.width, region.height, 0)):
            x, y = exact.restore((piece.x, piece.y), exact.unpack(layer.properties)[1].get("offset"))
            pieces, repeat = _repeated(piece._replace(x=x, y=y), layer.repeat_x, layer.repeat_y)
        self.add_layer(layer, pieces, in_front, repeat)

    def add_layer(
        self, layer: TiledLayer, pieces: Sequence[ArtPiece], in_front: bool, repeat: Point = (0, 0)
    ) -> None:
        values, kept = exact.unpack(layer.properties)
        self._notes.dropped_properties("layers", (name for name in values if name not in _SETTINGS))
        if not pieces and not (values.get("art") is True and layer.visible):
            return
        parallax_x, parallax_y, opacity = exact.restore((*layer.parallax, layer.opacity), kept.get("numbers"))
        self.layers.append(
            ArtLayer(
                str(values.get("name", layer.name)),
                tuple(pieces),
                (parallax_x, parallax_y),
                (number(values, "repeat x", repeat[0]), number(values, "repeat y", repeat[1])),
                number(values, "drift", 0, -1000, 1000),
                opacity,
                values.get("in front", in_front) is True,
            )
        )

    def _tile(
        self, tile: Cell, layer: TiledLayer, middle: Point, box: Rect, degrees: float
    ) -> ArtPiece | None:
        if tile.frames:
            self._notes.add("Dropped tile animations, keeping their first frames, in", layer.name)
        region = tile.frames[0][0] if tile.frames else tile.region
        across, down = tile.mirror
        if tile.swap_axes:
            return self._piece(region, layer, middle, box.height * across, box.width * down, degrees + 90)
        return self._piece(region, layer, middle, box.width * across, box.height * down, degrees)

    def _piece(
        self, region: Region, layer: TiledLayer, middle: Point, width: float, height: float, degrees: float
    ) -> ArtPiece | None:
        if not layer.visible:
            self._notes.add("Dropped the pictures of hidden layers", layer.name)
            return None
        if not image_format(region.data):
            self._notes.add(
                "Dropped images that are not PNG, JPEG, GIF or BMP", posixpath.basename(region.path)
            )
            return None
        # A level's layers all line up when the view is centred on its corner, and a map's at its own origin.
        x = (
            middle[0]
            - width / 2
            + (1 - layer.parallax_x) * (self._placement.left - self._map.parallax_origin_x)
        )
        y = (
            middle[1]
            - height / 2
            + (1 - layer.parallax_y) * (self._placement.top - self._map.parallax_origin_y)
        )
        box = self._placement.box(Rect(x, y, width, height), layer)
        if not (rounded(box.width) and rounded(box.height)):
            return None
        return ArtPiece(self._image(region, layer), *region[2:6], *map(rounded, (*box, degrees)))

    def _image(self, region: Region, layer: TiledLayer) -> str:
        key = region.path, layer.tint, region.colour_key
        if key not in self._names:
            file = posixpath.basename(region.path)
            name = str(self._exported_as.get(file, posixpath.splitext(file)[0][:24]))
            self._names[key] = self._register(name, ArtImage(region.data, layer.tint, region.colour_key))
        return self._names[key]

    def _register(self, name: str, image: ArtImage) -> str:
        while self.images.setdefault(name, image) != image:
            name += f" {len(self.images)}"
        return name


def _repeated(piece: ArtPiece, across: bool, down: bool) -> tuple[list[ArtPiece], Point]:
    """A pattern and its periods. A very short one, such as a thin gradient, is laid several times."""
    columns, rows = (
        min(ceil(_SHORTEST_REPEAT / max(side, 0.1)), 64) if repeats else 1
        for side, repeats in ((piece.width, across), (piece.height, down))
    )
    copies = [
        piece._replace(x=piece.x + column * piece.width, y=piece.y + row * piece.height)
        for row in range(rows)
        for column in range(columns)
    ]
    return copies, (piece.width * columns if across else 0.0, piece.height * rows if down else 0.0)


def _swatch(colour: int) -> bytes:
    """A PNG of one colour."""
    header = struct.pack(">IIBBBBB", _SWATCH, _SWATCH, 8, 2, 0, 0, 0)
    pixels = zlib.compress((b"\0" + colour.to_bytes(3) * _SWATCH) * _SWATCH)
    chunks = (b"IHDR" + header, b"IDAT" + pixels, b"IEND")
    framed = (
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in chunks
    )
    return b"\x89PNG\r\n\x1a\n" + b"".join(framed)
