"""The Lab's list of examples."""

from functools import partial

from game.scenes import SCENES
from game.scenes.launch import Launch
from game.scenes.menus.card import Card
from skykit import Button


class LabMenu(Card):
    title = "Lab"

    def note(self) -> str:
        return "Small examples, each of one part of the engine."

    def rows(self) -> list[list[Button]]:
        names = [name for name, home in SCENES.items() if home.startswith("game.scenes.lab.")]
        buttons = [Button(text=name.title(), on_tap=partial(self.game.go, Launch(name))) for name in names]
        return [buttons[first : first + 2] for first in range(0, len(buttons), 2)]
