"""Skykit: make a 2D game in Python that plays in the browser and on the desktop."""

from skykit import engine
from skykit.engine import *  # noqa: F403
from skykit.maps import Map, MapObject

__all__ = ["Map", "MapObject", "play"]
__all__ += engine.__all__


async def play(project: engine.Project) -> None:
    """Play in a desktop window, or in pygbag's page. `main.py` ends with `asyncio.run(play(PROJECT))`."""
    from skykit.hosts.start import main  # it needs pygame, which the canvas page lacks

    await main(project)
