"""Hot reload: after each save, the new code is replayed to the same moment from the old input."""

import importlib
import linecache
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from inspect import signature
from pathlib import Path
from typing import NamedTuple

from skykit.devtools import overlays
from skykit.devtools.frame_history import FrameHistory
from skykit.devtools.scrubber import REDRAWN_TICKS, Scrubber
from skykit.engine.app.launch_options import LaunchOptions
from skykit.engine.app.project import Project
from skykit.engine.events import Event, FocusLost, Key, Pointer, Preferences, Resized
from skykit.engine.graphics.draw_list import DrawList
from skykit.engine.timing import TICK_RATE
from skykit.runtime.diagnostics import ProjectError, describe, forget_modules
from skykit.runtime.save_history import SaveHistory
from skykit.runtime.session import Session

PATIENCE, BRIEF_PATIENCE = 10.0, 3.0  # s that a replay may take
IDLE_MS = 1000.0  # of a pause are played and recorded, so that an hour in the editor is not replayed
LONG_GAME = 60 * TICK_RATE
STEPS = {"Comma": -1, "Period": 1}


def load_project(folder: Path) -> Project:
    """The `PROJECT` of a folder's `main.py`, from its files as they are now."""
    forget_modules(folder)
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


class _Goal(NamedTuple):
    """A game to come back to after an edit."""

    session: Session
    scene: str = ""  # none after a crash, when new code may rightly get further


