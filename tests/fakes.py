"""A platform with no screen, and a player to drive the game through it."""

from math import dist
from pathlib import Path

from game.app import App, Launch
from game.play.profile import Profile
from skykit.engine import events, platform
from skykit.engine.repeats import REPEAT_DISTANCE
from skykit.engine.timing import TICK_MS

ASSETS = Path(__file__).parent.parent / "assets"


def read_asset(path):
    return (ASSETS / path).read_bytes()


class FakePlatform:
    """It has only what the first release asked of a platform. `quota` is in characters, as a browser's is."""

    def __init__(self, storage=None, date="2026-12-25"):
        self.storage = {} if storage is None else storage
        self.date = date
        self.requests, self.answers = [], []
        self.full = self.unavailable = False
        self.quota = None
        self.on_refusal = lambda: None
        self.clock_ms = 0.0

    read_asset = staticmethod(read_asset)

    def load(self, key):
        if self.unavailable:
            raise OSError("storage is switched off")
        return self.storage.get(key)

    def measure_text(self, text, size):
        return len(text) * size * 0.55

    def now_ms(self):
        self.clock_ms += 0.25
        return self.clock_ms

    def request(self, request):
        self.requests.append(request)
        match request:
            case platform.Store(key, text) if self.full or self.unavailable or not self._fits(key, text):
                self.on_refusal()
                self.answers.append(events.Stored(key, "storage is full"))
            case platform.Store(key, text):
                self.storage.pop(key, None)
                if text is not None:
                    self.storage[key] = text
                self.answers.append(events.Stored(key))
            case platform.AskDate():
                self.answers.append(events.Today(self.date))
            case platform.SaveFile(name):
                self.answers.append(events.FileSaved(name))

    def asked(self, kind):
        return [request for request in self.requests if isinstance(request, kind)]

    @property
    def used(self):
        return sum(len(key) + len(text) for key, text in self.storage.items())

    def _fits(self, key, text):
        if self.quota is None or text is None:
            return True
        growth = len(text) - len(self.storage[key]) if key in self.storage else len(key) + len(text)
        return growth <= 0 or self.used + growth <= self.quota


class ListingPlatform(FakePlatform):
    def list_keys(self):
        if self.unavailable:
            raise OSError("storage is switched off")
        return list(self.storage)


def stored_levels(storage, binned=False):
    """What a game started now would find, oldest first. The storage is left as it is."""
    return Profile(ListingPlatform(dict(storage)), lambda warning: None).store.all(binned=binned)[::-1]


def is_too_soon(state, x, y):
    """Whether a press here would be taken for the second half of a double tap."""
    return state["ignoring"] and dist(state["ignoring"], (x, y)) < REPEAT_DISTANCE


class Player:
    """Plays the whole app a frame at a time, as a host would."""

    def __init__(
        self, scene=None, *, size=(1280, 720), ratio=1, insets=(0, 0, 0, 0), platform=None, **launch
    ):
        self.platform = platform or FakePlatform()
        self.app = App(self.platform, Launch(scene, **launch))
        self.game = self.app.game
        self.frame(events.Resized(*size, ratio, insets), ms=0)

    @property
    def state(self):
        return self.app.state()

    @property
    def scene(self):
        return self.game.scenes[0]

    @property
    def labels(self):
        return [button["label"] for button in self.state["buttons"]]

    @property
    def sounds(self):
        return [sound.name for sound in self.platform.asked(platform.PlaySound)]

    def frame(self, *happened, ms=TICK_MS):
        answers, self.platform.answers = self.platform.answers, []
        self.out = self.app.frame(ms, [*answers, *happened])
        return self.out

    def wait(self, frames):
        for _ in range(frames):
            self.frame()

    def until(self, condition, frames=3600):
        for _ in range(frames):
            if condition(self.state):
                return
            self.frame()
        raise AssertionError(f"still waiting: {self.state}")

    def key(self, *codes):
        for code in codes:
            self.frame(events.Key(code, True))
            self.frame(events.Key(code, False))

    def hesitate(self, x, y):
        while is_too_soon(self.state, x, y):
            self.frame()

    def touch(self, x, y):
        self.hesitate(x, y)
        self.frame(events.Pointer("down", 7, x, y, touch=True), events.Pointer("up", 7, x, y, touch=True))

    def tap(self, label):
        """Touch the button whose label is, or else starts with, this."""
        found = sorted(
            (b for b in self.state["buttons"] if b["label"].startswith(label)), key=lambda b: len(b["label"])
        )
        assert found, f"no {label} among {self.labels}"
        self.touch(found[0]["x"] + found[0]["w"] / 2, found[0]["y"] + found[0]["h"] / 2)

    def drop(self, name, data):
        self.frame(events.FilesOpened(((name, data),)))

    def drag(self, *points):
        self.hesitate(*points[0])
        self.frame(events.Pointer("down", 8, *points[0], touch=True))
        for point in points[1:]:
            self.frame(events.Pointer("move", 8, *point, touch=True))
        self.frame(events.Pointer("up", 8, *points[-1], touch=True))
