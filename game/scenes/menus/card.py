"""A menu on a card in the middle of the screen, which lays itself out for any window."""

from game.scenes.game import GameScene
from game.scenes.style import EDGE, FINGER, MIST, NIGHT, VIOLET, icon_button
from skykit import Button, DrawList, Element, Pressed, Signal
from skykit.engine.elements import wrap_text

GAP, PADDING = 10.0, 16.0
_TITLE_HEIGHT, _NOTE_LINE = 52.0, 20.0


class Card(GameScene):
    """A subclass gives a `title`, perhaps a `note`, and its `rows` of buttons."""

    title = ""
    has_back = True
    dimming = 0.45
    opacity = 1.0
    place = (0.5, 0.5)  # from the left and the top, as a share of the room to spare
    _box = (0.0, 0.0, 0.0, 0.0)

    def note(self) -> str:
        return ""

    def rows(self) -> list[list[Button]]:
        return []

    def close(self) -> None:
        self.game.pop()

    def open(self, card: "Card") -> None:
        """Put another card over this one, leaving what is under both as lively as it is."""
        card.pauses_below = self.pauses_below
        self.game.push(card)

    def layout(self) -> None:
        left, top, right, bottom = self.game.ui.safe
        rows, note = self.rows(), self.note()
        room, width = bottom - top - EDGE, min(right - left - 2 * EDGE, 380.0)
        if self._height(rows, note, width, 50) > room:
            width = min(right - left - 2 * EDGE, 620.0)
            rows = _paired(rows) if width > 440 else rows
        row_height = 50.0 if self._height(rows, note, width, 50) <= room else FINGER
        height = self._height(rows, note, width, row_height)
        x = left + EDGE + (right - left - 2 * EDGE - width) * self.place[0]
        y = top + EDGE / 2 + (room - height) * self.place[1]
        self._box = (x, y, width, height)

        x, y, width = x + PADDING, y + GAP, width - 2 * PADDING
        size = min(26.0, 26 * (width - 2 * FINGER - 8) / max(1, self.game.measure(self.title, 26)))
        self.gui.add(Element(x, y, width, FINGER, self.title, size))
        back = icon_button("Back", "back", self.close, x, y)
        back.fill = VIOLET
        y += _TITLE_HEIGHT
        note_height = self._note_height(note, width)
        self.gui.add(Element(x, y, width, note_height, note, 15, MIST, valign=0, line_height=_NOTE_LINE))
        y += note_height
        for row in rows:
            each = (width - GAP * (len(row) - 1)) / len(row)
            for column, button in enumerate(row):
                button.x, button.y, button.width, button.height = (
                    x + column * (each + GAP),
                    y,
                    each,
                    row_height,
                )
                button.size = 18
                self.gui.add(button)
            y += row_height + GAP + 2
        if self.has_back:
            self.gui.add(back)
        self.gui.focus = min(self.gui.buttons, key=lambda button: button.style != "primary", default=None)

    def hear(self, signal: Signal) -> None:
        if isinstance(signal, Pressed) and signal.actions & {"back", "pause"}:
            self.game.sound("back")
            self.close()

    def draw(self, out: DrawList, blend: float) -> None:
        ui = self.game.ui
        ui.enter(out)
        if self.dimming:
            out.rect(0, 0, ui.width + 1, ui.height + 1, NIGHT, self.dimming)
        draw_card(out, *self._box, self.opacity)

    def _note_height(self, note: str, width: float) -> float:
        return len(wrap_text(note, width, 15, self.game.measure)) * _NOTE_LINE + GAP if note else 0.0

    def _height(self, rows: list[list[Button]], note: str, width: float, row_height: float) -> float:
        above = GAP + _TITLE_HEIGHT + self._note_height(note, width - 2 * PADDING)
        return above + len(rows) * (row_height + GAP + 2) + 8


def draw_card(out: DrawList, x: float, y: float, width: float, height: float, alpha: float = 1.0) -> None:
    out.rect(x, y, width, height, NIGHT, 0.95 * alpha, radius=24)
    out.rect(x, y, width, height, VIOLET, 0.8 * alpha, radius=24, outline=1.5)


def _paired(rows: list[list[Button]]) -> list[list[Button]]:
    """Single buttons two to a row, for a short, wide screen."""
    paired: list[list[Button]] = []
    for row in rows:
        if paired and len(row) == 1 and len(paired[-1]) == 1:
            paired[-1] = paired[-1] + row
        else:
            paired.append(row)
    return paired
