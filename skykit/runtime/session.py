"""One run of a project, the same in every host: its drawing is checked, and its input recorded."""

import gc
import random
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol
from warnings import warn

from skykit.engine.app.app import App
from skykit.engine.app.launch_options import LaunchOptions
from skykit.engine.app.loop import Host, main_loop
from skykit.engine.app.project import Project
from skykit.engine.errors import FormatError
from skykit.engine.events import Event, Resized
from skykit.engine.graphics.draw_list import DrawList
from skykit.engine.graphics.viewport import Viewport
from skykit.engine.old_journals import IS_VERSION_1
from skykit.engine.platform import Platform
from skykit.runtime.assets import Assets
from skykit.runtime.draw_checks import DrawChecks, careful_draw_list
from skykit.runtime.dynamic_resolution import DynamicResolution
from skykit.runtime.journal import Journal
from skykit.runtime.journal_chunks import rounded
from skykit.runtime.recording_platform import RecordingPlatform

if TYPE_CHECKING:
    from skykit.runtime.save_history import SaveHistory


class CrashReport(NamedTuple):
    text: str  # of a `.replay` file, or "" if there is none
    note: str  # what the player is told before saving it


class Session:
    """Given a `past`, it touches no storage and makes no sound until `platform.go_live()`."""

    error = ""  # none is ever on show, since it is raised

    def __init__(
        self,
        project: Project,
        host: Platform,
        assets: Assets,
        options: LaunchOptions,
        past: Journal | None = None,
        saves: "SaveHistory | None" = None,
    ) -> None:
        self.project, self.host, self.assets = project, host, assets
        self.journal = Journal(project.slug, options)
        self.checks = DrawChecks(assets)
        self.platform = RecordingPlatform(host, self.checks, self.journal, past, saves)
        self.ticks = 0
        self._drawings = 0
        random.seed(options.entropy if options.seed is None else options.seed)
        self.app = App(
            project.stage(self.platform, project, LaunchOptions(self.journal.parameters, options.entropy))
        )

    @property
    def session(self) -> "Session":
        return self

    def frame(self, elapsed_ms: float, events: Sequence[Event]) -> DrawList:
        self.run(elapsed_ms, events)
        return self.draw()

    def run(self, elapsed_ms: float | None, events: Sequence[Event]) -> None:
        """A frame with no picture."""
        for _ in self.update(elapsed_ms, events):
            pass

    def restarted(self, project: Project, past: Journal) -> "Session":
        """A new session on the same host, perhaps of new code, that is ready to replay a journal."""
        self.platform.silence_loops()
        gc.collect()  # earlier sessions are cycles, and the host keeps their maps' images until they go
        if saves := self.platform.saves:
            saves.rewind()
        return Session(project, self.host, self.assets, past.options, past, saves)

    def update(self, elapsed_ms: float | None, events: Sequence[Event]) -> Iterator[None]:
        """Yields after each tick."""
        if elapsed_ms is None:
            self.flush()
            return
        self._record(elapsed_ms, events)
        for _ in self.app.update(elapsed_ms, events):
            self.ticks += 1
            yield

    def draw(self, out: DrawList | None = None, blend: float | None = None) -> DrawList:
        # Drawing has its own `random`, so that the rules get the same numbers in a replay that draws less.
        state = random.getstate()
        self._drawings += 1
        random.seed(self._drawings)
        try:
            drawn = self.app.draw(out, blend)
        finally:
            random.setstate(state)
        try:
            self.checks.drawing(drawn)
        except Exception as error:
            self.painting_failed(error)
        return drawn

    def painting_failed(self, error: Exception) -> None:
        """Draw again with care, to raise from the line that is to blame."""
        try:
            self.app.draw(careful_draw_list(self.checks))
        except Exception as cause:
            raise cause from None
        raise error

    def flush(self) -> bool:
        self._record(None, ())
        return self.app.flush()

    def crash_report(self) -> CrashReport:
        if text := self.app.stage.recording():
            contents = self.app.stage.recording_contents
        elif self.journal.is_whole:
            text, contents = self.journal.write(), self.journal.contents()
        else:
            return CrashReport("", "There is no recording, since this game went on for too long to keep one.")
        purpose = "A recording lets the game's maker see what went wrong, if you send it to them."
        return CrashReport(text, f"{purpose} It holds {contents}.")

    def replay(self, text: str | bytes) -> dict[str, Any]:
        """Play a recording beside this game, and return its result. A recorded crash is raised again."""
        journal = Journal.read(text)
        if journal is None:
            return self.app.stage.replay(text)
        state = random.getstate()
        try:
            result = replayed(self.project, self.host, self.assets, journal).app.state()
        finally:
            random.setstate(state)
        return {"ticks": result["tick"]} | {
            name: result[name] for name in result if name not in _OF_THE_SCREEN
        }

    def _record(self, elapsed_ms: float | None, events: Sequence[Event]) -> None:
        if self.platform.saves:
            self.platform.saves.frame += 1
        self.journal.add_frame(elapsed_ms, events)


_OF_THE_SCREEN = ("tick", "held", "hero", "targets", "buttons", "touch", "ignoring", "message")


def replayed(project: Project, host: Platform, assets: Assets, journal: Journal) -> Session:
    """A session that has played and drawn every frame of a journal."""
    if journal.slug != project.slug:
        raise FormatError(f"this is a recording of {journal.slug}, not of {project.slug}")
    if journal.has_blanks:
        left_out = "this recording has a blank for each file or link that the game did not `Accept`"
        warn(f"{left_out}. If the game used one, it plays differently from there on", stacklevel=3)
    session = Session(project, host, assets, journal.options, journal)
    before = IS_VERSION_1.set(journal.version == 1)
    try:
        for elapsed_ms, events in journal.frames():
            session.run(elapsed_ms, events)
            if elapsed_ms is not None:
                session.draw()
    finally:
        IS_VERSION_1.reset(before)
    if session.app.stage.scenes:
        session.draw(careful_draw_list(session.checks))
    return session


class Playing(Protocol):
    """A `Session`, or the `HotReload` that holds one."""

    error: str

    @property
    def session(self) -> Session: ...

    def frame(self, elapsed_ms: float, events: Sequence[Event]) -> DrawList: ...

    def painting_failed(self, error: Exception) -> None: ...


class ScalingHost(Host, Protocol):
    resolution: DynamicResolution


async def play_on(host: ScalingHost, playing: Playing) -> None:
    def art_pixel(screen: Resized) -> int:
        stage = playing.session.app.stage
        if not (stage.project.pixel_art and stage.scenes):
            return 0
        return int(Viewport.fit(screen, *stage.scenes[0].area).pixel_scale + 1e-9)

    host.resolution.wants_all = lambda: playing.session.app.stage.full_resolution
    host.resolution.art_pixel = art_pixel

    class WatchedHost:
        next_frame = staticmethod(host.next_frame)

        def present(self, out: DrawList) -> None:
            try:
                host.present(out)
            except Exception as error:
                playing.painting_failed(error)

    await main_loop(
        WatchedHost(), lambda elapsed_ms, events: playing.frame(elapsed_ms, list(map(rounded, events)))
    )
