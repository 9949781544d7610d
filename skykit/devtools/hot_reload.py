"""Edit and carry on: after each save, the new code is played to the same moment from the old input."""

import importlib
import linecache
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path

from skykit.devtools import overlays
from skykit.devtools.scrubber import Scrubber
from skykit.engine.app.project import Project
from skykit.engine.events import Event, FocusLost, Key, Pointer, Preferences, Resized
from skykit.engine.graphics.draw_list import DrawList
from skykit.engine.timing import TICK_RATE
from skykit.runtime.diagnostics import ProjectError, describe, own_modules
from skykit.runtime.save_history import SaveHistory
from skykit.runtime.session import Session

PATIENCE = 10.0  # s that a replay may take
IDLE_MS = 1000.0  # of a pause are played and recorded, so that an hour in the editor is not replayed
TOO_LONG = "the game was too long to play again"
STEPS = {"Comma": -1, "Period": 1}


def load_project(folder: Path) -> Project:
    """The `PROJECT` of a folder's `main.py`, from its files as they are now."""
    for name in own_modules(folder):
        if name != "__main__":
            del sys.modules[name]
    sys.modules.pop("main", None)
    if str(folder) in sys.path:
        sys.path.remove(str(folder))
    sys.path.insert(0, str(folder))
    sys.dont_write_bytecode = True  # Python would miss an edit of the same length made in the same second
    importlib.invalidate_caches()
    linecache.clearcache()
    project = getattr(importlib.import_module("main"), "PROJECT", None)
    if not isinstance(project, Project):
        raise ProjectError("main.py has no PROJECT: write PROJECT = Project(name=..., start=...)")
    return project


