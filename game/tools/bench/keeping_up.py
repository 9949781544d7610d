"""The rows in which a host may paint fewer pixels, as it does for a player."""

import asyncio
import os
import shutil
import subprocess
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing import get_context

from game.project import PROJECT
from game.tools.bench import results
from game.tools.bench.browser import Chromium
from game.tools.bench.headless import Screen
from game.tools.bench.in_page import OURS, PHONE, Effort, at_stretch
from game.tools.bench.native import MONITOR
from game.tools.bench.results import Run, Speed, Verdict
from game.tools.bench.stretches import Stretch
from skykit.engine.timing import TICK_RATE
from skykit.hosts.sdl.desktop import DesktopHost
from skykit.runtime.stores import MemoryStore

SETTLING_SECONDS = 3
SETTLING_TICKS = SETTLING_SECONDS * TICK_RATE
TABLET, LARGEST = Screen(1180, 820, 2), Screen(3840, 2160)
DEVICES = ((PHONE, 1), (TABLET, 1), (LARGEST, 1), (PHONE, 2), (LARGEST, 2))  # with how many times slower


def in_page(chromium: Chromium, stretch: Stretch, effort: Effort) -> list[Speed | Verdict]:
    speeds = []
    for screen, slower in DEVICES:
        # The way to the stretch looks like a slow device, so it is taken with no pixels to spare.
        with at_stretch(chromium, stretch, Screen(200, 160, screen.ratio), resolution="auto") as tab:
            tab.throttle(slower)
            tab.page.set_viewport_size({"width": screen.width, "height": screen.height})
            tab.probe("play", SETTLING_SECONDS * 1000)
            runs = [Run(**tab.probe("play", effort.seconds * 1000)) for _ in range(effort.runs)]
        throttle = f", {slower}x throttle" if slower > 1 else ""
        speeds.append(Speed.of(f"{stretch.mode}, {screen}{throttle}, pixel budget", OURS, runs))
    return [*speeds, *map(results.keeps_up, speeds)]


def in_window(stretch: Stretch, effort: Effort) -> list[Speed | Verdict]:
    speeds = []
    for screen in MONITOR, LARGEST:
        # SDL chooses its video driver once in a process.
        with _display(screen) as display, ProcessPoolExecutor(1, get_context("spawn")) as process:
            runs = process.submit(_play_in_window, display, stretch, screen, effort).result()
        speeds.append(Speed.of(f"{stretch.mode}, window, {screen}", OURS, runs))
    return [*speeds, *map(results.keeps_up, speeds)]


@contextmanager
def _display(screen: Screen) -> Iterator[str]:
    """An X display of this size where Xvfb is installed. Otherwise "", for the real screen."""
    if not shutil.which("Xvfb"):
        yield ""
        return
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", f"{screen}x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        assert server.stdout
        try:
            yield ":" + server.stdout.readline().strip()
        finally:
            server.terminate()


def _play_in_window(display: str, stretch: Stretch, screen: Screen, effort: Effort) -> list[Run]:
    os.environ.pop("SDL_VIDEODRIVER", None)
    if display:
        os.environ |= {"DISPLAY": display, "SDL_VIDEODRIVER": "x11", "SDL_AUDIODRIVER": "dummy"}
    host = DesktopHost(PROJECT, MemoryStore())
    host.window.position, host.window.size = (0, 0), (screen.width, screen.height)
    game = stretch.open(screen, host.platform)

    async def play(seconds: float) -> Run:
        frame_ms: list[float] = []
        python_ms = []
        while sum(frame_ms) < seconds * 1000 and (frame := await host.next_frame()):
            out = game.app.frame(*frame)
            frame_ms.append(frame[0])
            python_ms.append(host.frame_age_ms())
            host.present(out)
        return Run(frame_ms, python_ms, "{}x{}".format(*host.budget.pixels))

    async def every_run() -> list[Run]:
        await play(SETTLING_SECONDS)
        return [await play(effort.seconds) for _ in range(effort.runs)]

    return asyncio.run(every_run())
