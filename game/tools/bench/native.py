"""The rows that are measured in this process."""

import gc
import sys
from statistics import median
from time import perf_counter

from game.formats.level import Level
from game.formats.replay import Setup
from game.play.journey import rules
from game.play.journey.terrain import Terrain
from game.play.replays import Recorder
from game.play.run.pilot import Pilot
from game.tools.bench.in_page import Effort
from game.tools.bench.results import Verdict
from game.tools.bench.stretches import LAPTOP, Stretch, piloted
from skykit import RIGHT, A, B, Controls
from skykit.engine.timing import TICK_RATE
from skykit.tools.errors import ToolError

MINUTE = 60 * TICK_RATE
_STREET = (
    *["." * 20] * 10,
    "......ooo......C....",
    ".....B?B?B..........",
    "..............===...",
    "..o...............o.",
    "........w...s.......",
    *["#" * 20] * 2,
)


def level_size(effort: Effort) -> list[Verdict]:
    """The same run along the same street, in a small level and at the bottom of a large, full one."""
    times: dict[tuple[int, int], list[float]] = {(212, 17): [], (1000, 100): []}
    ticks, endings = 15 * TICK_RATE, set()
    for _ in range(5 * effort.runs):  # each is over in a twentieth of a second
        for size, each_ms in times.items():
            world = rules.enter(Terrain(streets(*size)), (48.0, (size[1] - 2) * 32.0), unbreakable=True)
            began = perf_counter()
            for tick in range(ticks):
                world.step(Controls(RIGHT | B | (A if tick % 50 < 20 else 0), A | B if tick % 50 == 0 else 0))
            each_ms.append((perf_counter() - began) * 1000 / ticks)
            endings.add(len(world))
    if len(endings) > 1:
        raise ToolError("the two levels did not wake the same things, so their ticks cannot be compared")
    small, large = map(median, times.values())
    measured = f"{large / small:.2f}x: {large:.3f} ms against {small:.3f}"
    target = "A tick within 1.2x one in 212x17"
    return [Verdict("journey, 1000x100 tiles", target, measured, large / small, large / small <= 1.2)]


def streets(columns: int, rows: int) -> Level:
    """A street along the bottom, and more above it wherever they are too far off to wake."""
    street = [(row * columns)[:columns] for row in _STREET]
    above = street * max(0, rows // len(street) - 2)
    return Level((*above, *["." * columns] * (rows - len(above) - len(street)), *street))


def memory(minutes: float = 30) -> list[Verdict]:
    """Growth after the first sixth. The recording is meant to grow, up to an hour, so it is counted apart."""
    ticks = round(minutes * MINUTE)
    recording = piloted(Setup("run", 1), Pilot().controls, ticks + MINUTE // 6)
    if recording.outcome != "open":
        raise ToolError(f"the pilot fell after {recording.ticks / MINUTE:.1f} of {minutes:g} minutes")
    game = Stretch("run", recording, ticks // 6).open(LAPTOP)
    early = held_megabytes(game.app, without=Recorder)
    game.skip_to(ticks)
    late = held_megabytes(game.app, without=Recorder)
    recorded = held_megabytes(game.app) - late
    measured = (
        f"{late - early:+.2f} MB on {early:.1f} MB of Python objects; the recording is {recorded:.1f} MB more"
    )
    target = "Level: within 0.25 MB"
    return [Verdict(f"run, {minutes:g} minutes", target, measured, late - early, late - early <= 0.25)]


def held_megabytes(root: object, without: type | tuple[()] = ()) -> float:
    """The size of all that can be reached from an object or from any module, caches included."""
    seen, waiting, total = set(), [root, sys.modules], 0
    while waiting:
        each = waiting.pop()
        if id(each) not in seen and not issubclass(type(each), without):
            seen.add(id(each))
            total += sys.getsizeof(each)
            waiting += gc.get_referents(each)
    return total / 1e6
