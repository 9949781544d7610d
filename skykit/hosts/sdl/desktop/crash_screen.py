"""What the window shows when a game stops: the error, what its recording holds, and a button to save that."""

from collections.abc import Callable
from functools import partial

import pygame

from skykit.engine.app.app import App
from skykit.engine.app.loop import main_loop
from skykit.engine.app.project import Project
from skykit.engine.app.scene import Scene
from skykit.engine.app.stage import Stage
from skykit.engine.events import FileSaved
from skykit.engine.gui.elements import Button, Element, wrap_text
from skykit.engine.input.input_map import Pressed, Signal
from skykit.hosts.sdl.desktop.host import DesktopHost

WIDEST, MARGIN, GAP = 620.0, 16.0, 12.0
BUTTON_WIDTH, BUTTON_HEIGHT = 190.0, 48.0
LONGEST_ERROR = 300  # characters
DEAF_MS = 700.0  # in which the player's hands are still playing


class CrashScreen(Scene):
    pausable = False

    def __init__(self, stage: Stage, error: str, note: str, save: Callable[[], FileSaved] | None) -> None:
        super().__init__(stage)
        self.background = stage.theme.panel
        self._error = error if len(error) <= LONGEST_ERROR else f"{error[:LONGEST_ERROR]}..."
        self._note, self._save = note, save
        self._age_ms = 0.0

    def layout(self) -> None:
        ui, theme = self.stage.ui, self.stage.theme
        width = min(WIDEST, ui.width - 2 * MARGIN)
        for scale in 1.0, 0.8, 0.65:
            paragraphs = [
                self._paragraph("The game stopped", 30 * scale, theme.ink, width),
                self._paragraph(self._error, 18 * scale, theme.note, width),
                self._paragraph(self._note, 16 * scale, theme.ink, width),
            ]
            height = sum(each.height + GAP for each in paragraphs) + GAP + BUTTON_HEIGHT
            if height <= ui.height - MARGIN:
                break
        y = (ui.height - height) / 2
        for paragraph in paragraphs:
            paragraph.x, paragraph.y = (ui.width - width) / 2, y
            y += self.gui.add(paragraph).height + GAP

        buttons = [Button(text="Close", style="primary", on_tap=_close)]
        if self._save:
            buttons.append(Button(text="Save recording", on_tap=partial(self._keep, self._save)))
        each = min(BUTTON_WIDTH, (width - GAP) / 2)
        for number, button in enumerate(buttons):
            button.x = (ui.width + GAP) / 2 + (number - len(buttons) / 2) * (each + GAP)
            button.y, button.width, button.height, button.size = y + GAP, each, BUTTON_HEIGHT, 18
            self.gui.add(button).enabled = self._age_ms >= DEAF_MS
        self.gui.focus = buttons[0]

    def animate(self, seconds: float) -> None:
        was_deaf, self._age_ms = self._age_ms < DEAF_MS, self._age_ms + 1000 * seconds
        if was_deaf and self._age_ms >= DEAF_MS:
            self.refresh()

    def hear(self, signal: Signal) -> None:
        if isinstance(signal, Pressed) and "back" in signal.actions and self._age_ms >= DEAF_MS:
            _close()

    def _paragraph(self, text: str, size: float, colour: int, width: float) -> Element:
        height = len(wrap_text(text, width, size, self.stage.measure)) * size * 1.35
        return Element(0, 0, width, height, text, size, colour, line_height=size * 1.35)

    def _keep(self, save: Callable[[], FileSaved]) -> None:
        saved = save()
        if saved.error:
            self.stage.say(f"The recording could not be saved: {saved.error}")
        else:
            self._note, self._save = f"The recording is in {saved.place}", None
            self.refresh()


def _close() -> None:
    pygame.event.post(pygame.Event(pygame.QUIT))


async def show_crash(host: DesktopHost, error: str, note: str, save: Callable[[], FileSaved] | None) -> None:
    """Returns when the player closes the window."""
    screen = partial(CrashScreen, error=error, note=note, save=save)
    project = Project(name=host.project.name, start=screen, colours=host.project.colours, pause_menu=False)
    app = App(Stage(host.platform, project))
    app.stage.resize(host.resolution.view)
    host.platform.mixer.silence()
    host.may_close = host.resolution.wants_all = lambda: True
    await main_loop(host, app.frame)
