"""A run's pause menu, which is small and stands aside, so that the player can see where they will resume."""

from collections.abc import Callable

from game.play.run import records
from game.scenes.game import Game
from game.scenes.menus.pause import Pause
from skykit import Button

_PLAIN = "Teal"  # the scarf that needs no earning


class RunPause(Pause):
    place = (1.0, 1.0)
    dimming = 0.2

    def rows(self) -> list[list[Button]]:
        resume, *others = (button for row in super().rows() for button in row)
        return [[resume], others[:2], others[2:]]


def scarf_button(game: Game, on_change: Callable[[], None]) -> Button:
    """Each tap puts on the next of the scarves that have been earned."""

    def worn() -> str:
        goal = records.scarf_worn(game.profile.save, game.setting("scarf"))
        return goal.scarf if goal else _PLAIN

    def change() -> None:
        scarves = [_PLAIN, *(goal.scarf for goal in records.goals_met(game.profile.save))]
        game.change_setting("scarf", scarves[(scarves.index(worn()) + 1) % len(scarves)])
        button.value = worn()
        on_change()

    button = Button(text="Scarf", value=worn(), on_tap=change)
    return button
