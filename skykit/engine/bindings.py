"""Which key or pad button means what. This one table feeds input, hints and the settings screen."""

from dataclasses import dataclass, field

DEFAULT_KEYS: dict[str, tuple[str, ...]] = {
    "left": ("ArrowLeft", "KeyA"),
    "right": ("ArrowRight", "KeyD"),
    "a": ("Space", "KeyZ", "ArrowUp", "KeyW"),
    "b": ("KeyX", "ShiftLeft", "ShiftRight"),
    "pause": ("KeyP", "Escape"),
    "edit": ("KeyE",),
}
# These cannot be rebound, so no choice of keys locks a player out of the menus.
MENU_KEYS: dict[str, tuple[str, ...]] = {
    "menu_left": ("ArrowLeft", "KeyA"),
    "menu_right": ("ArrowRight", "KeyD"),
    "menu_up": ("ArrowUp", "KeyW"),
    "menu_down": ("ArrowDown", "KeyS"),
    "confirm": ("Enter", "NumpadEnter", "Space", "KeyZ"),
    "back": ("Escape",),
    "debug": ("F3",),
    "freeze": ("F4",),
}
PAD_BUTTONS: dict[int, tuple[str, ...]] = {
    0: ("a", "confirm"),
    1: ("b", "back"),
    2: ("b",),
    8: ("edit",),
    9: ("pause",),
    12: ("menu_up",),
    13: ("menu_down",),
    14: ("left", "menu_left"),
    15: ("right", "menu_right"),
}
PAD_NAMES = {"a": "A", "b": "X", "confirm": "A", "back": "B", "pause": "Start", "edit": "Select"}


@dataclass(slots=True)
class Bindings:
    keys: dict[str, tuple[str, ...]] = field(default_factory=DEFAULT_KEYS.copy)
    labels: dict[str, str] = field(default_factory=dict)  # what the player's layout prints on each key seen

    def actions(self, code: str) -> frozenset[str]:
        tables = (self.keys, MENU_KEYS)
        return frozenset(action for table in tables for action, codes in table.items() if code in codes)

    def rebind(self, action: str, code: str) -> None:
        """Give an action one key."""
        self.assign(action, (code,))

    def assign(self, action: str, codes: tuple[str, ...]) -> None:
        """Give an action these keys. An action that this would leave with none takes over the old ones."""
        freed = tuple(code for code in self.keys[action] if code not in codes)
        for other, held in self.keys.items():
            self.keys[other] = tuple(code for code in held if code not in codes) or freed
        self.keys[action] = codes

    def name(self, action: str, device: str = "keyboard") -> str:
        """What to call an action's first key or button in a hint."""
        if device == "gamepad":
            return PAD_NAMES.get(action, action.title())
        code = (self.keys.get(action) or MENU_KEYS[action])[0]
        printed = self.labels.get(code, "").strip().upper()
        return printed or code.removeprefix("Key").removeprefix("Digit").removeprefix("Arrow")
