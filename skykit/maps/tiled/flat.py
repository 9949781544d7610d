"""A map with nothing left to look up, for importers. Lengths are the map's pixels, and y is down."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from skykit.maps.tiled.model import Chunk, Property, Text

Colour = tuple[int, int, int]


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float


class Image(NamedTuple):
    data: bytes
    width: int
    height: int


class Sprite(NamedTuple):
    image: str  # a key of FlatMap.images
    x: int
    y: int
    width: int
    height: int
    colour_key: Colour | None  # pixels of this colour are see-through


@dataclass(frozen=True, slots=True, kw_only=True)
class FlatTile:
    tileset: str  # its name
    id: int  # within the tileset
    sprite: Sprite
    animation: tuple[tuple[Sprite, int], ...]  # each frame, and its length in ms
    swap_axes: bool  # swap first, then flip
    flip_x: bool
    flip_y: bool
    box: Box  # where it is drawn in a tile layer, from its cell's top-left corner
    type: str
    properties: dict[str, Property]
    collision: tuple["FlatObject", ...]  # from the sprite's top-left corner, before any flip or scaling


@dataclass(frozen=True, slots=True, kw_only=True)
class FlatObject:
    id: int
    name: str
    type: str
    properties: Mapping[str, Property]  # its own, then its template's, then its tile's
    shape: str  # as in MapObject, or "tile"
    x: float
    y: float
    rotation: float  # degrees clockwise about x, y; box, picture and points count from there and turn too
    box: Box
    points: tuple[tuple[float, float], ...]
    text: Text | None
    tile: FlatTile | None
    picture: Box | None  # where the tile is drawn: the box, after the tileset's offset and fill mode
    opacity: float
    visible: bool


@dataclass(frozen=True, kw_only=True)
class FlatLayer:
    id: int
    name: str
    groups: tuple[str, ...]  # their names, outermost first
    class_: str
    properties: Mapping[str, Property]
    offset: tuple[float, float]
    parallax: tuple[float, float]
    opacity: float  # includes the tint's alpha
    tint: tuple[float, float, float]  # 0 to 1, multiplying red, green and blue
    visible: bool


@dataclass(frozen=True, kw_only=True)
class FlatTileLayer(FlatLayer):
    chunks: list[Chunk]
    tiles: Mapping[int, FlatTile]  # by gid, flags included
    render_order: str

    def cells(self) -> Iterator[tuple[int, int, FlatTile]]:
        """The column, row and tile of each painted cell, in drawing order."""
        step = -1 if self.render_order.startswith("left") else 1
        rows: dict[int, list[Chunk]] = {}
        for chunk in sorted(self.chunks, key=lambda chunk: step * chunk.x):
            for row in range(chunk.y, chunk.y + chunk.height) if chunk.width else ():
                rows.setdefault(row, []).append(chunk)
        for row in sorted(rows, reverse=self.render_order.endswith("up")):
            for chunk in rows[row]:
                start = (row - chunk.y) * chunk.width
                for column in range(chunk.width)[::step]:
                    if tile := self.tiles.get(chunk.data[start + column]):
                        yield chunk.x + column, row, tile


@dataclass(frozen=True, kw_only=True)
class FlatObjectLayer(FlatLayer):
    objects: list[FlatObject]  # in drawing order


@dataclass(frozen=True, kw_only=True)
class FlatImageLayer(FlatLayer):
    sprite: Sprite | None
    repeat_x: bool
    repeat_y: bool


@dataclass(frozen=True, kw_only=True)
class FlatMap:
    left: int  # the first column and row, which can be negative on an infinite map
    top: int
    columns: int
    rows: int
    tile_width: int
    tile_height: int
    background: Colour | None
    parallax_origin: tuple[float, float]
    class_: str
    properties: Mapping[str, Property]
    layers: list[FlatLayer]  # back to front
    images: dict[str, Image]  # those in use, by path
    warnings: list[str]
