"""Follows each finger and the mouse from press to release, as taps, drags and swipes."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal

from skykit.engine.controls import Stroke
from skykit.engine.events import Pointer

DRAG_DISTANCE = 20.0  # CSS px on either axis
ToScene = Callable[[float, float], tuple[float, float]]


@dataclass(frozen=True, slots=True)
class Tap:
    """A press and release in one place, as `Scene.hear` gets it. `world_x` and `world_y` are in the view."""

    x: float  # CSS px
    y: float
    world_x: float
    world_y: float


@dataclass(frozen=True, slots=True)
class Drag:
    """A pointer that has moved far from where it was pressed, as `Scene.hear` gets it."""

    phase: Literal["start", "move", "end"]
    pointer: int
    x: float  # CSS px
    y: float
    distance_x: float  # from where it was pressed
    distance_y: float


@dataclass(slots=True)
class _Swipe:
    number: int
    start: tuple[float, float]
    path: list[tuple[float, float]]  # since the last tick
    dragging: bool = False


@dataclass(slots=True)
class Pointers:
    _down: dict[int, _Swipe] = field(default_factory=dict)
    _ended: list[_Swipe] = field(default_factory=list)  # since the last tick, with path left to report
    _count: int = 0

    def feed(self, event: Pointer, to_scene: ToScene) -> Tap | Drag | None:
        point = (event.x, event.y)
        if event.phase == "down":  # a second press replaces one whose release was lost
            self._count += 1
            self._down[event.id] = _Swipe(self._count, point, [point])
            return None
        swipe = self._down.get(event.id)
        if swipe is None:
            return None
        if event.phase != "cancel" and point != swipe.path[-1]:
            swipe.path.append(point)
        x, y = swipe.path[-1]
        moved = (x - swipe.start[0], y - swipe.start[1])
        was_dragging = swipe.dragging
        swipe.dragging |= max(abs(moved[0]), abs(moved[1])) > DRAG_DISTANCE
        if event.phase == "move":
            return (
                Drag("move" if was_dragging else "start", event.id, x, y, *moved) if swipe.dragging else None
            )
        self._ended.append(self._down.pop(event.id))
        if swipe.dragging:
            return Drag("end", event.id, x, y, *moved)
        return Tap(x, y, *to_scene(x, y)) if event.phase == "up" else None

    def take_strokes(self, to_scene: ToScene, ms: float) -> tuple[Stroke, ...]:
        strokes = []
        for swipe in (*self._ended, *self._down.values()):
            points = tuple(round(value) for point in swipe.path for value in to_scene(*point))
            strokes.append(Stroke(swipe.number, points, max(1, round(ms))))
            del swipe.path[:-1]
        self._ended.clear()
        return tuple(strokes)

    def release(self) -> None:
        self._down.clear()
        self._ended.clear()
