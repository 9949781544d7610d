"""Steps a stopped game back and forth by ticks."""

from collections.abc import Iterator

from skykit.devtools.frame_history import FrameHistory
from skykit.engine.app.project import Project
from skykit.engine.timing import TICK_MS, TICK_RATE

REDRAWN_TICKS = 5 * TICK_RATE  # at the end of a replay, so that there are frames to step back through


class Scrubber:
    """A step back only shows a kept frame. The game goes back by `rewind`, which replays its journal."""

    def __init__(self, history: FrameHistory) -> None:
        self.history = history
        self.tick = history.session.ticks  # the one on show
        self.end = self.tick  # the furthest that it has been
        self._journal = history.session.journal  # as far as the game has ever got
        self._ahead = self._new_ticks()

    @property
    def is_in_the_past(self) -> bool:
        return self.tick < self.history.session.ticks

    def step(self, ticks: int) -> None:
        """A single step is exact. A longer one that lands on a tick that was not kept goes on to the next."""
        session, kept = self.history.session, self.history.frames
        wanted = max(1, self.tick + ticks)
        if wanted >= session.ticks:
            self._play_to(wanted)
        elif wanted < min(kept, default=session.ticks) or (abs(ticks) == 1 and wanted not in kept):
            self.tick = wanted
            self.rewind(session.project)
        elif ticks < 0:
            self.tick = max(tick for tick in kept if tick <= wanted)
        else:
            self.tick = min((tick for tick in kept if tick >= wanted), default=session.ticks)

    def rewind(self, project: Project) -> None:
        """Replay to the tick on show, perhaps with new code."""
        self.history.restore_images()
        self.history = FrameHistory(self.history.session.restarted(project, self._journal))
        self._ahead = self._recorded_ticks()
        self._play_to(self.tick)

    def _play_to(self, tick: int) -> None:
        """Or as near as the game goes."""
        session = self.history.session
        self.history.restore_images()
        for _ in self._ahead if session.ticks < tick else ():
            if session.ticks > tick - REDRAWN_TICKS:
                self.history.draw(blend=1.0)
            if session.ticks >= tick:
                break
        self.tick, self.end = session.ticks, max(self.end, session.ticks)
        session.platform.send_held_requests()

    def _recorded_ticks(self) -> Iterator[None]:
        session = self.history.session
        for frame in self._journal.frames():
            for _ in session.update(*frame):
                if session.app.stage.scenes[0].ticker.is_due:  # another tick follows in this frame
                    yield
            yield
        yield from self._new_ticks()

    def _new_ticks(self) -> Iterator[None]:
        """Past the end of the journal, whatever was held stays held."""
        session = self.history.session
        session.platform.go_live()
        self._journal = session.journal
        while not session.app.is_paused:
            session.run(TICK_MS, [])
            yield
