"""A Tiled map in play: drawn, collided with and searched. `skykit.tiled` reads the files.

Only `map` and `objects` are imported here, so that a game pays for the rest when it loads a map.
"""

from skykit.maps.map import Map
from skykit.maps.objects import MapObject

__all__ = ["Map", "MapObject"]
