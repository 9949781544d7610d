"""The canvas host: Pyodide runs the game, and the page paints it. web/js/main.js calls `start`."""

import gc
import struct
import types
from array import array
from collections.abc import Callable, Generator, Sequence
from typing import Any

from pyodide.ffi import create_proxy

from game.app import App
from skykit.engine.drawlist import DrawList, Picture
from skykit.engine.events import Event
from skykit.engine.loop import main_loop
from skykit.engine.platform import AskDate, Request, Store
from skykit.hosts.base import BasePlatform
from skykit.hosts.page import Page, decode_events, to_json

_Frame = tuple[float, str]  # elapsed milliseconds, and the page's events as JSON


@types.coroutine
def _animation_frame() -> Generator[None, _Frame, _Frame]:
    return (yield)


class CanvasHost(BasePlatform):
    def __init__(self, page: Page, painter: Any) -> None:
        super().__init__(page.store())
        self._page = page
        self._paint = painter.paint
        self._measure = painter.measure
        self._numbers = array("d", [0.0])
        self._pictures: list[Picture] = []
        self._pictures_sent = 0

    def measure_text(self, text: str, size: float) -> float:
        return float(self._measure(text)) * size

    def request(self, request: Request) -> None:
        if isinstance(request, Store | AskDate):
            super().request(request)
        else:
            self._page.request(request)

    async def next_frame(self) -> tuple[float, Sequence[Event]]:
        elapsed_ms, events = await _animation_frame()
        return elapsed_ms, decode_events(events) + self.take_answers()

    def present(self, out: DrawList) -> None:
        count = len(out.numbers)
        if count > len(self._numbers):
            self._numbers = array("d", bytes(16 * count))
        struct.pack_into(f"{count}d", self._numbers, 0, *out.numbers)
        first_new = self._pictures_sent if out.pictures is self._pictures else 0
        self._pictures, self._pictures_sent = out.pictures, len(out.pictures)
        self._paint(self._numbers, count, to_json([out.texts, first_new, out.pictures[first_new:]]))


def start(window: Any, painter: Any) -> Callable[[float, str], None]:
    """Begin the main loop, and return the function that resumes it for one frame.

    The page drives the coroutine itself, since Pyodide's asyncio is not tied to the display.
    """
    page = Page(window)
    host = CanvasHost(page, painter)
    app = App(host, page.launch())
    page.connect(app, create_proxy)
    loop = main_loop(host, app.frame)
    loop.send(None)
    gc.freeze()  # what exists by now stays, so no later collection need walk it
    gc.enable()

    def resume(elapsed_ms: float, events: str) -> None:
        showing = id(app.game.scenes[-1])
        loop.send((elapsed_ms, events))
        if id(app.game.scenes[-1]) != showing:
            # A scene that has gone is a cycle, and WebAssembly's memory never shrinks once it has grown.
            gc.collect()

    return resume
