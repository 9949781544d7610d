"""From a map's name to its layers."""

from typing import TYPE_CHECKING

from skykit.engine.errors import FormatError
from skykit.engine.platform import Platform
from skykit.maps.art import MapArt
from skykit.maps.image_layer import MapImageLayer
from skykit.maps.layer import MapLayer
from skykit.maps.object_layer import MapObjectLayer
from skykit.maps.tile_layer import MapTileLayer
from skykit.maps.tiled import Cell, ImageLayer, ObjectLayer, TiledMap, TileLayer, flatten, read_map

if TYPE_CHECKING:
    from skykit.engine.app.stage import Stage

_EXTENSIONS = (".tmx", ".tmj", ".json")


class _Assets:
    def __init__(self, platform: Platform) -> None:
        self._platform = platform

    def read(self, path: str) -> bytes:
        if path.startswith(("../", "/")) or ":/" in path:
            raise FormatError("it lies outside assets; move it there, and show Tiled where it went")
        try:
            return self._platform.read_asset(path)
        except FileNotFoundError as error:
            raise FormatError(str(error)) from None


def load_map(platform: Platform, name: str) -> TiledMap:
    assets = _Assets(platform)
    return flatten(read_map(assets, _path_of(platform, name)), assets)


def _path_of(platform: Platform, name: str) -> str:
    endings = ("",) if name.lower().endswith(_EXTENSIONS) else _EXTENSIONS
    for ending in endings:
        try:
            platform.read_asset(f"maps/{name}{ending}")
        except FileNotFoundError:
            continue
        return f"maps/{name}{ending}"
    raise FileNotFoundError(f"there is no map assets/maps/{name}{' or '.join(endings)}")


def layers_of(stage: "Stage", tiled: TiledMap) -> list[MapLayer]:
    art = MapArt(stage.platform, tiled.warnings)
    tiles: dict[int, Cell] = {}  # of all layers, since a game may paint one's tiles in another
    layers: list[MapLayer] = []
    for index, each in enumerate(tiled.layers):
        if isinstance(each, TileLayer):
            tiles.update(each.tiles)
            layers.append(MapTileLayer(index, each, tiled, art, tiles))
        elif isinstance(each, ObjectLayer):
            layers.append(MapObjectLayer(index, each, tiled, art, stage.measure))
        elif isinstance(each, ImageLayer):
            layers.append(MapImageLayer(index, each, tiled, art))
    return layers
