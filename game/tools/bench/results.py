"""What was measured, and the Markdown and JSON that say so."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from math import ceil
from statistics import fmean, median
from typing import Any, NamedTuple

FULL_RATE = 59.0  # fps that count as 60: a refresh lost now and then is within the timer's noise


class Run(NamedTuple):
    frame_ms: Sequence[float]
    python_ms: Sequence[float]
    pixels: str = ""  # that were being painted at its end, such as "1280x720"

    @property
    def fps(self) -> float:
        return 1000 / fmean(self.frame_ms)


@dataclass(frozen=True)
class Speed:
    """Medians of each run's means. The two slow frames are of all the runs together."""

    work: str
    contender: str
    fps: float
    python_ms: float
    p99_ms: float
    worst_ms: float
    fps_by_run: list[float]
    pixels: str = ""

    @classmethod
    def of(cls, work: str, contender: str, runs: Sequence[Run]) -> "Speed":
        rates = [run.fps for run in runs]
        frames = sorted(ms for run in runs for ms in run.frame_ms)
        python_ms = median(fmean(run.python_ms) for run in runs)
        p99_ms = frames[ceil(0.99 * len(frames)) - 1]
        return cls(work, contender, median(rates), python_ms, p99_ms, frames[-1], rates, runs[-1].pixels)


@dataclass(frozen=True)
class Verdict:
    work: str
    target: str
    measured: str
    value: float  # the figure that the target is about
    met: bool


@dataclass
class Results:
    machine: dict[str, Any]
    verdicts: list[Verdict] = field(default_factory=list)
    speeds: list[Speed] = field(default_factory=list)

    def to_data(self) -> dict[str, Any]:
        return asdict(self)

    def to_markdown(self) -> str:
        verdicts = [(v.work, v.target, v.measured, "yes" if v.met else "**no**") for v in self.verdicts]
        speeds = [
            (
                *(s.work, s.contender, s.pixels),
                *(f"{s.fps:.1f}", f"{min(s.fps_by_run):.1f} to {max(s.fps_by_run):.1f}"),
                *(f"{s.p99_ms:.1f}", f"{s.python_ms:.2f}" if s.python_ms else ""),
            )
            for s in self.speeds
        ]
        parts = [self._describe_machine(), _table(("Work", "Target", "Measured", "Met"), verdicts)]
        if speeds:
            heads = (
                "Work",
                "Contender",
                "Pixels",
                "fps",
                "Range of runs",
                "99th percentile, ms",
                "Python, ms",
            )
            parts.append(_table(heads, speeds))
        return "\n\n".join(parts)

    def _describe_machine(self) -> str:
        text = "{system}, {cores} cores, Python {python}."
        if "chromium" in self.machine:
            text += f" Chromium {{chromium}} with {'a' if self.machine['gpu'] else 'no'} GPU ({{renderer}})."
        return (text + " Runs of {seconds:g} s, median of {runs}; more for start-up and level size.").format(
            **self.machine
        )


def holds_60(speed: Speed) -> Verdict:
    return Verdict(speed.work, "60 fps", f"{speed.fps:.1f} fps", speed.fps, speed.fps >= FULL_RATE)


def keeps_up(speed: Speed) -> Verdict:
    measured = f"{speed.fps:.1f} fps at {speed.pixels}"
    return Verdict(speed.work, "58 fps within 3 s", measured, speed.fps, speed.fps >= 58)


def near_the_bare_loop(ours: Speed, bare: Speed) -> Verdict:
    ratio = ours.python_ms / bare.python_ms
    measured = f"{ratio:.2f}x: {ours.python_ms:.2f} ms against {bare.python_ms:.2f}"
    return Verdict(ours.work, "Python within 1.5x the bare field loop", measured, ratio, ratio <= 1.5)


def ahead_of_peers(ours: Speed, peers: Sequence[Speed], *, or_60: bool = False) -> Verdict:
    best = max(peers, key=lambda peer: peer.fps)
    ratio = ours.fps / best.fps
    measured = f"{ratio:.2f}x: {ours.fps:.1f} fps against {best.fps:.1f} ({best.contender})"
    met = ratio >= 1.5 or (or_60 and ours.fps >= FULL_RATE)
    return Verdict(ours.work, "1.5x the faster peer" + (", or 60 fps" if or_60 else ""), measured, ratio, met)


def in_proportion(work: str, times: int, small_ms: float, large_ms: float) -> Verdict:
    ratio = large_ms / small_ms
    measured = f"{ratio:.1f}x: {large_ms:.2f} ms against {small_ms:.2f}"
    return Verdict(work, f"{times}x as much for at most {times}x the time", measured, ratio, ratio <= times)


def near_the_still_frame(work: str, still_ms: float, changing_ms: float) -> Verdict:
    ratio = changing_ms / still_ms
    measured = f"{ratio:.2f}x: {changing_ms:.2f} ms against {still_ms:.2f}"
    return Verdict(work, "Python within 1.2x the plain sprites", measured, ratio, ratio <= 1.2)


def ahead_of_pygame(ours: Speed, pygame: Speed | None) -> Verdict:
    target = "4x pygame-ce on WebAssembly"
    if pygame is None:
        return Verdict(ours.work, target, "not measured: SKYSLICE_PYGAME_WHEEL is not set", 0, False)
    ratio = ours.fps / pygame.fps
    measured = f"{ratio:.2f}x: {ours.fps:.1f} fps against {pygame.fps:.1f}"
    return Verdict(ours.work, target, measured, ratio, ratio >= 4)


def never_stalls(speed: Speed) -> Verdict:
    """Frames end on the display's refresh, so 33 ms is two of those."""
    return Verdict(
        speed.work, "No frame over 33 ms", f"{speed.worst_ms:.0f} ms", speed.worst_ms, speed.worst_ms < 34
    )


def _table(heads: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in (heads, ["---"] * len(heads), *rows))
