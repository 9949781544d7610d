"""The second half of a double click, which must not land on the screen that the first half opened."""

from math import dist

from skykit.engine.events import Pointer

REPEAT_MS, REPEAT_DISTANCE = 400.0, 24.0  # CSS px


class Repeats:
    def __init__(self) -> None:
        self._place = (0.0, 0.0)
        self._left_ms = 0.0
        self._ignored: set[int] = set()

    @property
    def place(self) -> tuple[float, float] | None:
        """Where a press would be ignored just now."""
        return self._place if self._left_ms > 0 else None

    def expect(self, x: float, y: float) -> None:
        """A press here has just changed the screen."""
        self._place, self._left_ms = (x, y), REPEAT_MS

    def pass_time(self, ms: float) -> None:
        self._left_ms -= ms

    def ignores(self, event: Pointer) -> bool:
        """Whether this is part of such a press, up to its release."""
        if event.phase == "down":
            self._ignored.discard(event.id)
            if self.place and dist(self.place, (event.x, event.y)) < REPEAT_DISTANCE:
                self._ignored.add(event.id)
        ignored = event.id in self._ignored
        if event.phase in ("up", "cancel"):
            self._ignored.discard(event.id)
        return ignored
