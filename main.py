# /// script
# dependencies = ["pygame-ce"]
# ///
"""Play Skyslice in a desktop window, or in the browser."""

import asyncio

from game.project import PROJECT
from skykit import play

if __name__ == "__main__":
    import pygame  # noqa: F401  pygbag installs only what this file imports

    asyncio.run(play(PROJECT))
