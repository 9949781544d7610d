"""Draws each part of a level, for the Journey and the Workshop."""