class HotReload:
    """Runs a session that is being edited.

    `adopt` lets the host take up the project's new files. `report` is told of each error. A game that is
    `beside_editor` leaves its controls to that, and gives up on a long replay sooner.
    """

    def __init__(
        self,
        session: Session,
        folder: Path,
        adopt: Callable[[Project], None],
        report: Callable[[BaseException | str], None],
        *,
        beside_editor: bool = False,
    ) -> None:
        self._beside_editor = beside_editor
        self._history = FrameHistory(session)
        session.platform.saves = SaveHistory(session.host)
        self.error = ""
        self._folder, self._adopt, self._report = folder, adopt, report
        self._goal: _Goal | None = None
        self._options = session.journal.options
        self._added_scenes: dict[str, str] = {}  # to restart at, where the project has no name for one
        self._scrubber: Scrubber | None = None
        self._screen, self._preferences = Resized(960, 540), Preferences()
        self._unheard: list[Event] = []
        self._pointer = (0.0, 0.0)
        self._stride = 1  # ticks to a step
        self._idle_ms = 0.0
        self._drawn = self._painted = DrawList()

    @property
    def session(self) -> Session:
        return self._frames.session

    @property
    def _frames(self) -> FrameHistory:
        return self._scrubber.history if self._scrubber else self._history

    def edited(self) -> None:
        """Some of the project's files have changed."""
        goal = self._goal = self._goal or _Goal(self.session, _scene_of(self.session))
        self.error = ""
        self.session.platform.silence_loops()
        try:
            project = self._load()
            if (
                self._beside_editor
                and self._scrubber
                and self._scrubber.end == self._scrubber.tick > LONG_GAME
            ):
                self.play_on()  # it was only held, and stepping to that tick might take any time
            if self._scrubber:
                self._scrubber.rewind(project)
            elif not self._replay(project, goal.session):
                self._restart_at_scene(project, goal.session)
            elif goal.scene and goal.scene != (reached := _scene_of(self.session)):
                led = f"the same input now ends in {reached}, not in {goal.scene}"
                self._start(project, self._options)
                self.session.app.stage.say(f"Started afresh: {led}.")
                return  # and keep the goal, so that undoing the edit goes back to it
            else:
                self.session.platform.go_live()
            self._goal = None
        except Exception as error:
            self.fail(error)

    @property
    def timeline(self) -> tuple[int, int]:
        """The tick on show, and the last that there is."""
        return (self._scrubber.tick, self._scrubber.end) if self._scrubber else (self.session.ticks,) * 2

    def hold(self) -> Scrubber | None:
        """Stop the game, if it is one that can be stepped through."""
        if not self._scrubber and self.session.journal.is_whole and self.session.app.stage.scenes:
            self._scrubber = Scrubber(self._history)
        return self._scrubber

    def seek(self, tick: int) -> None:
        """Show a tick of the timeline."""
        if scrubber := self.hold():
            self.error, self._goal = "", None  # the ticks before a crash can still be seen
            scrubber.step(min(tick, scrubber.end) - scrubber.tick)

    def play_on(self) -> None:
        """From the tick on show."""
        if (scrubber := self._scrubber) and not self.error:
            if scrubber.is_in_the_past:
                scrubber.rewind(self.session.project)
            self._history, self._scrubber = scrubber.history, None
            self.session.platform.go_live()
            # Nothing is held as it was.
            self._unheard += [self._screen, self._preferences, FocusLost(pauses=not self._beside_editor)]

    def restart(self) -> None:
        self._start(self._load(), self._options)
        self._goal = None

    def fail(self, cause: BaseException | str) -> None:
        """Show an error over the game, until the next save."""
        self._goal = self._goal or _Goal(self.session)
        self.error = cause if isinstance(cause, str) else describe(cause, self._folder)
        self.session.platform.silence_loops()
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
        if self._beside_editor:  # which shows the error itself
            return self._painted
        return overlays.with_error(self._painted, self._screen, self.error, self.session.host.measure_text)

    def _play(self, elapsed_ms: float) -> DrawList:
        session, stage = self.session, self.session.app.stage
        is_telling = stage.message and stage.message.opacity
        is_idle = not self._unheard and stage.scenes and session.app.is_paused and not is_telling
        self._idle_ms = self._idle_ms + elapsed_ms if is_idle else 0.0
        if not self._scrubber and self._idle_ms <= IDLE_MS:
            events, self._unheard = self._unheard, []
            self._history.run(elapsed_ms, events)
        else:
            stage.debug.begin_frame()  # or the whole wait would count as this frame's work
        if not self._scrubber:
            return self._draw(None)
        session.platform.silence_loops()
        if self._scrubber.is_in_the_past:
            out = self._frames.show(self._scrubber.tick, self._screen)
            self._drawn = out.copy()
        elif (then := stage.screen) == self._screen:
            out = self._draw(1.0)
        else:
            stage.resize(self._screen)  # only for this picture: the next tick must see the window as it was
            out = self._draw(1.0)
            stage.resize(then)
        if not self._beside_editor:
            overlays.draw_scrubbing(out, self._screen, self._scrubber.tick, stage.measure)
        return out

    def _draw(self, blend: float | None) -> DrawList:
        stage = self.session.app.stage
        if stage.debug.visible:
            stage.debug.values["step"] = "with , and ."
        out = self._frames.draw(blend)
        self.session.platform.send_held_requests()  # drawing a map asks for images, even in a replay
        self._drawn = out.copy()
        if stage.debug.visible:
            overlays.draw_entities(out, stage, self._pointer)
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
            case FocusLost() if self._beside_editor:
                event = FocusLost(pauses=False)
            case Key(code, True) if not self._beside_editor and self._is_a_command(code):
                return
        is_stopped = self.error or self._scrubber
        if not is_stopped and _is_press(event):
            self._goal = None  # the player has taken up the game as it now is
        if not is_stopped or not (_is_press(event) or _is_move(event)):
            self._unheard.append(event)

    def _is_a_command(self, code: str) -> bool:
        """Obeys a key that is meant for these tools, and not for the game."""
        if self.error:
            if code == "Enter":
                self.restart()
            return True
        scrubber = self._scrubber
        if code in STEPS and (scrubber or self.session.app.stage.debug.visible) and (scrubber := self.hold()):
            scrubber.step(STEPS[code] * self._stride)
        elif scrubber and not code.startswith(("Alt", "Meta", "Control", "Tab")):
            if code != "Enter":
                self.play_on()
            elif scrubber.is_in_the_past:
                scrubber.rewind(self.session.project)
            self.session.app.stage.debug.visible |= code == "Enter"
            return code in ("F4", "Enter")
        else:
            return code == "F4" and bool(self.hold())
        self.session.app.stage.debug.visible = True
        return True

    def _load(self) -> Project:
        project = load_project(self._folder)
        self._adopt(project)
        return replace(project, scenes={**self._added_scenes, **project.scenes})

    def _replay(self, project: Project, earlier: Session) -> bool:
        """Returns False if that would take too long, which its first tenth shows."""
        self._history = FrameHistory(earlier.restarted(project, earlier.journal))
        session, began = self.session, time.perf_counter()
        patience = BRIEF_PATIENCE if self._beside_editor else PATIENCE
        for elapsed_ms, events in earlier.journal.frames():
            is_near_the_end = session.ticks >= earlier.ticks - REDRAWN_TICKS
            (self._history if is_near_the_end else session).run(elapsed_ms, events)
            if is_near_the_end and session.ticks and session.ticks not in self._history.frames:
                self._history.draw(None)
            spent = time.perf_counter() - began
            if spent > patience / 10 and spent * max(1, earlier.ticks / max(1, session.ticks)) > patience:
                return False
        return earlier.journal.is_whole

    def _restart_at_scene(self, project: Project, earlier: Session) -> None:
        """In the scene that a game had reached, if the stage is all that it takes to make that."""
        name, kind = earlier.app.stage.scene_name, type(earlier.app.stage.scenes[0])
        if name not in project.scenes and _needs_only_a_stage(kind) and kind.__qualname__ == kind.__name__:
            self._added_scenes[name] = f"{kind.__module__}:{kind.__name__}"
            project = replace(project, scenes={**self._added_scenes, **project.scenes})
        if name in project.scenes and _needs_only_a_stage(project.scene_maker(name)):
            parameters = {**self._options.parameters, "scene": name}
            self._start(project, replace(self._options, parameters=parameters))
            self.session.app.stage.say(f"Restarted at {name}: the game was too long to play again.")
        else:
            self._start(project, self._options)
            self.session.app.stage.say("Started afresh: the game was too long to play again.")

    def _start(self, project: Project, options: LaunchOptions) -> None:
        self._frames.restore_images()
        self.session.platform.silence_loops()
        host, assets = self.session.host, self.session.assets
        self._history = FrameHistory(Session(project, host, assets, options, saves=SaveHistory(host)))
        self.error, self._unheard, self._scrubber = "", [], None
        self.session.run(0.0, [self._screen, self._preferences])


def _needs_only_a_stage(maker: Callable[..., object]) -> bool:
    try:
        signature(maker).bind(None)
    except TypeError:
        return False
    return True


def _scene_of(session: Session) -> str:
    """With a count, since one class of scene may serve for every room."""
    stage = session.app.stage
    return f"{stage.scene_name} (scene {stage.scenes_shown})" if stage.scenes else ""


def _is_press(event: Event) -> bool:
    return (isinstance(event, Key) and event.down) or (isinstance(event, Pointer) and event.phase == "down")


def _is_move(event: Event) -> bool:
    return isinstance(event, Pointer) and event.phase == "move"
