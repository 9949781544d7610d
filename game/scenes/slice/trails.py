"""The streak that each blade leaves."""

from collections.abc import Sequence
from math import hypot

from skykit import TICK_MS, DrawList, Stroke

LIFE_MS = 120.0
COLOUR, ALPHA = 0xAADDFF, 0.62
WIDTH, GLOW_WIDTH = 7.0, 20.0


class BladeTrails:
    def __init__(self) -> None:
        self._swipes: dict[int, list[tuple[float, float, float]]] = {}  # x, y and when
        self._now_ms = 0.0

    def tick(self, strokes: Sequence[Stroke]) -> None:
        self._now_ms += TICK_MS
        for swipe, points, _ in strokes:
            trail, count = self._swipes.setdefault(swipe, []), len(points) // 2
            for number in range(count):
                x, y = points[2 * number : 2 * number + 2]
                if not trail or hypot(x - trail[-1][0], y - trail[-1][1]) > 4:
                    trail.append((x, y, self._now_ms - TICK_MS * (1 - (number + 1) / count)))
        oldest = self._now_ms - LIFE_MS
        self._swipes = {
            swipe: kept
            for swipe, trail in self._swipes.items()
            if (kept := [point for point in trail if point[2] > oldest])
        }

    def speed(self, swipe: int) -> float:
        """In units a tick, over what is left of the trail."""
        trail = self._swipes.get(swipe) or [(0.0, 0.0, 0.0)]
        (x, y, start), (to_x, to_y, end) = trail[0], trail[-1]
        return hypot(to_x - x, to_y - y) * TICK_MS / max(end - start, TICK_MS)

    def draw(self, out: DrawList) -> None:
        for trail in self._swipes.values():
            if len(trail) > 1:
                out.polygon(self._ribbon(trail, GLOW_WIDTH), COLOUR, ALPHA)
                out.polygon(self._ribbon(trail, WIDTH), 0xFFFFFF)

    def _ribbon(self, trail: list[tuple[float, float, float]], width: float) -> list[float]:
        """Thin at the tail, and pointed at the tip."""
        upper, lower = list(trail[0][:2]), []
        along_x = along_y = 0.0
        for number, (x, y, when) in enumerate(trail[1:], 1):
            before, after = trail[number - 1], trail[min(number + 1, len(trail) - 1)]
            length = hypot(after[0] - before[0], after[1] - before[1]) or 1
            along_x, along_y = (after[0] - before[0]) / length, (after[1] - before[1]) / length
            half = width / 2 * (1 - (self._now_ms - when) / LIFE_MS)
            upper += (x - along_y * half, y + along_x * half)
            lower.append((x + along_y * half, y - along_x * half))
        tip = (trail[-1][0] + along_x * width * 1.5, trail[-1][1] + along_y * width * 1.5)
        return [*upper, *tip, *(value for point in reversed(lower) for value in point)]
