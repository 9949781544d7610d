"""Steps a game back and forth by ticks. Going back plays its journal again from the start."""

from collections.abc import Iterator

from skykit.engine.app.project import Project
from skykit.engine.timing import TICK_MS
from skykit.runtime.session import Session


class Scrubber:
    def __init__(self, session: Session) -> None:
        self.tick = session.ticks
        self._session = session
        self._journal = session.journal  # as far as the game has ever got
        self._ahead = self._new_ticks()

    def go_to(self, tick: int) -> Session:
        """Or as near as the game goes. The session is a new one if time had to go back."""
        tick = max(1, tick)
        if tick < self._session.ticks:
            return self.replay(tick, self._session.project)
        session = self._session
        if session.ticks < tick:
            for _ in self._ahead:
                if session.ticks >= tick:
                    break
        self.tick = session.ticks
        session.platform.send_held_requests()
        session.app.stage.debug.visible = True
        return session

    def replay(self, tick: int, project: Project) -> Session:
        self._session = self._session.again(project, self._journal)
        self._ahead = self._recorded_ticks()
        return self.go_to(tick)

    def _recorded_ticks(self) -> Iterator[None]:
        session = self._session
        for frame in self._journal.frames():
            for _ in session.update(*frame):
                if session.app.stage.scenes[0].ticker.is_due:  # another tick follows in this frame
                    yield
            yield
        yield from self._new_ticks()

    def _new_ticks(self) -> Iterator[None]:
        """Past the end of the journal, whatever was held stays held."""
        session = self._session
        session.platform.go_live()
        self._journal = session.journal
        while not session.app.is_paused:
            session.run(TICK_MS, [])
            yield
