"""The game in pygbag's page.

Our template brings web/js/page.js, which supplies input and services exactly as it does for the canvas host.
Under pygbag's stock template the input is SDL's, and files and links are declined.
"""

import asyncio
from collections.abc import Sequence
from typing import Any

import pygame

from skykit.engine.app.launch_options import LaunchOptions
from skykit.engine.app.project import Project
from skykit.engine.events import Event, FileSaved, FilesOpened, LinkCopied, Preferences, Resized, TextEntered
from skykit.engine.graphics.draw_list import DrawList
from skykit.engine.platform import AskText, CopyLink, PickFiles, Request, SaveFile, SetFullscreen, ShowCursor
from skykit.hosts.page import Page
from skykit.hosts.sdl.host import PygameHost
from skykit.hosts.sdl.painting.text_overlay import Line
from skykit.runtime.base_platform import fresh_entropy
from skykit.runtime.game_id import game_id
from skykit.runtime.session import Session, play_on
from skykit.runtime.stores import BrowserStore

NEEDS_TEMPLATE = "this needs the page that `skykit build` makes"


class BrowserHost(PygameHost):
    def __init__(self, project: Project, window: Any, page: Page | None) -> None:
        super().__init__(
            project, page.store(project) if page else BrowserStore(window, game_id=game_id(project))
        )
        self._window = window
        self._page = page
        if page:
            self.resolution.has_gpu = page.has_gpu
        self._preferences_now = None if page else _preferences(window)
        self._surface = pygame.display.set_mode((1, 1))
        self._lines: list[Line] = []  # that the page shows

    async def next_frame(self) -> tuple[float, Sequence[Event]]:
        await asyncio.sleep(0)  # under pygbag, exactly one display frame
        from_sdl = pygame.event.get()
        if self._page:
            if self._page.has_lost_sound():
                self.platform.mixer.close()
                self.platform.mixer.wake()
            events = self._page.take_events()
        else:
            window = self._window
            size = max(window.innerWidth, 1), max(window.innerHeight, 1)
            events = self.changes(Resized(*size, window.devicePixelRatio), self._preferences_now)
            events += self.input.translate(from_sdl)
        return self.begin_frame(events)

    def paint(self, out: DrawList) -> None:
        python_ms = self.frame_age_ms()
        if self.resolution.pixels != self._surface.size:
            self._surface = pygame.display.set_mode(self.resolution.pixels)
            self.input.mouse_scale = 1 / self.resolution.view.pixel_ratio
            if not self._page:
                self._window.window_resize()  # the stock page fits the canvas to the surface's new shape
        lines = self.platform.painter.paint(self._surface, out, overlays=self._page_can_show)
        pygame.display.flip()
        if self._page:
            if lines != self._lines:
                self._page.show_lines([_for_the_page(line) for line in lines])
            self._lines = lines
            self._page.frame_done(python_ms, self.frame_age_ms() - python_ms)

    def _page_can_show(self, line: Line) -> bool:
        """Of the project's fonts, our page has only the usual one."""
        return self._page is not None and self.resolution.is_reduced and not line.font

    def serve(self, request: Request) -> None:
        if self._page:
            self._page.request(request)
            return
        match request:
            case AskText(prompt, text):
                answer = self._window.prompt(prompt, text)
                self.platform.post(TextEntered(answer if isinstance(answer, str) else None))
            case ShowCursor(on):
                pygame.mouse.set_visible(on)
            case SaveFile():
                self.platform.post(FileSaved("", NEEDS_TEMPLATE))
            case PickFiles():
                self.platform.post(FilesOpened((), NEEDS_TEMPLATE))
            case CopyLink(fragment):
                self.platform.post(LinkCopied(f"#{fragment}", NEEDS_TEMPLATE))
            case SetFullscreen() if self._preferences_now:
                self.platform.post(self._preferences_now)


def _preferences(window: Any) -> Preferences:
    return Preferences(
        window.navigator.maxTouchPoints > 0,
        has_fullscreen=False,
        languages=(window.navigator.language or "",),
        temporary_storage=_has_temporary_storage(window.navigator, window.location),
    )


def _has_temporary_storage(navigator: Any, location: Any) -> bool:
    """By the rule of web/js/page/backup.js, which the stock page does not load."""
    is_webkit = "AppleWebKit/" in navigator.userAgent and "Chrome/" not in navigator.userAgent
    if not is_webkit and not getattr(navigator, "brave", None):
        return False
    framers = location.ancestorOrigins
    return bool(framers.length and framers.item(framers.length - 1) != location.origin)


def _for_the_page(line: Line) -> dict[str, object]:
    return line._asdict() | {
        "font": "Game, sans-serif",
        "colour": f"#{line.colour:06x}",
        "outline_colour": f"#{line.outline_colour:06x}",
    }


async def play_in_page(project: Project, window: Any) -> None:
    page = Page(window) if getattr(window, "skykitPage", None) else None
    host = BrowserHost(project, window, page)
    options = page.launch_options() if page else LaunchOptions(entropy=fresh_entropy())
    session = Session(project, host.platform, host.platform.assets, options)
    if page:
        page.connect(session)
    try:
        await play_on(host, session)
    finally:
        host.platform.mixer.silence()
