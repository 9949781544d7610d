"""From a map's name to its layers."""

from typing import TYPE_CHECKING

from skykit.engine.errors import FormatError
from skykit.engine.platform import Platform
from skykit.maps.art import Art
from skykit.maps.backdrop import Backdrop
from skykit.maps.grid import Grid
from skykit.maps.layer import Layer
from skykit.maps.placed import Placed
from skykit.maps.tiled.flat import FlatImageLayer, FlatMap, FlatObjectLayer, FlatTile, FlatTileLayer
from skykit.maps.tiled.flatten import flatten
from skykit.maps.tiled.reader import read_map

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


def read_flat(platform: Platform, name: str) -> FlatMap:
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


def layers_of(stage: "Stage", flat: FlatMap) -> list[Layer]:
    art = Art(stage.platform, flat)
    tiles: dict[int, FlatTile] = {}  # of all layers, since a game may paint one's tiles in another
    layers: list[Layer] = []
    for index, each in enumerate(flat.layers):
        if isinstance(each, FlatTileLayer):
            tiles.update(each.tiles)
            layers.append(Grid(index, each, flat, art, tiles))
        elif isinstance(each, FlatObjectLayer):
            layers.append(Placed(index, each, flat, art, stage.measure))
        elif isinstance(each, FlatImageLayer):
            layers.append(Backdrop(index, each, flat, art))
    return layers
