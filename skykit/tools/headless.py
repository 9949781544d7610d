"""The pygame host with no window, no sound and no saves."""

import os

from skykit.engine.app.project import Project
from skykit.hosts.sdl.platform import PygamePlatform
from skykit.runtime.stores import MemoryStore


def headless_platform(project: Project) -> PygamePlatform:
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    return PygamePlatform(project, MemoryStore(), serve=lambda request: None)
