"""The game in a desktop window."""

import asyncio
import os
import time
from collections.abc import Callable, Sequence
from http.client import HTTPException
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import Request as HttpRequest
from urllib.request import urlopen

import pygame

from skykit.engine.app.project import Project
from skykit.engine.events import (
    Event,
    FilesOpened,
    Key,
    LinkCopied,
    Pointer,
    Preferences,
    Resized,
    TextEntered,
)
from skykit.engine.graphics.draw_list import DrawList
from skykit.engine.platform import AskText, CopyLink, PickFiles, Request, SaveFile, SetFullscreen, ShowCursor
from skykit.hosts.sdl import files
from skykit.hosts.sdl.desktop.folders import downloads_folder
from skykit.hosts.sdl.desktop.prompt import TextPrompt
from skykit.hosts.sdl.desktop.screens import GpuScreen, best_screen
from skykit.hosts.sdl.host import PygameHost
from skykit.hosts.sdl.icon import icon
from skykit.runtime.stores import TextStore

SIZE, SMALLEST = (1280, 720), (320, 320)
HTTP_TIMEOUT = 3  # s, during which the game stands still
CATCHING_UP = 0.008  # s of a late frame that the next ones may make up


class DesktopHost(PygameHost):
    def __init__(self, project: Project, store: TextStore) -> None:
        os.environ.setdefault("SDL_WINDOWS_DPI_SCALING", "1")  # sizes in points, as on macOS and Wayland
        super().__init__(project, store)
        desktop = pygame.display.get_desktop_sizes()[0]
        fit = min(1, 0.9 * desktop[0] / SIZE[0], 0.9 * desktop[1] / SIZE[1])
        size = round(SIZE[0] * fit), round(SIZE[1] * fit)
        kind = best_screen()
        self.window = pygame.Window(project.name, size, resizable=True, allow_high_dpi=True)
        self.window.minimum_size = SMALLEST
        self._screen = kind(self.window, sharp=project.pixel_art)
        self.resolution.has_gpu = lambda: kind is GpuScreen
        self.window.set_icon(icon(project, self.platform.assets, 128))
        pygame.key.stop_text_input()  # or an input method would swallow the keys
        self._prompt: TextPrompt | None = None
        self._fullscreen = False
        self._touched = False
        self._languages = tuple(
            "-".join(filter(None, (each["language"], each["country"])))
            for each in pygame.system.get_pref_locales()
        )
        self._frame_seconds = 1 / max(60, *pygame.display.get_desktop_refresh_rates())
        self._due = 0.0
        self.may_close: Callable[[], bool] = lambda: True
        self.before_frame: Callable[[], None] = lambda: None

    async def next_frame(self) -> tuple[float, Sequence[Event]] | None:
        self.before_frame()
        # Neither kind of screen has a vertical sync to wait for, and asyncio's timers are coarse on Windows.
        now = time.perf_counter()
        self._due = max(self._due + self._frame_seconds, now - CATCHING_UP)
        time.sleep(max(0.0, self._due - now))
        await asyncio.sleep(0)
        events, happened = [], pygame.event.get()
        if any(event.type in (pygame.QUIT, pygame.WINDOWCLOSE) for event in happened) and self.may_close():
            return None
        for event in happened:
            if _toggles_fullscreen(event):
                self.serve(SetFullscreen(not self._fullscreen))
            else:
                self._touched |= event.type == pygame.FINGERDOWN and event.touch_id >= 0
                events.append(event)
        width, height = self._screen.size
        ratio = width / self.window.size[0]
        view = Resized(self.window.size[0], height / ratio, ratio)
        changes = self.changes(view, self._preferences_now())
        return self.begin_frame(changes + self._translate(events))

    def paint(self, out: DrawList) -> None:
        over = (
            [self._prompt.draw(self.resolution.view, self.project.colours, self.platform.measure_text)]
            if self._prompt
            else []
        )
        canvas, painter = self._screen.canvas(self.resolution.pixels), self.platform.painter
        stretch = self._screen.size[0] / canvas.width
        lines = painter.paint(canvas, out, *over, overlays=lambda line: stretch > 1)
        letters, painted_ms = [painter.letters(line, stretch) for line in lines], self.frame_age_ms()
        self._screen.show(canvas, letters)
        if not self.resolution.has_gpu():
            self.showing_ms = self.frame_age_ms() - painted_ms

    def serve(self, request: Request) -> None:
        """A window has no screen reader's mirror and no updates, so those requests need no answer."""
        match request:
            case SetFullscreen(on):
                self._set_fullscreen(on)
            case ShowCursor(on):
                pygame.mouse.set_visible(on)
            case SaveFile(name, data):
                self.platform.post(files.save_file(downloads_folder(), name, data))
            case PickFiles():
                self._ask("Drop files on this window, or type a file's path", "", self._open_typed_path)
            case AskText(prompt, text):
                self._ask(prompt, text, TextEntered)
            case CopyLink(fragment, text):
                address = self.project.address or f"http://127.0.0.1:{self.project.port}/"
                self.platform.post(_copy(f"{text} {address}#{fragment}".lstrip()))

    def _open_typed_path(self, text: str | None) -> Event | None:
        path = os.path.expanduser((text or "").strip(" \"'"))  # noqa: PTH111  never raises
        return files.open_files([Path(path)], self.project.stage.gather) if path else None

    def _ask(self, question: str, text: str, answer: Callable[[str | None], Event | None]) -> None:
        self._dismiss_prompt()
        self._prompt = TextPrompt(question, text, answer)
        self.platform.post(self.input.lose_focus())

    def _translate(self, events: Sequence[pygame.Event]) -> list[Event]:
        """The game's events. An open prompt takes the keys and pointers for itself."""
        translated = self.input.translate(events)
        if self._prompt is None:
            return translated
        for event in events:
            if not self._prompt.closed and (answer := self._prompt.handle(event)):
                translated.append(answer)
        if any(isinstance(event, FilesOpened) for event in translated):
            self._dismiss_prompt()
        if self._prompt and self._prompt.closed:
            self._prompt = None
        return [event for event in translated if not isinstance(event, Key | Pointer)]

    def _dismiss_prompt(self) -> None:
        if self._prompt and not self._prompt.closed and (answer := self._prompt.close(None)):
            self.platform.post(answer)
        self._prompt = None

    def _set_fullscreen(self, on: bool) -> None:
        try:
            if on:
                self.window.set_fullscreen(desktop=True)
            else:
                self.window.set_windowed()
            self._fullscreen = on
        except pygame.error:
            self.platform.post(self._preferences_now())

    def _preferences_now(self) -> Preferences:
        return Preferences(self._touched, fullscreen=self._fullscreen, languages=self._languages)


def _toggles_fullscreen(event: pygame.Event) -> bool:
    return event.type == pygame.KEYDOWN and bool(
        event.key == pygame.K_F11 or (event.key == pygame.K_RETURN and event.mod & pygame.KMOD_ALT)
    )


def _copy(link: str) -> LinkCopied:
    try:
        pygame.scrap.put_text(link)
    except pygame.error as error:
        return LinkCopied(link, str(error))
    return LinkCopied(link)


def http(method: str, address: str, body: str | None) -> tuple[int, str]:
    data = None if body is None else body.encode()
    request = HttpRequest(address, data, {"Content-Type": "application/json"}, method=method)
    try:
        with urlopen(request, timeout=HTTP_TIMEOUT) as response:
            return response.status, response.read().decode(errors="replace")
    except HTTPError as error:
        return error.code, ""
    except (OSError, HTTPException) as error:
        raise OSError("the save server cannot be reached") from error
