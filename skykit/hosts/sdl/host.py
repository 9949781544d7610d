"""What the desktop window and pygbag's page share: the platform, SDL's input and the frame's clock."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from skykit.engine.app.project import Project
from skykit.engine.events import Event, FocusLost, Key, Pointer, Preferences, Resized
from skykit.engine.graphics.draw_list import DrawList
from skykit.engine.platform import Request
from skykit.hosts.sdl.input.sdl_input import SdlInput
from skykit.hosts.sdl.platform import PygamePlatform
from skykit.runtime.dynamic_resolution import DynamicResolution
from skykit.runtime.stores import TextStore


class PygameHost(ABC):
    def __init__(self, project: Project, store: TextStore) -> None:
        self.project = project
        self.platform = PygamePlatform(project, store, self.serve)
        self.platform.mixer.wake()
        self.input = SdlInput(project.stage.gather)
        self.view = Resized(0, 0)
        self._preferences: Preferences | None = None
        self._frame_began_ms: float | None = None
        self.resolution = DynamicResolution()
        self.showing_ms = 0.0  # the part of the last `paint` that takes as long with any number of pixels
        self._costs_ms = (0.0, 0.0)  # of the last frame: what fewer pixels cannot shorten, and all of it

    @abstractmethod
    def paint(self, out: DrawList) -> None:
        """Show a frame, with the pixels that dynamic resolution allows."""

    def present(self, out: DrawList) -> None:
        python_ms = self.frame_age_ms()
        if not self.resolution.is_idling:
            self.paint(out)
        self._costs_ms = (python_ms + self.showing_ms, self.frame_age_ms())

    @abstractmethod
    def serve(self, request: Request) -> None:
        """Answer a request that needs a window or a page."""

    def changes(self, view: Resized, preferences: Preferences | None) -> list[Event]:
        """An event for each of these that is not as it was."""
        events: list[Event] = []
        if view != self.view:
            self.view = view
            self.input.size = view.width, view.height
            events.append(view)
        if preferences and preferences != self._preferences:
            self._preferences = preferences
            events.append(preferences)
        return events

    def begin_frame(self, events: list[Event]) -> tuple[float, Sequence[Event]]:
        if any(isinstance(e, Key) or (isinstance(e, Pointer) and e.phase == "down") for e in events):
            self.platform.mixer.wake()
        if self._frame_began_ms is None:  # SDL hides a new window for a moment, which is no reason to pause
            events = [event for event in events if not isinstance(event, FocusLost)]
        now_ms = self.platform.now_ms()
        elapsed_ms = 0.0 if self._frame_began_ms is None else now_ms - self._frame_began_ms
        self._frame_began_ms = now_ms
        self.platform.mixer.update(elapsed_ms)
        self.resolution.record(elapsed_ms, *self._costs_ms)
        return elapsed_ms, self.resolution.fitted(events + self.platform.take_answers())

    def frame_age_ms(self) -> float:
        return self.platform.now_ms() - (self._frame_began_ms or 0.0)
