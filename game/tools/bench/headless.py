"""The game in this process, with no window and no sound."""

import io
from typing import NamedTuple

import pygame

from game.project import PROJECT
from game.scenes.game import Game
from game.scenes.launch import Launch
from skykit import TICK_MS, Event, Preferences, Resized
from skykit.engine.app.app import App
from skykit.hosts.sdl.platform import PygamePlatform, headless_platform

SKIP_TICKS = 4  # the most that one frame will run


class WindowSize(NamedTuple):
    width: int  # CSS px
    height: int
    ratio: int = 1

    def __str__(self) -> str:
        return f"{self.width}x{self.height}" + (f"@{self.ratio}" if self.ratio != 1 else "")


class Headless:
    def __init__(
        self, launch: Launch, screen: WindowSize, *opening: Event, platform: PygamePlatform | None = None
    ) -> None:
        """A real window gives its own `platform`, and does the painting."""
        if platform is None:
            platform = headless_platform(PROJECT)
            pixels = screen.width * screen.ratio, screen.height * screen.ratio
            self.surface = pygame.display.set_mode(pixels).copy()  # the display itself is shared by all games
        self.platform = platform
        self.stage = Game(platform, PROJECT)
        self.stage.launch = launch
        self.app = App(self.stage)
        self.out = self.app.frame(0, [Resized(*screen), Preferences(), *opening])
        self.scene = self.stage.scenes[0]

    @property
    def tick(self) -> int:
        return int(self.app.state()["tick"])

    def frame(self, ticks: int = 1) -> None:
        self.out = self.app.frame(ticks * TICK_MS, self.platform.take_answers())

    def skip_to(self, tick: int) -> None:
        """Or to the end of the game, if that comes first."""
        while self.tick < tick and self.is_playing:
            self.frame(SKIP_TICKS)

    @property
    def is_playing(self) -> bool:
        return self.stage.scenes == [self.scene]

    def paint(self) -> None:
        self.platform.painter.paint(self.surface, self.out)


def png(surface: pygame.Surface) -> bytes:
    pygame.image.save(surface, file := io.BytesIO(), "png")
    return file.getvalue()
