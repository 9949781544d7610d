"""The dialogue box that `Stage.talk` shows."""

from collections.abc import Sequence
from functools import partial
from math import inf, sin
from typing import TYPE_CHECKING, NamedTuple

from skykit.engine.app.overlays.cutscene import Cutscene
from skykit.engine.app.scripts import show, until
from skykit.engine.graphics.draw_list import DrawList, Picture, mix
from skykit.engine.gui.elements import Button, Element, Measure, Theme, wrap_text
from skykit.engine.gui.layout import Icon, Row, ScrollList
from skykit.engine.input.bindings import DIRECTIONS_AND_PAUSE
from skykit.engine.input.input_map import Pressed, Signal
from skykit.engine.platform import Announce
from skykit.engine.pointers import Tap

if TYPE_CHECKING:
    from skykit.engine.app.stage import Stage

_EDGE, _PADDING, _WIDEST, _TOP_BAR = 12.0, 18.0, 640.0, 60.0
_SIZE, _LINE, _TAG = 18.0, 25.0, 30.0  # of the text, of one of its lines, and the height of the name
_MOST_OF_THE_SCREEN = 0.36  # that the box's text takes; the rest goes on further pages
_CHOICES_MS = 200.0  # after the text, so that a press meant to hurry it does not choose
_LINGER_MS = 100.0
_TWO_COLUMNS = 560.0  # the least width at which choices that would scroll go side by side


class Speech(NamedTuple):
    text: str
    speaker: str
    portrait: Picture | None
    choices: Sequence[str]
    speed: float
    top: bool


class _NextButton(Button):
    """The whole box, for fingers and screen readers. The box draws it."""

    def draw(self, out: DrawList, measure: Measure, theme: Theme) -> None:
        pass


