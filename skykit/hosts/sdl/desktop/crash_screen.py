"""What the window shows when a game stops: the error, what its recording holds, and a button to save that."""

from collections.abc import Callable
from functools import partial

import pygame

from skykit.engine.app.app import App
from skykit.engine.app.card import Card
from skykit.engine.app.loop import main_loop
from skykit.engine.app.project import Project
from skykit.engine.app.stage import Stage
from skykit.engine.events import FileSaved
from skykit.engine.gui.elements import Button
from skykit.engine.gui.layout import Label, ScrollList
from skykit.hosts.sdl.desktop.host import DesktopHost

LONGEST_ERROR = 300  # characters
DEAF_MS = 700.0  # in which the player's hands are still playing


class CrashScreen(Card):
    title, has_back = "The game stopped", False

    def __init__(self, stage: Stage, error: str, note: str, save: Callable[[], FileSaved] | None) -> None:
        super().__init__(stage)
        self._error = error if len(error) <= LONGEST_ERROR else f"{error[:LONGEST_ERROR]}..."
        self._note, self._save = note, save
        self._age_ms = 0.0

    def content(self) -> ScrollList:
        return ScrollList(Label(self._error, 16, colour=self.stage.theme.note), Label(self._note, 16))

    def rows(self) -> list[list[Button]]:
        enabled = self._age_ms >= DEAF_MS
        buttons = [Button(text="Close", style="primary", on_tap=self.close, enabled=enabled)]
        if self._save:
            keep = partial(self._keep, self._save)
            buttons.append(Button(text="Save recording", on_tap=keep, enabled=enabled))
        return [buttons]

    def animate(self, seconds: float) -> None:
        was_deaf, self._age_ms = self._age_ms < DEAF_MS, self._age_ms + 1000 * seconds
        if was_deaf and self._age_ms >= DEAF_MS:
            self.refresh()

    def close(self) -> None:
        if self._age_ms >= DEAF_MS:
            pygame.event.post(pygame.Event(pygame.QUIT))

    def _keep(self, save: Callable[[], FileSaved]) -> None:
        saved = save()
        if saved.error:
            self.stage.say(f"The recording could not be saved: {saved.error}")
        else:
            self._note, self._save = f"The recording is in {saved.place}", None
            self.refresh()


async def show_crash(host: DesktopHost, error: str, note: str, save: Callable[[], FileSaved] | None) -> None:
    """Returns when the player closes the window."""
    screen = partial(CrashScreen, error=error, note=note, save=save)
    project = Project(name=host.project.name, start=screen, colours=host.project.colours, pause_menu=False)
    app = App(Stage(host.platform, project))
    app.stage.resize(host.resolution.view)
    host.platform.mixer.silence()
    host.may_close = host.resolution.wants_all = lambda: True
    await main_loop(host, app.frame)
