"""The Lab's list of examples."""

from functools import partial

from game.scenes.launch import Launch
from game.scenes.menus.menu import Menu
from skykit import Button

# Each example's scene, and what it shows. The simplest come first.
EXAMPLES = {
    "ball": "One component, one system",
    "lanterns": "Modules, hooks, timers, clocks",
    "sandbox": "Running and jumping",
    "hopper": "A new hero, in a level to edit",
    "layers": "Parallax, layer by layer",
    "field": "Thousands of entities",
    "gui": "Buttons that slide and fade",
}


class LabMenu(Menu):
    title = "Lab"

    def rows(self) -> list[list[Button]]:
        return [
            [Button(text=name.title(), detail=shows, on_tap=partial(self.game.go, Launch(name)))]
            for name, shows in EXAMPLES.items()
        ]
