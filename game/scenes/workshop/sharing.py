"""The ways out of the Workshop: a link, a level file, or a map for Tiled."""

from game.formats.level import Level, file_stem
from game.formats.link import write_link
from game.formats.readiness import crowding, missing_ends
from game.formats.sky import write_level
from game.scenes.game import Game
from game.scenes.menus.menu import Menu
from game.scenes.style import ICONS
from game.scenes.workshop.editing.draft import Draft
from skykit import Button, CopyLink, SaveFile


def share_link(game: Game, draft: Draft) -> None:
    """A level that nobody could win is shared only after a warning."""
    lacking = " and no ".join(missing_ends(draft.level))
    if problem := f"This level has no {lacking}." if lacking else crowding(draft.level):
        game.push(Unfinished(game, draft, problem))
    else:
        _copy_link(game, draft)


class Unfinished(Menu):
    title = "Not ready to share"

    def __init__(self, game: Game, draft: Draft, problem: str) -> None:
        super().__init__(game)
        self._draft, self._problem = draft, problem

    def note(self) -> str:
        return f"{self._problem} Whoever opens the link may have no way to win."

    def rows(self) -> list[list[Button]]:
        return [
            [Button(text="Not yet", style="primary", on_tap=self.close)],
            [Button(text="Copy anyway", picture=ICONS["link"], on_tap=self._copy)],
        ]

    def _copy(self) -> None:
        self.close()
        _copy_link(self.game, self._draft)


def _copy_link(game: Game, draft: Draft) -> None:
    with game.saying_errors():
        game.platform.request(CopyLink(write_link(draft.level, draft.author_ticks)))


def save_file(game: Game, level: Level) -> None:
    game.platform.request(SaveFile(f"{file_stem(level.name)}.sky", write_level(level).encode()))


def export_map(game: Game, level: Level, extension: str) -> None:
    from game.formats.tiled.exporter import export_level  # large, and rarely needed
    from skykit.maps.tiled import zip_files  # large, and rarely needed

    with game.saying_errors():
        files = export_level(level, extension, game.platform.read_asset)
        game.platform.request(SaveFile(f"{file_stem(level.name)}{extension}.zip", zip_files(files)))
