"""The pause menu as journals of version 1 knew it. They press its buttons by position, order and label."""

from skykit.engine.app.card import Card
from skykit.engine.app.menus import KeysMenu, PauseMenu
from skykit.engine.events import Event, Key
from skykit.engine.gui.elements import Button, Element


class _Columns(Card):
    dimming, opacity = 0.82, 0.0

    def layout(self) -> None:
        left, top, right, bottom = self.stage.ui.safe
        buttons = [button for row in self.rows() for button in row]
        columns = -(-len(buttons) // max(1, int((bottom - top - 72) // 54)))
        each = -(-len(buttons) // columns)
        width = min(280, (right - left - 16) / columns - 10)
        x, y = (left + right - columns * (width + 10) + 10) / 2, (top + bottom - each * 54 + 48) / 2
        self.gui.add(Element(left, y - 52, right - left, 48, self.title, 28))
        for at, button in enumerate(buttons):
            self.gui.add_row([button], x + at // each * (width + 10), y + at % each * 54, width, 44, size=18)
        self.gui.focus = buttons[0]


class Journal1KeysMenu(_Columns, KeysMenu):
    _reserved, _prompt = (), "Press a key"

    def rows(self) -> list[list[Button]]:
        *actions, [reset] = super().rows()
        reset.text = "Reset"
        return [*actions, [reset], [Button(text="Back", on_tap=self.close)]]

    def intercept(self, event: Event) -> bool:
        return isinstance(event, Key) and super().intercept(event)

    def _report_swap(self, action: str) -> None:
        self.stage.say(f"{self._label(action)} had that key, and now has {self.stage.bindings.name(action)}")


class Journal1PauseMenu(_Columns, PauseMenu):
    keys_menu = Journal1KeysMenu
    _always_has_music = True
