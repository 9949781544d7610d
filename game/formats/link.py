"""A level in a link's fragment: "level=", a version, then the winning time and the `.sky` text, compressed.

After "level=" there are only letters and digits, since chat apps trim or restyle punctuation.
"""

import re
import zlib
from base64 import b64decode, b64encode

from game.formats.document import NewerVersionError
from game.formats.level import Level
from game.formats.limits import Limits
from game.formats.sky import read_level, write_level
from skykit import FormatError

PREFIX = "level="
VERSION = 1
_ESCAPES = str.maketrans({"Z": "Z0", "+": "Z1", "/": "Z2", "=": None})  # from base64
_LINE_BREAKS = re.compile(r"\s|%(?:20|0A|0D|09|C2%AD|E2%80%8B)|[\xad\u200b]", re.IGNORECASE)
_PARTS = re.compile(r"level(?:=|%3[Dd])(?:(\d{1,4})v?)?([A-Za-z0-9]*)", re.ASCII)
_CUT_OFF = "This link is cut off. Copy all of it, or ask for the level as a file."
_DAMAGED = "This link is damaged. Copy it again, or ask for the level as a file."


def write_link(level: Level, ticks: int | None) -> str:
    """The fragment, without its #. `ticks` is the author's winning time."""
    if level.layers or level.images:
        raise FormatError("A level with its own art travels as a file, not as a link.")
    text = f"{'' if ticks is None else ticks}\n{write_level(level)}".encode()
    fragment = f"{PREFIX}{VERSION}v{pack(text)}"
    if len(text) > Limits.LINK_BYTES.most or len(fragment) > Limits.LINK_LENGTH.most:
        raise FormatError("This level is too large for a link, so it travels as a file.")
    return fragment


def is_link(fragment: str) -> bool:
    return _PARTS.match(fragment) is not None


def read_link(fragment: str) -> tuple[Level, int | None]:
    """The level and its author's time. Line breaks inside the link and text after it do no harm."""
    Limits.LINK_LENGTH.check(len(fragment), "This link")
    parts = _PARTS.match(unbroken(fragment))
    if not parts:
        raise FormatError("This link does not hold a level.")
    version, letters = parts.groups()
    if not letters:
        raise FormatError(_CUT_OFF)
    if int(version or 0) > VERSION:
        raise NewerVersionError("This link is from a newer Skyslice. Update the game to open it.")
    ticks, _, text = unpack(letters, _CUT_OFF, _DAMAGED).partition(b"\n")
    if not version or not re.fullmatch(rb"\d{0,9}", ticks):
        raise FormatError(_DAMAGED)
    level = read_level(text)
    if level.layers or level.images:
        raise FormatError(_DAMAGED)
    return level, int(ticks) if ticks else None


def unbroken(fragment: str) -> str:
    """Without the line breaks that a mail or chat program put in."""
    return _LINE_BREAKS.sub("", fragment)


def pack(data: bytes) -> str:
    return b64encode(zlib.compress(data, 9)).decode().translate(_ESCAPES)


def unpack(letters: str, if_cut_off: str, if_damaged: str) -> bytes:
    """Raises FormatError with one of the two messages."""
    digits = letters.removesuffix("Z").replace("Z1", "+").replace("Z2", "/").replace("Z0", "Z")
    whole_bytes = digits[:-1] if len(digits) % 4 == 1 else digits
    unpacker = zlib.decompressobj()
    try:
        text = unpacker.decompress(b64decode(whole_bytes + "=="), Limits.LINK_BYTES.most + 1)
    except zlib.error:
        raise FormatError(if_damaged) from None
    Limits.LINK_BYTES.check(len(text), "This link")
    if not unpacker.eof:
        raise FormatError(if_cut_off)
    return text
