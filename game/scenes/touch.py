"""When a scene shows the touch pad, and what it says to press when it does not."""

from game.play.settings import choice
from game.scenes.game import Game, GameScene
from skykit import TouchButton, TouchPad

_PURPLE, _BLUE, _RED = 0x5A48B0, 0x3F7BE8, 0xF0486E
_BUTTONS = (
    TouchButton("left", colour=_PURPLE),
    TouchButton("right", colour=_PURPLE),
    TouchButton("b", colour=_BLUE, icon=(-0.46, 0.46, -0.08, -0.16, 0.48, -0.48, 0.14, 0.1)),  # a blade
    TouchButton("a", colour=_RED, icon=(-0.4, 0.26, 0.4, 0.26, 0, -0.42)),
)


class PadScene(GameScene):
    pad: TouchPad | None = None

    def needs_pad(self) -> bool:
        return wants_pad(self.game)

    def layout(self) -> None:
        super().layout()
        self.pad = TouchPad(self.game, *_BUTTONS) if self.needs_pad() else None
        self.zones = self.pad.zones() if self.pad else []

    def animate(self, seconds: float) -> None:
        if bool(self.pad) != self.needs_pad():
            self.refresh()


def wants_pad(game: Game) -> bool:
    chosen = choice(game, "touch_pad")
    return chosen == "on" or (chosen == "auto" and game.device == "touch")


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
