"""The names of keys, pad buttons and mouse buttons."""

from skykit.engine.errors import nearest

# In the order of the browser's standard mapping.
PAD_CODES = tuple(
    f"Pad{name}"
    for name in "A B X Y LB RB LT RT Select Start L3 R3 Up Down Left Right Home".split()  # noqa: SIM905
)
MOUSE_CODES = ("Pointer", "MouseMiddle", "MouseRight")  # the first is a finger too
_NAMED_KEYS = """
    Space Enter Escape Tab Backspace Delete Insert Home End PageUp PageDown CapsLock ContextMenu Pause NumLock
    ScrollLock PrintScreen Minus Equal BracketLeft BracketRight Semicolon Quote Backquote Backslash Comma
    Period Slash IntlBackslash ArrowLeft ArrowRight ArrowUp ArrowDown NumpadEnter NumpadAdd NumpadSubtract
    NumpadMultiply NumpadDivide NumpadDecimal NumpadEqual
"""
CODES = frozenset(
    [
        *(f"Key{letter}" for letter in "ABCDEFGHIJKLMNOPQRSTUVWXYZ"),
        *(f"{row}{digit}" for row in ("Digit", "Numpad") for digit in range(10)),
        *(f"F{number}" for number in range(1, 13)),
        *(key + side for key in ("Shift", "Control", "Alt", "Meta") for side in ("Left", "Right")),
        *_NAMED_KEYS.split(),
        *PAD_CODES,
        *MOUSE_CODES,
    ]
)


def check_code(code: str) -> None:
    if code not in CODES:
        spellings = (f"{kind}{code.title()}" for kind in ("Key", "Digit", "Arrow"))
        meant = next((each for each in spellings if each in CODES), code)
        raise LookupError(f"there is no key or button {code!r}{nearest(meant, CODES)}")
