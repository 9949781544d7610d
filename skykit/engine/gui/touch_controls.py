"""The sticks and buttons that a scene declares in `touch`, and the pause button."""

from collections.abc import Iterable, Sequence
from math import cos, pi, sin

from skykit.engine.errors import nearest
from skykit.engine.graphics.draw_list import CENTRE, DrawList
from skykit.engine.graphics.viewport import Viewport
from skykit.engine.gui.elements import Measure, Theme
from skykit.engine.input.bindings import MENU_KEYS
from skykit.engine.input.input_map import STICK_REACH, STICKS, Input, Zone
from skykit.engine.keycodes import CODES

RADIUS = 32.0  # of a button, in interface units
_ARROWS = {"right": 0.0, "down": pi / 2, "left": pi, "up": -pi / 2}
_SPACING = 2 * RADIUS + 12


class TouchControls:
    """A stick is wherever a thumb lands in its half of the screen. Buttons fill the corners."""

    def __init__(self, ui: Viewport, names: Sequence[str], pause: bool) -> None:
        self._ui = ui
        left, top, right, bottom = ui.safe
        self._pause = (right - 30, top + 30) if pause else None
        homes = {"move": (left + 84, bottom - 88), "aim": (right - 84, bottom - 88)}
        self._sticks = {name: homes[name] for name in STICKS if name in names}

        low = bottom - RADIUS - 22
        arrows = [name for name in ("left", "right", "up", "down") if name in names]
        self._buttons = {name: (left + RADIUS + 16 + _SPACING * at, low) for at, name in enumerate(arrows)}
        if len(arrows) > 2:  # a cross
            x, y, reach = left + 104, bottom - 108, RADIUS * 1.7
            self._buttons = {n: (x + reach * cos(_ARROWS[n]), y + reach * sin(_ARROWS[n])) for n in arrows}
        if "aim" in names:
            low -= 130
        for at, name in enumerate(name for name in names if name not in (*STICKS, *_ARROWS)):
            row, column = divmod(at, 2)
            self._buttons[name] = (
                right - RADIUS - 16 - _SPACING * column,
                low - _SPACING * row - (0 if column else 16),
            )

    def zones(self) -> list[Zone]:
        ui = self._ui
        squares = [(name, x, y, _SPACING) for name, (x, y) in self._buttons.items()]
        if self._pause:
            squares.append(("pause", *self._pause, 56))
        boxes = [(name, x - side / 2, y - side / 2, side, side) for name, x, y, side in squares]
        boxes += [
            (name, STICKS.index(name) * ui.width / 2, 0, ui.width / 2, ui.height) for name in self._sticks
        ]
        return [Zone(name, *(length * ui.scale for length in box)) for name, *box in boxes]

    def draw(self, out: DrawList, held: Input, measure: Measure, theme: Theme) -> None:
        reach = STICK_REACH / self._ui.scale
        for name, home in self._sticks.items():
            thumb = next((each for each in held.thumbs.values() if each.stick == name), None)
            x, y = self._ui.to_scene(thumb.x, thumb.y) if thumb else home
            tilt_x, tilt_y = thumb.tilt if thumb else (0.0, 0.0)
            out.circle(x, y, reach + 8, theme.panel, 0.35)
            out.circle(x, y, reach + 8, theme.ink, 0.6 if thumb else 0.35, outline=2)
            x, y = x + tilt_x * reach, y + tilt_y * reach
            out.circle(x, y, 22, theme.accent if thumb else theme.ink, 0.85 if thumb else 0.55)
            _draw_sign(out, name, x, y, theme.panel)
        for name, (x, y) in self._buttons.items():
            lit = held.is_held(name)
            out.circle(x, y, RADIUS, theme.accent if lit else theme.button, 0.9 if lit else 0.55)
            out.circle(x, y, RADIUS, theme.ink, 0.4, outline=2)
            if name in _ARROWS:
                corners = (_ARROWS[name] + turn * 2 * pi / 3 for turn in range(3))
                out.polygon([v for a in corners for v in (x + 14 * cos(a), y + 14 * sin(a))], theme.ink, 0.9)
            else:
                label = button_label(name)
                size = min(22.0, 22 * 1.55 * RADIUS / max(1.0, measure(label, 22)))
                out.text(label, x, y, size, theme.ink, 0.9, CENTRE)
        if self._pause:
            x, y = self._pause
            out.circle(x, y, 20, theme.panel, 0.6)
            for offset in -7, 2:
                out.rect(x + offset, y - 8, 5, 16, theme.ink, 0.9, radius=1.5)


def button_label(action: str) -> str:
    return action.replace("_", " ").capitalize()


def check_touch(owner: str, names: Sequence[str], actions: Iterable[str]) -> None:
    """A wrong name would otherwise be a button that does nothing, and be seen only on a phone."""
    if isinstance(names, str):
        raise TypeError(f"{owner}.touch must be a tuple: write ({names!r},) with its comma")
    known = {*STICKS, *_ARROWS, *actions}
    for name in names:
        if name not in known and name not in MENU_KEYS and name not in CODES:
            raise LookupError(f"there is no action {name!r} for {owner}.touch{nearest(name, known)}")


def _draw_sign(out: DrawList, stick: str, x: float, y: float, colour: int) -> None:
    """Four arrowheads on the stick that moves, and a sight on the one that aims."""
    if stick == "aim":
        out.circle(x, y, 10, colour, 0.7, outline=2)
    for across, down in (1, 0), (0, 1), (-1, 0), (0, -1):
        tip, base_x, base_y = (x + 14 * across, y + 14 * down), x + 7 * across, y + 7 * down
        if stick == "aim":
            out.line((x + 5 * across, y + 5 * down, *tip), 2, colour, 0.7)
        else:
            corners = (base_x - 5 * down, base_y + 5 * across, base_x + 5 * down, base_y - 5 * across)
            out.polygon((*tip, *corners), colour, 0.7)
