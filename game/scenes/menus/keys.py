"""Rebinding keys."""

from functools import partial

from game.scenes.menus.card import Card
from game.scenes.style import ICONS
from skykit import Button
from skykit.engine.bindings import DEFAULT_KEYS
from skykit.engine.events import Event, Key, Pointer

ACTIONS = {
    "left": "Left",
    "right": "Right",
    "a": "Jump",
    "b": "Slash and run",
    "pause": "Pause",
    "edit": "Edit",
}
_RESERVED = ("Escape", "Tab", "F3", "F4", "F11")


class KeysMenu(Card):
    title = "Keys"
    _waiting_for = ""

    def rows(self) -> list[list[Button]]:
        bindings = self.game.input.bindings
        rows = []
        for action, text in ACTIONS.items():
            value = "Press a key" if action == self._waiting_for else bindings.name(action)
            rows.append([Button(text=text, value=value, on_tap=partial(self._wait_for, action))])
        return [
            *rows,
            [
                Button(
                    text="Use the defaults", picture=ICONS["again"], on_tap=partial(self._store, DEFAULT_KEYS)
                )
            ],
        ]

    def intercept(self, event: Event) -> bool:
        if self._waiting_for and isinstance(event, Key) and event.down:
            if event.code not in _RESERVED:
                self._store({self._waiting_for: (event.code,)})
            self._wait_for("")
            return True
        if self._waiting_for and isinstance(event, Pointer) and event.phase == "down":
            self._wait_for("")
        return super().intercept(event)

    def _wait_for(self, action: str) -> None:
        self._waiting_for = action
        self.refresh()

    def _store(self, keys: dict[str, tuple[str, ...]]) -> None:
        labels = self.game.input.bindings.labels.copy()
        self.game.profile.change_settings(keys=keys, key_labels=labels)
        self.game.apply_settings()
        self.refresh()
