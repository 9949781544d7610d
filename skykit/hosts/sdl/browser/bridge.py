"""Keeps text whole under pygbag, whose bridge garbles all but ASCII, and whose Python lacks some codecs."""

import codecs
import json
from typing import Any


class WholeText:
    """Wraps pygbag's `window`, or something in it. A call with such text sends its arguments as JSON."""

    def __init__(self, window: Any, target: Any = None, owner: Any = None) -> None:
        self._window = window
        self._target = window if target is None else target
        self._owner = owner

    def __getattr__(self, name: str) -> Any:
        value = getattr(self._target, name)
        if isinstance(value, str | int | float | None):
            return value
        return WholeText(self._window, value, self._target)

    def __call__(self, *arguments: Any) -> Any:
        if all(text.isascii() and "\0" not in text for text in arguments if isinstance(text, str)):
            return self._target(*arguments)
        listed = self._window.JSON.parse(json.dumps(arguments))
        return self._window.Reflect.apply(self._target, self._owner, listed)


def find_codec(name: str) -> codecs.CodecInfo | None:
    """For `codecs.register`: those that `json` may ask for. pygbag has their C code, but not their files."""
    if name not in ("utf_16_le", "utf_32", "utf_32_le", "utf_32_be"):
        return None
    encode, decode = getattr(codecs, f"{name}_encode"), getattr(codecs, f"{name}_decode")
    return codecs.CodecInfo(encode, lambda data, errors="strict": decode(data, errors, True), name=name)
