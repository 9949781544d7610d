"""How the words in a map say what its tiles, objects and layers are. docs/tiled.md lists the same rules."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache

from game.formats.kinds import KINDS
from game.formats.tiled.own_tiles import is_own
from skykit.maps.tiled import Cell, Property, TiledLayer, TiledObject

OWN_MAP = "skyslice"  # a property of exported maps, which holds VERSION
VERSION = 1
TERRAIN = "Terrain"
SOLID, ONE_WAY, SCENERY = "solid", "one-way", "scenery"

OTHER_NAMES = {
    "start": ("hero", "player", "spawn", "spawn-point", "player-start", "player-spawn"),
    "goal": ("exit", "finish", "end", "flag"),
    "walker": ("enemy", "monster", "blob", "slime"),
    "gem": ("coin", "diamond", "star", "pickup", "collectible"),
    "spikes": ("spike", "hazard", "lava"),
    SOLID: ("solid", "ground", "wall", "floor", "collision", "collider"),
    ONE_WAY: ("one-way", "jump-through"),
}
SOLID_LAYERS = ("solid", "ground", "wall", "floor", "collision", "collider", "terrain", "platform")
SOLID_PROPERTIES = ("solid", "collides", "collision", "collidable")
ONE_WAY_PROPERTIES = ("one-way", "jump-through", "floating")
_SOLID_LAYER = re.compile(rf"({'|'.join(SOLID_LAYERS)})s?(layer|tiles)?\d*")


@lru_cache(maxsize=1024)
def _word(text: str) -> str:
    """One spelling for "Player Start", "player_start" and "PlayerStart"."""
    return re.sub(r"[\W_]", "", text).casefold()


_KINDS = {_word(kind): kind for kind in KINDS} | {
    _word(name): kind for kind, names in OTHER_NAMES.items() for name in names
}


def kind_called(name: str) -> str | None:
    """One of the game's kinds, SOLID or ONE_WAY."""
    return _KINDS.get(_word(name))


def _by_properties(properties: Mapping[str, Property]) -> str | None:
    values = {_word(name): str(each.value).lower() for name, each in properties.items()}
    if any(values.get(_word(name)) in ("true", "1") for name in ONE_WAY_PROPERTIES):
        return ONE_WAY
    for name in SOLID_PROPERTIES:
        if name in values:
            return SCENERY if values[name] in ("false", "0") else SOLID
    return SOLID if values.get("bodytype") in ("static", "dynamic", "kinematic") else None


def unused(names: Iterable[str]) -> list[str]:
    """Those of these properties that say nothing about being solid."""
    known = {_word(name) for name in (*SOLID_PROPERTIES, *ONE_WAY_PROPERTIES, "bodyType")}
    return [name for name in names if _word(name) not in known and not name.startswith(OWN_MAP)]


def _role(kind: str | None, properties: Mapping[str, Property]) -> str | None:
    return kind if kind not in (None, SOLID) else _by_properties(properties) or kind


def tile_role(tile: Cell) -> str | None:
    """A kind, SOLID, ONE_WAY, SCENERY, or None to leave it to the layer."""
    kind = kind_called(tile.type)
    if kind == "platform" and not is_own(tile):
        kind = ONE_WAY  # a painted platform stays where it is, with its own art
    return _role(kind, tile.properties) or (SOLID if tile.collision else None)


def object_role(item: TiledObject) -> str | None:
    kind = kind_called(item.type or item.name) or ("sign" if item.text else None)
    return _role(kind, item.properties) or (SOLID if item.tile and item.tile.collision else None)


def layer_role(layer: TiledLayer) -> str | None:
    """SOLID, ONE_WAY or SCENERY for whatever in the layer does not say for itself."""
    if is_only_art(layer):
        return SCENERY
    if role := _by_properties(layer.properties):
        return role
    for name in (layer.class_, layer.name, *reversed(layer.groups)):
        if kind_called(name) == ONE_WAY:
            return ONE_WAY
        if _SOLID_LAYER.fullmatch(_word(name)):
            return SOLID
    return None


def is_only_art(layer: TiledLayer) -> bool:
    """Nothing can be touched in a layer that says so, or that slides against the camera."""
    return layer.parallax != (1, 1) or ("art" in layer.properties and layer.properties["art"].value is True)
