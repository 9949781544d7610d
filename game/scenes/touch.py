"""The on-screen pad, when a scene shows it, and what a scene says to press when it does not."""

from game.scenes.game import Game
from game.scenes.style import NIGHT
from skykit import DrawList, TouchButton, Zone

_BELOW_FIELD = 190.0  # interface units that a tall screen gives the pad, under the play field
_PURPLE, _BLUE, _RED = 0x5A48B0, 0x3F7BE8, 0xF0486E
_BLADE, _JUMP = (-0.46, 0.46, -0.08, -0.16, 0.48, -0.48, 0.14, 0.1), (-0.4, 0.26, 0.4, 0.26, 0, -0.42)


class TouchPad:
    """Left and right in one bottom corner, and slash and jump in the other."""

    def __init__(self, game: Game) -> None:
        self._game, ui = game, game.ui
        left, _, right, bottom = ui.safe
        size = min(104.0, (right - left - 8) / 4)
        self.gutter = _BELOW_FIELD + ui.height - bottom if ui.height > ui.width else 0.0
        y = bottom - (_BELOW_FIELD / 2 if self.gutter else size * 0.56)
        top = ui.height - self.gutter if self.gutter else y - size * 0.75

        def area(start: float, end: float) -> tuple[float, float, float, float]:
            return start, top, end - start, ui.height - top  # out to the edges, since a thumb does not look

        left, right, radius = left + 4 + size * 0.975, right - 4 - size, size * 0.39  # between each pair
        inner_left, inner_right = min(ui.x, left + size * 1.2), max(ui.x, right - size * 1.1)
        self._buttons = (
            TouchButton("left", left - size * 0.475, y, radius, area(0, left), _PURPLE),
            TouchButton("right", left + size * 0.475, y, radius, area(left, inner_left), _PURPLE),
            TouchButton(
                "b", right - size / 2, y + size * 0.08, radius, area(inner_right, right), _BLUE, _BLADE
            ),
            TouchButton(
                "a", right + size / 2, y - size * 0.1, size * 0.44, area(right, ui.width), _RED, _JUMP
            ),
        )

    def zones(self) -> list[Zone]:
        return [button.zone(self._game.ui) for button in self._buttons]

    def draw(self, out: DrawList) -> None:
        ui = self._game.ui
        if self.gutter:
            out.rect(0, ui.height - self.gutter, ui.width + 1, self.gutter + 1, NIGHT)
            out.rect(0, ui.height - self.gutter, ui.width + 1, 2, _PURPLE)
        for button in self._buttons:
            button.draw(out, self._game, 0.8 if self.gutter else 0.5)


def wants_pad(game: Game) -> bool:
    choice = game.profile.save.settings.touch_pad
    return choice == "on" or (choice == "auto" and game.device == "touch")


def pad_for(game: Game) -> TouchPad | None:
    return TouchPad(game) if wants_pad(game) else None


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
