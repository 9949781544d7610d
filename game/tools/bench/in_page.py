"""The rows that are measured in Chromium."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, ExitStack, contextmanager
from typing import NamedTuple

from game.formats.replay import write_replay
from game.tools.bench import results
from game.tools.bench.browser import Chromium, Tab
from game.tools.bench.headless import Screen
from game.tools.bench.results import Run, Speed, Verdict
from game.tools.bench.stretches import LAPTOP, PAN_KEY, Stretch
from game.tools.bench.work import Workload, work_json
from skykit.engine.timing import TICK_RATE
from skykit.tools.errors import ToolError

PHONE = Screen(844, 390, 3)
FIELD = Workload("field", "field", Screen(640, 480))
DENSE = Workload("dense", "field", Screen(640, 480), density=2)
LAYERS = Workload("layers", "layers", PHONE)
OURS, BARE = "Skyslice", "Bare loop"
PEERS = {
    "PixiJS, canvas": "pixi&renderer=canvas",
    "PixiJS, WebGL": "pixi&renderer=webgl",
    "Phaser, canvas": "phaser&renderer=canvas",
    "Phaser, WebGL": "phaser&renderer=webgl",
}
WARM_UP_SECONDS = 0.5
CRAWL_FPS = 3  # a peer this slow, as emulated WebGL can be, gets no more turns: each would take many seconds


class Effort(NamedTuple):
    runs: int
    seconds: float  # of each

    @property
    def ticks(self) -> int:
        """All that the runs of one contender can take up."""
        return round((WARM_UP_SECONDS + self.runs * (self.seconds + 0.1)) * TICK_RATE)


def addresses(chromium: Chromium, workload: Workload) -> dict[str, str]:
    """Publish a workload, and say where each contender draws it."""
    chromium.site[f"bench/workloads/{workload.name}.json"] = work_json(workload)
    others = {BARE: "bare", **PEERS}
    return {
        OURS: f"?scene={workload.scene}&density={workload.density}",
        **{name: f"bench/?work={workload.name}&contender={query}" for name, query in others.items()},
    }


def race(chromium: Chromium, workload: Workload, effort: Effort) -> list[Speed | Verdict]:
    ours, bare, *peers = speeds = _line_up(chromium, workload, effort)
    if workload == FIELD:
        return [*speeds, results.holds_60(ours), results.near_the_bare_loop(ours, bare)]
    if workload == LAYERS:
        return [*speeds, results.ahead_of_peers(ours, peers, or_60=True)]
    # At 60 frames a second nothing can be 1.5 times a peer that passes 40, however little work it does.
    with chromium.uncapped() as uncapped:
        free, _, *free_peers = more = _line_up(uncapped, workload._replace(name="dense-uncapped"), effort)
    return [*speeds, *more, results.holds_60(ours), results.ahead_of_peers(free, free_peers)]


def _line_up(chromium: Chromium, workload: Workload, effort: Effort) -> list[Speed]:
    work = f"{workload.name}, {workload.screen}"
    with ExitStack() as stack:
        tabs = {
            (work, name): stack.enter_context(chromium.open(address, workload.screen))
            for name, address in addresses(chromium, workload).items()
        }
        return take_turns(tabs, effort)


def entities(chromium: Chromium, effort: Effort) -> list[Speed | Verdict]:
    """The field, and the field tiled four times as finely each way."""
    with ExitStack() as stack:
        tabs = {
            (f"field, density {density}", OURS): stack.enter_context(
                chromium.open(f"?scene=field&density={density}", FIELD.screen)
            )
            for density in (1, 4)
        }
        few, many = take_turns(tabs, effort)
    return [few, many, results.in_proportion("field, Python", 16, few.python_ms, many.python_ms)]


def open_floor(chromium: Chromium) -> AbstractContextManager[Tab]:
    """The bare field loop, which every mode's Python time is judged against."""
    return chromium.open(addresses(chromium, FIELD)[BARE], FIELD.screen)


@contextmanager
def at_stretch(
    chromium: Chromium, stretch: Stretch, screen: Screen, resolution: str = "full"
) -> Iterator[Tab]:
    address = f"?scene={stretch.mode}&level={stretch.level}&resolution={resolution}"
    with chromium.open(address, screen) as tab:
        tab.page.keyboard.down(PAN_KEY)  # any key also lets the sound start
        if stretch.recording:
            tab.probe("watch", write_replay(stretch.recording), stretch.start)
        yield tab
        if tab.page.evaluate("skyslice.state().paused"):
            raise ToolError(f"{stretch.mode} stopped while it was being measured")


def play(chromium: Chromium, stretch: Stretch, floor: Tab, effort: Effort) -> list[Speed | Verdict]:
    """A mode on two screens, with all their pixels. The runs follow one another through its stretch."""
    with ExitStack() as stack:
        tabs = {}
        for screen in (LAPTOP, PHONE):
            tabs[f"{stretch.mode}, {screen}", OURS] = stack.enter_context(
                at_stretch(chromium, stretch, screen)
            )
        *speeds, bare = take_turns(tabs | {(f"field, beside {stretch.mode}", BARE): floor}, effort)
    checks: tuple[Callable[[Speed], Verdict], ...] = (
        results.holds_60,
        lambda ours: results.near_the_bare_loop(ours, bare),
        results.never_stalls,
    )
    return [*speeds, bare, *(check(speed) for speed in speeds for check in checks)]


def take_turns(tabs: Mapping[tuple[str, str], Tab], effort: Effort) -> list[Speed]:
    """Each tab, named by its work and contender, runs in turn, so a slow moment is shared by all."""
    runs: dict[tuple[str, str], list[Run]] = {name: [] for name in tabs}
    for tab in tabs.values():
        tab.probe("play", WARM_UP_SECONDS * 1000)
    for _ in range(effort.runs):
        for name, tab in tabs.items():
            if not runs[name] or min(run.fps for run in runs[name]) > CRAWL_FPS or name[1] not in PEERS:
                runs[name].append(Run(**tab.probe("play", effort.seconds * 1000)))
    return [Speed.of(*name, runs[name]) for name in tabs]
