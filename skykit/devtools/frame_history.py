"""The last minute's draw lists, so that stepping back shows a tick without replaying the game."""

import time
from array import array
from collections.abc import Sequence
from copy import copy
from typing import NamedTuple

from skykit.devtools.misuse import CheckedDrawList
from skykit.engine.events import Event, Resized
from skykit.engine.graphics.draw_list import DrawList
from skykit.engine.platform import RegisterImage, Request
from skykit.engine.timing import TICK_RATE
from skykit.runtime.session import Session

MOST_FRAMES, MOST_NUMBERS = 60 * TICK_RATE, 8_000_000  # the second makes 64 MB
QUICK_DRAWING = 0.005  # s; drawing every tick of a game that takes longer would slow it down


class _RescalableDrawList(CheckedDrawList):
    """Notes where its SPACE commands are, since they alone depend on the window's size."""

    def __init__(self) -> None:
        super().__init__()
        self.spaces: tuple[int, ...] = ()

    def clear(self) -> None:
        super().clear()
        self.spaces = ()

    def space(self, scale: float, left: float = 0.0, top: float = 0.0, *, stretch: float = 1.0) -> None:
        self.spaces += (len(self.numbers),)
        super().space(scale, left, top, stretch=stretch)


class _PastFrame(NamedTuple):
    numbers: "array[float]"  # a quarter of a list's size
    rest: _RescalableDrawList
    screen: Resized
    images: dict[str, Request]  # what the game had made by then, such as a map's chunks

    @property
    def size(self) -> int:
        return len(self.numbers) + len(self.rest.tables)


class FrameHistory:
    """Draws a session's frames, and keeps the first that shows each tick."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self.frames: dict[int, _PastFrame] = {}  # by tick, the oldest first
        self._out = _RescalableDrawList()
        self._size = 0
        self._drawing_seconds = 0.0  # of the last frame
        self._images: dict[str, Request] = {}
        self._past_images: dict[str, Request] | None = None  # on the host, in place of the session's

    def run(self, elapsed_ms: float | None, events: Sequence[Event]) -> None:
        """Play a frame. A slow one has several ticks, and this keeps those that the display will miss."""
        for _ in self.session.update(elapsed_ms, events):
            scene = self.session.app.stage.scenes[0]
            if scene.ticker.is_due and self._drawing_seconds < QUICK_DRAWING:
                view = scene.view
                self.draw(blend=1.0)
                scene.view = view  # a camera may have moved it, and the next tick's pointer with it

    def draw(self, blend: float | None) -> DrawList:
        session, out, began = self.session, self._out, time.perf_counter()
        self.restore_images()
        session.draw(out, blend)
        self._drawing_seconds = time.perf_counter() - began
        if session.ticks not in self.frames:
            if self._images != session.platform.images:
                self._images = session.platform.images.copy()
            frame = _PastFrame(array("d", out.numbers), copy(out), session.app.stage.screen, self._images)
            frame.rest.numbers = []
            self.frames[session.ticks] = frame
            self._size += frame.size
            while len(self.frames) > MOST_FRAMES or self._size > MOST_NUMBERS:
                self._size -= self.frames.pop(next(iter(self.frames))).size
        return out.copy()

    def show(self, tick: int, screen: Resized) -> DrawList:
        """A frame that was kept, fitted to the window as it now is."""
        numbers, rest, then, images = self.frames[tick]
        self._send_images(images)
        self._past_images = images
        out = rest.copy()
        out.numbers = [int(each) if each.is_integer() else each for each in numbers]
        fit = min(screen.width / then.width, screen.height / then.height)
        zoom = fit * screen.pixel_ratio / then.pixel_ratio
        spare_x, spare_y = screen.width - fit * then.width, screen.height - fit * then.height
        for index in rest.spaces:
            scale, left, top = (each * zoom for each in numbers[index + 1 : index + 4])
            left, top = left + spare_x * screen.pixel_ratio / 2, top + spare_y * screen.pixel_ratio / 2
            out.numbers[index + 1 : index + 4] = scale, left, top
        return out

    def restore_images(self) -> None:
        """Give the host the session's own images again."""
        if self._past_images is not None:
            self._send_images(self.session.platform.images)
            self._past_images = None

    def _send_images(self, wanted: dict[str, Request]) -> None:
        sent = self.session.platform.images if self._past_images is None else self._past_images
        for name in sent.keys() - wanted.keys():
            self.session.host.request(RegisterImage(name, None))
        for name, request in wanted.items():
            if sent.get(name) is not request:
                self.session.host.request(request)
