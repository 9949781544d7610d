"""A player whose frames are really painted, by pygame."""

import pygame

from game.project import PROJECT
from skykit import ComposeImage, RegisterImage
from skykit.hosts.sdl.platform import PygamePlatform
from skykit.runtime.stores import MemoryStore
from skykit.testing import Player
from tests.fakes import launching


class Viewer(Player):
    def __init__(self, scene=None, *, size=(640, 360), ratio=1, **launch):
        self.host = PygamePlatform(PROJECT, MemoryStore(), serve=None)
        self.screen = pygame.display.set_mode((round(size[0] * ratio), round(size[1] * ratio)))
        self._served = 0
        super().__init__(launching(scene, **launch), size=size, ratio=ratio, careful=False)

    def frame(self, *happened, **options):
        super().frame(*happened, **options)
        for request in self.platform.requests[self._served :]:
            if isinstance(request, RegisterImage | ComposeImage):
                self.host.request(request)
        self._served = len(self.platform.requests)
        self.host.painter.paint(self.screen, self.out)
        return self.out
