"""Sorts pointers on the level into taps, strokes of a tool, pans and pinches."""

from collections.abc import Callable
from math import dist

from game.scenes.workshop.camera import EditorCamera, cell_at
from game.scenes.workshop.editing.edits import Cell
from game.scenes.workshop.tools import Toolbox
from skykit import Pointer, Viewport

SLOP = 9.0  # CSS px that a tap may wander
EDGE_REACH = 28.0  # CSS px from the view's edge, within which a box or a selection being dragged pans it


class Gestures:
    def __init__(self, camera: EditorCamera, tools: Toolbox, on_tap: Callable[[Cell], None]) -> None:
        self.hover: tuple[float, float] | None = None
        self._camera, self._tools, self._on_tap = camera, tools, on_tap
        self._down: dict[int, tuple[float, float]] = {}
        self._start = (0.0, 0.0)
        self._mode = ""  # "undecided", "tool" or "pan" while anything is down

    @property
    def is_busy(self) -> bool:
        return bool(self._down)

    def release(self) -> None:
        if self._mode == "tool":
            self._tools.cancel()
        self._down.clear()
        self._mode = ""

    def feed(self, event: Pointer, view: Viewport) -> None:
        point = (event.x, event.y)
        self.hover = None if event.touch else point
        if event.phase == "down":
            self._press(event, point)
        elif event.id not in self._down:
            return
        elif event.phase == "cancel":
            self.release()
        else:
            self._move(event.id, point, view)
            if event.phase == "up":
                self._lift(event.id, view)

    def pan_at_edges(self, view: Viewport, step: float) -> None:
        """For each frame, so that a box can be larger than the screen. `step` is in CSS px."""
        if self._mode != "tool" or not (self._tools.marquee or self._tools.selection):
            return
        ((x, y),), (above, below) = self._down.values(), self._camera.bars
        across = _push(x, EDGE_REACH, view.screen.width - EDGE_REACH)
        down = _push(y, above, view.screen.height - below)
        if across or down:
            self._camera.pan(view, across * step, down * step)
            self._tools.drag(cell_at(self._camera.view(view.screen), x, y))

    def _press(self, event: Pointer, point: tuple[float, float]) -> None:
        if self._mode == "tool":
            self._tools.cancel()  # the first finger of two must leave no mark
        self._down[event.id], self._start = point, point
        self._mode = "pan" if event.button or len(self._down) > 1 else "undecided"

    def _move(self, pointer: int, point: tuple[float, float], view: Viewport) -> None:
        if self._mode == "undecided":
            if dist(point, self._start) < SLOP:
                return
            self._mode = "pan" if self._tools.pans else "tool"
            if self._mode == "tool":
                self._tools.begin(cell_at(view, *self._start))
        before, self._down[pointer] = self._down[pointer], point
        if self._mode == "tool":
            self._tools.drag(cell_at(view, *point))
            return
        count = len(self._down)
        self._camera.pan(view, (point[0] - before[0]) / count, (point[1] - before[1]) / count)
        if count == 2:
            other = next(place for each, place in self._down.items() if each != pointer)
            factor = max(1.0, dist(point, other)) / max(1.0, dist(before, other))
            middle = ((point[0] + other[0]) / 2, (point[1] + other[1]) / 2)
            self._camera.zoom(self._camera.view(view.screen), factor, *middle)

    def _lift(self, pointer: int, view: Viewport) -> None:
        del self._down[pointer]
        mode, self._mode = self._mode, "pan" if self._down else ""
        if mode == "undecided":
            self._on_tap(cell_at(view, *self._start))
        elif mode == "tool":
            self._tools.end()


def _push(place: float, start: float, end: float) -> int:
    return 1 if place < start else -1 if place > end else 0
