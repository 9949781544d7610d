"""What the Workshop's cards share."""

from game.formats.level import Level
from game.formats.sky import MAX_NAME
from game.scenes.game import Game
from game.scenes.menus.menu import Menu
from game.scenes.workshop.editing.draft import Draft
from skykit import AskText, Event, TextEntered


def asks_for_less(game: Game, text: str, most: int) -> bool:
    """If a typed text is too long, it goes back to the player, whole, to be shortened."""
    if len(text) > most:
        game.platform.request(AskText(f"Shorten this to {most} characters. It has {len(text)}", text))
    return len(text) > most


class EditorCard(Menu):
    def __init__(self, game: Game, draft: Draft) -> None:
        super().__init__(game)
        self.draft = draft

    def change(self, level: Level) -> None:
        self.draft.commit(level)
        self.draft.save()
        self.refresh()


class Naming(Menu):
    _asking = False

    def rename(self, name: str) -> None:
        raise NotImplementedError

    def ask_name(self, name: str) -> None:
        self._asking = True
        self.game.platform.request(AskText("The level's name", name))

    def intercept(self, event: Event) -> bool:
        if isinstance(event, TextEntered) and self._asking:
            name = (event.text or "").strip()
            self._asking = asks_for_less(self.game, name, MAX_NAME)
            if name and not self._asking:
                self.rename(name)
        return False
