# /// script
# dependencies = ["pygame-ce"]
# ///
"""Play in a desktop window, or in the browser under pygbag."""

import asyncio

import pygame  # noqa: F401  pygbag installs only what this file imports

from skykit.hosts.sdl.start import main

asyncio.run(main())
