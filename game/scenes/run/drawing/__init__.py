"""Draws each part of a run."""
