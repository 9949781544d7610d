"""A level being worked on: its history, its place in storage, and how it was last played."""

from collections.abc import Callable
from zlib import adler32, crc32

from game.formats.level import Level, Point
from game.formats.sky import check_playable, write_level
from game.scenes.game import Game
from game.scenes.workshop.editing.edits import count_pieces, pieces_lost
from skykit import Document, FormatError

# Each change is saved at once, unless saving is slow: then it rests this many times as long as it took.
_REST_PER_SAVE, _LONGEST_REST = 20, 5.0  # s
# A step that takes away half of a level's pieces leaves a copy in the bin. So does one that takes away many.
_FEW_PIECES, _MANY_PIECES = 10, 100


class Draft:
    def __init__(self, game: Game, level: Level, document: Document | None = None) -> None:
        """`document` holds `level`. Without one, it is stored only once it has been changed."""
        self.level = self.original = level
        self.document = document
        self.trail: tuple[tuple[int, int], ...] = ()
        self.courier: Point | None = None  # where play was left
        self.stuck_at: Point | None = None  # how far the solver got
        self.centre: Point | None = None
        self.zoom: float | None = None  # CSS px to a tile
        self.choice: str | None = "#"
        self.tool = "brush"
        self._game = game
        self._committed = self._stored = level
        self._store = game.profile.store
        self._rest_seconds = 0.0
        self._past: list[Level] = []
        self._future: list[Level] = []

    @property
    def can_undo(self) -> bool:
        return bool(self._past)

    @property
    def can_redo(self) -> bool:
        return bool(self._future)

    @property
    def is_saved(self) -> bool:
        if self.document is None or self._stored is not self._committed:
            return False
        return self._store.is_saved(self.document)

    @property
    def is_temporary(self) -> bool:
        """It is in storage that the browser will forget."""
        return self.document is not None and self._game.preferences.temporary_storage

    @property
    def failed_to_save(self) -> bool:
        return self.document is not None and self._store.has_failed(self.document)

    @property
    def key(self) -> str:
        """Where it is stored, or "" while it is not."""
        return self.document.key if self.document else ""

    @property
    def author_ticks(self) -> int | None:
        """The best plain win from the start, of a level that plays exactly as this one does."""
        return self._game.profile.save.times.get(_course_name(self.level))

    def note_win(self, ticks: int) -> None:
        self._game.profile.achieve(times={_course_name(self.level): ticks})

    def holds(self, document: Document) -> bool:
        """Whether this is that document, in that very version."""
        return (
            self.document is not None
            and document.is_same(self.document)
            and self.document.version == document.version
        )

    def commit(self, level: Level | None = None) -> None:
        """Make one step of history of all that has been done to `level` since the last."""
        self.level = level or self.level
        if self.level == self._committed:
            self.level = self._committed
            return
        try:
            check_playable(self.level)
        except FormatError as error:  # it could be stored, but never opened again
            self._game.say(str(error))
            self.cancel()
            return
        self._past.append(self._committed)
        self._future.clear()
        self._committed = self.level

    def commit_with_backup(self, level: Level) -> None:
        """As `commit`. If that takes away much of the level, the bin gets it as it was."""
        before, is_own_work = self._committed, bool(self.document or self._past)
        self.commit(level)
        lost = pieces_lost(before, self._committed) if is_own_work else 0
        if lost >= _FEW_PIECES and lost >= min(_MANY_PIECES, count_pieces(before) / 2):
            game, kept = self._game, self.keep_in_bin(before)
            self._store.after_answers(
                lambda: game.say(f"That took away {lost:,} pieces. {way_back(game, kept)}")
            )

    def cancel(self) -> None:
        self.level = self._committed

    def undo(self) -> None:
        self._travel(self._past, self._future)

    def redo(self) -> None:
        self._travel(self._future, self._past)

    def save(self) -> None:
        if self._stored is self._committed:
            return
        now_ms = self._game.platform.now_ms
        began_ms, text = now_ms(), write_level(self._committed)
        if self.document:
            self._store.write(self.document, text)
        else:
            self.document = self._store.add(text)
        self._stored = self._committed
        self._rest_seconds = min(_LONGEST_REST, _REST_PER_SAVE * (now_ms() - began_ms) / 1000)

    def save_when_rested(self, seconds: float) -> None:
        """For each frame."""
        self._rest_seconds -= seconds
        if self._rest_seconds <= 0:
            self.save()

    def keep_in_bin(self, level: Level) -> Document:
        """Before a change that cuts work away, since Undo does not outlive a restart."""
        return self._store.add(write_level(level), binned=True)

    def _travel(self, source: list[Level], behind: list[Level]) -> None:
        if source:
            behind.append(self._committed)
            self.level = self._committed = source.pop()


def way_back(game: Game, kept: Document) -> str:
    """How to get back a level that `keep_in_bin` was given."""
    store = game.profile.store
    if store.has_failed(kept) or store.latest(kept) is None:
        return "The bin has no room, so only Undo brings it back."
    return "Undo or the bin brings it back."


def _course_name(level: Level) -> str:
    """Its entry among the save's times. It goes by what play depends on, and so not by name or look."""
    data = write_level(Level(level.rows, things=level.things, solids=level.solids)).encode()
    return f"{crc32(data):08x}{adler32(data):08x}"


Edit = Callable[[Draft], object]  # shows a draft in the editor, in place of every scene
