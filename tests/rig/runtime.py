"""Stands for pygbag's start-up in the rig's page: its `platform`, asyncio, shell and patches."""

import asyncio
import io
import os
import platform
import sys
import time
import types
from contextlib import asynccontextmanager
from types import SimpleNamespace

import js
import limits
from pyodide.ffi import create_proxy

tasks = []
clock = SimpleNamespace(seconds=0.0)
loading = []


class SmallerLibrary:
    """Refuses the standard modules that pygbag lacks."""

    @staticmethod
    def find_spec(name, path=None, target=None):
        is_standard = name.partition(".")[0] in sys.stdlib_module_names and not name.startswith("_")
        if is_standard and not limits.has_module(name):
            raise ModuleNotFoundError(f"No module named {name!r}", name=name)


@types.coroutine
def next_frame(seconds):
    yield


@asynccontextmanager
async def fopen(address, mode):
    answers = []
    js.fetch(address).then(lambda response: response.bytes()).then(answers.append)
    while not answers:
        await next_frame(0)
    yield io.BytesIO(answers[0].to_bytes())


def run_main(config, loaderhome, loadermain):
    os.chdir(loaderhome)
    sys.path.insert(0, str(loaderhome))


async def source(main, callback):
    import pygame

    # It drops `allowedchanges`, and forces a long buffer.
    start_mixer = pygame.mixer.init
    pygame.mixer.init = lambda frequency, size, channels, *_, **__: start_mixer(
        frequency, size, channels, 2048
    )
    exec(main.read_text(), {"__name__": "__main__"})


async def start_toplevel(shell, console):
    pass


def start(bootstrap, on_test_clock):
    shell = SimpleNamespace(source=source, interactive=lambda: None)
    limits.Proxy.lend = staticmethod(create_proxy)
    vars(platform).update(window=limits.Proxy(js.window), fopen=fopen, run_main=run_main, shell=shell)
    packages = SimpleNamespace(Config=SimpleNamespace(pkg_repolist=[], PKG_BASE_DEFAULT=""))
    sys.modules.update({"embed": SimpleNamespace(counter=lambda: 0), "aio.pep0723": packages})
    sys.meta_path.insert(0, SmallerLibrary)
    os.makedirs("/data/data")  # noqa: PTH103
    asyncio.sleep, asyncio.run = next_frame, tasks.append
    if on_test_clock:
        time.perf_counter = lambda: clock.seconds
    handler = SimpleNamespace(start_toplevel=start_toplevel)
    exec(bootstrap, {"PyConfig": {}, "TopLevel_async_handler": handler, "shell": shell})
    loading.extend(tasks)


def is_loading():
    return any(task in tasks for task in loading)


def step(now_ms):
    """Each task advances once in an animation frame."""
    clock.seconds = now_ms / 1000
    for task in tasks:
        try:
            task.send(None)
        except Exception as error:
            tasks[tasks.index(task)] = None
            if not isinstance(error, StopIteration):
                js.reportError(js.Error.new(repr(error)))
    tasks[:] = filter(None, tasks)
