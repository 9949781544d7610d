"""The canvas host: Pyodide runs the game, and the page paints it. web/js/main.js calls `start`."""

import gc
import json
import random
import struct
import traceback
import types
from array import array
from collections.abc import Callable, Generator, Sequence
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Any

from pyodide.ffi import create_proxy

from skykit.engine.app.project import Project
from skykit.engine.events import Event
from skykit.engine.graphics.draw_list import DrawList, Picture
from skykit.engine.platform import AskDate, Request, Store
from skykit.hosts.page import Page, decode_events, to_json
from skykit.runtime.assets import Assets
from skykit.runtime.base_platform import BasePlatform
from skykit.runtime.diagnostics import describe
from skykit.runtime.dynamic_resolution import DynamicResolution
from skykit.runtime.session import Playing, Session, play_on

FOLDER = Path("/game")  # where web/js/canvas/runtime.js puts the project

# Elapsed milliseconds, the page's events as JSON, and what the last frame took: in Python, and in all.
_Frame = tuple[float, str, float, float]


@types.coroutine
def _animation_frame() -> Generator[None, _Frame, _Frame]:
    return (yield)


class PackedAssets(Assets):
    """The build lists them, with each picture's size. Sounds and fonts are the page's to fetch."""

    def __init__(self) -> None:
        self.look_again()

    def look_again(self) -> None:
        listing = json.loads((FOLDER / ".assets.json").read_bytes())
        self.index(listing["paths"])
        self._listed_sizes: dict[str, tuple[float, float]] = listing["sizes"]

    def _size_of(self, path: str) -> tuple[float, float]:
        return self._listed_sizes[path]

    def _read(self, path: str) -> bytes:
        return (FOLDER / "assets" / path).read_bytes()


class CanvasHost(BasePlatform):
    def __init__(self, project: Project, page: Page, painter: Any) -> None:
        super().__init__(page.store(project), PackedAssets())
        self.resolution = DynamicResolution()
        self.resolution.has_gpu = page.has_gpu
        self.page = page
        self._paint = painter.paint
        self._measure = painter.measure
        self._numbers = array("d", [0.0])
        self._pictures: list[Picture] = []
        self._pictures_sent = 0

    def measure_text(self, text: str, size: float, font: str = "") -> float:
        return float(self._measure(text, font)) * size

    def request(self, request: Request) -> None:
        if isinstance(request, Store | AskDate):
            super().request(request)
        else:
            self.page.request(request)

    async def next_frame(self) -> tuple[float, Sequence[Event]]:
        elapsed_ms, events, python_ms, busy_ms = await _animation_frame()
        self.resolution.record(elapsed_ms, python_ms, busy_ms)
        return elapsed_ms, self.resolution.fitted(decode_events(events) + self.take_answers())

    def present(self, out: DrawList) -> None:
        if self.resolution.is_idling:
            return
        count = len(out.numbers)
        end = count + len(out.tables)
        if end > len(self._numbers):
            self._numbers = array("d", bytes(16 * end))
        struct.Struct(f"{count}d").pack_into(self._numbers, 0, *out.numbers)
        self._numbers[count:end] = out.tables
        first_new = self._pictures_sent if out.pictures is self._pictures else 0
        rest = to_json([*self.resolution.pixels, out.texts, first_new, out.pictures[first_new:]])
        self._paint(self._numbers, count, rest)
        self._pictures, self._pictures_sent = out.pictures, len(out.pictures)


def import_ahead() -> None:
    """The project and its early scenes. The build learns what they need from this; a snapshot keeps it."""
    with suppress(Exception, SystemExit):  # `start` meets the same failure, and reports it
        project = import_module("main").PROJECT
        if project.languages:
            import_module("skykit.engine.translations")
        for name in project.scenes:
            if name not in project.load_later:
                project.scene_maker(name)


def start(window: Any, painter: Any, is_edited: bool = False) -> Callable[..., str] | str:
    """Begin the main loop, and return the function that resumes it for one frame.

    The page drives the coroutine itself, since Pyodide's asyncio is not tied to the display. Both this
    function and that one return the text of any failure.
    """
    random.seed()  # or every start from a snapshot would draw the same numbers as it imports the game
    try:
        if is_edited:
            import_module("skykit.devtools.misuse").install_checks()
        host, session = open_session(import_module("main").PROJECT, window, painter)
    except Exception as error:
        return _failure(error)
    return main_loop_of(host, _with_hot_reload(session, window) if is_edited else session)


def open_session(project: Project, window: Any, painter: Any) -> tuple[CanvasHost, Session]:
    page = Page(window)
    host = CanvasHost(project, page, painter)
    return host, Session(project, host, host.assets, page.launch_options())


def main_loop_of(host: CanvasHost, playing: Playing) -> Callable[..., str]:
    host.page.connect(playing, create_proxy)
    loop = play_on(host, playing)
    loop.send(None)
    gc.freeze()  # what exists by now stays, so no later collection need walk it
    gc.enable()

    def showing() -> int:
        scenes = playing.session.app.stage.scenes
        return id(scenes[-1]) if scenes else 0

    def resume(elapsed_ms: float, events: str, python_ms: float, busy_ms: float) -> str:
        before = showing()
        try:
            loop.send((elapsed_ms, events, python_ms, busy_ms))
        except Exception as error:
            return _failure(error)
        if before and showing() != before:
            # A scene that has gone is a cycle, and WebAssembly's memory never shrinks once it has grown.
            gc.collect()
        return ""

    return resume


def _with_hot_reload(session: Session, window: Any) -> Playing:
    from skykit.devtools.hot_reload import HotReload

    def report(cause: BaseException | str) -> None:
        window.console.error(cause if isinstance(cause, str) else _failure(cause))

    assets = session.assets
    assert isinstance(assets, PackedAssets)
    reloader = HotReload(session, FOLDER, lambda project: assets.look_again(), report)
    window.skykitPage.onEdit = create_proxy(
        lambda error: reloader.fail(error) if error else reloader.edited()
    )
    return reloader


def _failure(error: BaseException) -> str:
    return "".join(traceback.format_exception(error)) + describe(error, FOLDER)
