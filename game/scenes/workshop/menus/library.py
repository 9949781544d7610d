"""My levels, to open, rename, copy or delete; the bin, to restore from; and the Journey's, to remix."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from game.formats.level import Level, file_stem
from game.formats.sky import MAX_NAME, read_level, write_level
from game.play.journey.campaign import LEVELS
from game.scenes.game import Game
from game.scenes.launch import Launch
from game.scenes.menus.menu import Menu
from game.scenes.my_levels import label_of
from game.scenes.style import ICONS
from game.scenes.workshop.editing.draft import Draft, Edit
from game.scenes.workshop.editing.edits import new_level
from game.scenes.workshop.menus.cards import Naming
from game.scenes.workshop.menus.gallery import Gallery, date_text
from skykit import Button, Document, FormatError, SaveFile


class Library(Gallery):
    title = "My levels"

    def __init__(self, game: Game, draft: Draft, edit: Edit) -> None:
        super().__init__(game)
        self._draft, self._edit = draft, edit

    def levels(self) -> list[Document]:
        return self.game.profile.store.all()

    def note(self) -> str:
        return "Levels appear here as soon as you change them."

    def actions(self) -> list[Button]:
        game = self.game
        new = partial(game.go, Launch("workshop"))
        return [
            Button(text="New", picture=ICONS["plus"], style="primary", on_tap=new),
            Button(text="Remix", picture=ICONS["flag"], on_tap=lambda: self.open(JourneyCopies(game))),
            Button(text="Bin", picture=ICONS["trash"], on_tap=lambda: self.open(Bin(game))),
        ]

    def choose(self, level: Document) -> None:
        self.open(LevelCard(self.game, level, self._draft, self._edit))


class LevelCard(Naming):
    """One level. Whatever is done to it is done to the version that is stored at that moment."""

    def __init__(self, game: Game, document: Document, draft: Draft, edit: Edit) -> None:
        super().__init__(game)
        self._draft, self._edit = draft, edit
        self._show(document)

    def note(self) -> str:
        if self._level is None:
            return self._problem
        size = f"{len(self._level.rows[0])} by {len(self._level.rows)} tiles"
        if self.game.profile.store.has_failed(self._document):
            return f"{size}. Not saved: storage refused it. Save it as a file, or delete others to make room."
        return f"{size}\n{date_text(self._document.date)}"

    def rows(self) -> list[list[Button]]:
        buttons = []
        if level := self._level:
            buttons = [
                Button(text="Edit", picture=ICONS["brush"], style="primary", on_tap=self._open_in_editor),
                Button(text="Rename", picture=ICONS["pencil"], on_tap=partial(self.ask_name, level.name)),
                Button(text="Duplicate", picture=ICONS["copy"], on_tap=self._duplicate),
            ]
        if level is None or self.game.profile.store.has_failed(self._document):
            buttons.append(Button(text="Save as a file", picture=ICONS["download"], on_tap=self._save_file))
        buttons.append(Button(text="Delete", picture=ICONS["trash"], on_tap=self._delete, destructive=True))
        return [[button] for button in buttons]

    def rename(self, name: str) -> None:
        if level := self._catch_up():
            if self._draft.holds(self._document):
                self._draft.commit(replace(level, name=name))
                self._draft.save()
                self._show(self._draft.document or self._document)
            else:
                self.game.profile.store.write(self._document, write_level(replace(level, name=name)))
                self._show(self._document)
        self.refresh()

    def _show(self, document: Document) -> None:
        self._document, self.title = document, label_of(document)
        self._level: Level | None = None
        try:
            self._level = read_level(document.text)
        except FormatError as error:
            self._problem = str(error)

    def _catch_up(self) -> Level | None:
        """Take in any change that another tab has made since this card opened."""
        latest = self.game.profile.store.latest(self._document)
        if latest and latest is not self._document:
            self._show(latest)
            self.refresh()
        return self._level

    def _open_in_editor(self) -> None:
        if level := self._catch_up():
            is_open = self._draft.holds(self._document)
            self._edit(self._draft if is_open else Draft(self.game, level, self._document))

    def _duplicate(self) -> None:
        if level := self._catch_up():
            self.game.profile.store.add(
                write_level(replace(level, name=f"{level.name[: MAX_NAME - 5]} copy"))
            )
            self.close()

    def _save_file(self) -> None:
        data = self._document.text.encode(errors="replace")
        self.game.platform.request(SaveFile(f"{file_stem(self._document.label)}.sky", data))

    def _delete(self) -> None:
        game, document = self.game, self._document
        was_open = document.is_same(self._draft.document)
        if not game.profile.store.delete(document):
            self.close()
            game.say("Another tab has just changed this level, so it was not deleted.")
            return
        self.close()
        if was_open:
            self._edit(draft := Draft(game, new_level()))
            game.push(Library(game, draft, self._edit))
        game.profile.store.after_answers(partial(_report_deletion, game, document))


def _report_deletion(game: Game, level: Document) -> None:
    if game.profile.store.has_failed(level):
        game.say(f'"{label_of(level)}" is in the bin for this visit only: storage refused the change.')
    else:
        game.say(f'"{label_of(level)}" is in the bin.')


class Bin(Gallery):
    title = "Bin"

    def levels(self) -> list[Document]:
        return self.game.profile.store.all(binned=True)

    def note(self) -> str:
        return "What you delete, cut smaller or start over waits here, until storage needs the room."

    def choose(self, level: Document) -> None:
        self.open(Binned(self.game, level))


class Binned(Menu):
    def __init__(self, game: Game, level: Document) -> None:
        super().__init__(game)
        self._document, self.title = level, label_of(level)
        self._size = ""
        with suppress(FormatError):
            rows = read_level(level.text).rows
            self._size = f"{len(rows[0])} by {len(rows)} tiles\n"

    def note(self) -> str:
        when = date_text(self._document.date)
        return f"{self._size}{when}\nWhen storage runs short, the oldest in the bin go first."

    def rows(self) -> list[list[Button]]:
        return [[Button(text="Restore", picture=ICONS["undo"], style="primary", on_tap=self._restore)]]

    def _restore(self) -> None:
        """Back to My levels, where it is now the first."""
        self.game.profile.store.restore(self._document)
        self.close()
        self.game.pop()


class JourneyCopies(Menu):
    title = "Remix a Journey level"

    def rows(self) -> list[list[Button]]:
        buttons = [
            Button(text=name, on_tap=partial(self.game.go, Launch("workshop", name))) for name in LEVELS
        ]
        return [buttons[first : first + 4] for first in range(0, len(buttons), 4)]
