"""The card at the end of a game. A press anywhere goes again."""

from collections.abc import Callable
from typing import NamedTuple

from game.formats.replay import Recording
from game.scenes.game import Game
from game.scenes.menus.menu import Menu
from game.scenes.menus.replay import save_replay, watch
from game.scenes.style import (
    A_ANYWHERE,
    EDGE,
    FINGER,
    GOLD,
    ICONS,
    MIST,
    PADDING,
    TEAL,
    VIOLET,
    WHITE,
)
from skykit import EASINGS, Announce, Button, DrawList, Event, Gamepad, Key, Pointer, Pressed, Signal

DEAF_MS = 350.0  # a last, desperate press must not skip the score
QUIET_MS = 450.0  # nor must mashing: the card listens only once there has been no press for this long
_HEIGHT, _ARRIVAL_MS = 272.0, 200.0
_NARROWEST_BUTTON, _ROW, _STEP = 100.0, 58.0, FINGER + 8
_CAPTION_HEIGHT = 30.0


class Summary(NamedTuple):
    heading: str
    figure: str
    verdict: str
    record: bool
    facts: list[tuple[str, str]]  # a name and a value


class CaptionedButton(Button):
    """An icon that takes a tap on the word under it, and on the gap to its neighbours."""

    def contains(self, x: float, y: float) -> bool:
        return -4 <= x - self.x < self.width + 4 and -4 <= y - self.y < self.height + _CAPTION_HEIGHT


def side_button(game: Game, label: str, icon: str, on_tap: Callable[[], object]) -> Button:
    kind = Button if game.is_in_old_journal else CaptionedButton
    return kind(0, 0, FINGER, FINGER, label, picture=ICONS[icon], style="icon", on_tap=on_tap)


