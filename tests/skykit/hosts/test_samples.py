"""What SDL really plays, read from its `disk` driver. The script keeps time by the samples written."""

import os
import sys
import threading

import numpy as np
import pygame
import pytest

from skykit.hosts.sdl.platform import PygamePlatform
from skykit.runtime.stores import MemoryStore
from skykit.tools.site.sounds import as_ogg
from tests.listening import FILES, RATE, SCRIPTS, check
from tests.projects import main_py

fcntl = pytest.importorskip("fcntl")
pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it sets the size of a pipe")
PAGE = 4096  # bytes: 23 ms


def recorded(project, steps, pipe, monkeypatch):
    """SDL writes to a small pipe, and so waits for this loop however slow the machine is."""
    os.mkfifo(pipe)
    reader = os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)
    fcntl.fcntl(reader, fcntl.F_SETPIPE_SZ, PAGE)
    os.set_blocking(reader, True)
    pygame.mixer.quit()
    for name, value in {"AUDIODRIVER": "disk", "DISKAUDIOFILE": str(pipe), "DISKAUDIODELAY": "0"}.items():
        monkeypatch.setenv(f"SDL_{name}", value)
    platform = PygamePlatform(project, MemoryStore(), serve=None)
    platform.mixer.wake()
    with os.fdopen(reader, "rb") as device:
        data = bytearray()
        try:
            for seconds, requests in steps:
                while len(data) < seconds * RATE * 4:
                    data += device.read(PAGE)
                    platform.mixer.update(PAGE / 4 / RATE * 1000)
                for request in requests:
                    platform.request(request)
            data += device.read(4 * PAGE)
        finally:
            draining = threading.Thread(target=device.read)
            draining.start()
            pygame.mixer.quit()
            draining.join()
    samples = np.frombuffer(data, np.int16).reshape(-1, 2) / 32768
    return samples[np.flatnonzero(samples.any(axis=1))[0] :]


@pytest.mark.parametrize("built", [False, True], ids=["window", "build"])
@pytest.mark.parametrize("script", SCRIPTS)
def test_the_mixer_plays_what_is_asked(script, built, maker, tmp_path, monkeypatch):
    files = FILES
    if built:
        files = {f"{name.partition('.')[0]}.ogg": as_ogg(name, data) for name, data in FILES.items()}
        monkeypatch.setattr(sys, "frozen", True, raising=False)
    sounds = {f"assets/sound/{name}": data for name, data in files.items()}
    project = maker.project({"main.py": main_py("pass")} | sounds)
    check(script, recorded(project, SCRIPTS[script], tmp_path / "device", monkeypatch))
