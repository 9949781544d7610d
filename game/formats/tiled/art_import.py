"""A map's pictures as a level's art layers."""

import posixpath
import struct
import zlib
from collections.abc import Sequence
from math import ceil

from game.formats.level import ArtImage, ArtLayer, ArtPiece, Point
from game.formats.tiled import exact
from game.formats.tiled.placing import Notes, Placement, rounded
from skykit.maps.tiled.flat import (
    Box,
    Colour,
    FlatImageLayer,
    FlatLayer,
    FlatMap,
    FlatObject,
    FlatTile,
    Sprite,
)
from skykit.maps.tiled.geometry import placed
from skykit.maps.tiled.images import extension_of
from skykit.maps.tiled.values import number

_SWATCH = 256  # px
_SHORTEST_REPEAT = 8  # px, as in a `.sky` file
_SETTINGS = ("art", "name", "drift", "in front", "repeat x", "repeat y")


class ArtImporter:
    def __init__(self, flat: FlatMap, frame: Placement, notes: Notes, names: object) -> None:
        """`names` is what an exported level called each of its files."""
        self._map, self._frame, self._notes = flat, frame, notes
        self._exported_as = names if isinstance(names, dict) else {}
        self._names: dict[tuple[str, int, Colour | None], str] = {}
        self.layers: list[ArtLayer] = []
        self.images: dict[str, ArtImage] = {}

    def fill_background(self, colour: Colour) -> None:
        name = self._register("background colour", ArtImage(_swatch(colour)))
        piece = ArtPiece(name, 0, 0, _SWATCH, _SWATCH, 0, 0, _SWATCH, _SWATCH)
        self.layers.append(ArtLayer(name, (piece,), (0, 0), (_SWATCH, _SWATCH)))

    def cell(self, tile: FlatTile, layer: FlatLayer) -> ArtPiece | None:
        """A tile's piece in the cell at 0, 0."""
        x, y, width, height = tile.box
        return self._tile(tile, layer, (x + width / 2, y + height / 2), tile.box, 0)

    def object(self, item: FlatObject, layer: FlatLayer) -> ArtPiece | None:
        if not item.tile or not item.picture or not layer.visible:
            return None
        if not item.visible or not item.opacity:
            self._notes.add("Dropped the pictures of hidden objects, in", layer.name)
            return None
        if item.opacity < 1:
            self._notes.add("Dropped the opacity of single objects, in", layer.name)
        x, y, width, height = item.picture
        (middle,) = placed(item, [(x + width / 2, y + height / 2)])
        piece = self._tile(item.tile, layer, middle, item.picture, item.rotation)
        kept = exact.unpack(item.properties)[1].get("numbers")
        return piece and ArtPiece(*piece[:5], *exact.restore(piece[5:], kept))

    def backdrop(self, layer: FlatImageLayer, in_front: bool) -> None:
        pieces: list[ArtPiece] = []
        sprite, repeat = layer.sprite, (0.0, 0.0)
        middle = (sprite.width / 2, sprite.height / 2) if sprite else (0, 0)
        if sprite and (piece := self._piece(sprite, layer, middle, sprite.width, sprite.height, 0)):
            x, y = exact.restore((piece.x, piece.y), exact.unpack(layer.properties)[1].get("offset"))
            pieces, repeat = _repeated(piece._replace(x=x, y=y), layer.repeat_x, layer.repeat_y)
        self.add_layer(layer, pieces, in_front, repeat)

    def add_layer(
        self, layer: FlatLayer, pieces: Sequence[ArtPiece], in_front: bool, repeat: Point = (0, 0)
    ) -> None:
        values, kept = exact.unpack(layer.properties)
        self._notes.dropped_properties("layers", (name for name in values if name not in _SETTINGS))
        if not pieces and not (values.get("art") is True and layer.visible):
            return
        parallax_x, parallax_y, opacity = exact.restore((*layer.parallax, layer.opacity), kept.get("numbers"))
        across, down = (
            number(f"repeat {a}", values.get(f"repeat {a}", n)) for a, n in zip("xy", repeat, strict=True)
        )
        self.layers.append(
            ArtLayer(
                str(values.get("name", layer.name)),
                tuple(pieces),
                (parallax_x, parallax_y),
                (across, down),
                number("drift", values.get("drift", 0), 1000),
                opacity,
                values.get("in front", in_front) is True,
            )
        )

    def _tile(
        self, tile: FlatTile, layer: FlatLayer, middle: Point, box: Box, degrees: float
    ) -> ArtPiece | None:
        if tile.animation:
            self._notes.add("Dropped tile animations, keeping their first frames, in", layer.name)
        sprite = tile.animation[0][0] if tile.animation else tile.sprite
        across, down = -1 if tile.flip_x else 1, -1 if tile.flip_y else 1
        if tile.swap_axes:  # the same as a mirror and then a quarter turn
            return self._piece(sprite, layer, middle, box.height * down, -box.width * across, degrees + 90)
        return self._piece(sprite, layer, middle, box.width * across, box.height * down, degrees)

    def _piece(
        self, sprite: Sprite, layer: FlatLayer, middle: Point, width: float, height: float, degrees: float
    ) -> ArtPiece | None:
        if not layer.visible:
            self._notes.add("Dropped the pictures of hidden layers", layer.name)
            return None
        if not extension_of(self._map.images[sprite.image].data):
            self._notes.add(
                "Dropped images that are not PNG, JPEG, GIF or BMP", posixpath.basename(sprite.image)
            )
            return None
        # A level's layers all line up when the view is centred on its corner, and a map's at its own origin.
        (origin_x, origin_y), (parallax_x, parallax_y) = self._map.parallax_origin, layer.parallax
        x = middle[0] - width / 2 + (1 - parallax_x) * (self._frame.left - origin_x)
        y = middle[1] - height / 2 + (1 - parallax_y) * (self._frame.top - origin_y)
        box = self._frame.box(Box(x, y, width, height), layer)
        if not (rounded(box.width) and rounded(box.height)):
            return None
        return ArtPiece(self._image(sprite, layer), *sprite[1:5], *map(rounded, (*box, degrees)))

    def _image(self, sprite: Sprite, layer: FlatLayer) -> str:
        tint = int.from_bytes(bytes(round(255 * share) for share in layer.tint))
        key = sprite.image, tint, sprite.colour_key
        if key not in self._names:
            file = posixpath.basename(sprite.image)
            name = str(self._exported_as.get(file, posixpath.splitext(file)[0][:24]))
            clear = int.from_bytes(bytes(sprite.colour_key)) if sprite.colour_key else None
            self._names[key] = self._register(
                name, ArtImage(self._map.images[sprite.image].data, tint, clear)
            )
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


def _swatch(colour: Colour) -> bytes:
    """A PNG of one colour."""
    header = struct.pack(">IIBBBBB", _SWATCH, _SWATCH, 8, 2, 0, 0, 0)
    pixels = zlib.compress((b"\0" + bytes(colour) * _SWATCH) * _SWATCH)
    chunks = (b"IHDR" + header, b"IDAT" + pixels, b"IEND")
    framed = (
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in chunks
    )
    return b"\x89PNG\r\n\x1a\n" + b"".join(framed)
