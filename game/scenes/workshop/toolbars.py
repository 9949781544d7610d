"""The editor's buttons: a bar of commands at the top, and the tools and the palette at the bottom."""

from collections.abc import Callable
from functools import partial
from math import ceil

from game.formats.kinds import KINDS
from game.formats.level import EMPTY, LEGEND
from game.scenes.game import Game
from game.scenes.style import FINGER, ICONS, NIGHT, TEAL, VIOLET, icon_button
from game.scenes.workshop.editing.draft import Draft
from game.scenes.workshop.hints import TOOL_HINTS, hint_for, name_of
from game.scenes.workshop.view import draw_icon
from skykit import Button, DrawList, Element, Gui

# A tile is chosen by its letter, and an object by its name.
CHOICES = (EMPTY, *(kind.letters[:1] or kind.name for kind in KINDS.values()))
TOOLS = {"brush": "Paint", "box": "Fill", "select": "Select", "hand": "Pan"}
STEP, MARGIN = FINGER + 3, 7
_CHOSEN = 0x1F8F92
_GROUP_GAP = 14
_TOP_BAR_WITH_TOOLS = 490  # on a narrower screen, the tools have a row above the palette
_MOST_ACTIONS, _NARROWEST_ACTION, _WIDEST_ACTION = 5, 68, 76


