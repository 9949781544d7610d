"""The large touch controls of a platformer."""

from dataclasses import replace
from typing import TYPE_CHECKING

from skykit.engine.graphics.draw_list import DrawList
from skykit.engine.gui.touch_controls import TouchButton
from skykit.engine.input.input_map import Zone

if TYPE_CHECKING:
    from skykit.engine.app.stage import Stage

_GUTTER = 190.0  # interface units


class TouchPad:
    """Two `TouchButton`s for each thumb, which it places in the bottom corners. Make it in `layout`.

    They go from left to right, and the last is the largest. They can be pressed out to the screen's edges,
    since a thumb does not look.
    """

    def __init__(
        self, stage: "Stage", left: TouchButton, right: TouchButton, b: TouchButton, a: TouchButton
    ) -> None:
        self._stage, ui = stage, stage.ui
        safe_left, _, safe_right, bottom = ui.safe
        size = min(104.0, (safe_right - safe_left - 8) / 4)
        self.gutter = _GUTTER + ui.height - bottom if ui.height > ui.width else 0.0
        """The height of the band that it fills on a tall screen, for the camera to keep clear of, or 0."""
        y = bottom - (_GUTTER / 2 if self.gutter else size * 0.56)
        top = ui.height - self.gutter if self.gutter else y - size * 0.75

        def placed(
            button: TouchButton, x: float, drop: float, radius: float, start: float, end: float
        ) -> TouchButton:
            area = start, top, end - start, ui.height - top
            return replace(button, x=x, y=y + size * drop, radius=size * radius, area=area)

        first, second = safe_left + 4 + size * 0.975, safe_right - 4 - size  # the middle of each pair
        self._buttons = (
            placed(left, first - size * 0.475, 0, 0.39, 0, first),
            placed(right, first + size * 0.475, 0, 0.39, first, min(ui.x, first + size * 1.2)),
            placed(b, second - size / 2, 0.08, 0.39, max(ui.x, second - size * 1.1), second),
            placed(a, second + size / 2, -0.1, 0.44, second, ui.width),
        )

    def zones(self) -> list[Zone]:
        """For the scene's `zones`."""
        return [button.zone(self._stage.ui) for button in self._buttons]

    def draw(self, out: DrawList) -> None:
        """In the space of `stage.ui`."""
        ui, theme, rim = self._stage.ui, self._stage.theme, self._buttons[0].colour
        if self.gutter:
            out.rect(0, ui.height - self.gutter, ui.width + 1, self.gutter + 1, theme.panel)
            out.rect(0, ui.height - self.gutter, ui.width + 1, 2, theme.button if rim is None else rim)
        for button in self._buttons:
            button.draw(out, self._stage, 0.8)