class HotReload:
    """`adopt` lets the host take up the project's new files. `report` is told of each error."""

    def __init__(
        self,
        session: Session,
        folder: Path,
        adopt: Callable[[Project], None],
        report: Callable[[BaseException | str], None],
    ) -> None:
        self.session = session
        session.platform.saves = SaveHistory(session.host)
        self.error = ""
        self._folder, self._adopt, self._report = folder, adopt, report
        self._goal: tuple[Session, str] | None = None  # a game to come back to, and the scene that it reached
        self._scrubber: Scrubber | None = None
        self._screen, self._preferences = Resized(960, 540), Preferences()
        self._unheard: list[Event] = []
        self._pointer = (0.0, 0.0)
        self._stride = 1  # ticks to a step
        self._idle_ms = 0.0
        self._drawn = self._painted = DrawList()

    def edited(self) -> None:
        """Some of the project's files have changed."""
        earlier, scene = self._goal = self._goal or (self.session, self.session.app.stage.scene_name)
        self.error = ""
        try:
            project = self._load()
            if self._scrubber:
                self.session = self._scrubber.replay(self._scrubber.tick, project)
                self._goal = None
            elif why_not := self._carry_on(project, earlier, scene):
                self._start_afresh(project)
                self.session.app.stage.say(f"Started afresh: {why_not}.")
            else:
                self._goal = None
        except Exception as error:
            self.fail(error)

    def fail(self, cause: BaseException | str) -> None:
        """Show an error over the game, until the next save."""
        self._goal = self._goal or (self.session, "")
        self.error = cause if isinstance(cause, str) else describe(cause, self._folder)
        self._report(cause)

    def painting_failed(self, error: Exception) -> None:
        if self.error:
            self._drawn = DrawList()  # the last good frame needs a picture that has gone
            return
        self._drawn = self._painted
        try:
            self.session.painting_failed(error)
        except Exception as cause:
            self.fail(cause)

    def frame(self, elapsed_ms: float, events: Sequence[Event]) -> DrawList:
        self._painted = self._drawn
        try:
            for event in events:
                self._hear(event)
            if not self.error:
                return self._play(elapsed_ms)
        except Exception as error:
            self.fail(error)
        return overlays.with_error(self._painted, self._screen, self.error, self.session.host.measure_text)

    def _play(self, elapsed_ms: float) -> DrawList:
        session, stage = self.session, self.session.app.stage
        is_telling = stage.message and stage.message.opacity
        is_idle = not self._unheard and stage.scenes and session.app.is_paused and not is_telling
        self._idle_ms = self._idle_ms + elapsed_ms if is_idle else 0.0
        if not self._scrubber and self._idle_ms <= IDLE_MS:
            events, self._unheard = self._unheard, []
            session.run(elapsed_ms, events)
        else:
            stage.debug.begin_frame()  # or the whole wait would count as this frame's work
        then = stage.screen
        if not self._scrubber or then == self._screen:
            return self._draw()
        stage.resize(
            self._screen
        )  # for this picture alone, since the next tick must see the window as it was
        out = self._draw()
        stage.resize(then)
        return out

    def _draw(self) -> DrawList:
        session, stage = self.session, self.session.app.stage
        if stage.debug.visible:
            stage.debug.values["step"] = "with , and ."
        out = session.draw(blend=1.0 if self._scrubber else None)
        session.platform.send_held_requests()  # drawing a map asks for images, even in the past
        self._drawn = out.copy()
        if stage.debug.visible:
            overlays.draw_entities(out, stage, self._pointer)
        if self._scrubber:
            overlays.draw_scrubbing(out, stage, self._scrubber.tick)
        return out

    def _hear(self, event: Event) -> None:
        match event:
            case Resized():
                self._screen = event
            case Preferences():
                self._preferences = event
            case Pointer(_, _, x, y):
                self._pointer = (x, y)
            case Key("ShiftLeft" | "ShiftRight", down):
                self._stride = TICK_RATE if down else 1
            case Key(code, True) if self._is_a_command(code):
                return
        is_stopped = self.error or self._scrubber
        if not is_stopped and _is_press(event):
            self._goal = None  # the player has taken up the game as it now is
        if not is_stopped or not (_is_press(event) or _is_move(event)):
            self._unheard.append(event)

    def _is_a_command(self, code: str) -> bool:
        """Obeys a key that is meant for the editing, and not for the game."""
        if self.error:
            if code == "Enter":
                self._start_afresh(self._load())
                self._goal = None
            return True
        may_scrub = self.session.journal.is_whole and bool(self.session.app.stage.scenes)
        if code in STEPS and may_scrub and (self._scrubber or self.session.app.stage.debug.visible):
            self._scrubber = self._scrubber or Scrubber(self.session)
            self.session = self._scrubber.go_to(self._scrubber.tick + STEPS[code] * self._stride)
            return True
        if self._scrubber and not code.startswith(("Alt", "Meta", "Control", "Tab")):
            self._scrubber = None
            self.session.platform.go_live()
            self._unheard += [self._screen, self._preferences, FocusLost()]  # nothing is held as it was then
            return code == "F4"
        if code == "F4" and may_scrub:
            self._scrubber = Scrubber(self.session)
            return True
        return False

    def _load(self) -> Project:
        project = load_project(self._folder)
        self._adopt(project)
        return project

    def _carry_on(self, project: Project, earlier: Session, scene: str) -> str:
        """Returns why it could not, or ""."""
        journal = earlier.journal
        session = self.session = earlier.again(project, journal)
        deadline = time.perf_counter() + PATIENCE
        for frame in journal.frames():
            session.run(*frame)
            if time.perf_counter() > deadline:
                return TOO_LONG
        if not journal.is_whole:
            return TOO_LONG
        if scene and session.app.stage.scene_name != scene:
            return f"the same input now ends in {session.app.stage.scene_name}, not in {scene}"
        session.platform.go_live()
        return ""

    def _start_afresh(self, project: Project) -> None:
        self.session = self.session.again(project, None)
        self.session.platform.saves = SaveHistory(self.session.host)
        self.error, self._unheard, self._scrubber = "", [], None
        self.session.run(0.0, [self._screen, self._preferences])


def _is_press(event: Event) -> bool:
    return (isinstance(event, Key) and event.down) or (isinstance(event, Pointer) and event.phase == "down")


def _is_move(event: Event) -> bool:
    return isinstance(event, Pointer) and event.phase == "move"
