"""What `Stage.ask_text` shows: the host's own box, or letters to pick for a player who has only a pad."""

from functools import partial
from string import ascii_uppercase
from typing import TYPE_CHECKING

from skykit.engine.app.scene import Scene
from skykit.engine.app.scripts import show, until
from skykit.engine.events import Event, TextEntered
from skykit.engine.graphics.draw_list import DrawList
from skykit.engine.gui.elements import Button
from skykit.engine.gui.layout import Column, Label, Row
from skykit.engine.input.input_map import Pressed, Signal
from skykit.engine.platform import AskText
from skykit.engine.pointers import Tap

if TYPE_CHECKING:
    from skykit.engine.app.stage import Stage

_LETTERS, _ACROSS, _LONGEST = ascii_uppercase + "-'", 7, 24


class TextRequest(Scene):
    """It holds the game still until the host answers."""

    background, pausable = None, False

    def __init__(self, stage: "Stage", prompt: str, text: str) -> None:
        super().__init__(stage)
        self.prompt, self.text = prompt, text
        self.answer: str | None = None

    def attach(self) -> None:
        self.stage.platform.request(AskText(self.prompt, self.text))

    def intercept(self, event: Event) -> bool:
        if isinstance(event, TextEntered):
            self.finish(event.text)
        return isinstance(event, TextEntered)

    def hear(self, signal: Signal) -> None:
        if isinstance(signal, Tap):  # so the host's box is not open, as after a step back in time
            self.attach()

    def finish(self, answer: str | None) -> None:
        self.answer = answer
        self.stage.dismiss(self)


class LetterPicker(TextRequest):
    def attach(self) -> None:
        pass

    def layout(self) -> None:
        _ = self.stage.gettext
        keys = [Button(text=each, height=28, radius=10, on_tap=partial(self._add, each)) for each in _LETTERS]
        actions = Row(
            Button(text=_("Space"), size=16, height=40, on_tap=partial(self._add, " ")),
            Button(text=_("Delete"), size=16, height=40, on_tap=self._delete),
            Button(
                text=_("Done"), size=16, height=40, style="primary", on_tap=lambda: self.finish(self.text)
            ),
        )
        rows = [Row(*keys[first : first + _ACROSS], gap=6) for first in range(0, len(keys), _ACROSS)]
        typed = Label(f"{self.text}_", 24, colour=self.stage.theme.accent, align=0.5)
        form = Column(Label(self.prompt, align=0.5), typed, *rows, actions, gap=8, width=400, panel=True)
        self.arrange(form)
        self.gui.focus = self.gui.buttons[-1 if self.text else 0]

    def hear(self, signal: Signal) -> None:
        if isinstance(signal, Pressed) and "back" in signal.actions:
            self.finish(None)

    def draw(self, out: DrawList, blend: float) -> None:
        ui = self.stage.ui
        ui.enter(out)
        out.rect(0, 0, ui.width + 1, ui.height + 1, self.stage.theme.panel, 0.45)

    def _add(self, letter: str) -> None:
        self.text = (self.text + (letter.lower() if self.text[-1:].isalpha() else letter))[:_LONGEST]
        self.refresh()

    def _delete(self) -> None:
        self.text = self.text[:-1]
        self.refresh()


async def ask_text(stage: "Stage", prompt: str, text: str) -> str | None:
    await until(lambda: not any(isinstance(scene, TextRequest) for scene in stage.scenes))
    request = (LetterPicker if stage.device == "gamepad" else TextRequest)(stage, prompt, text)
    await show(request)
    return request.answer
