"""A menu on a card in the middle of the screen, which lays itself out for any window."""

from collections.abc import Callable, Iterator
from itertools import groupby
from typing import NamedTuple

from game.scenes.game import GameScene
from game.scenes.style import EDGE, FINGER, MIST, NIGHT, VIOLET, icon_button
from skykit import Button, DrawList, Element, Pressed, Signal, Slider
from skykit.engine.gui.elements import wrap_text

GAP, PADDING = 10.0, 16.0
_TITLE_HEIGHT, _NOTE_SPACING, _BUTTON_TEXT, _LEAST_SLIDER = 52.0, 4 / 3, 18.0, 200.0


class _Shape(NamedTuple):
    width: float
    rows: list[list[Button]]
    row_height: float
    gap: float = GAP + 2
    note_size: float = 15.0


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
        note, room = self.note(), bottom - top - EDGE
        shapes = list(self._shapes(right - left - 2 * EDGE))
        shape = next((each for each in shapes if self._height(each, note) <= room), shapes[-1])
        width, height = shape.width, self._height(shape, note)
        x = left + EDGE + (right - left - 2 * EDGE - width) * self.place[0]
        y = top + EDGE / 2 + (room - height) * self.place[1]
        self._box = (x, y, width, height)

        x, y, width = x + PADDING, y + GAP, width - 2 * PADDING
        self._add_title(x, y, width)
        back = icon_button("Back", "back", self.close, x, y)
        back.fill = VIOLET
        y += _TITLE_HEIGHT
        words = Element(x, y, width, self._note_height(shape, note), note, shape.note_size, MIST, valign=0)
        words.line_height = shape.note_size * _NOTE_SPACING
        y += self.gui.add(words).height
        for row in shape.rows:
            each = (width - GAP * (len(row) - 1)) / len(row)
            for column, button in enumerate(row):
                button.x, button.y = x + column * (each + GAP), y
                button.width, button.height, button.size = each, shape.row_height, _BUTTON_TEXT
                self.gui.add(button)
            y += shape.row_height + shape.gap
        if self.has_back:
            self.gui.add(back)
        harmless = [button for button in self.gui.buttons if not button.destructive]  # for a second Enter
        self.gui.focus = min(harmless, key=lambda button: button.style != "primary", default=None)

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

    def _shapes(self, widest: float) -> Iterator[_Shape]:
        """The ways to lay this card out, from the roomiest to the tightest."""
        rows, narrow, wide = self.rows(), min(widest, 380.0), min(widest, 620.0)
        yield _Shape(narrow, self._split(rows, narrow), 50)
        half = (wide - 2 * PADDING - GAP) / 2
        folded = _folded(self._split(rows, wide), lambda button: self._least_width(button) <= half)
        yield _Shape(wide, folded, 50)
        yield _Shape(wide, folded, FINGER)
        yield _Shape(wide, folded, FINGER, gap=8, note_size=13)

    def _split(self, rows: list[list[Button]], width: float) -> list[list[Button]]:
        """A row that is too crowded becomes a row for each button."""
        split: list[list[Button]] = []
        for row in rows:
            each = (width - 2 * PADDING + GAP) / len(row) - GAP
            fits = all(self._least_width(button) <= each for button in row)
            split += [row] if fits else [[button] for button in row]
        return split

    def _least_width(self, button: Button) -> float:
        """In which its words, though shrunk, are still easy to read."""
        measure = self.game.measure
        words = max(measure(button.text, 14), measure(button.detail, 12))
        icon = button.picture.width + 8 if button.picture else 0
        value = measure(button.value, _BUTTON_TEXT) + 8 if button.value else 0
        return _LEAST_SLIDER if isinstance(button, Slider) else 24 + icon + words + value

    def _add_title(self, x: float, y: float, width: float) -> None:
        """Centred and clear of Back. A long one is shrunk, and then takes two lines."""
        if self.has_back:
            x, width = x + FINGER + 4, width - 2 * FINGER - 8
        size = min(26.0, 26 * (width - 1) / max(1, self.game.measure(self.title, 26)))
        if size < 15:
            size, width = 14, width + FINGER + 4 if self.has_back else width
        self._add_yielding(Element(x, y, width, FINGER, self.title, size, line_height=size * 1.15))

    def _add_yielding(self, title: Element) -> None:
        """It fades under a message, which on a full screen has nowhere else to go."""

        width = self.game.measure(title.text, title.size)
        left = title.x + (title.width - width) * title.align

        def give_way(ms: float) -> None:
            message = self.game.message
            is_covered = (
                message
                and title.y + 10 - message.height < message.y < title.y + FINGER
                and left - message.width < message.x < left + width
            )
            title.opacity = 1 - message.opacity if message and is_covered else self.opacity

        self.gui.add(title).on_update = give_way

    def _note_height(self, shape: _Shape, note: str) -> float:
        lines = wrap_text(note, shape.width - 2 * PADDING, shape.note_size, self.game.measure)
        return len(lines) * shape.note_size * _NOTE_SPACING + GAP if note else 0.0

    def _height(self, shape: _Shape, note: str) -> float:
        above = GAP + _TITLE_HEIGHT + self._note_height(shape, note)
        return above + len(shape.rows) * (shape.row_height + shape.gap) + 8


def draw_card(out: DrawList, x: float, y: float, width: float, height: float, alpha: float = 1.0) -> None:
    out.rect(x, y, width, height, NIGHT, alpha, radius=24)
    out.rect(x, y, width, height, VIOLET, 0.8 * alpha, radius=24, outline=1.5)


def _folded(rows: list[list[Button]], fits_half: Callable[[Button], bool]) -> list[list[Button]]:
    """Each run of single buttons in two columns. Going down and then across keeps sliders in one."""
    folded: list[list[Button]] = []
    for folds, run in groupby(rows, lambda row: len(row) == 1 and fits_half(row[0])):
        group = list(run)
        if folds:
            # An odd one keeps a row to itself: the top one if it is the main button, or else the last.
            first, half = len(group) % 2 if group[0][0].style == "primary" else 0, len(group) // 2
            left, right = group[first : first + half], group[first + half : first + 2 * half]
            group[first : first + 2 * half] = [one + other for one, other in zip(left, right, strict=True)]
        folded += group
    return folded
