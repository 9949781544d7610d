"""What a change to one small key of `stage.saved` costs, alone and beside 2 MB of other data."""

from statistics import median
from time import perf_counter

from game.tools.bench.in_page import Effort
from game.tools.bench.results import Verdict
from skykit import Project, Scene
from skykit.testing import Player

PROJECT = Project(name="Saving", start=Scene)
FRAMES = 31  # in which a change is always written
CHANGES = 40


def small_change(effort: Effort) -> list[Verdict]:
    """Whole frames of an empty scene, with storage in memory, so that no disk or drawing hides the cost."""
    records = [{"x": number, "y": -number, "kind": "rock"} for number in range(57_000)]
    held = _with({"world": records})
    players = {
        "alone": _with({}),
        "2 MB in one key": _with({"world": records}).restart(),
        "2 MB in one key that the game holds": held,
        "2 MB in 5,700 keys": _with({f"room {n}": records[n::5700] for n in range(5700)}).restart(),
    }
    times: dict[str, list[float]] = {name: [] for name in players}
    for _ in range(effort.runs * CHANGES):
        for name, player in players.items():
            began = perf_counter()
            player.stage.saved["coins"] += 1
            player.wait(FRAMES)
            times[name].append((perf_counter() - began) * 1000)
    alone, verdicts = median(times.pop("alone")), []
    for name, each_ms in times.items():
        ratio = median(each_ms) / alone
        measured = f"{ratio:.2f}x: {median(each_ms):.2f} ms against {alone:.2f}, for {FRAMES} frames"
        verdicts.append(Verdict(f"a small change beside {name}", "2x alone", measured, ratio, ratio <= 2))
    return verdicts


def _with(values: dict[str, object]) -> Player:
    player = Player(PROJECT)
    player.stage.saved.update(values, coins=0)
    player.stage.flush()
    return player
