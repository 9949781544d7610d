"""From a level to a map that looks right in Tiled, and that `importer` turns back into the same level."""

from array import array
from collections.abc import Callable, Iterator
from itertools import count

from game.formats.kinds import BURIED_ROOF_ID, KINDS
from game.formats.level import EMPTY, TILE, Level, Solid, Thing, file_stem
from game.formats.limits import Limits
from game.formats.tiled import exact, own_tiles
from game.formats.tiled.art_export import ArtExporter
from game.formats.tiled.recognition import OWN_MAP, TERRAIN, VERSION
from game.formats.tiled.settings import settings_of
from skykit import FormatError
from skykit.maps.tiled import (
    Chunk,
    ObjectLayer,
    Property,
    TiledLayer,
    TiledMap,
    TiledObject,
    TileLayer,
    write,
)

_GIDS = {EMPTY: 0} | {
    letter: gid for kind in KINDS.values() for gid, letter in enumerate(kind.letters, kind.tile_id + 1)
}
_NIGHT_SKY = "#4a4478"


def export_level(level: Level, extension: str, read_asset: Callable[[str], bytes]) -> dict[str, bytes]:
    """Files by name, to be kept in one folder: the map, then its tileset and images."""
    if extension not in own_tiles.TILESET_FILES:
        raise FormatError("A Tiled map's name ends in .tmx or .tmj.")
    name, tileset_name = file_stem(level.name) + extension, own_tiles.TILESET_FILES[extension]
    ids = count(1)
    art = ArtExporter(level, own_tiles.COLUMNS * own_tiles.ROWS + 1, ids)
    front = next((n for n, layer in enumerate(level.layers) if layer.in_front), len(level.layers))
    layers: list[TiledLayer] = [art.layer(layer, in_front=False) for layer in level.layers[:front]]
    layers.append(_terrain(level))
    if level.solids:
        solids = [_solid(solid, next(ids)) for solid in level.solids]
        layers.append(ObjectLayer(name="Solids", draw_order="index", objects=solids))
    things = [item for thing in level.things for item in _objects(thing, ids)]
    layers.append(ObjectLayer(name="Objects", draw_order="index", objects=things))
    layers += [art.layer(layer, in_front=True) for layer in level.layers[front:]]
    for number, layer in enumerate(layers, 1):
        layer.id = number
    cells = sum(len(each.chunks[0].data) for each in layers if isinstance(each, TileLayer))
    for limit, amount in (Limits.LAYERS, len(layers)), (Limits.OBJECTS, next(ids) - 1), (Limits.CELLS, cells):
        limit.check(amount, "As a map, this level")  # or it could not be imported again
    tiled = TiledMap(
        version="1.8",
        width=len(level.rows[0]),
        height=len(level.rows),
        tile_width=TILE,
        tile_height=TILE,
        background_colour=_NIGHT_SKY,
        properties={OWN_MAP: Property(VERSION, "int")} | exact.pack(settings_of(level), images=art.names),
        tilesets=[own_tiles.tileset(tileset_name), *art.tilesets],
        layers=layers,
    )
    return {
        name: write(tiled, name),
        tileset_name: write(own_tiles.tileset(), tileset_name),
        own_tiles.IMAGE_FILE: read_asset(own_tiles.ASSET),
        **art.files,
    }


def _terrain(level: Level) -> TileLayer:
    width, letters = len(level.rows[0]), "".join(level.rows)
    gids = array("I", map(_GIDS.__getitem__, letters))
    for at, (above, letter) in enumerate(zip(letters, letters[width:], strict=False), width):
        if letter == "#" and above in "#*":
            gids[at] = BURIED_ROOF_ID + 1
    return TileLayer(name=TERRAIN, chunks=[Chunk(width=width, height=len(level.rows), data=gids)])


def _solid(solid: Solid, number: int) -> TiledObject:
    x, y, width, height, one_way = solid
    properties = exact.pack({}, numbers=exact.if_rounded(solid[:4]))
    kind = "one-way" if one_way else "solid"
    return TiledObject(id=number, type=kind, x=x, y=y, width=width, height=height, properties=properties)


def _objects(thing: Thing, ids: Iterator[int]) -> Iterator[TiledObject]:
    """A thing, and the line of its path if it has one."""
    x, y, width, height = box = thing.x, thing.y, thing.width, thing.height
    item = TiledObject(id=next(ids), x=x, y=y, width=width, height=height)
    values, kept = dict(thing.properties), {}
    if thing.kind in KINDS and width >= 1 and height >= 1:
        item.gid, item.y = KINDS[thing.kind].tile_id + 1, y + height
        if len(KINDS[thing.kind].tile_ids) > 1 and values.get("facing") == "right":
            item.gid += 1
            del values["facing"]  # the tile has it
    else:
        item.type = thing.kind if thing.kind.isidentifier() or thing.kind in KINDS else ""
        kept["kind"] = [thing.kind]  # as a class alone, "coin" or "wall" would be taken for something else
    if thing.path and "path" in values:
        kept["path"] = [values.pop("path")]
    route = [number for point in thing.path for number in point]
    item.properties = exact.pack(
        values, numbers=exact.if_rounded(box), route=route and exact.if_rounded(route), **kept
    )
    yield item
    if thing.path:
        line = TiledObject(id=next(ids), name="path", x=x + width / 2, y=y + height / 2, shape="polyline")
        line.points = ((0, 0), *thing.path)
        item.properties["path"] = Property(line.id, "object")
        yield line
