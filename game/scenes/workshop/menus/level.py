"""The editor's menu, and its cards for a level's size and files."""

from dataclasses import replace
from functools import partial

from game.scenes.game import Game
from game.scenes.my_levels import label_of
from game.scenes.style import ICONS, clock_text
from game.scenes.workshop import sharing
from game.scenes.workshop.editing import edits
from game.scenes.workshop.editing.draft import Draft, Edit, way_back
from game.scenes.workshop.menus.cards import EditorCard, Naming
from game.scenes.workshop.menus.library import Library
from game.scenes.workshop.menus.look import LookMenu
from skykit import Button, Document, PickFiles

LEVEL_FILES = "sky tmx tmj tsx tsj tx tj json zip png jpg jpeg gif bmp"


class LevelMenu(Naming, EditorCard):
    def __init__(self, game: Game, draft: Draft, edit: Edit) -> None:
        super().__init__(game, draft)
        self._edit = edit

    def rows(self) -> list[list[Button]]:
        game, draft = self.game, self.draft
        self.title = label_of(draft.document) if draft.document else draft.level.name or "Level"
        link = Button(
            text="Copy link", picture=ICONS["link"], on_tap=partial(sharing.share_link, game, draft)
        )
        if draft.level.images:
            link.detail = "Own art travels as a file"
        elif not draft.level.is_hopper:  # which is played against no clock
            link.detail = (
                f"With your time, {clock_text(ticks)}"
                if (ticks := draft.author_ticks)
                else "Win it to add your time"
            )
        link.style = "primary"
        others = (
            ("Rename", "pencil", partial(self.ask_name, draft.level.name)),
            ("Look", "layers", lambda: game.push(LookMenu(game, draft))),
            ("Size", "select", lambda: self.open(SizeMenu(game, draft))),
            ("Files", "download", lambda: self.open(FilesMenu(game, draft))),
            ("My levels", "copy", lambda: self.open(Library(game, draft, self._edit))),
            ("Start over", "again", lambda: self.open(StartOver(game, draft))),
            ("Main menu", "home", game.go_home),
        )
        return [
            [link],
            *([Button(text=text, picture=ICONS[icon], on_tap=action)] for text, icon, action in others),
        ]

    def rename(self, name: str) -> None:
        self.change(replace(self.draft.level, name=name))


class StartOver(EditorCard):
    title = "Start over?"

    def note(self) -> str:
        if self.draft.level == self.draft.original:
            return "The level is as it was opened. For a new one, go to My levels."
        return "The level goes back to how it was opened. What it is now goes to the bin, in My levels."

    def rows(self) -> list[list[Button]]:
        start_over = Button(
            text="Start over", picture=ICONS["again"], on_tap=self._start_over, destructive=True
        )
        start_over.enabled = self.draft.level != self.draft.original
        return [[Button(text="Keep it", style="primary", on_tap=self.close)], [start_over]]

    def _start_over(self) -> None:
        game, kept = self.game, self.draft.keep_in_bin(self.draft.level)
        self.change(self.draft.original)
        self.close()
        game.pop()
        game.profile.store.after_answers(
            lambda: game.say(f"The level is as it was opened. {way_back(game, kept)}")
        )


class SizeMenu(EditorCard):
    title = "Size"
    dimming = 0.0

    def __init__(self, game: Game, draft: Draft) -> None:
        super().__init__(game, draft)
        self._as_it_was = draft.level
        self._uncut: Document | None = None  # that level in the bin, from the first cut that loses anything

    def note(self) -> str:
        rows = self.draft.level.rows
        size = f"{len(rows[0])} by {len(rows)} tiles."
        if self._uncut:
            return f"{size} Part of your level is cut off. {way_back(self.game, self._uncut)}"
        return f"{size} It changes at the right and the top, and what lies beyond is cut off."

    def rows(self) -> list[list[Button]]:
        steps = ((("Narrower", -8, 0), ("Wider", 8, 0)), (("Shorter", 0, -4), ("Taller", 0, 4)))
        return [
            [
                Button(text=text, on_tap=partial(self._resize, x, y), destructive=x + y < 0)
                for text, x, y in row
            ]
            for row in steps
        ]

    def _resize(self, across: int, down: int) -> None:
        self.draft.trail, self.draft.courier = (), None
        resized = edits.resize(self.draft.level, across, down)
        if not self._uncut and edits.pieces_lost(self.draft.level, resized):
            self._uncut = self.draft.keep_in_bin(self._as_it_was)
        self.change(resized)


class FilesMenu(EditorCard):
    title = "Files"

    def note(self) -> str:
        return "To open a Tiled map, pick it with its tilesets and images, or a zip of them."

    def rows(self) -> list[list[Button]]:
        game, level = self.game, self.draft.level
        choices = (
            ("Save as .sky", "download", partial(sharing.save_file, game, level)),
            (
                "Open a file",
                "upload",
                partial(game.platform.request, PickFiles(tuple(f".{end}" for end in LEVEL_FILES.split()))),
            ),
            ("Export .tmx", "download", partial(sharing.export_map, game, level, ".tmx")),
            ("Export .tmj", "download", partial(sharing.export_map, game, level, ".tmj")),
        )
        return [[Button(text=text, picture=ICONS[icon], on_tap=action)] for text, icon, action in choices]
