"""Measuring: the panel behind F3, and the performance log."""

from collections import deque
from collections.abc import Callable
from math import sqrt

from skykit.engine.graphics.draw_list import DrawList
from skykit.engine.graphics.viewport import Viewport

WARM_UP_MS = 4000.0
REPORT_FRAMES = 400
SLOW_FPS = 40.0


class DebugPanel:
    def __init__(self, now_ms: Callable[[], float]) -> None:
        self.visible = False
        self.values: dict[str, object] = {}  # any code may set, change, remove or clear these
        self.log: deque[str] = deque(maxlen=20)
        self._now_ms = now_ms
        self._clock_ms = self._began_ms = self._lap_ms = 0.0
        self._last_second: deque[float] = deque()
        self._cycles: deque[float] = deque(maxlen=5)
        self._laps: dict[str, float] = {}
        self._samples: list[tuple[float, float]] = []

    @property
    def fps(self) -> int:
        return len(self._last_second)

    @property
    def cycle_ms(self) -> float:
        return sum(self._cycles) / max(1, len(self._cycles))

    def begin_frame(self) -> None:
        self._began_ms = self._lap_ms = self._now_ms()

    def lap(self, name: str) -> None:
        """Charge the time since the last lap to a name. A world's `stopwatch` calls this for each system."""
        if self.visible:
            now = self._now_ms()
            self._laps[name] = self._laps.get(name, 0.0) * 0.95 + (now - self._lap_ms) * 0.05
            self._lap_ms = now

    def forget_laps(self) -> None:
        self._laps.clear()

    def end_frame(self, elapsed_ms: float) -> None:
        work_ms = self._now_ms() - self._began_ms
        self._cycles.append(work_ms)
        self._clock_ms += max(0.0, elapsed_ms)
        self._last_second.append(self._clock_ms)
        while self._last_second[0] <= self._clock_ms - 999.999:
            self._last_second.popleft()
        if self._clock_ms > WARM_UP_MS and elapsed_ms > 0:
            self._samples.append((work_ms, 1000 / elapsed_ms))
            if len(self._samples) == REPORT_FRAMES:
                self._report()

    def lines(self) -> list[str]:
        return [
            f"fps {self.fps}",
            f"work per frame {self.cycle_ms:.2f} ms",
            *(f"{name} {value}" for name, value in self.values.items()),
            *(f"{name} {ms:.2f} ms" for name, ms in self._laps.items()),
            *list(self.log)[-1:],
        ]

    def draw(self, out: DrawList, view: Viewport, measure: Callable[[str, float], float]) -> None:
        lines, (left, top, _, _) = self.lines(), view.safe
        width = 20 * (max(measure(line, 12) for line in lines) // 20 + 2)
        out.rect(left + 12, top + 76, width, 16 * len(lines) + 12, 0x000000, 0.6, radius=8)
        for number, line in enumerate(lines):
            out.text(line, left + 22, top + 90 + 16 * number, 12, 0xFFFFFF)

    def _report(self) -> None:
        (work, work_spread), (fps, fps_spread) = map(_mean_and_spread, zip(*self._samples, strict=True))
        verdict = ", slow" if fps < SLOW_FPS else ""
        self.log.append(f"work {work:.2f} ± {work_spread:.2f} ms, {fps:.1f} ± {fps_spread:.1f} fps{verdict}")
        self._samples.clear()


def _mean_and_spread(values: tuple[float, ...]) -> tuple[float, float]:
    mean = sum(values) / len(values)
    return mean, sqrt(sum((value - mean) ** 2 for value in values) / len(values))
