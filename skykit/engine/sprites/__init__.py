"""Sprite sheets, animation, and the components that show them."""

from skykit.engine.sprites.animation import Animation, Pose
from skykit.engine.sprites.sheet import Sheet

__all__ = ["Animation", "Pose", "Sheet"]
