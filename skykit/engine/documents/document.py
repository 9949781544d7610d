"""One document, and its form in storage: a line of JSON about it, then its text, compressed."""

import json
import zlib
from base64 import b64decode, b64encode
from collections.abc import Callable
from dataclasses import dataclass

VERSION = 1
_FIELDS = {"title": str, "copy": int, "date": str, "binned": bool, "order": int, "edition": int}
_HEAD_WIDTH = 120  # besides the title. With a fixed width, moving to the bin needs no room.

TitleOf = Callable[[str], str]


@dataclass(eq=False)
class Document:
    """A text as one reader saw it. It remembers that version, so writing to it never replaces another."""

    packed: str  # its text, compressed
    title: str = ""
    copy: int = 1  # tells apart those of one title
    date: str = ""  # of the last change, as 2026-12-25 or 2026-12-25 21:04
    binned: bool = False  # whether it is in the bin
    order: int = 0  # the last to be changed has the highest, whatever the clock said
    edition: int = 0  # how many writes led to this one
    key: str = ""  # where it is stored; it has none until it is, and a new one if it becomes a copy
    version: str | None = None  # what storage held there

    @property
    def text(self) -> str:
        return unpack(self.packed)

    @property
    def label(self) -> str:
        """The title, made different from that of every other document outside the bin."""
        return self.title + self.suffix

    @property
    def suffix(self) -> str:
        """What `label` adds to the title, such as " (2)"."""
        return f" ({self.copy})" if self.copy > 1 else ""

    def is_same(self, other: "Document | None") -> bool:
        """Whether both stand for one document, though perhaps for different versions of it."""
        return other is self or (other is not None and other.key == self.key != "")


def pack(text: str) -> str:
    return b64encode(zlib.compress(text.encode(errors="surrogatepass"))).decode()


def unpack(packed: str) -> str:
    """What is damaged comes back as it is, so that it can still be handed to the player."""
    try:
        return zlib.decompress(b64decode(packed, validate=True)).decode(errors="surrogatepass")
    except (ValueError, zlib.error):
        return packed


def encode(document: Document) -> str:
    fields = {"document": VERSION} | {name: getattr(document, name) for name in _FIELDS}
    head = json.dumps(fields, separators=(",", ":"))
    return f"{head.ljust(_HEAD_WIDTH + len(json.dumps(document.title)))}\n{document.packed}"


def decode(key: str, stored: str | None, title_of: TitleOf) -> Document | None:
    """None if there is nothing, or something of a later version. Any other text is a document as it is."""
    if not stored:
        return None
    head, _, packed = stored.partition("\n")
    packed = packed.strip()
    try:
        fields = json.loads(head)
        if fields["document"] > VERSION:
            return None
        if all(type(fields[name]) is kind for name, kind in _FIELDS.items()):
            return Document(packed, **{name: fields[name] for name in _FIELDS}, key=key, version=stored)
    except (ValueError, LookupError, TypeError, RecursionError):
        pass
    text = unpack(packed)  # only the first line may be damaged
    if text == packed:
        text = stored
    return Document(pack(text), title_of(text), key=key, version=stored)
