"""The card at the end of a game. A press anywhere goes again."""

from collections.abc import Callable
from typing import NamedTuple

from game.formats.replay import Recording
from game.scenes.game import Game, GameScene
from game.scenes.menus.card import GAP, PADDING, draw_card
from game.scenes.menus.replay import save_replay, watch
from game.scenes.style import A_ANYWHERE, EDGE, FINGER, GOLD, MIST, TEAL, VIOLET, WHITE, icon_button
from skykit import EASINGS, Announce, Button, DrawList, Event, Gamepad, Key, Pointer, Pressed, Signal

DEAF_MS = 350.0  # a last, desperate press must not skip the score
QUIET_MS = 450.0  # nor must mashing: the card listens only once there has been no press for this long
_HEIGHT, _ARRIVAL_MS = 272.0, 200.0
_NARROWEST_BUTTON, _ROW = 100.0, 58.0


class Summary(NamedTuple):
    heading: str
    figure: str
    verdict: str
    record: bool
    facts: list[tuple[str, str]]  # a name and a value


class Results(GameScene):
    pauses_below = False
    press_anywhere = True
    deaf_ms = DEAF_MS
    opacity = 1.0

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
            icon_button("Watch replay", "watch", lambda: self.watch()),
            icon_button("Save replay", "download", lambda: save_replay(game, recording)),
            icon_button("Main menu", "home", game.go_home),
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
        others, step = self.side_buttons, FINGER + GAP - 2
        wide = width - 2 * PADDING - len(others) * step
        stacked = wide < _NARROWEST_BUTTON  # the others then go under it
        height = _HEIGHT if self.summary.facts else _HEIGHT - 56
        height += _ROW if stacked else 0
        x, y = (left + right - width) / 2, (top + bottom - height) / 2
        self._box = (x, y, width, height)
        row_y = y + height - PADDING - 64
        again = Button(x + PADDING, row_y, wide, 50, self._label, 22, style="primary", on_tap=self._press)
        first_x = again.x + wide + GAP - 2
        if stacked:
            again.y, again.width = row_y - _ROW, width - 2 * PADDING
            step = again.width / len(others)
            first_x = again.x + (step - FINGER) / 2
        self.gui.focus = self.gui.add(again)
        for number, button in enumerate(others):
            button.x, button.y, button.fill = first_x + number * step, row_y + 5, VIOLET
            self.gui.add(button)
        self.zones = [A_ANYWHERE] if self.press_anywhere else []
        self.animate(0)

    def intercept(self, event: Event) -> bool:
        match event:
            case Key(down=True) | Pointer(phase="down") | Gamepad(buttons=(_, *_)):
                self._quiet_ms = 0.0
        return super().intercept(event)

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
        alpha, summary = self._arrival(), self.summary
        if not alpha:
            return
        self.game.ui.enter(out)
        x, y, width, height = self._box
        y += 0 if self.game.reduced_motion else 24 * (1 - alpha / self.opacity)
        draw_card(out, x, y, width, height, alpha)
        middle = x + width / 2
        size = min(16.0, 16 * (width - 2 * PADDING) / max(1.0, self.game.measure(summary.heading, 16)))
        out.text(summary.heading, middle, y + 26, size, MIST, alpha, 0.5)
        out.text(summary.figure, middle, y + 68, 54, GOLD if summary.record else WHITE, alpha, 0.5)
        out.text(summary.verdict, middle, y + 110, 18, GOLD if summary.record else TEAL, alpha, 0.5)
        self._draw_captions(out, 13)
        for number, (name, value) in enumerate(summary.facts):
            column = x + PADDING + (width - 2 * PADDING) * (number + 0.5) / len(summary.facts)
            out.text(value, column, y + 146, 21, WHITE, alpha, 0.5)
            out.text(name, column, y + 168, 14, MIST, alpha, 0.5)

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
