"""`Documents`, through which a game reads and writes. A write that storage refuses is queued and retried."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from zlib import crc32

from skykit.engine.documents.backend import Backend
from skykit.engine.documents.document import Document, TitleOf, decode, pack, unpack
from skykit.engine.documents.slots import SPARE, Slots, is_slot
from skykit.engine.events import Event, Preferences, Stored, Today
from skykit.engine.platform import Storage

FIRST_RETRY_MS, LAST_RETRY_MS = 1000.0, 30_000.0  # the wait doubles while storage goes on failing

# From the text that storage holds, if any, to the one that it should hold; None to wait. See `merge`.
Merge = Callable[[str | None], str | None]


def aside_key(damaged: str) -> str:
    """The key under which `Documents` keeps a stored text that could not be read."""
    return f"damaged.{crc32(damaged.encode(errors='replace')):08x}"


class Documents:
    """No write raises. Call `hear` with each event, `pass_time` each frame, and `flush` on leaving."""

    def __init__(
        self,
        platform: Storage,
        *,
        title_of: TitleOf = lambda text: "",
        plain_keys: Callable[[], Iterable[str]] = tuple,
        on_failure: Callable[[str], None] = lambda reason: None,
        on_copy: Callable[[Document], None] = lambda document: None,
    ) -> None:
        """`plain_keys` names texts that an earlier program stored by itself, which become documents.

        `on_copy` hears of a document that was changed in two places, and so has become two.
        """
        self._title_of, self._on_failure, self._on_copy = title_of, on_failure, on_copy
        self._backend = Backend(platform)
        self._is_temporary = False
        self._waiting: dict[Document, None] = {}  # a set that keeps its order
        self._merges: dict[str, tuple[Merge, Callable[[], None]]] = {}
        self._slots = Slots(self._backend, title_of, plain_keys, self._waiting)
        self._just_written: dict[Document, None] = {}
        self._after_answers: list[Callable[[], None]] = []
        self._retry_ms = self._until_retry_ms = FIRST_RETRY_MS

    # Documents: things that a player makes, of which no version may replace another unseen.

    def all(self, *, binned: bool = False) -> list[Document]:
        """Those outside the bin, or those in it, as they are now. The last to be changed is first."""
        self._slots.look_again()
        stored: list[Document] = []
        with suppress(OSError):
            stored = self._slots.documents()
        changed = {(document.key, document.version) for document in self._waiting}
        found = [each for each in stored if (each.key, each.version) not in changed] + list(self._waiting)
        found.sort(key=lambda document: document.order)
        return [document for document in reversed(found) if document.binned == binned]

    def open(self, key: str) -> Document | None:
        """The document with this key as it is now, in the bin or not."""
        waiting = next((document for document in self._waiting if document.key == key), None)
        with suppress(OSError):
            if waiting is None and is_slot(key):
                return self._slots.read(key)
        return waiting

    def latest(self, document: Document) -> Document | None:
        """The same object, unless the document has since been changed elsewhere. None if it is gone."""
        with suppress(OSError):
            if document not in self._waiting and self._backend.get(document.key) != document.version:
                return self.open(document.key)
        return document

    def add(self, text: str, *, binned: bool = False) -> Document:
        """A new document. One made in the bin is a backup of something that is about to be overwritten."""
        document = Document(pack(text), self._title_of(text), binned=binned)
        self._change(document)
        return document

    def take_in(self, texts: Iterable[tuple[str, str]]) -> list[tuple[Document, bool]]:
        """Import texts, each with a date or "". Gives the document that holds each, and whether it is new."""
        here = {document.text: document for document in self.all()}
        taken = []
        for text, date in texts:
            if text in here:
                taken.append((here[text], False))
            else:
                document = Document(pack(text), self._title_of(text), date=date or self._slots.date)
                self._waiting[document] = None
                taken.append((document, True))
        self._store_waiting()
        return taken

    def write(self, document: Document, text: str) -> None:
        """Change its text. If storage holds a version that this did not start from, it becomes a copy."""
        if (title := self._title_of(text)) != document.title:
            document.title, document.copy = title, 1
        document.packed, document.binned = pack(text), False
        self._change(document)

    def delete(self, document: Document) -> bool:
        """Move it to the bin. Returns False, and does nothing, if it has been changed elsewhere."""
        if self.latest(document) is not document:
            return False
        if document in self._waiting and (saved := decode(document.key, document.version, self._title_of)):
            # The unsaved version may never fit, and must not hold up the room that the saved one gives.
            saved.binned, saved.date = True, self._slots.date
            self._waiting[saved] = None
            document.key, document.version = "", None
        document.binned = True
        self._change(document)
        return True

    def restore(self, document: Document) -> None:
        """Take a document out of the bin."""
        document.binned = False
        self._change(document)

    # Merged texts: one under a fixed key, such as a table of best scores, which every tab adds to.

    def read(self, key: str) -> str | None:
        """What storage holds, without any merge that is waiting."""
        try:
            return self._backend.get(key)
        except OSError as error:
            self._on_failure(str(error))
            return None

    def merge(self, key: str, merge: Merge, on_stored: Callable[[], None] = lambda: None) -> None:
        """Store `merge(stored text)`, which is asked afresh at every try, and replaces any that is waiting.

        If it raises ValueError, the stored text is kept under its `aside_key`, and it is asked with None.
        """
        self._merges[key] = (merge, on_stored)
        self._store_waiting()

    def load(self, key: str) -> str | None:
        """As `read`, but it raises OSError if storage cannot be read."""
        return self._backend.get(key)

    def try_write(self, key: str, text: str | None) -> bool:
        """Write or remove a text once, with no second try. Returns whether storage took it."""
        with suppress(OSError):
            return self._backend.put(key, text)
        return False

    def set_aside(self, damaged: str) -> None:
        """Keep a text that cannot be read under its `aside_key`. Raises OSError if there is no room."""
        if not self._slots.put(aside_key(damaged), damaged):
            raise OSError("storage is full")

    def is_waiting(self, key: str) -> bool:
        """Whether storage has yet to take a `merge` under this key."""
        return key in self._merges

    def keys(self, prefix: str) -> list[str]:
        """Those in storage that start with this, if the host can list them."""
        with suppress(OSError):
            return self._backend.keys(prefix)
        return []

    # Spares: texts that are nice to have, such as the last replay. They give way to anything else.

    def spare(self, name: str) -> str | None:
        """The text that `keep_spare` stored, if it is still there."""
        self._slots.spare_keys.add(SPARE + name)
        with suppress(OSError):
            return unpack(self._backend.get(SPARE + name) or "") or None
        return None

    def keep_spare(self, name: str, text: str | None) -> bool:
        """Store or remove a text that is dropped if room runs short. Returns whether storage took it."""
        self._slots.spare_keys.add(SPARE + name)
        return self.try_write(SPARE + name, None if text is None else pack(text))

    # What is safe, and what is not yet.

    @property
    def has_unsaved(self) -> bool:
        """Whether closing now would lose anything outside the bin. In temporary storage, all is lost."""
        return self.has_failures or (self._is_temporary and self._backend.is_in_use)

    @property
    def has_failures(self) -> bool:
        """Whether storage has refused anything outside the bin, so far."""
        return bool(self._merges) or any(not document.binned for document in self._waiting)

    def is_saved(self, document: Document) -> bool:
        """Whether storage has confirmed its last change, and will keep it once the browser has closed."""
        is_confirmed = document not in self._waiting and document.key not in self._backend.unanswered
        return is_confirmed and not self._is_temporary

    def has_failed(self, document: Document) -> bool:
        """Whether storage has refused its last change, so far."""
        return document in self._waiting

    def after_answers(self, then: Callable[[], None]) -> None:
        """Call this once storage has answered every write so far: the time to say how they went."""
        self._after_answers.append(then)

    def hear(self, event: Event) -> None:
        if isinstance(event, Today):
            self._slots.date = event.local or event.date
        elif isinstance(event, Preferences):
            self._is_temporary = event.temporary_storage
        elif isinstance(event, Stored):
            self._backend.hear(event)
            if event.error:
                self._check_writes()
                if self.has_failures:
                    self._on_failure(event.error)

    def pass_time(self, ms: float) -> None:
        self._backend.ask_again()
        while self._after_answers and not self._backend.unanswered:
            self._after_answers.pop(0)()
        self._until_retry_ms -= ms
        if self._until_retry_ms <= 0:
            self._check_writes()
            failing = bool(self._waiting or self._merges)
            self._retry_ms = min(2 * self._retry_ms, LAST_RETRY_MS) if failing else FIRST_RETRY_MS
            self._store_waiting()

    def flush(self) -> None:
        """Try now to store whatever is waiting."""
        self._backend.ask_again()
        self._store_waiting()

    def _store_waiting(self) -> None:
        self._until_retry_ms = self._retry_ms
        self._slots.look_again()
        try:
            # The bin is first, since what goes there may give way to the rest.
            for document in [each for each in self._waiting if each.binned]:
                self._store(document)
            for key in list(self._merges):
                self._store_merged(key)
            for document in [each for each in self._waiting if not each.binned]:
                self._store(document)
        except OSError as error:
            self._on_failure(str(error))
        self._slots.look_again()

    def _change(self, document: Document) -> None:
        document.date = self._slots.date
        self._waiting[document] = None
        self._store_waiting()

    def _store(self, document: Document) -> None:
        replaced = self._reconcile(document)
        keeps_its_label = replaced and not replaced.binned and replaced.label == document.label
        if not document.binned and not keeps_its_label:
            self._slots.number(document)
        if self._slots.place(document):
            del self._waiting[document]
            self._just_written[document] = None
            return
        # A plain text needs room to move to the bin, and deleting it is how a player makes room.
        is_stuck = document.binned and replaced and not is_slot(document.key)
        if is_stuck and self._backend.put(document.key, None):
            document.key, document.version = "", None
            self._slots.look_again()
            self._store(document)

    def _reconcile(self, document: Document) -> Document | None:
        """What writing it will replace. It gives up its key rather than replace a text that it never saw."""
        if not document.key:
            return None
        stored = self._slots.read(document.key)
        if stored is None or stored.version != document.version:
            seen = decode(document.key, document.version, self._title_of) or document
            if stored is None or stored.packed not in (seen.packed, document.packed):
                document.key, document.version = "", None
                if stored and not stored.binned and not document.binned:
                    self.after_answers(partial(self._on_copy, document))
                return None
            document.version, document.edition = stored.version, stored.edition
        return stored

    def _store_merged(self, key: str) -> None:
        (merge, on_stored), stored = self._merges[key], self._backend.get(key)
        try:
            text = merge(stored)
        except ValueError:
            if stored is None:
                raise
            text = merge(None) if self._slots.put(aside_key(stored), stored) else None
        if text is not None and (text == stored or self._slots.put(key, text)):
            del self._merges[key]
            on_stored()

    def _check_writes(self) -> None:
        """Storage has no lock, so two tabs can take one key in the same instant. The loser writes again."""
        with suppress(OSError):
            for document in list(self._just_written):
                del self._just_written[document]
                stored = self._backend.get(document.key)
                if document in self._waiting or stored in (document.version, ""):
                    continue
                winner = decode(document.key, stored, self._title_of)
                if not document.binned and (winner is None or winner.edition <= document.edition):
                    self._waiting[document] = None
