"""Everything that entered the frame function, from which the same game can be played again."""

import json
import struct
import zlib
from binascii import a2b_base64, b2a_base64
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any

from skykit.engine.app.launch_options import LaunchOptions
from skykit.engine.errors import FormatError
from skykit.engine.events import Event
from skykit.engine.platform import Accept
from skykit.engine.text import decode_text
from skykit.runtime import privacy
from skykit.runtime.journal_chunks import PackedFrame, event_from, pack, row_of, unpack, unpack_rows
from skykit.runtime.privacy import PERSONAL, File, WatchedParameters

VERSION = 2
MOST_BYTES = 128 << 20  # three times the heaviest hour of input. Past this, the journal is dropped
LARGEST_FILE = 2 * MOST_BYTES  # as base64 and JSON
CHUNK = 500  # frames and events that are packed at a time, which is too few to be felt

Frame = tuple[float | None, Sequence[Event]]  # milliseconds and events; None is a call of `flush`
Answer = str | list[str] | dict[str, str] | None  # a stored text, a list of keys, or {"error": why}

_DAMAGE = (
    ValueError,
    LookupError,
    TypeError,
    AttributeError,
    ArithmeticError,
    RecursionError,
    struct.error,
    zlib.error,
)


class Journal:
    """In memory it is whole, for new code to play again. `write` leaves out what is private."""

    def __init__(self, slug: str, options: LaunchOptions) -> None:
        self.slug, self.options = slug, options
        self.parameters = WatchedParameters(options.parameters)  # for the game to read
        self.answers: dict[tuple[str | None, int], Answer] = {}  # by key and reading; None asks for all keys
        self.is_whole = True
        self.is_from_a_file = False
        self.version = VERSION  # of the file that it was read from
        self._chunks: list[bytes] = []
        self._latest: list[PackedFrame] = []
        self._personal: list[Event] = []  # kept out of the chunks, since the game may yet accept one
        self._accepted: set[File | str] = set()  # files, and the fragments of links
        self._latest_count = self._size = 0

    def add_frame(self, elapsed_ms: float | None, events: Sequence[Event]) -> None:
        if self._size > MOST_BYTES:
            self._make_room()
        if not self.is_whole:
            return
        personal = [each for each in events if type(each) in PERSONAL]
        self._personal += personal
        self._size += sum(map(privacy.size_of_event, personal))
        self._latest.append((elapsed_ms, [None if type(each) in PERSONAL else each for each in events]))
        self._latest_count += 1 + len(events)
        if self._latest_count >= CHUNK:
            self._pack()

    def add_answer(self, key: str | None, reading: int, answer: Answer) -> None:
        self.answers[key, reading] = answer
        self._size += 50 + len(answer or "")

    def accept(self, request: Accept) -> None:
        if self.is_whole:
            self._accepted.update(request.files, [request.fragment])

    @property
    def has_blanks(self) -> bool:
        """Whether a file or a link has been left out."""
        return any(map(privacy.has_blank, self._personal))

    def frames(self) -> Iterator[Frame]:
        personal = self._personal[::-1]
        for elapsed_ms, events in chain(chain.from_iterable(map(unpack, self._chunks)), self._latest):
            yield elapsed_ms, [event or personal.pop() for event in events]

    def contents(self) -> str:
        """What `write` gives away, in words for the player."""
        has_saves = any(answer and not isinstance(answer, dict) for answer in self.answers.values())
        return privacy.describe(self._recorded(), self.parameters.read, has_saves)

    def write(self) -> str:
        self._pack()
        fields = {
            "journal": VERSION,
            "project": self.slug,
            "parameters": self.parameters.read,
            "entropy": self.options.entropy,
            "storage": [[*reading, answer] for reading, answer in self.answers.items()],
            "personal": list(map(row_of, self._recorded())),
            "frames": self._chunks,
        }
        return json.dumps(fields, default=lambda data: b2a_base64(data, newline=False).decode())

    @classmethod
    def read(cls, text: str | bytes) -> "Journal | None":
        """None if it is some other kind of file. Raises FormatError if it is damaged, or too new."""
        try:
            data = json.loads(text if isinstance(text, str) else decode_text(text))
            is_newer = data["journal"] > VERSION
        except (ValueError, LookupError, TypeError, RecursionError):
            return None
        if is_newer:
            raise FormatError("this recording was made by a newer Skykit")
        try:
            journal = cls._from_fields(data)
            if not sum(1 for _ in journal.frames()):
                raise ValueError("no frames")
        except _DAMAGE as error:
            raise FormatError("this recording is damaged") from error
        return journal

    @classmethod
    def _from_fields(cls, data: dict[str, Any]) -> "Journal":
        parameters = {name: str(value) for name, value in data["parameters"].items()}
        journal = cls(str(data["project"]), LaunchOptions(parameters, int(data["entropy"])))
        journal.is_from_a_file, journal.version = True, data["journal"]
        journal.answers = {(key, reading): answer for key, reading, answer in data["storage"]}
        chunks = [a2b_base64(chunk) for chunk in data["frames"]]
        if journal.version == 1:
            for frame in chain.from_iterable(map(unpack_rows, chunks)):
                journal.add_frame(*frame)
        else:
            journal._chunks = chunks
            journal._personal = [event_from(*row) for row in data["personal"]]
        return journal

    def _recorded(self) -> list[Event]:
        accepted = [privacy.only_accepted(each, self._accepted) for each in self._personal]
        return list(map(privacy.without_places, accepted))

    def _pack(self) -> None:
        if self._latest:
            self._chunks.append(pack(self._latest))
            self._latest, self._latest_count = [], 0
            self._size += len(self._chunks[-1])

    def _make_room(self) -> None:
        """Between frames, when the game has had its chance to accept whatever came in the last."""
        self._size -= sum(map(privacy.size_of_event, self._personal))
        self._personal = [privacy.only_accepted(each, self._accepted) for each in self._personal]
        self._size += sum(map(privacy.size_of_event, self._personal))
        if self._size > MOST_BYTES:
            self.is_whole = False
            self.answers, self._chunks, self._latest, self._personal = {}, [], [], []
            self._accepted.clear()
