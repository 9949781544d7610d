"""The `Platform` of the pygame host."""

from collections.abc import Callable

import pygame

from skykit.engine.platform import AskDate, ComposeImage, PlayMusic, PlaySound, RegisterImage, Request, Store
from skykit.hosts.base import BasePlatform
from skykit.hosts.sdl.painter import Painter
from skykit.hosts.sdl.sound import Mixer
from skykit.hosts.sdl.text import width_in_ems
from skykit.hosts.store import TextStore


class PygamePlatform(BasePlatform):
    """Paints and plays sound by itself, and passes what needs a window or a page to `serve`."""

    def __init__(self, store: TextStore, serve: Callable[[Request], None]) -> None:
        super().__init__(store)
        pygame.display.init()
        pygame.font.init()
        self.painter = Painter()
        self.mixer = Mixer()
        self._serve = serve

    def measure_text(self, text: str, size: float) -> float:
        return width_in_ems(text) * size

    def request(self, request: Request) -> None:
        match request:
            case PlaySound(name, volume):
                self.mixer.play(name, volume)
            case PlayMusic(name, volume):
                self.mixer.play_music(name, volume)
            case RegisterImage():
                self.painter.images.register(request)
            case ComposeImage():
                self.painter.images.compose(request)
            case Store() | AskDate():
                super().request(request)
            case _:
                self._serve(request)
