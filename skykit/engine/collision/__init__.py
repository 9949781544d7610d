"""Bodies, sweeps, overlaps and the spatial index."""

from skykit.engine.collision.bodies import Body, Box, Hits, sweep_x, sweep_y

__all__ = ["Body", "Box", "Hits", "sweep_x", "sweep_y"]
