"""The `Platform` of the pygame host."""

import os
from collections.abc import Callable

import pygame

from skykit.engine.app.project import Project
from skykit.engine.platform import (
    AskDate,
    ChangeSound,
    ComposeImage,
    PlayMusic,
    PlaySound,
    RegisterImage,
    Request,
    StopSound,
    Store,
)
from skykit.hosts.sdl.folder_assets import FolderAssets
from skykit.hosts.sdl.painting.painter import Painter
from skykit.hosts.sdl.sound import Mixer
from skykit.runtime.base_platform import BasePlatform
from skykit.runtime.stores import MemoryStore, TextStore


class PygamePlatform(BasePlatform):
    """Paints and plays sound by itself, and passes what needs a window or a page to `serve`."""

    assets: FolderAssets

    def __init__(self, project: Project, store: TextStore, serve: Callable[[Request], None]) -> None:
        super().__init__(store, FolderAssets(project))
        pygame.display.init()
        self.painter = Painter(self.assets, self.assets.typefaces(), sharp=project.pixel_art)
        self.mixer = Mixer(self.assets)
        self._serve = serve

    def adopt(self, project: Project) -> None:
        """Take up a project's files as they are now."""
        self.assets.look_again(project)
        self.painter.adopt(self.assets.typefaces(), sharp=project.pixel_art)
        self.mixer.forget()

    def measure_text(self, text: str, size: float, font: str = "") -> float:
        return self.painter.typefaces[font].width_in_ems(text) * size

    def request(self, request: Request) -> None:
        match request:
            case PlaySound():
                self.mixer.play(request)
            case ChangeSound():
                self.mixer.change(request)
            case StopSound():
                self.mixer.stop(request)
            case PlayMusic(name, volume, layers):
                self.mixer.play_music(name, volume, layers)
            case RegisterImage():
                self.painter.images.register(request)
            case ComposeImage():
                self.painter.images.compose(request)
            case Store() | AskDate():
                super().request(request)
            case _:
                self._serve(request)


def headless_platform(project: Project) -> PygamePlatform:
    """With no window, no sound and no saves."""
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    return PygamePlatform(project, MemoryStore(), serve=lambda request: None)
