"""Where documents are stored: finding them with no index, placing new ones, and making room.

They fill the slots `doc.1`, `doc.2` and so on. One that is let go leaves an empty text for the next to take,
so there are no gaps, and counting upward finds them all even where keys cannot be listed.
"""

import re
from collections import deque
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field, replace
from math import inf

from skykit.engine.documents.backend import Backend
from skykit.engine.documents.document import Document, TitleOf, decode, encode

SLOT, SPARE = "doc.", "spare."
_TRIAL_KEY = "trial"
_LONGEST_GAP = 8  # slots that something else has removed


def is_slot(key: str) -> bool:
    return re.fullmatch(r"doc\.[1-9][0-9]{0,8}", key) is not None


@dataclass
class _Scan:
    """What storage held when it was last looked through, and what has been written since."""

    documents: dict[str, Document] = field(default_factory=dict)
    free: deque[str] = field(default_factory=deque)
    slots_seen: int = 0
    labels: dict[str, Document] = field(default_factory=dict)
    last_copy: dict[str, int] = field(default_factory=dict)  # given out for each title


class Slots:
    """Its methods raise OSError if storage cannot be read."""

    def __init__(
        self,
        backend: Backend,
        title_of: TitleOf,
        plain_keys: Callable[[], Iterable[str]],
        waiting: Collection[Document],
    ) -> None:
        """`waiting` are the documents with changes still to store, whose keys are left alone."""
        self.date = ""
        self.spare_keys: set[str] = set()
        self._backend, self._title_of, self._plain_keys, self._waiting = (
            backend,
            title_of,
            plain_keys,
            waiting,
        )
        self._order = 0
        self._scanned: _Scan | None = None
        self._least_refused = inf

    def look_again(self) -> None:
        """Forget what was seen, since another tab may have changed it."""
        self._scanned, self._least_refused = None, inf

    def read(self, key: str) -> Document | None:
        return decode(key, self._backend.get(key), self._title_of)

    def documents(self) -> list[Document]:
        return list(self._scan().documents.values())

    def number(self, document: Document) -> None:
        """Give it a label that no other has."""
        scan = self._scan()
        while not document.is_same(scan.labels.setdefault(document.label, document)):
            document.copy = scan.last_copy[document.title] = scan.last_copy.get(document.title, 1) + 1

    def place(self, document: Document, *, may_make_room: bool = True) -> bool:
        """Write it in its slot, or in a free one. Returns whether storage took it."""
        old_key = document.key
        key = old_key if is_slot(old_key) else self._free_slot()
        self._order = document.order = max(self._order, document.order) + 1
        stored = encode(replace(document, edition=document.edition + 1))
        if not (self.put(key, stored) if may_make_room else self._backend.put(key, stored)):
            return False
        document.key, document.version = key, stored
        document.edition += 1
        if scan := self._scanned:
            scan.documents.pop(old_key, None)
            scan.documents[key] = replace(document)
            if key != old_key:
                scan.free.remove(key)
        if old_key and old_key != key:
            self._backend.put(old_key, None)
        return True

    def put(self, key: str, text: str) -> bool:
        """Write a text, letting go of spares and then the bin's oldest only if that makes it fit."""
        if self._least_refused < inf and self._growth(key, text) >= self._least_refused:
            return False
        if self._backend.put(key, text):
            return True
        growth = self._growth(key, text)
        if self._put_in_place_of_others(key, text, growth):
            return True
        self._least_refused = growth
        return False

    def _growth(self, key: str, text: str) -> int:
        earlier = self._backend.get(key)
        return len(key) + len(text) if earlier is None else len(text) - len(earlier)

    def _put_in_place_of_others(self, key: str, text: str, growth: int) -> bool:
        backend, others = self._backend, self._expendable()
        if backend.put(key, text):  # the failure has passed, or plain texts have just been packed
            return True
        if not others or not self._has_room_for(growth - sum(map(len, others.values()))):
            return False
        gone = []
        for other in others:
            if not backend.put(other, ""):
                break
            gone.append(other)
            if backend.put(key, text):
                self._note_emptied(gone)
                return True
        for other in gone:  # room was not the trouble
            backend.put(other, others[other])
        return False

    def _expendable(self) -> dict[str, str]:
        """Stored texts by key, in the order that they give way."""
        busy = {document.key for document in self._waiting}
        binned = [each for each in self.documents() if each.binned and each.key not in busy]
        binned.sort(key=lambda document: document.order)
        keys = [*sorted(self.spare_keys.union(self._backend.keys(SPARE))), *(each.key for each in binned)]
        return {key: stored for key in keys if (stored := self._backend.get(key))}

    def _has_room_for(self, length: int) -> bool:
        if length <= len(_TRIAL_KEY):
            return True
        fits = self._backend.put(_TRIAL_KEY, " " * (length - len(_TRIAL_KEY)))
        self._backend.put(_TRIAL_KEY, None)
        return fits

    def _note_emptied(self, keys: list[str]) -> None:
        scan = self._scan()
        for key in filter(is_slot, keys):
            del scan.documents[key]
            scan.free.append(key)

    def _free_slot(self) -> str:
        scan = self._scan()
        while not scan.free:
            scan.slots_seen += 1
            if not self._backend.get(key := f"{SLOT}{scan.slots_seen}"):
                scan.free.append(key)
        return scan.free[0]

    def _scan(self) -> _Scan:
        if self._scanned is None:
            scan = self._read_slots()
            for document in scan.documents.values():
                self._order = max(self._order, document.order)
                if not document.binned:
                    scan.labels[document.label] = document
            self._scanned = scan
            self._take_in_plain_texts(scan)
        return self._scanned

    def _read_slots(self) -> _Scan:
        scan, gap = _Scan(), 0
        listed = set(filter(is_slot, self._backend.keys(SLOT)))
        while gap < _LONGEST_GAP:
            scan.slots_seen += 1
            key = f"{SLOT}{scan.slots_seen}"
            listed.discard(key)
            stored = self._backend.get(key)
            gap = gap + 1 if stored is None else 0
            if not stored:
                scan.free.append(key)
            elif document := decode(key, stored, self._title_of):
                scan.documents[key] = document
        scan.documents |= {key: document for key in sorted(listed) if (document := self.read(key))}
        return scan

    def _take_in_plain_texts(self, scan: _Scan) -> None:
        """Move them to slots, out of an earlier program's reach. One that has no room is listed in place."""
        busy = {document.key for document in self._waiting}
        found = list(filter(None, map(self.read, sorted(set(self._plain_keys()) - busy))))
        here = {each.text for each in scan.documents.values() if not each.binned} if found else set()
        for document in found:
            if document.text in here:  # a move that was cut short
                self._backend.put(document.key, None)
                continue
            document.date = self.date
            self.number(document)
            if not self.place(document, may_make_room=False):
                scan.documents[document.key] = document
