"""The rows for a maker's kinds of work: the project in `crowds`, and its sprites on other engines."""

import os
import subprocess
import sys
from contextlib import ExitStack
from itertools import pairwise
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import process_time

from game.tools.bench import crowds, results
from game.tools.bench.browser import PAGES, Chromium
from game.tools.bench.crowd_project import MAP_SIDES, project_files
from game.tools.bench.headless import Screen
from game.tools.bench.in_page import Effort, take_turns
from game.tools.bench.results import Speed, Verdict
from skykit import TICK_MS, LaunchOptions, Request, Resized, Stage
from skykit.engine.app.app import App
from skykit.tools.errors import ToolError
from skykit.tools.site.files import Tree, read_tree, write_tree
from skykit.tools.site.npm import installed

SCREEN = Screen(crowds.WIDTH, crowds.HEIGHT)
WORK = {
    "sprites": "2,000 sprites",
    "churn": "2,000 sprites, a spawn and a despawn a tick",
    "animated": "2,000 animated sprites",
    "particles": "5,000 particles",
    "bullets": "500 bullets, 200 enemies",
    "map": "500x500 map",
}
SPRITE_SCENES = ("sprites", "churn", "animated")
OURS, PYGAME = "Skykit", "pygame-ce, WebAssembly"
_RIG = PAGES.parents[1] / "tests/rig"  # pins the Pyodide that can load pygbag's wheel
_TENFOLD = {"sprites": 2000, "churn": 2000, "animated": 2000, "particles": 5000, "bullets": 500}
_FRAMES = 10  # in a native sample


def publish(chromium: Chromium) -> str:
    """Returns the project's address, to which a scene's name is added."""
    if "crowds/index.html" not in chromium.site:
        chromium.site |= {f"crowds/{name}": data for name, data in built(project_files()).items()}
    return "crowds/?scene="


def publish_peers(chromium: Chromium) -> dict[str, str]:
    """As `publish`, for each peer."""
    rig = _rig()
    chromium.site |= rig | {"bench/balls.png": project_files()["assets/art/balls.png"]}
    peers = {"PixiJS, canvas": "pixi-canvas", "PixiJS, WebGL": "pixi-webgl"}
    if rig:
        peers[PYGAME] = "pygame"
    return {name: f"bench/crowd.html?contender={peer}&scene=" for name, peer in peers.items()}


def in_page(chromium: Chromium, effort: Effort) -> list[Speed | Verdict]:
    """Each scene at the display's rate."""
    address = publish(chromium)
    speeds = _race(chromium, {(work, OURS): address + scene for scene, work in WORK.items()}, effort)
    still, *changing = speeds[: len(SPRITE_SCENES)]
    costs = [results.near_the_still_frame(each.work, still.python_ms, each.python_ms) for each in changing]
    return [*speeds, *map(results.holds_60, speeds), *costs]


def beside_peers(chromium: Chromium, effort: Effort) -> list[Speed | Verdict]:
    """The sprites, with no refresh limit. Every contender ticks 60 times a second."""
    addresses = {OURS: publish(chromium), **publish_peers(chromium)}
    found: list[Speed | Verdict] = []
    with chromium.uncapped() as uncapped:
        for scene in SPRITE_SCENES:
            work = f"{WORK[scene]}, uncapped"
            tabs = {(work, name): address + scene for name, address in addresses.items()}
            ours, *peers = speeds = _race(uncapped, tabs, effort)
            pygame = next((peer for peer in peers if peer.contender == PYGAME), None)
            found += [*speeds, results.ahead_of_pygame(ours, pygame)]
    return found


def natively(effort: Effort) -> list[Verdict]:
    """The processor's time for a frame's tick and draw list, under change and with ten times the work."""
    games = {
        scene: [open_scene(scene, count=each) for each in (count // 10, count, 10 * count)]
        for scene, count in _TENFOLD.items()
    } | {"map": [open_scene("map", side=side) for side in MAP_SIDES]}
    samples: dict[App, list[float]] = {game: [] for sizes in games.values() for game in sizes}
    for _ in range(3 * effort.runs):
        for game, each_ms in samples.items():
            game.frame(TICK_MS, [])  # the last game's turn has emptied the processor's cache
            began = process_time()
            for _ in range(_FRAMES):
                game.frame(TICK_MS, [])
            each_ms.append((process_time() - began) * 1000 / _FRAMES)
    ms = {scene: [median(samples[game]) for game in sizes] for scene, sizes in games.items()}
    verdicts = [
        results.near_the_still_frame(f"{WORK[scene]}, native", ms["sprites"][1], ms[scene][1])
        for scene in SPRITE_SCENES[1:]
    ]
    for scene, times in ms.items():
        for step, pair in zip(("from a tenth", "to ten times"), pairwise(times), strict=False):
            verdicts.append(results.in_proportion(f"{WORK[scene]}, native, {step}", 10, *pair))
    return verdicts


def open_scene(scene: str, **parameters: int) -> App:
    opening = LaunchOptions({"scene": scene} | {name: str(value) for name, value in parameters.items()})
    game = App(Stage(_Unseen(), crowds.PROJECT, opening))
    game.frame(0, [Resized(*SCREEN)])
    return game


class _Unseen:
    """A platform that has the project's files, and paints and stores nothing."""

    def read_asset(self, path: str) -> bytes:
        return project_files()[f"assets/{path}"]

    def load(self, key: str) -> None:
        return None

    def measure_text(self, text: str, size: float) -> float:
        return 0.0

    def now_ms(self) -> float:
        return 0.0

    def request(self, request: Request) -> None:
        pass


def _race(chromium: Chromium, addresses: dict[tuple[str, str], str], effort: Effort) -> list[Speed]:
    with ExitStack() as stack:
        tabs = {name: stack.enter_context(chromium.open(path, SCREEN)) for name, path in addresses.items()}
        return take_turns(tabs, effort)


def built(project: Tree | None) -> Tree:
    """The site of these files, or else of a new project, made with the commands that a maker uses."""

    def skykit(*arguments: str) -> None:
        command = [sys.executable, "-m", "skykit.tools.cli", *arguments]
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
        if done.returncode:
            raise ToolError(f"the benchmark's project did not build: {done.stderr.strip()}")

    with TemporaryDirectory() as folder:
        if project:
            write_tree(Path(folder), project)
        else:
            skykit("new", ".")
        skykit("build", "--out", "site")
        return read_tree(Path(folder, "site"))


def _rig() -> Tree:
    wheel = os.environ.get("SKYSLICE_PYGAME_WHEEL")
    if not wheel:
        return {}
    if not Path(wheel).is_file() or not _RIG.is_dir():
        raise ToolError("pygame-ce is measured from a checkout, with SKYSLICE_PYGAME_WHEEL naming its wheel")
    runtime = read_tree(installed(_RIG, ["pyodide"]) / "pyodide", "bench/rig/")
    return runtime | {"bench/rig/pygame.whl": Path(wheel).read_bytes()}
