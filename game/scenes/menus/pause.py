"""Skykit's pause menu, with a way to start again or leave, and the settings on a card of their own."""

from collections.abc import Callable

from game.scenes.game import Game
from game.scenes.menus.menu import Menu
from game.scenes.menus.settings import SettingsMenu
from game.scenes.style import ICONS
from skykit import Button, PauseMenu


class Pause(Menu, PauseMenu):
    def __init__(self, game: Game, restart: Callable[[], None], extras: list[Button]) -> None:
        super().__init__(game)
        self._restart, self._extras = restart, extras

    def rows(self) -> list[list[Button]]:
        game = self.game
        return [
            [Button(text="Resume", picture=ICONS["play"], style="primary", on_tap=self.close)],
            [Button(text="Restart", picture=ICONS["again"], on_tap=self._restart, destructive=True)],
            *([button] for button in self._extras),
            [Button(text="Settings", picture=ICONS["gear"], on_tap=lambda: self.open(SettingsMenu(game)))],
            [Button(text="Main menu", picture=ICONS["home"], on_tap=game.go_home, destructive=True)],
        ]
