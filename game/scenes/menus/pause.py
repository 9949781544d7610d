"""Skykit's pause menu, with a way to start again or leave, and the settings on a card of their own."""

from collections.abc import Callable

from game.scenes.game import Game
from game.scenes.menus.menu import Menu
from game.scenes.menus.settings import SettingsMenu
from game.scenes.style import ICONS
from skykit import Button, Event, PauseMenu, Pointer

QUIET_MS = 800.0  # longer than from one cut of a chain to the next


class Pause(Menu, PauseMenu):
    words = ""

    def __init__(self, game: Game, restart: Callable[[], None], extras: list[Button]) -> None:
        super().__init__(game)
        self._restart, self._extras = restart, extras
        self._deaf_ms, self._may_resume = 0.0, True

    def wait_for_quiet(self, *, is_tapping: bool) -> None:
        """For a pause that nobody asked for: taps that were meant for the game must not land on it."""
        self._deaf_ms, self._may_resume = QUIET_MS, not is_tapping

    def intercept(self, event: Event) -> bool:
        if not (self._deaf_ms and isinstance(event, Pointer) and event.phase == "down"):
            return False
        point = self.game.ui.to_scene(event.x, event.y)
        if any(button.contains(*point) and self._is_listening(button) for button in self.gui.buttons):
            return False
        self._deaf_ms, self._may_resume = QUIET_MS, False
        return True

    def animate(self, seconds: float) -> None:
        self._deaf_ms = max(0.0, self._deaf_ms - 1000 * seconds)
        for button in self.gui.buttons:
            button.opacity = 1.0 if self._is_listening(button) else 0.45

    def _is_listening(self, button: Button) -> bool:
        return not self._deaf_ms or (self._may_resume and button.style == "primary")

    def note(self) -> str:
        return self.words

    def rows(self) -> list[list[Button]]:
        game = self.game
        return [
            [Button(text="Resume", picture=ICONS["play"], style="primary", on_tap=self.close)],
            [Button(text="Restart", picture=ICONS["again"], on_tap=self._restart, destructive=True)],
            *([button] for button in self._extras),
            [Button(text="Settings", picture=ICONS["gear"], on_tap=lambda: self.open(SettingsMenu(game)))],
            [Button(text="Main menu", picture=ICONS["home"], on_tap=game.go_home, destructive=True)],
        ]
