"""The slicer's menus. Targets fly on behind them, and can be cut."""

from collections.abc import Callable
from functools import partial

from game.play.slice.components import SCENE_HEIGHT
from game.play.slice.records import best_name, best_text
from game.scenes.game import GameScene
from game.scenes.launch import Launch
from game.scenes.menus.menu import Menu
from game.scenes.menus.results import Results
from game.scenes.style import ICONS
from skykit import IDLE, Button, Controls


class SeeThrough(GameScene):
    """Keeps its swipes for the scene below, and fades while there is one."""

    area = (0, SCENE_HEIGHT)
    pauses_below = False
    controls = IDLE
    opacity = 1.0

    def tick(self, controls: Controls) -> None:
        self.controls = controls
        self.opacity += ((0.15 if controls.strokes else 1.0) - self.opacity) / 5


class SliceMenu(SeeThrough, Menu):
    title = "Slice"
    dimming = 0.0

    def rows(self) -> list[list[Button]]:
        save = self.game.profile.save
        ranked = Button(text="Ranked", picture=ICONS["star"], on_tap=self._start(""))
        casual = Button(text="Casual", picture=ICONS["blade"], on_tap=self._start("casual"))
        for button, variant, rule in (
            (ranked, "", "One miss ends it"),
            (casual, "casual", "Ends when you say"),
        ):
            button.detail = f"Your best: {best}" if (best := best_text(save, variant)) else rule
        # A first game of Ranked can be over before its hint has been read.
        has_played = best_name("") in save.bests or "slice" in save.bests or save.last_mode == "casual"
        (ranked if has_played else casual).style = "primary"
        return [[ranked], [casual]]

    def close(self) -> None:
        self.game.go_home()

    def animate(self, seconds: float) -> None:
        for element in self.gui.elements:
            element.opacity = self.opacity

    def _start(self, variant: str) -> Callable[[], None]:
        return partial(self.game.go, Launch("slice", variant=variant))


class SliceResults(SeeThrough, Results):
    press_anywhere = False
