"""The editing keys, which are the same as in any editor and cannot be bound to others."""

from typing import Literal

from skykit import Key

Command = Literal["undo", "redo", "copy", "cut", "paste", "select all", "delete"]
_WITH_CONTROL: dict[str, Command] = {
    "z": "undo",
    "y": "redo",
    "c": "copy",
    "x": "cut",
    "v": "paste",
    "a": "select all",
}


class Shortcuts:
    def __init__(self) -> None:
        self._modifiers: set[str] = set()

    def read(self, key: Key) -> Command | None:
        if key.code.startswith(("Control", "Meta", "Shift")):
            modifier = key.code.removesuffix("Left").removesuffix("Right")
            (self._modifiers.add if key.down else self._modifiers.discard)(modifier)
        elif key.down and key.code in ("Delete", "Backspace"):
            return "delete"
        elif key.down and self._modifiers & {"Control", "Meta"}:
            # A layout with no Latin letters has them where a US one does.
            letter = key.label if key.label and key.label.isascii() else key.code.removeprefix("Key").lower()
            command = _WITH_CONTROL.get(letter)
            return "redo" if command == "undo" and "Shift" in self._modifiers else command
        return None

    def release(self) -> None:
        self._modifiers.clear()