class DialogueBox(Cutscene):
    def __init__(self, stage: "Stage", speech: Speech) -> None:
        super().__init__(stage)
        self.speech = speech
        self.choice: int | None = None
        self.is_done = self.is_choosing = False
        self._start = self._end = 0  # of this page, in the text
        self._shown = 0.0  # letters of this page
        self._still_ms = 0.0  # since the last of them, or since it was done
        self._words, self._box = Element(), Element()

    def attach(self) -> None:
        speaker, text = self.speech.speaker, self.speech.text
        self.stage.platform.request(Announce(f"{speaker}: {text}" if speaker else text))

    def layout(self) -> None:
        super().layout()
        stage, speech = self.stage, self.speech
        left, top, right, bottom = stage.ui.safe
        width = min(right - left - 2 * _EDGE, _WIDEST)
        face = 0.0 if speech.portrait is None else 80.0 if width > 420 else 64.0
        indent = _PADDING + (face + 14 if face else 0)
        text_width = width - indent - _PADDING

        most = max(2, int((bottom - top) * _MOST_OF_THE_SCREEN / _LINE))
        lines = wrap_text(speech.text[self._start :], text_width, _SIZE, stage.measure)[:most]
        self._end = self._start
        for line in lines:
            self._end = speech.text.index(line, self._end) + len(line)
        self._end = len(speech.text) - len(speech.text[self._end :].lstrip())
        self.is_choosing &= self._is_last_page

        height = max(face, max(3, len(lines)) * _LINE) + 2 * _PADDING + 6
        x, y = (
            (left + right - width) / 2,
            top + _TOP_BAR + _TAG / 2 if speech.top else bottom - _EDGE - height,
        )
        self._box = Element(x, y, width, height)
        if not self.is_choosing:
            self.gui.add(_NextButton(x, y, width, height, stage.gettext("Next"), on_tap=self.advance))
        inside = y + _PADDING + 4
        if speech.portrait:
            icon = self.gui.add(Icon(speech.portrait, face))
            icon.x, icon.y, icon.radius, icon.padding = x + _PADDING, inside, 12, 4
            icon.fill = mix(stage.theme.panel, stage.theme.button, 0.45)
        self._words = Element(x + indent, inside, text_width, len(lines) * _LINE, "\n".join(lines), _SIZE)
        self._words.align, self._words.line_height, self._words.revealed = 0, _LINE, self._shown
        self.gui.add(self._words)
        if speech.speaker:
            self.gui.add(self._name_tag(x + _PADDING, y - _TAG / 2, width - 2 * _PADDING))
        if self.is_choosing and speech.top:
            self._add_choices(y + height + 6, bottom - _EDGE, 0)
        elif self.is_choosing:
            self._add_choices(top + _TOP_BAR, y - _TAG / 2 - 2, 1)

    def advance(self) -> None:
        """Show the rest of the page, or else turn it, or else close."""
        if self.is_done:
            return
        if not self._is_revealed:
            self._shown = self._words.revealed = inf
        elif not self._is_last_page:
            self._start, self._shown, self._still_ms = self._end, 0.0, 0.0
            self.refresh()
        elif not self.speech.choices:
            self._finish(None)

    def hear(self, signal: Signal) -> None:
        super().hear(signal)
        if isinstance(signal, Tap):
            self.advance()
        elif isinstance(signal, Pressed) and self._goes_on(signal.actions):
            self.gui.tap(self.gui.focus or self.gui.buttons[-1])

    def animate(self, seconds: float) -> None:
        self._shown = self._words.revealed = self._shown + self.speech.speed * seconds
        self._still_ms += 1000 * seconds * self._is_revealed
        if self.is_done:
            # Its script takes it away, with no gap before the next box, unless that script is paused.
            if self._still_ms > _LINGER_MS:
                self.stage.dismiss(self)
        elif self.has_choices and self._still_ms > _CHOICES_MS and not self.is_choosing:
            self.is_choosing = True
            self.refresh()

    def draw(self, out: DrawList, blend: float) -> None:
        stage, box = self.stage, self._box
        stage.ui.enter(out)
        stage.draw_panel(out, box.x, box.y, box.width, box.height)
        if self._is_revealed and not self.has_choices:
            bob = 0 if stage.preferences.reduced_motion else 2 * sin(self._still_ms / 160)
            x, y = box.x + box.width - 26, box.y + box.height - 19 + bob
            out.polygon((x - 7, y - 3, x + 7, y - 3, x, y + 6), stage.theme.accent)

    @property
    def has_choices(self) -> bool:
        return bool(self.speech.choices) and self._is_last_page

    @property
    def _is_revealed(self) -> bool:
        return self._shown >= len(self._words.text)

    @property
    def _is_last_page(self) -> bool:
        return self._end == len(self.speech.text)

    def _goes_on(self, actions: frozenset[str]) -> bool:
        """The game's own buttons do too, so that the key which starts a talk also goes through it."""
        own = actions & (self.stage.bindings.keys.keys() - DIRECTIONS_AND_PAUSE.keys())
        is_a_key = self.stage.device in ("keyboard", "gamepad")  # a click comes as a tap
        return is_a_key and "back" not in actions and bool(own or "confirm" in actions)

    def _name_tag(self, x: float, y: float, widest: float) -> Element:
        name, theme = self.speech.speaker, self.stage.theme
        size = 16 * min(1.0, (widest - 28) / max(1.0, self.stage.measure(name, 16)))
        width = self.stage.measure(name, size) + 28
        return Element(x, y, width, _TAG, name, size, theme.panel, fill=theme.accent, radius=_TAG / 2)

    def _add_choices(self, top: float, bottom: float, valign: float) -> None:
        stage, box = self.stage, self._box
        buttons = [
            Button(text=text, size=17, wraps=True, on_tap=partial(self._finish, number))
            for number, text in enumerate(self.speech.choices)
        ]
        choices = ScrollList(*buttons, gap=10)
        width = min(box.width, max(200.0, choices.natural_width(stage)))
        if choices.height_for(width, stage) > bottom - top and box.width > _TWO_COLUMNS:
            choices = ScrollList(*[Row(*buttons[at : at + 2]) for at in range(0, len(buttons), 2)], gap=10)
            width = min(box.width, 2 * width)
        height = min(bottom - top, choices.height_for(width, stage))
        x, y = box.x + box.width - width, top + (bottom - top - height) * valign
        choices.arrange(self.gui, stage, x, y, width, height)
        self.gui.focus = buttons[0]

    def _finish(self, choice: int | None) -> None:
        if not self.is_done:
            self.is_done, self.choice, self._still_ms = True, choice, 0.0


async def talk(stage: "Stage", speech: Speech) -> int | None:
    if isinstance(speech.choices, str):
        raise TypeError(f"choices must be a list, as in choices=[{speech.choices!r}]")
    if not speech.speed > 0:
        raise ValueError(f"speed is in letters a second, and must be above 0, not {speech.speed}")
    if not isinstance(speech.portrait, Picture | None):
        raise TypeError(f'a portrait is a picture, as Sheet("faces", 32, 32)[0], not {speech.portrait!r:.60}')
    await until(lambda: not any(isinstance(scene, DialogueBox) for scene in stage.scenes))
    box = DialogueBox(stage, speech)
    await show(box, lambda: box.is_done)
    return box.choice
