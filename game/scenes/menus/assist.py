"""The two ways to make the Journey easier."""

from functools import partial

from game.play.settings import choice
from game.scenes.menus.menu import Menu
from skykit import Button

# The setting, by whether the game is slower and whether the courier takes no damage.
_SETTINGS = {(False, False): "off", (True, False): "slower", (False, True): "no damage", (True, True): "both"}


class AssistMenu(Menu):
    title = "Journey assist"

    def note(self) -> str:
        return "Each acts at once. An assisted win opens the next level, and its time is kept apart."

    def rows(self) -> list[list[Button]]:
        assist = choice(self.game, "assist")
        slower, safe = assist in ("slower", "both"), assist in ("no damage", "both")
        switches = (
            ("Slower", "Everything at 70% speed", slower, _SETTINGS[not slower, safe]),
            ("No damage", "Only a fall sends you back", safe, _SETTINGS[slower, not safe]),
        )
        return [
            [Button(text=text, detail=detail, value="On" if is_on else "Off", on_tap=partial(self._set, to))]
            for text, detail, is_on, to in switches
        ]

    def _set(self, assist: str) -> None:
        self.game.change_setting("assist", assist)
        self.refresh()
