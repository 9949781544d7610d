"""Skyslice's frame function, for a host of your own."""

from typing import Any

from game.project import PROJECT
from game.scenes.game import Game
from game.scenes.launch import Launch
from skykit import Platform
from skykit.engine.app import app

__all__ = ["App", "Launch"]


class App(app.App):
    def __init__(self, platform: Platform, launch: Launch) -> None:
        self.game = Game(platform, PROJECT, launch=launch)
        super().__init__(self.game)
        self.game.start()

    def replay(self, text: str) -> dict[str, Any]:
        return self.game.replay(text)

    def crash_recording(self) -> str | None:
        """The game being played, up to and including its last input, as the text of a `.replay` file."""
        return self.game.recording()
