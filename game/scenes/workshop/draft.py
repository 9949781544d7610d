"""A level being worked on: its history, its place in storage, and how it was last played."""

from collections.abc import Callable

from game.formats.errors import FormatError
from game.formats.level import Level, Point
from game.formats.sky import check_playable, write_level
from game.scenes.game import Game

PREFIX = "level."


def stored_keys(game: Game) -> list[str]:
    """Newest first."""
    game.profile.reload()
    keys = (key for key in game.profile.save.documents if key.startswith(PREFIX))
    return sorted((key for key in keys if game.profile.document(key) is not None), reverse=True)


def new_key(game: Game) -> str:
    """Keys sort by age, and end in a random part so that two tabs never choose the same one."""
    numbers = [key.removeprefix(PREFIX).partition("-")[0] for key in stored_keys(game) if "-" in key]
    last = max((int(number) for number in numbers if number.isdecimal()), default=0)
    return f"{PREFIX}{last + 1:05}-{game.new_seed():06}"


class Draft:
    def __init__(self, game: Game, level: Level, key: str | None = None) -> None:
        """Without a key it is stored only once it has been changed."""
        self.level = self.original = level
        self.key = key
        self.trail: tuple[tuple[int, int], ...] = ()
        self.hero: Point | None = None  # where play was left
        self.stuck_at: Point | None = None  # how far the solver got
        self.centre: Point | None = None
        self.zoom: float | None = None  # CSS px to a tile
        self.choice: str | None = "#"
        self.tool = "brush"
        self._game = game
        self._committed = self._stored = level
        self._stored_text = game.profile.document(key) if key else None
        self._past: list[Level] = []
        self._future: list[Level] = []
        self._win: tuple[Level, int] | None = None

    @property
    def can_undo(self) -> bool:
        return bool(self._past)

    @property
    def can_redo(self) -> bool:
        return bool(self._future)

    @property
    def is_saved(self) -> bool:
        return (
            self.key is not None and self._stored is self._committed and self._game.profile.is_saved(self.key)
        )

    @property
    def author_ticks(self) -> int | None:
        """The best win from the start, if nothing that play depends on has changed since."""
        if self._win is None:
            return None
        (won, ticks), now = self._win, self.level
        return ticks if (won.rows, won.things, won.solids) == (now.rows, now.things, now.solids) else None

    @property
    def failed_to_save(self) -> bool:
        return self.key is not None and not self._game.profile.is_saved(self.key)

    def note_win(self, ticks: int) -> None:
        self._win = (self.level, min(ticks, self.author_ticks or ticks))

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

    def cancel(self) -> None:
        self.level = self._committed

    def undo(self) -> None:
        self._travel(self._past, self._future)

    def redo(self) -> None:
        self._travel(self._future, self._past)

    def save(self) -> None:
        if self._stored is self._committed:
            return
        game = self._game
        if (
            self.key
            and game.profile.is_saved(self.key)
            and game.profile.document(self.key) != self._stored_text
        ):
            game.say("This level was changed elsewhere while you worked, so yours is saved as a copy.")
            self.key = None
        self.key = self.key or new_key(game)
        self._stored, self._stored_text = self._committed, write_level(self._committed)
        game.profile.put_document(self.key, self._stored_text)

    def _travel(self, source: list[Level], behind: list[Level]) -> None:
        if source:
            behind.append(self._committed)
            self.level = self._committed = source.pop()


Edit = Callable[[Draft], object]  # shows a draft in the editor, in place of every scene
