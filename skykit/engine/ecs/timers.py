"""Events that wait for a moment of game time."""

from collections.abc import Iterable
from heapq import heappop, heappush

Timer = tuple[float, int, object]  # when it is due, its number and its event


class Timers:
    def __init__(self, waiting: Iterable[Timer] = (), last_number: int = 0) -> None:
        self.last_number = last_number
        self._heap = sorted(waiting)  # a cancelled timer stays here for a while, and is skipped
        self._waiting = {timer[1]: timer for timer in self._heap}

    def start(self, due_ms: float, event: object) -> int:
        self.last_number += 1
        timer = self._waiting[self.last_number] = (due_ms, self.last_number, event)
        heappush(self._heap, timer)
        return self.last_number

    def cancel(self, number: int) -> None:
        self._waiting.pop(number, None)
        if len(self._heap) > 2 * len(self._waiting):
            self._heap = list(self.waiting())

    def take_due(self, now_ms: float) -> Timer | None:
        while self._heap and self._heap[0][0] <= now_ms:
            if timer := self._waiting.pop(heappop(self._heap)[1], None):
                return timer
        return None

    def waiting(self) -> tuple[Timer, ...]:
        """The soonest first."""
        return tuple(sorted(self._waiting.values()))
