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
from game.tools.bench.headless import WindowSize
from game.tools.bench.in_page import OURS, PHONE, Effort, at_stretch
from game.tools.bench.results import Speed, Trial, Verdict
from game.tools.bench.stretches import Stretch
from skykit.engine.timing import TICK_RATE
from skykit.hosts.sdl.desktop.host import DesktopHost
from skykit.runtime.stores import MemoryStore

SETTLING_SECONDS = 3
SETTLING_TICKS = SETTLING_SECONDS * TICK_RATE
MONITOR = WindowSize(1920, 1080)


def in_page(chromium: Chromium, stretch: Stretch, effort: Effort) -> list[Speed | Verdict]:
    # The way to the stretch looks like a slow device, so it is taken with no pixels to spare.
    with at_stretch(chromium, stretch, WindowSize(200, 160, PHONE.ratio), resolution="auto") as tab:
        tab.page.set_viewport_size({"width": PHONE.width, "height": PHONE.height})
        tab.probe("play", SETTLING_SECONDS * 1000)
        runs = [Trial(**tab.probe("play", effort.seconds * 1000)) for _ in range(effort.runs)]
    speed = Speed.of(f"{stretch.mode}, {PHONE}, dynamic resolution", OURS, runs)
    return [speed, results.keeps_up(speed)]


def in_window(stretch: Stretch, effort: Effort) -> list[Speed | Verdict]:
    # SDL chooses its video driver once in a process.
    with _display(MONITOR) as display, ProcessPoolExecutor(1, get_context("spawn")) as process:
        runs = process.submit(_play_in_window, display, stretch, MONITOR, effort).result()
    speed = Speed.of(f"{stretch.mode}, window, {MONITOR}", OURS, runs)
    return [speed, results.keeps_up(speed)]


@contextmanager
def _display(screen: WindowSize) -> Iterator[str]:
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


def _play_in_window(display: str, stretch: Stretch, screen: WindowSize, effort: Effort) -> list[Trial]:
    os.environ.pop("SDL_VIDEODRIVER", None)
    if display:
        os.environ |= {"DISPLAY": display, "SDL_VIDEODRIVER": "x11", "SDL_AUDIODRIVER": "dummy"}
    host = DesktopHost(PROJECT, MemoryStore())
    host.window.position, host.window.size = (0, 0), (screen.width, screen.height)
    game = stretch.open(screen, host.platform)

    async def play(seconds: float) -> Trial:
        frame_ms: list[float] = []
        python_ms = []
        while sum(frame_ms) < seconds * 1000 and (frame := await host.next_frame()):
            out = game.app.frame(*frame)
            frame_ms.append(frame[0])
            python_ms.append(host.frame_age_ms())
            host.present(out)
        return Trial(frame_ms, python_ms, "{}x{}".format(*host.resolution.pixels))

    async def every_run() -> list[Trial]:
        await play(SETTLING_SECONDS)
        return [await play(effort.seconds) for _ in range(effort.runs)]

    return asyncio.run(every_run())
