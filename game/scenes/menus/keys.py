"""Rebinding keys."""

from functools import partial

from game.scenes.menus.card import Card
from game.scenes.style import ICONS
from skykit import Button, Event, Key, Pointer
from skykit.engine.input.bindings import DEFAULT_KEYS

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
    _news = "Choose an action,\nthen press its new key."  # always two lines, so that the buttons stay put

    def note(self) -> str:
        if self._waiting_for:
            return f"Press a key for {ACTIONS[self._waiting_for]}.\nEscape leaves it as it is."
        return self._news

    def rows(self) -> list[list[Button]]:
        bindings = self.game.input.bindings
        rows = []
        for action, text in ACTIONS.items():
            value = "..." if action == self._waiting_for else bindings.name(action)
            rows.append([Button(text=text, value=value, on_tap=partial(self._wait_for, action))])
        reset = Button(text="Use the defaults", picture=ICONS["again"], on_tap=self._reset, destructive=True)
        return [*rows, [reset]]

    def intercept(self, event: Event) -> bool:
        if self._waiting_for and isinstance(event, Key) and event.down:
            if event.code not in _RESERVED:
                self._bind(self._waiting_for, event.code)
            elif event.code != "Escape":
                self._news = f"{event.code} has a job of its own.\nTry another key."
            self._wait_for("")
            return True
        if self._waiting_for and isinstance(event, Pointer) and event.phase == "down":
            self._wait_for("")
        return super().intercept(event)

    def _wait_for(self, action: str) -> None:
        self._waiting_for = action
        self.refresh()

    def _bind(self, action: str, code: str) -> None:
        bindings = self.game.input.bindings
        holder = next((other for other in ACTIONS if other != action and code in bindings.keys[other]), None)
        self._store({action: (code,)})
        self._news = f"{ACTIONS[action]} is now {bindings.name(action)}.\n"
        if holder:
            self._news += f"{ACTIONS[holder]} had it, and is now {bindings.name(holder)}."

    def _reset(self) -> None:
        self._news = "Every key is back to its default.\n"
        self._store(DEFAULT_KEYS)

    def _store(self, keys: dict[str, tuple[str, ...]]) -> None:
        labels = self.game.input.bindings.labels.copy()
        self.game.profile.change_settings(keys=keys, key_labels=labels)
        self.game.apply_settings()
        self.refresh()