class Results(Menu):
    pauses_below = False
    press_anywhere = True
    deaf_ms = DEAF_MS
    inset: float = PADDING
    head = ((26, 16), (68, 54), (110, 18))  # the y and the size of the heading, the figure and the verdict
    rise = 24  # as it arrives

    def __init__(
        self,
        game: Game,
        summary: Summary,
        recording: Recording,
        go_on: Callable[[], None],
        *,
        label: str = "Again",
        delay_ms: float = 0.0,
    ) -> None:
        super().__init__(game)
        self.summary, self.recording = summary, recording
        self._go_on, self._label, self.delay_ms = go_on, label, delay_ms
        self._age_ms = self._quiet_ms = 0.0
        self._is_listening = False
        self.watch: Callable[[], None] = lambda: watch(game, recording)
        self.go_back: Callable[[], None] = game.go_home
        self.side_buttons = [
            side_button(game, "Watch replay", "watch", lambda: self.watch()),
            side_button(game, "Save replay", "download", lambda: save_replay(game, recording)),
            side_button(game, "Main menu", "home", game.go_home),
        ]

    def mark_as_replay(self, leave: Callable[[], None]) -> None:
        """The game was someone's recording, so there is nothing to celebrate or to play again."""
        self.summary = self.summary._replace(heading=f"Replay: {self.summary.heading}", record=False)
        self._go_on = self.go_back = leave
        self._label = "Back"

    def attach(self) -> None:
        summary = self.summary
        self._age_ms, self._quiet_ms, self._is_listening = 0.0, 0.0, False
        self.animate(0)
        self.game.platform.request(Announce(f"{summary.heading} {summary.figure}. {summary.verdict}"))
        if summary.record:
            self.game.sound("best")

    def layout(self) -> None:
        left, top, right, bottom = self.game.ui.safe
        width = min(right - left - 2 * EDGE, 370.0)
        stacked = width - 2 * PADDING - len(self.side_buttons) * _STEP < _NARROWEST_BUTTON
        height = _HEIGHT if self.summary.facts else _HEIGHT - 56
        height += _ROW if stacked else 0
        x, y = (left + right - width) / 2, (top + bottom - height) / 2
        self.box = (x, y, width, height)
        row_y, inner = y + height - PADDING - 64, width - 2 * PADDING
        if stacked:  # the side buttons go under the main one
            step = inner / len(self.side_buttons)
            self._add_buttons(row_y - _ROW, inner, x + PADDING + (step - FINGER) / 2, row_y + 5, step)
        else:
            wide = inner - len(self.side_buttons) * _STEP
            self._add_buttons(row_y, wide, x + PADDING + wide + 8, row_y + 5, _STEP)

    def _add_buttons(self, y: float, width: float, side_x: float, side_y: float, step: float) -> None:
        again = Button(self.box[0] + self.inset, y, width, 50, self._label, 22, style="primary")
        again.on_tap = self._press
        self.gui.focus = self.gui.add(again)
        for number, button in enumerate(self.side_buttons):
            button.x, button.y, button.fill = side_x + number * step, side_y, VIOLET
            self.gui.add(button)
        self.zones = [A_ANYWHERE] if self.press_anywhere else []
        self.animate(0)

    def intercept(self, event: Event) -> bool:
        match event:
            case Key(down=True) | Pointer(phase="down") | Gamepad(buttons=(_, *_)):
                self._quiet_ms = 0.0
        return False

    def hear(self, signal: Signal) -> None:
        if isinstance(signal, Pressed):
            if "a" in signal.actions:
                self._press()
            elif "back" in signal.actions and self._is_listening:
                self.go_back()

    def animate(self, seconds: float) -> None:
        self._age_ms += seconds * 1000
        self._quiet_ms += seconds * 1000
        self._is_listening |= self._age_ms >= self.deaf_ms and self._quiet_ms >= QUIET_MS
        for button in self.gui.elements:
            button.opacity = self._arrival() if self._is_listening else 0.0

    def draw(self, out: DrawList, blend: float) -> None:
        if alpha := self._arrival():
            self.game.ui.enter(out)
            x, y, width, height = self.box
            y += 0 if self.game.reduced_motion else self.rise * (1 - alpha / self.opacity)
            self.draw_panel(out, x, y, width, height, alpha)
            summary = self.summary
            colours = (MIST, GOLD, GOLD) if summary.record else (MIST, WHITE, TEAL)
            for text, colour, (down, size) in zip(summary[:3], colours, self.head, strict=True):
                self._centred(out, text, y + down, size, colour, alpha)
            self._draw_body(out, y, alpha)

    def _draw_body(self, out: DrawList, y: float, alpha: float) -> None:
        self._draw_captions(out, 13)
        self._draw_columns(out, y + 146, 21, y + 168, 14, alpha)

    def _centred(self, out: DrawList, text: str, y: float, size: float, colour: int, alpha: float) -> None:
        x, _, width, _ = self.box
        size *= min(1.0, (width - 2 * self.inset) / max(1.0, self.game.measure(text, size)))
        out.text(text, x + width / 2, y, size, colour, alpha, 0.5)

    def _draw_columns(
        self, out: DrawList, y: float, size: float, name_y: float, name_size: float, alpha: float
    ) -> None:
        x, _, width, _ = self.box
        for number, (name, value) in enumerate(self.summary.facts):
            column = x + self.inset + (width - 2 * self.inset) * (number + 0.5) / len(self.summary.facts)
            out.text(value, column, y, size, WHITE, alpha, 0.5)
            out.text(name, column, name_y, name_size, MIST, alpha, 0.5)

    def _draw_captions(self, out: DrawList, size: float) -> None:
        for button in self.side_buttons:
            caption = button.detail or button.text.removeprefix("Main ").split()[0].capitalize()
            x, y = button.x + FINGER / 2, button.y + FINGER + size - 2
            out.text(caption, x, y, size, MIST, button.opacity, 0.5)

    def _arrival(self) -> float:
        return self.opacity * EASINGS["easeOutCubic"]((self._age_ms - self.delay_ms) / _ARRIVAL_MS)

    def _press(self) -> None:
        if self._is_listening:
            self._go_on()
