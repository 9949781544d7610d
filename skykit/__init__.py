"""Skykit: make a 2D game in Python that plays in the browser and on the desktop."""

from skykit import engine
from skykit.engine import *  # noqa: F403
from skykit.maps import Map, MapObject

__all__ = ["Map", "MapObject"]
__all__ += engine.__all__
