"""The on-screen pad: left and right in one bottom corner, B and A in the other."""

from skykit.engine.graphics.draw_list import DrawList
from skykit.engine.graphics.viewport import Viewport
from skykit.engine.input.input_map import Input, Zone

BELOW_FIELD = 190.0  # interface units that a tall screen gives the pad, under the play field
_WIDEST_ZONE = 104.0
_COLOURS = {"left": 0x5A48B0, "right": 0x5A48B0, "b": 0x3F7BE8, "a": 0xF0486E}
_GLYPHS = {
    "left": (0.26, -0.4, 0.26, 0.4, -0.42, 0),
    "right": (-0.26, -0.4, -0.26, 0.4, 0.42, 0),
    "b": (-0.46, 0.46, -0.08, -0.16, 0.48, -0.48, 0.14, 0.1),
    "a": (-0.4, 0.26, 0.4, 0.26, 0, -0.42),
}


class TouchPad:
    def __init__(self, ui: Viewport) -> None:
        self._ui = ui
        left, _, right, bottom = ui.safe
        size = self._size = min(_WIDEST_ZONE, (right - left - 8) / 4)
        self.gutter = BELOW_FIELD + ui.height - bottom if ui.height > ui.width else 0.0
        y = bottom - (BELOW_FIELD / 2 if self.gutter else size * 0.56)
        self._centres = {
            "left": (left + 4 + size / 2, y),
            "right": (left + 4 + size * 1.45, y),
            "b": (right - 4 - size * 1.5, y + size * 0.08),
            "a": (right - 4 - size / 2, y - size * 0.1),
        }

    def zones(self) -> list[Zone]:
        """Larger than what is drawn, out to the screen's edges, since a thumb does not look."""
        ui, centres = self._ui, self._centres
        top = ui.height - self.gutter if self.gutter else centres["left"][1] - self._size * 0.75
        split_left, split_right = (
            (centres[a][0] + centres[b][0]) / 2 for a, b in (("left", "right"), ("b", "a"))
        )
        spans = {
            "left": (0.0, split_left),
            "right": (split_left, min(ui.width / 2, split_left + self._size * 1.2)),
            "b": (max(ui.width / 2, split_right - self._size * 1.1), split_right),
            "a": (split_right, ui.width),
        }
        return [
            Zone(
                action,
                start * ui.scale,
                top * ui.scale,
                (end - start) * ui.scale,
                (ui.height - top) * ui.scale,
            )
            for action, (start, end) in spans.items()
        ]

    def draw(self, out: DrawList, held: Input, ground: int) -> None:
        """`ground` is the colour of the gutter, where there is one."""
        ui = self._ui
        ui.enter(out)
        if self.gutter:
            out.rect(0, ui.height - self.gutter, ui.width + 1, self.gutter + 1, ground)
            out.rect(0, ui.height - self.gutter, ui.width + 1, 2, _COLOURS["left"])
        for action, (x, y) in self._centres.items():
            lit = held.is_held(action)
            radius = self._size * (0.44 if action == "a" else 0.39) * (0.94 if lit else 1)
            out.circle(x, y, radius, _COLOURS[action], 1.0 if lit else 0.8 if self.gutter else 0.5)
            out.circle(x, y, radius, 0xFFFFFF, 0.9 if lit else 0.2, outline=2)
            glyph = [(x, y)[n % 2] + value * radius for n, value in enumerate(_GLYPHS[action])]
            out.polygon(glyph, 0xFFFFFF, 1.0 if lit else 0.8)
