"""The rows for a maker's kinds of work: the project in `crowds`, and its sprites on other engines."""

import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from game.tools.bench import results
from game.tools.bench.browser import PAGES, Chromium
from game.tools.bench.crowd_project import project_files
from game.tools.bench.in_page import Effort, race, take_turns
from game.tools.bench.results import Speed, Verdict
from game.tools.bench.stretches import LAPTOP
from skykit import TICK_MS
from skykit.tools.errors import ToolError
from skykit.tools.files import Tree, read_tree, write_tree
from skykit.tools.site.python.npm import installed

WORK = {
    "sprites": "2,000 sprites",
    "churn": "2,000 sprites, a spawn and a despawn a tick",
    "animated": "2,000 animated sprites",
    "posed": "2,000 sprites, each turned, scaled and faded",
    "deep": "2,000 sprites, each at its own depth",
    "particles": "5,000 particles",
    "bullets": "500 bullets, 200 enemies",
    "map": "500x500 map",
    "path": "a path across an open 200x200 map, on each tick",
}
EXAMPLES = {"sand": "", "lantern": "?scene=cave"}
OURS, PYGAME = "Skykit", "pygame-ce, WebAssembly"
_RIG = PAGES.parents[1] / "tests/rig"  # pins the Pyodide that can load pygbag's wheel


def publish(chromium: Chromium) -> str:
    """Returns the project's address, to which a scene's name is added."""
    if "crowds/index.html" not in chromium.site:
        chromium.site |= {f"crowds/{name}": data for name, data in built(project_files()).items()}
    return "crowds/?scene="


def publish_peers(chromium: Chromium) -> dict[str, str]:
    """The address of each peer's bouncing sprites."""
    rig = _rig()
    chromium.site |= rig | {"bench/balls.png": project_files()["assets/art/balls.png"]}
    peers = {"PixiJS, canvas": "pixi-canvas", "PixiJS, WebGL": "pixi-webgl"}
    if rig:
        peers[PYGAME] = "pygame"
    return {name: f"bench/crowd.html?contender={peer}" for name, peer in peers.items()}


def in_page(chromium: Chromium, effort: Effort) -> list[Speed | Verdict]:
    """Each scene at the display's rate, with one tick in each frame."""
    address = publish(chromium)
    speeds = race(
        chromium,
        {(work, OURS): address + scene for scene, work in WORK.items()},
        effort._replace(is_stepped=True),
    )
    plain, *others = speeds[:5]
    costs = [results.python_within(2, each, plain, "the plain sprites") for each in others]
    path = next(each for each in speeds if each.work == WORK["path"])
    measured = f"{path.python_ms:.2f} ms of Python a frame"
    in_a_frame = Verdict(path.work, "less than one frame", measured, path.python_ms, path.python_ms < TICK_MS)
    return [*speeds, *costs, in_a_frame]


def batch(chromium: Chromium, effort: Effort) -> list[Speed | Verdict]:
    address = publish(chromium)
    paths = {(f"20,000 sprites from numpy, as {how}", OURS): address + how for how in ("batch", "pictures")}
    batched, one_by_one = race(chromium, paths, effort)
    return [batched, one_by_one, results.python_within(0.1, batched, one_by_one, "out.picture")]


def examples(chromium: Chromium, effort: Effort) -> list[Speed | Verdict]:
    """Those that lean on pixels and on light, with all their pixels and a key held."""
    speeds = []
    for name, query in EXAMPLES.items():
        chromium.site |= {f"{name}/{path}": data for path, data in built(name).items()}
        with chromium.open(f"{name}/{query}", LAPTOP) as tab:
            tab.page.keyboard.down("Space")
            speeds += take_turns({(f"{name}, {LAPTOP}", OURS): tab}, effort)
    return [*speeds, *map(results.keeps_up, speeds)]


def beside_peers(chromium: Chromium, effort: Effort) -> list[Speed | Verdict]:
    """The plain sprites, with no refresh limit. Every contender ticks 60 times a second."""
    addresses = {OURS: publish(chromium) + "sprites", **publish_peers(chromium)}
    with chromium.uncapped() as uncapped:
        paths = {("2,000 sprites, uncapped", name): address for name, address in addresses.items()}
        speeds = race(uncapped, paths, effort)
    return [*speeds, *(results.ahead(speeds[0], peer, 3) for peer in speeds if peer.contender == PYGAME)]


def built(project: Tree | str) -> Tree:
    """The site of these files, or of a copy of this example, made with the commands that a maker uses."""

    def skykit(*arguments: str) -> None:
        command = [sys.executable, "-m", "skykit", *arguments]
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
        if done.returncode:
            raise ToolError(f"the benchmark's project did not build: {done.stderr.strip()}")

    with TemporaryDirectory() as folder:
        if isinstance(project, dict):
            write_tree(Path(folder), project)
        else:
            skykit("new", ".", "--from", project)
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
