"""When a scene shows the on-screen pad, and what it says to press when it does not."""

from game.scenes.game import Game
from skykit.engine.gui.touch_pad import TouchPad


def wants_pad(game: Game) -> bool:
    choice = game.profile.save.settings.touch_pad
    return choice == "on" or (choice == "auto" and game.device == "touch")


def pad_for(game: Game) -> TouchPad | None:
    return TouchPad(game.ui) if wants_pad(game) else None


def with_key_names(game: Game, text: str) -> str:
    """Fills in {move}, {jump}, {slash} and {cut} for the device in use."""
    if wants_pad(game):
        move, jump, slash = "the arrows", "the red button", "the blue button"
    else:
        keys = f"{game.key_name('left')} and {game.key_name('right')}"
        move, jump, slash = "the stick" if game.device == "gamepad" else keys, *map(game.key_name, "ab")
    cut = "the red button again" if wants_pad(game) else slash
    return (
        text.replace("{cut}", cut).replace("{move}", move).replace("{jump}", jump).replace("{slash}", slash)
    )
