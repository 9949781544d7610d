"""What lies over a scene while a script has the stage. The scene goes on, with no input."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from skykit.engine.app.scene import Scene
from skykit.engine.events import Event, Key
from skykit.engine.gui.elements import Button
from skykit.engine.input.input_map import Pressed, Signal

if TYPE_CHECKING:
    from skykit.engine.app.stage import Stage

_PAUSE_BUTTON = 60.0  # the corner that it takes on a touch screen


class Cutscene(Scene):
    """With no `skip` of its own, it offers that of any cutscene under it."""

    background, pauses_below, _is_scripted = None, False, True

    def __init__(self, stage: "Stage", skip: Callable[[], None] | None = None) -> None:
        super().__init__(stage)
        below = stage.scenes[-1]
        self.pausable = below.pausable
        self.skip: Callable[[], None] | None = skip or (below.skip if isinstance(below, Cutscene) else None)

    def layout(self) -> None:
        if self.skip:
            stage, (_, top, right, _) = self.stage, self.stage.ui.safe
            words = stage.gettext("Skip")
            key = stage.key_name("back") if stage.device != "touch" else ""
            width = stage.measure(words + key, 15) + 40
            x = right - width - _PAUSE_BUTTON
            skip = Button(x, top + 8, width, 44, words, 15, value=key, radius=22, on_tap=self.skip)
            skip.fill, skip.opacity = stage.theme.panel, 0.85
            self.gui.add(skip)

    def intercept(self, event: Event) -> bool:
        if self.skip and isinstance(event, Key) and event.down and event.code == "Escape":  # it would pause
            self.skip()
            return True
        return False

    def hear(self, signal: Signal) -> None:
        if self.skip and isinstance(signal, Pressed) and "back" in signal.actions:
            self.skip()
