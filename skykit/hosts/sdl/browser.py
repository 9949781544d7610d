"""The game in pygbag's page.

Our template brings web/js/page.js, which supplies input and services exactly as it does for the canvas host.
Under pygbag's stock template the input is SDL's, and files and links are declined.
"""

import asyncio
from collections.abc import Sequence
from dataclasses import replace
from math import sqrt
from typing import Any

import pygame

from skykit.engine.drawlist import DrawList
from skykit.engine.events import Event, FileSaved, FilesOpened, LinkCopied, Preferences, Resized, TextEntered
from skykit.engine.opening import Opening
from skykit.engine.platform import AskText, CopyLink, PickFiles, Request, SaveFile, SetFullscreen
from skykit.engine.project import Project
from skykit.hosts.base import fresh_entropy
from skykit.hosts.page import Page
from skykit.hosts.sdl.host import PygameHost
from skykit.hosts.sdl.surfaces import snap
from skykit.hosts.session import Session, play_on
from skykit.hosts.store import BrowserStore

MOST_PIXELS, FEWEST_PIXELS = 3840 * 2160, 960 * 540
LATE_MS = 14  # of work in a frame, which leaves the browser too little of its 16.7
FRAMES_JUDGED = 45
LOWER_BY = 0.65

NEEDS_TEMPLATE = "this needs the page that `skykit build` makes"


class PixelBudget:
    """pygbag copies every pixel on the CPU, so paint fewer while most frames run late."""

    def __init__(self) -> None:
        self._pixels: float = MOST_PIXELS
        self._late: list[bool] = []

    def fit(self, view: Resized) -> Resized:
        return replace(view, pixel_ratio=min(view.pixel_ratio, sqrt(self._pixels / view.width / view.height)))

    def record(self, busy_ms: float, pixels: int) -> None:
        self._late.append(busy_ms > LATE_MS)
        if len(self._late) == FRAMES_JUDGED:
            if 2 * sum(self._late) > FRAMES_JUDGED:
                self._pixels = max(FEWEST_PIXELS, min(self._pixels, pixels * LOWER_BY))
            self._late.clear()


class BrowserHost(PygameHost):
    def __init__(self, project: Project, window: Any, page: Page | None) -> None:
        super().__init__(project, page.store(project) if page else BrowserStore(window, slug=project.slug))
        self._window = window
        self._page = page
        self._budget = PixelBudget()
        self._full_view = Resized(1, 1)
        self._preferences_now = (
            None if page else Preferences(window.navigator.maxTouchPoints > 0, has_fullscreen=False)
        )
        self._surface = pygame.display.set_mode((1, 1))

    async def next_frame(self) -> tuple[float, Sequence[Event]]:
        await asyncio.sleep(0)  # under pygbag, exactly one display frame
        from_sdl = pygame.event.get()
        if self._page:
            if self._page.has_lost_sound():
                pygame.mixer.quit()
                self.platform.mixer.wake()
            events = self._page.take_events()
            self._full_view = next((e for e in events[::-1] if isinstance(e, Resized)), self._full_view)
            changes = self._resize()
            events = [event for event in events if not isinstance(event, Resized)]
        else:
            window = self._window
            size = max(window.innerWidth, 1), max(window.innerHeight, 1)
            self._full_view = Resized(*size, window.devicePixelRatio)
            changes = self._resize()
            events = self.input.translate(from_sdl)
        return self.begin_frame(changes + events)

    def present(self, out: DrawList) -> None:
        python_ms = self.frame_age_ms()
        self.platform.painter.paint(self._surface, out)
        pygame.display.flip()
        busy_ms = self.frame_age_ms()
        self._budget.record(busy_ms, self._surface.width * self._surface.height)
        if self._page:
            self._page.frame_done(python_ms, busy_ms - python_ms)

    def serve(self, request: Request) -> None:
        if self._page:
            self._page.request(request)
            return
        match request:
            case AskText(prompt, text):
                answer = self._window.prompt(prompt, text)
                self.platform.post(TextEntered(answer if isinstance(answer, str) else None))
            case SaveFile():
                self.platform.post(FileSaved("", NEEDS_TEMPLATE))
            case PickFiles():
                self.platform.post(FilesOpened((), NEEDS_TEMPLATE))
            case CopyLink(fragment):
                self.platform.post(LinkCopied(f"#{fragment}", NEEDS_TEMPLATE))
            case SetFullscreen() if self._preferences_now:
                self.platform.post(self._preferences_now)

    def _resize(self) -> list[Event]:
        view = self._budget.fit(self._full_view)
        size = max(1, snap(view.width * view.pixel_ratio)), max(1, snap(view.height * view.pixel_ratio))
        if size != self._surface.size:
            self._surface = pygame.display.set_mode(size)
            self.input.mouse_scale = 1 / view.pixel_ratio
            if not self._page:
                self._window.window_resize()  # the stock page fits the canvas to the surface's new shape
        return self.changes(view, self._preferences_now)


async def play_in_page(project: Project, window: Any) -> None:
    page = Page(window) if getattr(window, "skykitPage", None) else None
    host = BrowserHost(project, window, page)
    opening = page.opening() if page else Opening(entropy=fresh_entropy())
    session = Session(project, host.platform, host.platform.assets, opening)
    if page:
        page.connect(session)
    try:
        await play_on(host, session)
    finally:
        host.platform.mixer.play_music("", 0)
