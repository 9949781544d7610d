"""SDL's scancodes (which are USB's) as the browser's `KeyboardEvent.code`."""

_RUNS = {
    4: " ".join(f"Key{letter}" for letter in "ABCDEFGHIJKLMNOPQRSTUVWXYZ"),
    30: " ".join(f"Digit{digit}" for digit in "1234567890"),
    40: "Enter Escape Backspace Tab Space Minus Equal BracketLeft BracketRight Backslash Backslash",
    51: "Semicolon Quote Backquote Comma Period Slash CapsLock",
    58: " ".join(f"F{number}" for number in range(1, 13)),
    70: "PrintScreen ScrollLock Pause Insert Home PageUp Delete End PageDown",
    79: "ArrowRight ArrowLeft ArrowDown ArrowUp",
    83: "NumLock NumpadDivide NumpadMultiply NumpadSubtract NumpadAdd NumpadEnter",
    89: " ".join(f"Numpad{digit}" for digit in "1234567890"),
    99: "NumpadDecimal IntlBackslash ContextMenu",
    224: "ControlLeft ShiftLeft AltLeft MetaLeft ControlRight ShiftRight AltRight MetaRight",
}

KEY_CODES = {code: name for first, names in _RUNS.items() for code, name in enumerate(names.split(), first)}
