"""The editor's menu, and its cards for a level's size and files."""

from dataclasses import replace
from functools import partial

from game.engine import Button
from game.engine.platform import PickFiles
from game.formats.level import Level
from game.scenes.game import Game
from game.scenes.style import ICONS, clock_text
from game.scenes.workshop import edits, sharing
from game.scenes.workshop.cards import EditorCard, Naming
from game.scenes.workshop.draft import Draft, Edit
from game.scenes.workshop.library import Library
from game.scenes.workshop.look import LookMenu

LEVEL_FILES = "sky tmx tmj tsx tsj tx tj json zip png jpg jpeg gif bmp"


class LevelMenu(Naming, EditorCard):
    def __init__(self, game: Game, draft: Draft, edit: Edit) -> None:
        super().__init__(game, draft)
        self._edit = edit

    def rows(self) -> list[list[Button]]:
        game, draft = self.game, self.draft
        self.title = draft.level.name or "Level"
        link = Button(
            text="Copy link", picture=ICONS["link"], on_tap=partial(sharing.share_link, game, draft)
        )
        if draft.level.images:
            link.detail = "Own art travels as a file"
        else:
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
            ("Start over", "again", self._start_over),
            ("Main menu", "home", game.go_home),
        )
        return [
            [link],
            *([Button(text=text, picture=ICONS[icon], on_tap=action)] for text, icon, action in others),
        ]

    def rename(self, name: str) -> None:
        self.change(replace(self.draft.level, name=name))

    def _start_over(self) -> None:
        self.change(self.draft.original)
        self.close()
        self.game.say("The level is as it was opened. Undo brings your changes back.")


class SizeMenu(EditorCard):
    title = "Size"
    dimming = 0.0

    def __init__(self, game: Game, draft: Draft) -> None:
        super().__init__(game, draft)
        self._had_goal = _has_goal(self.draft.level)

    def note(self) -> str:
        rows = self.draft.level.rows
        lost_goal = "\nThe goal is cut off: Undo brings it back." * (
            self._had_goal and not _has_goal(self.draft.level)
        )
        return f"{len(rows[0])} by {len(rows)} tiles. It changes at the right and the top.{lost_goal}"

    def rows(self) -> list[list[Button]]:
        steps = ((("Narrower", -8, 0), ("Wider", 8, 0)), (("Shorter", 0, -4), ("Taller", 0, 4)))
        return [
            [Button(text=text, on_tap=partial(self._resize, x, y)) for text, x, y in row] for row in steps
        ]

    def _resize(self, across: int, down: int) -> None:
        self.draft.trail, self.draft.hero = (), None
        self.change(edits.resize(self.draft.level, across, down))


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


def _has_goal(level: Level) -> bool:
    return any("G" in row for row in level.rows) or any(thing.kind == "goal" for thing in level.things)
