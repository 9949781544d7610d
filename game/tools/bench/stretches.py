"""Each mode's busiest stretch of play: where a recording of it has the most to draw."""

from collections.abc import Callable, Iterator
from itertools import accumulate
from typing import NamedTuple

from game.formats.replay import Recording, Setup, read_replay
from game.formats.sky import read_level
from game.play.modes import Result, rules_of
from game.play.replays import Recorder
from game.play.run.pilot import Pilot
from game.play.slice.pilot import slice_controls
from game.scenes import SCENES
from game.scenes.launch import Launch
from game.tools.assets import ASSETS, read_asset
from game.tools.bench.headless import SKIP_TICKS, Headless, WindowSize
from skykit import Controls, Key, World
from skykit.engine.timing import TICK_RATE
from skykit.hosts.sdl.platform import PygamePlatform
from skykit.tools.errors import ToolError

MODES = [mode for mode in ("run", "slice", "journey", "workshop") if mode in SCENES]
LAPTOP = WindowSize(1280, 720)
PAN_KEY = "ArrowRight"


class Stretch(NamedTuple):
    mode: str
    recording: Recording | None = None
    start: int = 0
    level: str = ""  # the workshop has no recording, and is measured while it pans along this level

    def open(self, screen: WindowSize, platform: PygamePlatform | None = None) -> Headless:
        if self.recording is None:
            return Headless(Launch(self.mode, self.level), screen, Key(PAN_KEY, True), platform=platform)
        launch = Launch(self.mode, variant=self.recording.setup.variant, watch=self.recording)
        game = Headless(launch, screen, platform=platform)
        game.skip_to(self.start)
        return game


def busiest(mode: str, ticks: int, within: int = 90 * TICK_RATE) -> Stretch:
    """A stretch of `ticks`, from the shipped recordings or from a pilot's game that lasts `within` ticks."""
    if mode == "workshop":
        widths = {
            path.stem: read_level(path.read_bytes()).width for path in sorted(ASSETS.glob("levels/*.sky"))
        }
        return Stretch(mode, level=max(widths, key=widths.__getitem__))
    found = [each for recording in _recordings(mode, within) for each in _loads(mode, recording, ticks)]
    if not found:
        raise ToolError(
            f"no recording of {mode} lasts {ticks / TICK_RATE:.0f} s: ask for fewer or shorter runs"
        )
    return max(found, key=lambda each: each[0])[1]


def piloted(setup: Setup, controls_for: Callable[[World], Controls], ticks: int) -> Recording:
    world = rules_of(setup.mode).build(setup, read_asset)
    recorder = Recorder(setup, world)
    while world.tick < ticks and world.single(Result).outcome == "open":
        recorder.step(controls_for(world))
    return recorder.recording()


def _recordings(mode: str, ticks: int) -> list[Recording]:
    if mode == "run":
        return [piloted(Setup(mode, 1), Pilot().controls, ticks)]
    if mode == "slice":
        return [piloted(Setup(mode, 1, variant="casual"), slice_controls, ticks)]
    shipped = [read_replay(path.read_bytes()) for path in sorted(ASSETS.glob("replays/*.replay"))]
    return [recording for recording in shipped if recording.setup.mode == mode]


def _loads(mode: str, recording: Recording, ticks: int) -> Iterator[tuple[int, Stretch]]:
    """Every stretch, with the length of its draw lists. Unlike a time, that is the same on every machine."""
    game, starts, lengths = Stretch(mode, recording).open(LAPTOP), [], []
    while game.is_playing and game.tick < recording.ticks - SKIP_TICKS:
        starts.append(game.tick)
        game.frame(SKIP_TICKS)
        lengths.append(len(game.out.numbers))
    totals, frames = [0, *accumulate(lengths)], ticks // SKIP_TICKS + 1
    for start, before, after in zip(starts, totals, totals[frames:], strict=False):
        yield after - before, Stretch(mode, recording, start)
