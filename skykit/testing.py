"""Play a project with no screen, in a test.

def test_space_jumps():
    player = Player(PROJECT)
    player.key("Space")
    assert player.scene.speed_y < 0
"""

from collections.abc import Callable
from functools import cached_property
from math import dist
from pathlib import Path
from typing import Any, TypeVar

from skykit.devtools.misuse import CheckedDrawList, install_checks
from skykit.engine import events, platform
from skykit.engine.app.app import App
from skykit.engine.app.double_tap import REPEAT_DISTANCE
from skykit.engine.app.launch_options import LaunchOptions
from skykit.engine.app.overlays.dialogue import DialogueBox
from skykit.engine.app.overlays.text_entry import TextRequest
from skykit.engine.app.project import Project
from skykit.engine.app.scene import Scene
from skykit.engine.errors import FormatError, nearest
from skykit.engine.graphics.draw_list import DrawList
from skykit.engine.keycodes import CODES, PAD_CODES, check_code
from skykit.engine.timing import TICK_MS
from skykit.runtime.assets import MeasuredAssets
from skykit.runtime.draw_checks import careful_draw_list
from skykit.runtime.journal import Journal
from skykit.runtime.playing_loops import PlayingLoops
from skykit.runtime.session import Session, replayed

__all__ = ["FakePlatform", "Player"]

R = TypeVar("R")
State = dict[str, Any]
_LONGEST_TALK = 3600  # frames

install_checks()


def _folder_assets(project: Project) -> MeasuredAssets:
    from skykit.hosts.sdl.folder_assets import FolderAssets

    return FolderAssets(project)


assets_of: Callable[[Project], MeasuredAssets] = _folder_assets  # the playground, with no pygame, has its own


class FakePlatform:
    """Storage in a dictionary, and a list of all that the game has asked for.

    Set `full`, `unavailable` or a `quota` in characters, to see how the game takes a browser's refusals.
    """

    def __init__(self, storage: dict[str, str] | None = None, date: str = "2026-12-25") -> None:
        self.storage = {} if storage is None else storage
        self.date = date
        self.requests: list[platform.Request] = []
        self.answers: list[events.Event] = []
        self.full = self.unavailable = False
        self.quota: int | None = None
        self.on_refusal: Callable[[], None] = lambda: None
        self.clock_ms = 0.0

    @cached_property
    def assets(self) -> MeasuredAssets:
        """Those of the current folder, until a player gives it its project's."""
        return assets_of(Project(name="Game", start=Scene, origin=""))

    def read_asset(self, path: str) -> bytes:
        """The contents of `assets/<path>`."""
        return self.assets.read(path)

    def load(self, key: str) -> str | None:
        """The text stored under a key, or None."""
        if self.unavailable:
            raise OSError("storage is switched off")
        return self.storage.get(key)

    def list_keys(self) -> list[str]:
        """The keys in storage."""
        if self.unavailable:
            raise OSError("storage is switched off")
        return list(self.storage)

    def measure_text(self, text: str, size: float, font: str = "") -> float:
        """The width in the real font, as the window measures it."""
        return self.assets.width_in_ems(text, font) * size

    def now_ms(self) -> float:
        """A clock that moves a little each time that it is read."""
        self.clock_ms += 0.25
        return self.clock_ms

    def request(self, request: platform.Request) -> None:
        """Note a request, and have its answer ready for the next frame."""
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

    def asked(self, kind: type[R]) -> list[R]:
        """The requests of one kind, oldest first."""
        return [request for request in self.requests if isinstance(request, kind)]

    def sounding_loops(self) -> list[platform.PlaySound]:
        loops = PlayingLoops()
        for request in self.requests:
            loops.note(request)
        return [
            platform.PlaySound(start.name, now.volume, now.pitch, now.pan, True, now.id)
            for start, now in loops.values()
            if not now.paused
        ]

    @property
    def used(self) -> int:
        """How many characters are stored."""
        return sum(len(key) + len(text) for key, text in self.storage.items())

    def _fits(self, key: str, text: str | None) -> bool:
        if self.quota is None or text is None:
            return True
        growth = len(text) - len(self.storage[key]) if key in self.storage else len(key) + len(text)
        return growth <= 0 or self.used + growth <= self.quota


