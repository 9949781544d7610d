"""The rows that are measured in Chromium."""

from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, ExitStack, contextmanager
from typing import NamedTuple

from game.formats.replay import write_replay
from game.tools.bench import field, results
from game.tools.bench.browser import Chromium, Tab
from game.tools.bench.headless import WindowSize
from game.tools.bench.results import Speed, Trial, Verdict
from game.tools.bench.stretches import LAPTOP, PAN_KEY, Stretch
from skykit.engine.timing import TICK_RATE
from skykit.tools.errors import ToolError

PHONE = WindowSize(844, 390, 3)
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
    is_stepped: bool = False  # one tick a frame, so that frames of different lengths hold the same work

    @property
    def ticks(self) -> int:
        """All that the runs of one contender can take up."""
        return round((WARM_UP_SECONDS + self.runs * (self.seconds + 0.1)) * TICK_RATE)


def addresses(chromium: Chromium, density: int) -> dict[str, str]:
    """Publish the depth field, and say where each contender draws it."""
    chromium.site |= field.field_files(density)
    others = {BARE: "bare", **PEERS}
    return {
        OURS: f"?scene=field&density={density}",
        **{name: f"bench/?density={density}&contender={query}" for name, query in others.items()},
    }


def depth_field(chromium: Chromium, effort: Effort) -> list[Speed | Verdict]:
    """With no refresh limit, since at 60 frames a second nothing can be far ahead of a peer that holds 40."""
    with chromium.uncapped() as uncapped:
        paths = {("depth field, uncapped", name): path for name, path in addresses(chromium, 2).items()}
        ours, _, *peers = speeds = race(uncapped, paths, effort)
    return [*speeds, results.ahead(ours, max(peers, key=lambda peer: peer.fps), 1.8)]


def race(chromium: Chromium, paths: Mapping[tuple[str, str], str], effort: Effort) -> list[Speed]:
    with ExitStack() as stack:
        tabs = {name: stack.enter_context(chromium.open(path, field.SIZE)) for name, path in paths.items()}
        return take_turns(tabs, effort)


def open_floor(chromium: Chromium) -> AbstractContextManager[Tab]:
    """The bare field loop, which every mode's Python time is judged against."""
    return chromium.open(addresses(chromium, 1)[BARE], field.SIZE)


@contextmanager
def at_stretch(
    chromium: Chromium, stretch: Stretch, screen: WindowSize, resolution: str = "full"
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
    costs = [results.python_within(1.5, speed, bare, "the bare field loop") for speed in speeds]
    return [*speeds, bare, *costs]


def take_turns(tabs: Mapping[tuple[str, str], Tab], effort: Effort) -> list[Speed]:
    """Each tab, named by its work and contender, runs in turn, so a slow moment is shared by all."""
    runs: dict[tuple[str, str], list[Trial]] = {name: [] for name in tabs}
    for tab in tabs.values():
        tab.probe("play", WARM_UP_SECONDS * 1000)
    for _ in range(effort.runs):
        for name, tab in tabs.items():
            if not runs[name] or min(run.fps for run in runs[name]) > CRAWL_FPS or name[1] not in PEERS:
                runs[name].append(Trial(**tab.probe("play", effort.seconds * 1000, effort.is_stepped)))
    return [Speed.of(*name, runs[name]) for name in tabs]
