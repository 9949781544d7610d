"""Reads gettext's `.po` files, and chooses among a game's languages."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from gettext import c2py

from skykit.engine.errors import FormatError
from skykit.engine.text import decode_text

_LINE = re.compile(r'(msgctxt|msgid|msgid_plural|msgstr(?:\[\d+\])?)?\s*((?:"(?:[^"\\]|\\.)*"\s*)+)(?:#.*)?')
_STRING = re.compile(r'"((?:[^"\\]|\\.)*)"')
_ESCAPE = re.compile(r"((?:\\[0-7]{1,3}|\\x[0-9a-fA-F]{2})+)|\\(.)")
_ESCAPED = dict(zip("abfnrtv\\\"'?", "\a\b\f\n\r\t\v\\\"'?", strict=True))
_FIELD = re.compile(r"\{\{|\{(\w*)[^{}]*\}")


@dataclass
class _PoEntry:
    line: int
    is_fuzzy: bool
    parts: dict[str, str] = field(default_factory=dict)

    @property
    def forms(self) -> list[str]:
        return [text for keyword, text in self.parts.items() if keyword.startswith("msgstr")]


class Catalog:
    """One language's translations. Raises FormatError, with the line, if the file is at fault."""

    def __init__(self, path: str, data: bytes) -> None:
        self._forms: dict[tuple[str | None, str], list[str]] = {}
        self._plural: Callable[[int], int] = lambda count: int(count != 1)
        try:
            for entry in _entries(*_decoded(data)):
                self._add(entry)
        except FormatError as error:
            raise FormatError(f"assets/{path}, {error}") from None

    def find(self, context: str | None, text: str, count: int | None) -> str:
        """The translation, or "" if there is none."""
        forms = self._forms.get((context, text), ())
        index = 0 if count is None or len(forms) < 2 else self._plural(abs(count))
        return forms[index] if index < len(forms) else ""

    def _add(self, entry: _PoEntry) -> None:
        parts, forms = entry.parts, entry.forms
        if "msgid" not in parts or not forms:
            raise FormatError(f"line {entry.line}: an entry needs a msgid and a msgstr")
        key = parts.get("msgctxt"), parts["msgid"]
        if key == (None, ""):  # the header, which counts even if it is fuzzy
            rule = re.search(r"(?im)^Plural-Forms:.*\bplural\s*=([^;\n]*)", forms[0])
            if rule and rule[1].strip() != "EXPRESSION":  # as a template has it
                try:
                    self._plural = c2py(rule[1].strip())
                except ValueError as error:
                    raise FormatError(f"line {entry.line}: Plural-Forms cannot be read: {error}") from None
        elif any(forms) and not entry.is_fuzzy:
            if self._forms.setdefault(key, forms) != forms:
                raise FormatError(f"line {entry.line}: {key[1]!r:.60} is translated twice")
            # `format` would otherwise fail in the middle of a game, and in this language alone.
            known = _fields(parts["msgid"] + parts.get("msgid_plural", ""))
            if known and (unknown := _fields(" ".join(forms)) - known):
                raise FormatError(f"line {entry.line}: {{{min(unknown)}}} is not in {key[1]!r:.60}")


def read_catalog(read_asset: Callable[[str], bytes], code: str, is_source: bool) -> Catalog | None:
    """The language that the game is written in needs no file, though it may have one for Skykit's words."""
    path = f"locale/{code}.po"
    try:
        return Catalog(path, read_asset(path))
    except FileNotFoundError:
        if is_source:
            return None
        raise FormatError(f"the project's `languages` has {code!r}, but there is no assets/{path}") from None


def best_language(wanted: Iterable[str], offered: Iterable[str]) -> str:
    """The first of `wanted` that is offered: as it is, or else with no region, or else with another."""
    codes = {_subtags(code): code for code in offered}
    for tags in map(_subtags, wanted):
        if akin := [each for each in codes if each[0] == tags[0]]:
            return codes[max(akin, key=lambda each: (len({*each} & {*tags}), -len(each)))]
    return ""


def _subtags(code: str) -> tuple[str, ...]:
    return tuple(re.split("[-_]", code.lower()))


def _fields(text: str) -> set[str]:
    return {match[1] or "0" for match in _FIELD.finditer(text) if match[1] is not None}


def _decoded(data: bytes) -> tuple[str, str]:
    """The text, and the charset that its header names."""
    named = re.search(rb"Content-Type:[^\n]*?charset=(?!CHARSET)([\w-]+)", data, re.IGNORECASE)
    declared = named[1].decode() if named else ""
    try:
        return decode_text(data, declared), declared or "utf-8"
    except LookupError:
        raise FormatError(f"header: the charset {declared} is unknown: save the file as UTF-8") from None
    except UnicodeDecodeError as error:
        line, charset = data.count(b"\n", 0, error.start) + 1, declared or "UTF-8"
        raise FormatError(f"line {line}: this is not {charset}: save the file as UTF-8") from None


def _entries(text: str, charset: str) -> Iterator[_PoEntry]:
    entry, keyword, is_fuzzy = None, "", False
    for number, line in enumerate(map(str.strip, re.split(r"\r\n?|\n", text)), 1):
        if line.startswith("#,"):
            is_fuzzy |= "fuzzy" in line
        elif line.startswith("#~"):  # an obsolete entry, whose flags are not the next one's
            is_fuzzy = False
        elif line and not line.startswith("#"):
            match = _LINE.fullmatch(line)
            if not match or not (entry or match[1]):
                raise FormatError(
                    f"line {number}: expected msgid, msgstr or text in quotes, not {line!r:.40}"
                )
            keyword = match[1] or keyword
            if entry is None or (match[1] in ("msgctxt", "msgid") and "msgid" in entry.parts):
                yield from [entry] if entry else []
                entry, is_fuzzy = _PoEntry(number, is_fuzzy), False
            if match[1] in entry.parts:
                raise FormatError(f"line {number}: this entry already has a {keyword}")
            try:
                strings = [_unescaped(each, charset) for each in _STRING.findall(match[2])]
            except (LookupError, ValueError):
                raise FormatError(f"line {number}: a backslash must be written twice") from None
            entry.parts[keyword] = entry.parts.get(keyword, "") + "".join(strings)
    yield from [entry] if entry else []


def _unescaped(text: str, charset: str) -> str:
    def replace(match: re.Match[str]) -> str:
        if match[2]:
            return _ESCAPED[match[2]]
        codes = match[1].split("\\")[1:]
        return bytes(int(code[1:], 16) if code[0] == "x" else int(code, 8) for code in codes).decode(charset)

    return _ESCAPE.sub(replace, text)