class Player:
    """Plays a whole project a frame at a time, as a host would. Any mistake that a host reports is raised.

    `scene` is a name in the project's `scenes`, and `language` is the device's.
    Places are in CSS pixels, from the window's top left.
    `careful=False` checks each frame as a host does, and not call by call, which is quicker in a busy scene.
    """

    app: App
    out: DrawList
    """The last frame."""

    def __init__(
        self,
        project: Project,
        scene: str = "",
        *,
        seed: int = 0,
        size: tuple[float, float] = (1280, 720),
        ratio: float = 1,
        touch_screen: bool = False,
        language: str = "",
        platform: FakePlatform | None = None,
        careful: bool = True,
    ) -> None:
        if scene:
            project.scene_maker(scene)  # a page would ignore a wrong name
        self.platform = platform or FakePlatform()
        self.platform.assets = assets_of(project)
        options = LaunchOptions({"scene": scene, "seed": str(seed)})
        self._join(Session(project, self.platform, self.platform.assets, options), careful)
        self.frame(
            events.Resized(*size, ratio), events.Preferences(touch_screen, languages=(language,)), ms=0
        )

    @classmethod
    def replay(cls, project: Project, file: str | Path) -> "Player":
        """Play a `.replay` file to its end, and go on from there. A crash that is not mended is raised."""
        journal = Journal.read(Path(file).read_bytes())
        if journal is None:
            raise FormatError(f"{file} is not a recording that Skykit made")
        player = cls.__new__(cls)
        player.platform = FakePlatform()
        player.platform.assets = assets_of(project)
        player._join(replayed(project, player.platform, player.platform.assets, journal))
        player._session.platform.go_live()
        player.frame(ms=0)
        return player

    @property
    def state(self) -> State:
        """What the page's `skykit.state()` gives, with whatever the scene adds in `report`."""
        return self.app.state()

    @property
    def stage(self) -> Any:
        """The `Stage`."""
        return self.app.stage

    @property
    def scene(self) -> Any:
        """The scene that is being played, under any menu."""
        return self.app.stage.scenes[0]

    @property
    def labels(self) -> list[str]:
        """Of the buttons on screen."""
        return [button["label"] for button in self.state["buttons"]]

    @property
    def texts(self) -> list[str]:
        """All that the last frame wrote."""
        return [text for text in self.out.texts if text and text not in self.out.fonts]

    @property
    def sounds(self) -> list[str]:
        """The name of each effect that has been played."""
        return [sound.name for sound in self.platform.asked(platform.PlaySound)]

    @property
    def loops(self) -> list[platform.PlaySound]:
        """The looping effects that are sounding now, each with its `name`, `volume`, `pitch` and `pan`."""
        return self.platform.sounding_loops()

    def frame(self, *happened: events.Event, ms: float = TICK_MS) -> DrawList:
        """Let one frame pass, which is one tick, with these events, such as `Key` and `Resized`."""
        answers, self.platform.answers = self.platform.answers, []
        self._session.run(ms, [*answers, *happened])
        self.out = self._session.draw(self._careful)
        return self.out

    def wait(self, frames: int) -> None:
        """Let frames pass. Sixty make a second."""
        for _ in range(frames):
            self.frame()

    def until(self, condition: Callable[[State], object], frames: int = 3600) -> None:
        """Wait until `condition(state)` holds. It fails if that takes longer than `frames`."""
        for _ in range(frames):
            if condition(self.state):
                return
            self.frame()
        raise AssertionError(f"still waiting: {self.state}")

    def key(self, *codes: str) -> None:
        """Press and release each in turn, such as "Space", "KeyQ" or the action "left"."""
        for code in codes:
            self.hold(code, frames=1)

    def hold(self, *codes: str, frames: int) -> None:
        """Hold keys or actions down together, and then let them go, which takes one more frame."""
        codes = tuple(map(self._key_for, codes))
        self.frame(*(events.Key(code, True) for code in codes))
        self.wait(frames - 1)
        self.frame(*(events.Key(code, False) for code in codes))

    def pad(
        self,
        *buttons: str,
        stick: tuple[float, float] = (0, 0),
        aim: tuple[float, float] = (0, 0),
        id: int = 0,
    ) -> None:
        """Hold a pad's buttons, such as "PadA", and its sticks like this until its next call."""
        self.frame(events.Gamepad(id, tuple(map(PAD_CODES.index, buttons)), *stick, *aim))

    def unplug(self, id: int = 0) -> None:
        """Unplug a pad."""
        self.frame(events.Gamepad(id, connected=False))

    def place(self, x: float, y: float) -> tuple[float, float]:
        """Where a point of the scene is in the window: `player.touch(*player.place(0, 0))`."""
        return self.app.stage.scenes[0].view.to_css(x, y)

    def point(self, x: float, y: float) -> None:
        """Move the mouse."""
        self.frame(events.Pointer("move", 0, x, y))

    def click(self, x: float, y: float) -> None:
        """Press and release the mouse's main button."""
        self.hesitate(x, y)
        self.frame(events.Pointer("down", 0, x, y))
        self.frame(events.Pointer("up", 0, x, y))

    def touch(self, x: float, y: float, *, frames: int = 0) -> None:
        """Tap with a finger, or keep it down for some `frames`."""
        if frames:
            self.drag(*[(x, y)] * frames)
            return
        self.hesitate(x, y)
        self.frame(events.Pointer("down", 7, x, y, touch=True), events.Pointer("up", 7, x, y, touch=True))

    def tap(self, label: str) -> None:
        """Touch the button whose label is, or else starts with, this. A list is scrolled to it first."""
        found = [button for button in self.stage.scenes[-1].gui.buttons if button.label.startswith(label)]
        assert found, f"no {label} among {self.labels}"
        button, ui = min(found, key=lambda button: len(button.label)), self.stage.ui
        if area := button.area:
            x, y = ui.to_css(area.x + 1, area.y + 1)
            self.wheel(x, y, area.distance_to(button) * ui.scale)
        self.touch(*ui.to_css(button.x + button.width / 2, button.y + button.height / 2))

    def wheel(self, x: float, y: float, amount: float) -> None:
        """Turn the mouse's wheel over a place. A positive amount scrolls down."""
        self.frame(events.Wheel(x, y, amount))

    def read(self) -> list[str]:
        """Wait for a dialogue box, and go through it and any that follow at once. Returns their texts.

        It stops at one with choices, when they are there to `tap`.
        """
        self.until(lambda _: isinstance(self.stage.scenes[-1], DialogueBox))
        boxes: dict[DialogueBox, str] = {}
        for _ in range(_LONGEST_TALK):
            box = self.stage.scenes[-1]
            if isinstance(box, DialogueBox) and not box.is_done:
                boxes[box] = box.speech.text
            if not isinstance(box, DialogueBox) or (box.is_choosing and not box.is_done):
                return list(boxes.values())
            self.frame(*[] if box.is_done else [events.Activated(box.gui.buttons[-1].label)])
        raise AssertionError(f"the dialogue does not end: {self.texts}")

    def answer(self, text: str | None) -> None:
        """Wait for `ask_text`, and type this, or cancel with None."""
        self.until(lambda _: type(self.stage.scenes[-1]) is TextRequest)
        self.frame(events.TextEntered(text))

    def drag(self, *points: tuple[float, float]) -> None:
        """Slide a finger through these places, a frame apart, and lift it."""
        self.hesitate(*points[0])
        self.frame(events.Pointer("down", 8, *points[0], touch=True))
        for point in points[1:]:
            self.frame(events.Pointer("move", 8, *point, touch=True))
        self.frame(events.Pointer("up", 8, *points[-1], touch=True))

    def drop(self, name: str, data: bytes) -> None:
        """Drop a file on the window."""
        self.frame(events.FilesOpened(((name, data),)))

    def hesitate(self, x: float, y: float) -> None:
        """Wait until a press here would not be taken for the second half of a double tap."""
        while is_too_soon(self.state, x, y):
            self.frame()

    def restart(self) -> "Player":
        """Close the game, and open it again on the same device."""
        self.app.flush()
        screen = self.app.stage.screen
        device = FakePlatform(self.platform.storage, self.platform.date)
        size = screen.width, screen.height
        project, language = self.app.stage.project, next(iter(self.app.stage.preferences.languages), "")
        return Player(project, size=size, ratio=screen.pixel_ratio, language=language, platform=device)

    def recording(self) -> str:
        """The game so far, as the text of a `.replay` file."""
        return self._session.journal.write()

    def picture(self) -> Any:
        """The last frame as the window would paint it, as a `pygame.Surface`."""
        import pygame

        from skykit.hosts.sdl.platform import headless_platform

        stage = self.app.stage
        host = headless_platform(stage.project)
        sides = (round(side * stage.screen.pixel_ratio) for side in (stage.screen.width, stage.screen.height))
        screen = pygame.display.set_mode(tuple(sides))
        for request in self.platform.requests:
            if isinstance(request, platform.RegisterImage | platform.ComposeImage):
                host.request(request)
        host.painter.paint(screen, self.out)
        return screen.copy()

    def _key_for(self, name: str) -> str:
        keys = {action: codes[0] for action, codes in self.app.stage.input.bindings.keys.items() if codes}
        if name in keys:
            return keys[name]
        if name[:1].islower() and len(name) > 1:
            raise LookupError(
                f"there is no key or action with a key {name!r}{nearest(name, [*keys, *CODES])}"
            )
        check_code(name)
        return name

    def _join(self, session: Session, careful: bool = True) -> None:
        self._session, self.app = session, session.app
        self._careful = careful_draw_list(session.checks, CheckedDrawList) if careful else None


def is_too_soon(state: State, x: float, y: float) -> bool:
    """Whether a press here would be taken for the second half of a double tap."""
    return bool(state["ignoring"]) and dist(state["ignoring"], (x, y)) < REPEAT_DISTANCE
