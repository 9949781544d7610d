"""Skykit: make a 2D game in Python that plays in the browser and on the desktop."""

from skykit import engine
from skykit.engine import *  # noqa: F403

__all__ = []
__all__ += engine.__all__
