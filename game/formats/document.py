"""The envelope of every JSON format: its name and version, and fields that are checked as they are read."""

import json
from typing import Any, TypeVar

from skykit import FormatError, decode_text

T = TypeVar("T")
_PREFIX = "skyslice-"
_MISSING: Any = object()


class NewerVersionError(FormatError):
    """Nothing is wrong with the data, so it must be left as it is."""


def write_document(kind: str, version: int, fields: dict[str, Any]) -> str:
    return json.dumps({"format": _PREFIX + kind, "version": version, **fields}, separators=(",", ":"))


def parse_document(data: str | bytes, kind: str, max_bytes: int) -> tuple[str, dict[str, Any]]:
    """The kind that a document says it is, and its fields. `kind` is what to call it in a message."""
    if len(data) > max_bytes:
        raise FormatError(f"This is too large for a {kind}: the limit is {max_bytes >> 20} MB.")
    try:
        fields = json.loads(data.removeprefix("\ufeff") if isinstance(data, str) else decode_text(data))
        json.dumps(fields, ensure_ascii=False).encode()  # JSON can spell half a character; refuse that
    except json.JSONDecodeError as error:
        if _PREFIX in error.doc:
            raise FormatError(f"This {kind} is {_fault(error)}.") from None
        fields = None
    except UnicodeError:
        if isinstance(data, str) or _PREFIX.encode() in data.replace(b"\0", b""):
            raise FormatError(f"This {kind} is damaged, or is not UTF-8 text.") from None
        fields = None
    except (ValueError, RecursionError):  # a number or a nesting too long for the parser
        raise FormatError(f"This is damaged, or not a Skyslice {kind}.") from None
    name = fields.get("format") if isinstance(fields, dict) else None
    if not isinstance(name, str) or not name.startswith(_PREFIX):
        raise FormatError(f"This is not a Skyslice {kind}." if data.strip() else f"This {kind} is empty.")
    return name.removeprefix(_PREFIX), fields


def _fault(error: json.JSONDecodeError) -> str:
    before, after = error.doc[: error.pos], error.doc[error.pos :]
    if "}" not in after and "]" not in after:
        return f"damaged or cut off, at line {error.lineno}"
    if after[0] in "]}" and before.rstrip().endswith(","):  # Python says so itself only from 3.13
        error = json.JSONDecodeError("Illegal trailing comma", error.doc, before.rindex(","))
    reason = error.msg.removesuffix(" at").removesuffix(" starting")
    return f"damaged at line {error.lineno}, column {error.colno}: {reason[0].lower()}{reason[1:]}"


def read_document(data: str | bytes, kind: str, version: int, max_bytes: int) -> "Fields":
    found, values = parse_document(data, kind, max_bytes)
    if found != kind:
        raise FormatError(f"This is a Skyslice {found[:20]}, not a {kind}.")
    fields = Fields(values, kind)
    if fields.number("version", 1) > version:
        raise NewerVersionError(f"This {kind} is from a newer Skyslice. Update the game to open it.")
    return fields


class Fields:
    """A JSON object whose every read is checked. A bad value is an error that names the field."""

    def __init__(self, values: dict[str, Any], kind: str, place: str = "") -> None:
        self.values, self._kind, self._place = values, kind, place

    def damaged(self, name: str, problem: str) -> FormatError:
        return FormatError(f'This {self._kind} is damaged: "{name[:40]}"{self._place} {problem}.')

    def get(self, name: str, kind: type[T], default: T = _MISSING) -> T:
        value = self.values.get(name, default)
        if value is _MISSING:
            raise self.damaged(name, "is missing")
        if type(value) is not kind:
            raise self.damaged(name, "has the wrong type")
        return value

    def number(self, name: str, least: int = 0, most: int = 1 << 53, default: int = _MISSING) -> int:
        value = self.get(name, int, default)
        if not least <= value <= most:
            raise self.damaged(name, f"is not between {least} and {most}")
        return value

    def real(self, name: str, least: float, most: float, default: float = _MISSING) -> float:
        value = self.get(name, int if type(self.values.get(name, default)) is int else float, default)
        if not least <= value <= most:
            raise self.damaged(name, f"is not between {least:g} and {most:g}")
        return value

    def choice(self, name: str, options: tuple[str, ...], default: str = _MISSING) -> str:
        value = self.get(name, str, default)
        if value not in options:
            raise self.damaged(name, f"is not one of {', '.join(options)}")
        return value

    def items(self, name: str, kind: type[T]) -> list[T]:
        values = self.get(name, list, [])
        if any(type(value) is not kind for value in values):
            raise self.damaged(name, "holds a value of the wrong type")
        return values

    def part(self, name: str) -> "Fields":
        return Fields(self.get(name, dict, {}), self._kind, f' in "{name[:40]}"')

    def parts(self, name: str) -> list["Fields"]:
        entries = enumerate(self.items(name, dict), 1)
        return [Fields(values, self._kind, f' in entry {number} of "{name}"') for number, values in entries]
