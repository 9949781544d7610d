"""What was measured, and the Markdown and JSON that say so."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from math import ceil
from statistics import fmean, median
from typing import Any, NamedTuple


class Trial(NamedTuple):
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
    def of(cls, work: str, contender: str, runs: Sequence[Trial]) -> "Speed":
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
class Report:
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


def keeps_up(speed: Speed) -> Verdict:
    return Verdict(speed.work, "58 fps", f"{speed.fps:.1f} fps at {speed.pixels}", speed.fps, speed.fps >= 58)


def ahead(ours: Speed, peer: Speed, times: float) -> Verdict:
    ratio = ours.fps / peer.fps
    measured = f"{ratio:.2f}x: {ours.fps:.1f} fps against {peer.fps:.1f}"
    return Verdict(ours.work, f"{times}x {peer.contender}", measured, ratio, ratio >= times)


def python_within(times: float, ours: Speed, other: Speed, name: str) -> Verdict:
    ratio = ours.python_ms / other.python_ms
    measured = f"{ratio:.2f}x: {ours.python_ms:.2f} ms against {other.python_ms:.2f}"
    return Verdict(ours.work, f"Python within {times}x {name}", measured, ratio, ratio <= times)


def _table(heads: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in (heads, ["---"] * len(heads), *rows))
