"""The canvas host, for a project that comes as source. web/playground/player/player.js is the other end."""

import json
import signal
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict
from importlib import import_module
from types import FrameType
from typing import Any

from skykit.devtools.hot_reload import HotReload, load_project
from skykit.devtools.misuse import install_checks
from skykit.engine.app.project import Project
from skykit.hosts.canvas import FOLDER, PackedAssets, main_loop_of, open_session
from skykit.runtime.assets import FONTS, PICTURES, SOUNDS, MeasuredAssets, Names, files_in
from skykit.runtime.diagnostics import describe, own_name
from skykit.runtime.session import Playing

STALLS = 2  # checks in a row, 0.4 s apart, that find the game no further on
STALLS_IN_ONE_CALL = 12  # the same, for a call that on a slow machine may be loading a map
LONGEST_TESTS = 60.0  # s


class EndlessLoopError(Exception):
    pass


class _PageAssets(PackedAssets, MeasuredAssets):
    def __init__(self, painter: Any) -> None:
        super().__init__()
        self._painter = painter

    def width_in_ems(self, text: str, font: str) -> float:
        return float(self._painter.measure(text, font))


class PlaygroundGame:
    """`editor` is told of each problem, and of the project's name and looks."""

    def __init__(self, window: Any, painter: Any, editor: Any, is_edited: bool) -> None:
        self._window, self._painter, self._editor, self._is_edited = window, painter, editor, is_edited
        self._project: Project | None = None
        self._playing: Playing | None = None
        self._reloader: HotReload | None = None
        self._resume: Callable[..., str] = lambda *frame: ""
        self._is_loaded = False  # whether the game is of the files as they are now
        self._progress: object = None
        self._call: FrameType | None = None  # that the game was waiting for at the last check
        self._stalls, self._call_stalls, self._tests_end_at = 0, 0, 0.0
        signal.signal(signal.SIGINT, self._check_progress)
        if is_edited:
            install_checks()

    def list_assets(self) -> str:
        paths = [path for path, _ in files_in(FOLDER / "assets")]
        kinds = {"pictures": ("art", PICTURES), "sounds": ("sound", SOUNDS), "fonts": ("font", FONTS)}
        return json.dumps({"paths": paths} | {kind: Names(kind, *kinds[kind], paths) for kind in kinds})

    def load(self) -> bool:
        """Take up the files as they are now. Says whether that went well."""
        self._editor.problem("")
        self._is_loaded = False
        with self._reporting():
            if self._reloader:
                self._reloader.edited()
                return not self._reloader.error
            self._adopt(load_project(FOLDER))
            return True
        return False

    def refuse(self, why: str) -> None:
        """The page could not take up the files. The game stays stopped until they are mended."""
        self._is_loaded = False
        (self._reloader.fail if self._reloader else self._report)(why)

    def run_tests(self) -> None:
        """With the real pytest, which prints what it finds."""
        testing = import_module("skykit.testing")
        testing.assets_of = lambda project: _PageAssets(self._painter)  # type: ignore[attr-defined]
        self._tests_end_at = time.monotonic() + LONGEST_TESTS
        options = [
            "-q",
            "--tb=short",
            "--color=no",
            "--capture=sys",
            "-pno:cacheprovider",
            "-pno:faulthandler",
        ]
        import_module("pytest").main([*options, f"--rootdir={FOLDER}", str(FOLDER)])
        self._tests_end_at = 0.0

    def start(self) -> bool:
        assert self._project
        with self._reporting():
            host, session = open_session(self._project, self._window, self._painter)
            if self._is_edited:
                self._reloader = HotReload(session, FOLDER, self._adopt, self._report, beside_editor=True)
            self._playing = self._reloader or session
            self._resume = main_loop_of(host, self._playing)
            return True
        return False

    def frame(self, *frame: object) -> str:
        self._progress = None
        return self._resume(*frame)

    def timeline(self) -> str:
        return json.dumps(self._reloader.timeline if self._reloader else (0, 0))

    def hold(self) -> None:
        self._control(HotReload.hold)

    def play_on(self) -> None:
        self._control(HotReload.play_on)

    def restart(self) -> None:
        self._control(HotReload.restart)

    def seek(self, tick: int) -> None:
        self._control(lambda reloader: reloader.seek(tick))

    def _control(self, act: Callable[[HotReload], object]) -> None:
        """Files that do not load leave only old code to run, and running it would hide their error."""
        if (reloader := self._reloader) and self._is_loaded:
            with self._reporting():
                act(reloader)
            self._editor.problem(reloader.error)

    def _adopt(self, project: Project) -> None:
        self._project, self._is_loaded = project, True
        if self._playing and isinstance(assets := self._playing.session.assets, PackedAssets):
            assets.look_again()
        colours = {name: f"#{colour:06x}" for name, colour in asdict(project.colours).items()}
        looks = {"name": project.name, "font": project.font, "pixelArt": project.pixel_art}
        self._editor.adopt(json.dumps(looks | {"colours": colours}))

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        self._progress = None
        try:
            yield
        except (Exception, SystemExit) as error:
            (self._reloader.fail if self._reloader else self._report)(error)

    def _report(self, cause: BaseException | str) -> None:
        self._editor.problem(cause if isinstance(cause, str) else describe(cause, FOLDER))

    def _check_progress(self, number: int, frame: FrameType | None) -> None:
        """A replay may rightly take seconds, and so may importing a package. The maker's own code may not."""
        session = self._playing.session if self._playing else None
        progress = (id(session), session and session.ticks)
        is_stalled = progress == self._progress and time.monotonic() > self._tests_end_at
        is_in_the_game, call = _call_by_the_game(frame)
        if not (is_stalled and is_in_the_game):
            self._stalls = self._call_stalls = 0
        elif call and call is self._call:
            self._call_stalls += 1
        else:
            self._stalls += 1
        self._progress, self._call = progress, call
        if self._stalls >= STALLS or self._call_stalls >= STALLS_IN_ONE_CALL:
            raise EndlessLoopError("this ran for more than a second without ending, so it was stopped")
        if not self._stalls:
            self._editor.alive()


def _call_by_the_game(frame: FrameType | None) -> tuple[bool, FrameType | None]:
    """Whether the game's code is running, and not an import that it began; and any library call it is in."""
    call = None
    for each, _ in traceback.walk_stack(frame):
        if own_name(each.f_globals.get("__file__"), FOLDER):
            return True, call
        if each.f_code.co_filename.startswith("<frozen importlib"):
            break
        call = each
    return False, None
