"""What an imported map lacks or lost, a few lines at a time."""

from game.scenes.game import Game
from game.scenes.menus.menu import Menu
from game.scenes.style import shortened
from skykit import Button

_NOTES_PER_PAGE = 3


class ImportNotes(Menu):
    title = "About this map"
    has_back = False

    def __init__(self, game: Game, notes: list[str]) -> None:
        super().__init__(game)
        self._notes = notes

    def note(self) -> str:
        return "\n".join(f"- {shortened(note, 170)}" for note in self._notes[:_NOTES_PER_PAGE])

    def rows(self) -> list[list[Button]]:
        rest = len(self._notes) - _NOTES_PER_PAGE
        more = [Button(text=f"{rest} more", on_tap=self._turn_page)] if rest > 0 else []
        return [[Button(text="OK", style="primary", on_tap=self.close), *more]]

    def _turn_page(self) -> None:
        del self._notes[:_NOTES_PER_PAGE]
        self.refresh()
