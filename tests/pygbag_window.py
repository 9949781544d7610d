"""pygbag's `platform.window`, as strict as the real one, and the pygame host running against it."""

import json
import platform
import sys
from pathlib import PurePath
from types import SimpleNamespace

import pygame

from skykit import TICK_MS
from skykit.hosts import sdl
from skykit.hosts.sdl.browser import host  # noqa: F401  loaded before its names are narrowed
from skykit.hosts.sdl.input import gamepads
from skykit.hosts.start import main
from skykit.runtime.base_platform import BasePlatform
from skykit.testing import is_too_soon
from tests.rig.limits import Proxy

_OPENERS = (pygame.Font, pygame.Sound, pygame.image.load, pygame.image.load_sized_svg)


class JsError(Exception):
    pass


class LocalStorage(dict):
    full = False

    length = property(len)

    def key(self, index):
        return list(self)[index]

    def getItem(self, key):
        return self.get(key)

    def setItem(self, key, text):
        if self.full:
            raise JsError("QuotaExceededError")
        self[key] = text

    def removeItem(self, key):
        self.pop(key, None)


class PageScript:
    """Stands for web/js/page.js. tests/browser/test_pygbag_page.py joins the host to the real one."""

    def __init__(self, size, ratio, **parameters):
        self.parameters = lambda: json.dumps({"resolution": "full"} | parameters)
        self.events, self.requests = [], []
        self.failure, self.keeps_storage, self.sound_is_lost = None, False, False
        self.emit("Resized", width=size[0], height=size[1], pixel_ratio=ratio, insets=[0, 0, 0, 0])
        self.emit("Preferences", touch_screen=True)

    def emit(self, kind, **fields):
        self.events.append({"type": kind, **fields})

    gameId = "skyslice"

    def connect(self, state, replay, recording, flush, limit):
        self.state, self.replay, self.recording, self.flush = state, replay, recording, flush

    def takeEvents(self):
        events, self.events = self.events, []
        return json.dumps(events)

    def request(self, text):
        self.requests.append(json.loads(text))

    def hasGpu(self):
        return True

    def showLines(self, text):
        self.lines = json.loads(text)

    def frameDone(self, python_ms, paint_ms):
        self.timings = python_ms, paint_ms

    def takeSoundLoss(self):
        lost, self.sound_is_lost = self.sound_is_lost, False
        return lost

    def keepStorage(self):
        self.keeps_storage = True

    def fail(self, details):
        self.failure = details


def as_window(window):
    """With the built-ins that every page has, and behind the bridge."""
    window.JSON = SimpleNamespace(parse=json.loads)
    window.Reflect = SimpleNamespace(apply=lambda function, owner, arguments: function(*arguments))
    return Proxy(window)


def our_page(size=(640, 360), ratio=1, storage=None, **parameters):
    storage = LocalStorage() if storage is None else storage
    return SimpleNamespace(skykitPage=PageScript(size, ratio, **parameters), localStorage=storage)


def _narrow_pygame(monkeypatch):
    """As pygbag's build of it: no controller module, and no file opens but by its path."""

    def only_paths(opener):
        def open_path(source=None, *more, **named):
            if not isinstance(source, str | PurePath | None):
                raise RuntimeError(f"pygbag's pygame cannot open a {type(source).__name__}")
            return opener(**named) if named else opener(source, *more)

        return open_path

    monkeypatch.setattr(gamepads, "controller", None)
    ours = [module for name, module in sys.modules.items() if name.startswith(sdl.__name__)]
    for module in pygame, pygame.image, pygame.font, pygame.mixer, *ours:
        for name, value in list(vars(module).items()):
            if any(value is opener for opener in _OPENERS):
                monkeypatch.setattr(module, name, only_paths(value))


class Runtime:
    """Runs `main` as pygbag does, one step a frame, on a clock that only `step` and `cost_ms` move."""

    def __init__(self, monkeypatch, window, project):
        self.window, self.now_ms, self.cost_ms = window, 0.0, 0.0
        _narrow_pygame(monkeypatch)
        monkeypatch.setattr(platform, "window", as_window(window), raising=False)
        monkeypatch.setattr(BasePlatform, "now_ms", lambda _: self.now_ms)
        monkeypatch.setattr(pygame.display, "flip", self._flip)
        self._main = main(project)
        self._main.send(None)
        pygame.event.clear()
        self.step()

    @property
    def state(self):
        return json.loads(self.window.skykitPage.state())

    @property
    def screen(self):
        return pygame.display.get_surface()

    def step(self, frames=1, ms=TICK_MS):
        for _ in range(frames):
            self.now_ms += ms
            self._main.send(None)

    def touch(self, x, y):
        for phase in "down", "up":
            self.window.skykitPage.emit("Pointer", phase=phase, id=2, x=x, y=y, touch=True, button=0)
        self.step()

    def tap(self, *labels):
        for label in labels:
            found = [button for button in self.state["buttons"] if button["label"].startswith(label)]
            button = min(found, key=lambda button: len(button["label"]))
            middle = button["x"] + button["w"] / 2, button["y"] + button["h"] / 2
            while is_too_soon(self.state, *middle):
                self.step(ms=68)
            self.touch(*middle)

    def close(self):
        self._main.close()

    def _flip(self):
        self.now_ms += self.cost_ms
