"""Which key or pad button means what. This one table feeds input, hints and the settings screen."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from skykit.engine.errors import nearest
from skykit.engine.keycodes import PAD_CODES, check_code
from skykit.engine.old_journals import IS_VERSION_1

MOST_PLAYERS = 4
Keys = Mapping[str, Sequence[str]]

# A project has these unless it gives one of them no keys.
DIRECTIONS_AND_PAUSE = {
    "left": ("ArrowLeft", "KeyA", "PadLeft"),
    "right": ("ArrowRight", "KeyD", "PadRight"),
    "up": ("ArrowUp", "KeyW", "PadUp"),
    "down": ("ArrowDown", "KeyS", "PadDown"),
    "pause": ("KeyP", "Escape", "PadStart"),
}
# It has these unless it names actions of its own.
FOUR_BUTTONS = {
    "a": ("Space", "KeyZ", "PadA"),
    "b": ("KeyX", "ShiftLeft", "PadB"),
    "x": ("KeyC", "PadX"),
    "y": ("KeyV", "PadY"),
}
_MENU_PAD = {0: "confirm", 1: "back", 12: "menu_up", 13: "menu_down", 14: "menu_left", 15: "menu_right"}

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
_PRINTED = {
    "Minus": "-", "Equal": "=", "BracketLeft": "[", "BracketRight": "]", "Semicolon": ";", "Quote": "'",
    "Backquote": "`", "Backslash": "\\", "IntlBackslash": "\\", "Comma": ",", "Period": ".", "Slash": "/",
    "Control": "Ctrl", "Meta": "Cmd", "ContextMenu": "Menu", "Pointer": "Click", "MouseRight": "Right click",
}  # fmt: skip


@dataclass(slots=True)
class Bindings:
    """Which keys mean which actions, in `stage.bindings`. Input, hints and `KeysMenu` all read it."""

    keys: dict[str, tuple[str, ...]]
    """Each action's keys and mouse buttons, by their codes."""
    labels: dict[str, str] = field(default_factory=dict)
    """What the player's keyboard prints on each key that has been pressed."""
    pad: dict[int, tuple[str, ...]] = field(default_factory=dict)
    # A player's own keys are under a name such as "player_2_left". This gives its (2, "left").
    owners: dict[str, tuple[int, str]] = field(default_factory=dict)

    @classmethod
    def of(cls, actions: Keys | None, players: Sequence[Keys] = ()) -> "Bindings":
        """From a project's `actions` and `players`. A key that they name is taken from the usual ones."""
        own = {
            action: (codes,) if isinstance(codes, str) else tuple(codes)
            for action, codes in (FOUR_BUTTONS if actions is None else actions).items()
        }
        taken = {code for codes in own.values() for code in codes}
        for code in sorted(taken):
            check_code(code)
        table = {
            action: tuple(code for code in codes if code not in taken)
            for action, codes in DIRECTIONS_AND_PAUSE.items()
        } | own
        keys = {name: tuple(c for c in codes if c not in PAD_CODES) for name, codes in table.items() if codes}
        pad = {
            button: tuple(action for action, codes in table.items() if code in codes)
            for button, code in enumerate(PAD_CODES)
        }
        for button, action in _MENU_PAD.items():
            pad[button] += (action,)
        bindings = cls(keys, pad=pad)
        if not isinstance(players, Sequence) or not all(isinstance(each, Mapping) for each in players):
            raise TypeError('`players` is a list of each one\'s keys, as [{"left": "KeyA"}, {}]')
        if len(players) > MOST_PLAYERS:
            raise ValueError(f"a project can have {MOST_PLAYERS} players, not {len(players)}")
        for number, player in enumerate(players, 1):
            for action, codes in player.items():
                bindings._give(number, action, (codes,) if isinstance(codes, str) else tuple(codes))
        return bindings

    def _give(self, number: int, action: str, codes: tuple[str, ...]) -> None:
        if action not in self.keys or action in self.owners:
            raise LookupError(
                f"there is no action {action!r} for player {number}{nearest(action, self.keys)}"
            )
        for code in codes:
            check_code(code)
            if code in PAD_CODES:
                raise ValueError(f"every player's pad has the same buttons: put {code!r} in `actions`")
            for own, (other, _) in self.owners.items():
                if other != number and code in self.keys[own]:
                    raise ValueError(f"players {other} and {number} both have the key {code!r}")
        for shared in self.keys.keys() - self.owners.keys():
            kept = (code for code in self.keys[shared] if code not in codes)
            self.keys[shared] = () if shared == action else tuple(kept)
        self.keys[f"player_{number}_{action}"] = codes
        self.owners[f"player_{number}_{action}"] = (number, action)

    def keys_of(self, player: int) -> dict[str, tuple[str, ...]]:
        return {action: self.keys[own] for own, (number, action) in self.owners.items() if number == player}

    def is_per_player(self, action: str) -> bool:
        return any(action == each for _, each in self.owners.values())

    def actions(self, code: str) -> frozenset[str]:
        tables = (self.keys, MENU_KEYS)
        found = {action for table in tables for action, codes in table.items() if code in codes}
        return frozenset(found | {self.owners[own][1] for own in found & self.owners.keys()})

    def assign(self, action: str, codes: tuple[str, ...]) -> None:
        """Give an action these keys. An action that this would leave with none takes over the old ones."""
        freed = tuple(code for code in self.keys[action] if code not in codes)
        for other, held in self.keys.items():
            if held or IS_VERSION_1.get():
                self.keys[other] = tuple(code for code in held if code not in codes) or freed
        self.keys[action] = codes

    def name(self, action: str, device: str = "keyboard") -> str:
        """What to call an action's first key or button in a hint."""
        if device == "gamepad":
            action = self.owners[action][1] if action in self.owners else action
            buttons = [button for button, actions in self.pad.items() if action in actions]
            return PAD_CODES[buttons[-1]].removeprefix("Pad") if buttons else action.title()
        action = next((own for own, (_, each) in self.owners.items() if each == action), action)
        return self.key_name((self.keys.get(action) or MENU_KEYS.get(action) or ("None",))[0])

    def key_name(self, code: str) -> str:
        """As it is printed on the key, such as "Q", "Left Shift" or "Num 4"."""
        if code.startswith("Numpad"):
            return f"Num {code.removeprefix('Numpad')}"
        if printed := self.labels.get(code, "").strip().upper() or _PRINTED.get(code):
            return printed
        if sided := re.fullmatch("(Shift|Control|Alt|Meta)(Left|Right)", code):
            return f"{sided[2]} {_PRINTED.get(sided[1], sided[1])}"
        return re.sub("(?<=[a-z])(?=[A-Z])", " ", re.sub("^(Key|Digit|Arrow)", "", code))
