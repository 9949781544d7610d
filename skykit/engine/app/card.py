"""A menu on a card in the middle of the screen, which lays itself out for any window."""

from collections.abc import Callable, Iterator
from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple

from skykit.engine.app.scene import Scene
from skykit.engine.graphics.colours import Colour
from skykit.engine.graphics.draw_list import DrawList, mix
from skykit.engine.gui.elements import Button, Element, Slider, wrap_text
from skykit.engine.input.input_map import Pressed, Signal

if TYPE_CHECKING:
    from skykit.engine.gui.layout import Column, Row

_EDGE, _GAP, _PADDING, _FINGER = 12.0, 10.0, 16.0, 44.0
_TITLE_HEIGHT, _NOTE_SPACING, _BUTTON_TEXT, _LEAST_SLIDER = 52.0, 4 / 3, 18.0, 200.0


class _Arrangement(NamedTuple):
    width: float
    rows: list[list[Button]]
    row_height: float
    gap: float = _GAP + 2
    note_size: float = 15.0
    overhang: float = 0.0  # how much of the panel's own margins may be off the screen


class Card(Scene):
    """A menu that fits any window, for `stage.push`. A subclass gives a `title` and its `rows` of buttons."""

    title = ""
    """Its heading, which it translates."""
    has_back = True
    """Whether it has a Back button. Escape and a pad's B close it either way."""
    dimming = 0.45
    """How far it darkens the scene under it, from 0 to 1."""
    opacity = 1.0
    """Of its panel and its title."""
    place = (0.5, 0.5)
    """From the left and the top, as a share of the room to spare."""
    note_colour: Colour | None = None
    """By default, a little dimmer than the theme's ink."""
    box = (0.0, 0.0, 0.0, 0.0)
    """The panel's x, y, width and height. A `layout` of your own sets it."""
    pausable = False

    def note(self) -> str:
        """Words under the title."""
        return ""

    def content(self) -> "Row | Column | None":
        """What lies between the note and the rows, such as a `ScrollList`. It gets the room that is left."""
        return None

    def rows(self) -> list[list[Button]]:
        """Buttons and sliders, which need no place or size. Call `refresh` when they change."""
        return []

    def close(self) -> None:
        """What Back does: take the card away, unless it is the only scene."""
        if len(self.stage.scenes) > 1:
            self.stage.pop()

    def open(self, card: Scene) -> None:
        """Put another card over this one. The game under both stays paused, or playing, as it is."""
        card.pauses_below = self.pauses_below
        self.stage.push(card)

    def layout(self) -> None:
        left, top, right, bottom = self.stage.ui.safe
        note, room = self.note(), bottom - top - _EDGE
        choices = list(self._arrangements(right - left - 2 * _EDGE))
        content = self.content()

        def needed(each: _Arrangement, least: bool) -> float:
            inside = content.height_for(each.width - 2 * _PADDING, self.stage, least=least) if content else 0
            return self._height(each, note) + (inside and inside + each.gap)

        chosen = next((each for each in choices if needed(each, True) <= room + each.overhang), choices[-1])
        without = self._height(chosen, note)
        width, height = chosen.width, min(needed(chosen, False), max(room, without + _FINGER + chosen.gap))
        x = left + _EDGE + (right - left - 2 * _EDGE - width) * self.place[0]
        y = top + _EDGE / 2 + (room - height) * self.place[1]
        self.box = (x, y, width, height)

        x, y, width = x + _PADDING, y + _GAP, width - 2 * _PADDING
        self.add_title(self._fitted_title(x, y, width))
        back = self.back_button(x, y)
        y += _TITLE_HEIGHT
        theme = self.stage.theme
        words = Element(x, y, width, self._note_height(chosen, note), note, chosen.note_size, valign=0)
        words.colour = mix(theme.ink, theme.button, 0.25) if self.note_colour is None else self.note_colour
        words.line_height = chosen.note_size * _NOTE_SPACING
        y += self.gui.add(words).height
        if content:
            content.arrange(self.gui, self.stage, x, y, width, max(0.0, height - without - chosen.gap))
            y += height - without
        for row in chosen.rows:
            self.gui.add_row(row, x, y, width, chosen.row_height, size=_BUTTON_TEXT)
            y += chosen.row_height + chosen.gap
        if self.has_back:
            self.gui.add(back)
        harmless = [button for button in self.gui.buttons if not button.destructive]  # for a second Enter
        self.gui.focus = min(harmless, key=lambda button: button.style != "primary", default=None)

    def hear(self, signal: Signal) -> None:
        if isinstance(signal, Pressed) and signal.actions & {"back", "pause"}:
            self.stage.sound("back")
            self.close()

    def draw(self, out: DrawList, blend: float) -> None:
        ui = self.stage.ui
        ui.enter(out)
        if self.dimming:
            out.rect(0, 0, ui.width + 1, ui.height + 1, self.stage.theme.panel, self.dimming)
        self.draw_panel(out, *self.box, self.opacity)

    def draw_panel(
        self, out: DrawList, x: float, y: float, width: float, height: float, alpha: float
    ) -> None:
        """The card itself, under its words and buttons."""
        self.stage.draw_panel(out, x, y, width, height, alpha)

    def back_button(self, x: float, y: float) -> Button:
        """The round arrow, for a `layout` of your own to add."""
        theme, words = self.stage.theme, self.stage.gettext("Back")
        back = Button(x, y, _FINGER, _FINGER, words, fill=theme.button, style="icon", on_tap=self.close)
        arrow = (x + 25, y + 15, x + 18, y + 22, x + 25, y + 29)
        back.on_draw = lambda out: out.line(arrow, 3.4, theme.ink, back.opacity)
        return back

    def add_title(self, title: Element) -> None:
        """Add a heading that fades under a message, which on a full screen has nowhere else to go."""
        width = self.stage.measure(title.text, title.size)
        left = title.x + (title.width - width) * title.align

        def give_way(ms: float) -> None:
            message = self.stage.message
            is_covered = (
                message
                and title.y + 10 - message.height < message.y < title.y + _FINGER
                and left - message.width < message.x < left + width
            )
            title.opacity = 1 - message.opacity if message and is_covered else self.opacity

        self.gui.add(title).on_update = give_way

    def _arrangements(self, widest: float) -> Iterator[_Arrangement]:
        """The ways to lay this card out, from the roomiest to the tightest."""
        rows, narrow, wide = self.rows(), min(widest, 380.0), min(widest, 620.0)
        yield _Arrangement(narrow, self._split(rows, narrow), 50)
        half = (wide - 2 * _PADDING - _GAP) / 2
        folded = _folded(self._split(rows, wide), lambda button: self._least_width(button) <= half)
        yield _Arrangement(wide, folded, 50)
        yield _Arrangement(wide, folded, _FINGER)
        yield _Arrangement(wide, folded, _FINGER, gap=8, note_size=13, overhang=_EDGE + 2 * _GAP)
        buttons = [button for row in rows for button in row]
        for across in range(3, len(buttons) + 1):  # small words are better than buttons off the screen
            grid = [buttons[first : first + across] for first in range(0, len(buttons), across)]
            yield _Arrangement(min(widest, 250.0 * across), grid, _FINGER, gap=8, note_size=13)

    def _split(self, rows: list[list[Button]], width: float) -> list[list[Button]]:
        """A row that is too crowded becomes a row for each button."""
        split: list[list[Button]] = []
        for row in filter(None, rows):
            each = (width - 2 * _PADDING + _GAP) / len(row) - _GAP
            fits = all(self._least_width(button) <= each for button in row)
            split += [row] if fits else [[button] for button in row]
        return split

    def _least_width(self, button: Button) -> float:
        """In which its words, though shrunk, are still easy to read."""
        measure = self.stage.measure
        words = max(measure(button.text, 14), measure(button.detail, 12))
        icon = (button.picture_size or button.picture.width) + 8 if button.picture else 0
        value = measure(button.value, _BUTTON_TEXT) + 8 if button.value else 0
        return _LEAST_SLIDER if isinstance(button, Slider) else 24 + icon + words + value

    def _fitted_title(self, x: float, y: float, width: float) -> Element:
        """Centred and clear of Back. A long one is shrunk, and then takes two lines."""
        if self.has_back:
            x, width = x + _FINGER + 4, width - 2 * _FINGER - 8
        title = self.stage.gettext(self.title)
        size = min(26.0, 26 * (width - 1) / max(1, self.stage.measure(title, 26)))
        if size < 15:
            size, width = 14, width + _FINGER + 4 if self.has_back else width
        return Element(x, y, width, _FINGER, title, size, line_height=size * 1.15)

    def _note_height(self, arrangement: _Arrangement, note: str) -> float:
        lines = wrap_text(note, arrangement.width - 2 * _PADDING, arrangement.note_size, self.stage.measure)
        return len(lines) * arrangement.note_size * _NOTE_SPACING + _GAP if note else 0.0

    def _height(self, arrangement: _Arrangement, note: str) -> float:
        above = _GAP + _TITLE_HEIGHT + self._note_height(arrangement, note)
        return above + len(arrangement.rows) * (arrangement.row_height + arrangement.gap) + 8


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
