"""A run's pause menu, which is small and stands aside, so that the player can see where they will resume."""

from collections.abc import Callable

from game.play.run import records
from game.scenes.game import Game
from game.scenes.menus.pause import Pause
from skykit import Button


class RunPause(Pause):
    place = (1.0, 1.0)
    dimming = 0.2

    def rows(self) -> list[list[Button]]:
        resume, *others = (button for row in super().rows() for button in row)
        return [[resume], others[:2], others[2:]]


def scarf_button(game: Game, on_change: Callable[[], None]) -> Button:
    """Each tap puts on the next of the scarves that have been earned."""

    def worn() -> str:
        goal = records.scarf_worn(game.profile.save)
        return goal.scarf if goal else "Teal"

    def change() -> None:
        save = game.profile.save
        scarves = [None, *records.goals_met(save)]
        following = scarves[(scarves.index(records.scarf_worn(save)) + 1) % len(scarves)]
        game.profile.change_settings(scarf=following.scarf if following else "")
        button.value = worn()
        on_change()

    button = Button(text="Scarf", value=worn(), on_tap=change)
    return button