class Toolbars:
    def __init__(self, game: Game, draft: Draft, changed: Callable[[], None]) -> None:
        self.top = self.bottom = 0.0  # interface units that each covers
        self.clear_top = 0.0  # below the top bar and any actions
        self.page = 0
        self._hints: dict[Button, str] = {}
        self._game, self._draft, self._changed = game, draft, changed

    def layout(self, gui: Gui, first: list[Button], last: list[Button], actions: list[Button]) -> None:
        """`first` and `last` go at the two ends of the top bar. `actions` are for what is selected."""
        self._hints = {}
        ui = self._game.ui
        left, top, right, bottom = ui.safe
        columns = int((right - left - 2 * MARGIN + 3) // STEP)
        tall = ui.height > ui.width or right - left < _TOP_BAR_WITH_TOOLS
        rows = min(ceil(len(CHOICES) / columns), 3 if ui.height > 700 else 2 if ui.height > 480 else 1)
        self.top = top + FINGER + 2 * MARGIN
        self.bottom = ui.height - bottom + (rows + 1 if tall else rows) * STEP + 2 * MARGIN - 3
        if self._draft.tool in ("brush", "box"):  # a press on the level then erases, or paints over
            gui.add(Element(0, self.top, ui.width, ui.height - self.bottom - self.top, destructive=True))
        gui.add(Element(0, ui.height - self.bottom, ui.width + 1, self.bottom + 1, fill=NIGHT, radius=0))
        gui.add(Element(0, 0, ui.width + 1, self.top, fill=NIGHT, radius=0))

        tools = [self._tool(name) for name in TOOLS]
        _add_row(gui, first, left + MARGIN, top + MARGIN)
        start = left + MARGIN + _width_of(first) + _GROUP_GAP
        if tall:
            _add_row(gui, tools, (left + right + 3 - _width_of(tools)) / 2, ui.height - self.bottom + MARGIN)
        else:
            start = min(start, right - MARGIN + 3 - _width_of([*tools, *last]))
            _add_row(gui, tools, start, top + MARGIN)
            start += _width_of(tools) + _GROUP_GAP
        self._add_top(gui, last, actions, start)

        cells = self._palette(rows * columns)
        across = ceil(len(cells) / rows) if len(CHOICES) <= rows * columns else columns
        for row in range(rows):
            y = bottom - MARGIN + 3 - (rows - row) * STEP
            _add_row(gui, cells[row * across : (row + 1) * across], (left + right + 3 - across * STEP) / 2, y)

    def hint_at(self, x: float, y: float) -> str:
        """For the tool or the piece under a mouse."""
        return next((hint for button, hint in self._hints.items() if button.contains(x, y)), "")

    def _add_top(self, gui: Gui, last: list[Button], actions: list[Button], start: float) -> None:
        """Actions go in the bar, from `start`, if it is wide. Otherwise they float over the sky below it."""
        left, top, right, _ = self._game.ui.safe
        end = right - MARGIN + 3 - last[-1].width - 3
        in_bar = end - start >= _MOST_ACTIONS * _NARROWEST_ACTION
        if in_bar and len(actions) * (_WIDEST_ACTION + 3) > end - start - _width_of(last[:-1]):
            last = last[-1:]
        _add_row(gui, last, right - MARGIN + 3 - _width_of(last), top + MARGIN)
        room = (
            (start, right - MARGIN + 3 - _width_of(last)) if in_bar else (left + MARGIN, right - MARGIN + 3)
        )
        for action in actions:
            action.width = min(_WIDEST_ACTION, (room[1] - room[0]) / len(actions) - 3)
            action.height, action.radius = FINGER, 12
            action.size = max(13.0, min(17.0, action.width / 4.4))
        if in_bar:
            _add_row(gui, actions, start, top + MARGIN)
        elif actions:
            width = _width_of(actions)
            x = (room[0] + room[1] - width) / 2
            gui.add(Element(x - 4, self.top + 3, width + 5, FINGER + 11, fill=NIGHT, radius=15))
            _add_row(gui, actions, x, self.top + MARGIN)
        self.clear_top = self.top + MARGIN + FINGER if actions and not in_bar else self.top

    def _tool(self, name: str) -> Button:
        button = icon_button(TOOLS[name], name, partial(self._set, name, self._draft.choice))
        button.fill = TEAL if name == self._draft.tool else VIOLET
        self._hints[button] = TOOL_HINTS[name]
        return button

    def _palette(self, room: int) -> list[Button]:
        if len(CHOICES) <= room:
            return [self._cell(choice) for choice in CHOICES]
        eraser, *pieces = CHOICES
        self.page %= ceil(len(pieces) / (room - 2))
        cells = [self._cell(choice) for choice in (eraser, *pieces[self.page * (room - 2) :][: room - 2])]
        cells += [Button(width=FINGER, visible=False) for _ in range(room - 1 - len(cells))]
        return [*cells, icon_button("More pieces", "next", self._turn_page)]

    def _cell(self, choice: str) -> Button:
        draft = self._draft
        button = Button(0, 0, FINGER, FINGER, name_of(choice), radius=10, style="tile")
        button.on_tap = partial(self._set, draft.tool if draft.tool == "box" else "brush", choice)
        in_hand = choice == draft.choice and draft.tool in ("brush", "box")
        button.fill = _CHOSEN if in_hand else VIOLET

        def draw(out: DrawList) -> None:
            x, y = button.x + FINGER / 2, button.y + FINGER / 2
            if choice == EMPTY:
                out.picture(ICONS["eraser"], x, y)
            else:
                draw_icon(out, LEGEND.get(choice, choice), draft.level.district, x, y)
            if in_hand:
                out.rect(button.x - 1, button.y - 1, FINGER + 2, FINGER + 2, TEAL, radius=11, outline=3)

        button.on_draw = draw
        self._hints[button] = hint_for("brush", choice)
        return button

    def _turn_page(self) -> None:
        self.page += 1
        self._set(self._draft.tool, None)

    def _set(self, tool: str, choice: str | None) -> None:
        self._draft.tool, self._draft.choice = tool, choice
        self._changed()


def _width_of(buttons: list[Button]) -> float:
    return sum(button.width + 3 for button in buttons)


def _add_row(gui: Gui, buttons: list[Button], x: float, y: float) -> None:
    for button in buttons:
        button.x, button.y = x, y
        button.fill = VIOLET if button.fill is None and button.style == "icon" else button.fill
        gui.add(button)
        x += button.width + 3
