"""My levels: the stored ones, to open, rename, copy or delete, and the Journey's, to open as copies."""

from dataclasses import replace
from functools import partial
from math import ceil

from game.engine import Button
from game.engine.platform import SaveFile
from game.formats.errors import FormatError
from game.formats.level import Level
from game.formats.sky import MAX_NAME, read_level, write_level
from game.play.journey.order import LEVELS
from game.scenes.game import Game
from game.scenes.launch import Launch
from game.scenes.menus.card import Card
from game.scenes.style import ICONS, shortened
from game.scenes.workshop.cards import EditorCard, Naming
from game.scenes.workshop.draft import Draft, Edit, new_key, stored_keys
from game.scenes.workshop.edits import new_level

PER_PAGE = 4


class Library(EditorCard):
    title = "My levels"

    def __init__(self, game: Game, draft: Draft, edit: Edit) -> None:
        super().__init__(game, draft)
        self.edit = edit
        self._page = 0

    def note(self) -> str:
        return "" if stored_keys(self.game) else "Levels appear here as soon as you change them."

    def rows(self) -> list[list[Button]]:
        game, keys = self.game, stored_keys(self.game)
        pages = max(1, ceil(len(keys) / PER_PAGE))
        self._page %= pages
        new = Button(
            text="New", picture=ICONS["plus"], style="primary", on_tap=partial(game.go, Launch("workshop"))
        )
        journey = Button(text="Remix", picture=ICONS["flag"], on_tap=lambda: self.open(JourneyCopies(game)))
        last = []
        if pages > 1:
            last.append(Button(text="Page", value=f"{self._page + 1} of {pages}", on_tap=self._turn_page))
        if game.deleted:
            last.append(Button(text="Undo delete", picture=ICONS["undo"], on_tap=self._restore))
        entries = [[self._entry(key)] for key in keys[self._page * PER_PAGE :][:PER_PAGE]]
        return [[new, journey], *entries, *([last] if last else [])]

    def _entry(self, key: str) -> Button:
        try:
            level = read_level(self.game.profile.document(key) or "")
        except FormatError as error:
            return Button(
                text="Cannot be opened", on_tap=partial(self.open, Unreadable(self, key, str(error)))
            )
        size = f"{len(level.rows[0])} by {len(level.rows)}"
        return Button(
            text=shortened(level.name, 28) or "No name",
            detail=size,
            on_tap=lambda: self.open(Entry(self, key, level)),
        )

    def delete(self, key: str) -> None:
        """From the card of one level, which closes."""
        game = self.game
        game.deleted.append((key, game.profile.document(key) or ""))
        game.profile.put_document(key, None)
        game.pop()
        if key == self.draft.key:
            self.edit(draft := Draft(game, new_level()))
            game.push(Library(game, draft, self.edit))

    def _turn_page(self) -> None:
        self._page += 1
        self.refresh()

    def _restore(self) -> None:
        self.game.profile.put_document(*self.game.deleted.pop())
        self.refresh()


class Entry(Naming):
    def __init__(self, library: Library, key: str, level: Level) -> None:
        super().__init__(library.game)
        self._library, self._key, self._level = library, key, level

    def rows(self) -> list[list[Button]]:
        self.title = shortened(self._level.name, 28) or "No name"
        return [
            [Button(text="Edit", picture=ICONS["brush"], style="primary", on_tap=self._edit)],
            [Button(text="Rename", picture=ICONS["pencil"], on_tap=partial(self.ask_name, self._level.name))],
            [Button(text="Duplicate", picture=ICONS["copy"], on_tap=self._copy)],
            [Button(text="Delete", picture=ICONS["trash"], on_tap=partial(self._library.delete, self._key))],
        ]

    def rename(self, name: str) -> None:
        self._level = replace(self._level, name=name)
        if self._key == (draft := self._library.draft).key:
            self._library.change(replace(draft.level, name=name))
        else:
            self.game.profile.put_document(self._key, write_level(self._level))
        self.refresh()

    def _edit(self) -> None:
        draft = self._library.draft
        self._library.edit(
            draft
            if draft.key == self._key and draft.level == self._level
            else Draft(self.game, self._level, self._key)
        )

    def _copy(self) -> None:
        copy = replace(self._level, name=f"{self._level.name[: MAX_NAME - 5]} copy")
        self.game.profile.put_document(new_key(self.game), write_level(copy))
        self.close()


class Unreadable(Card):
    title = "Cannot be opened"

    def __init__(self, library: Library, key: str, problem: str) -> None:
        super().__init__(library.game)
        self._library, self._key, self._problem = library, key, problem

    def note(self) -> str:
        return self._problem

    def rows(self) -> list[list[Button]]:
        file = SaveFile(
            f"{self._key}.sky", (self.game.profile.document(self._key) or "").encode(errors="replace")
        )
        return [
            [
                Button(
                    text="Save as a file",
                    picture=ICONS["download"],
                    on_tap=partial(self.game.platform.request, file),
                )
            ],
            [Button(text="Delete", picture=ICONS["trash"], on_tap=partial(self._library.delete, self._key))],
        ]


class JourneyCopies(Card):
    title = "Remix a Journey level"

    def rows(self) -> list[list[Button]]:
        buttons = [
            Button(text=name, on_tap=partial(self.game.go, Launch("workshop", name))) for name in LEVELS
        ]
        return [buttons[first : first + 4] for first in range(0, len(buttons), 4)]
