"""The sticks and buttons that a scene declares in `touch`, and the pause button."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from skykit.engine.errors import nearest
from skykit.engine.graphics.colours import Colour
from skykit.engine.graphics.draw_list import CENTRE, DrawList
from skykit.engine.graphics.viewport import Viewport
from skykit.engine.input.bindings import MENU_KEYS
from skykit.engine.input.input_map import STICK_REACH, STICKS, Zone
from skykit.engine.keycodes import CODES

if TYPE_CHECKING:
    from skykit.engine.app.stage import Stage

RADIUS = 32.0  # of a button, in interface units
_ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
_SPACING = 2 * RADIUS + 12


@dataclass(frozen=True, slots=True)
class TouchButton:
    """A round button that holds an action, in `stage.ui`'s units. `Scene.touch` makes these for you.

    Give your own to a `TouchPad`, or place them, put each one's `zone` in the scene's `zones`, and draw it.
    """

    action: str
    x: float = 0.0
    y: float = 0.0
    radius: float = RADIUS
    area: tuple[float, float, float, float] | None = None
    """The x, y, width and height that a thumb can press. By default, a square a little larger than it."""
    colour: Colour | None = None
    """By default the theme's, with the accent while it is held."""
    icon: Sequence[float] = ()
    """A polygon about (0, 0), in radii. By default a direction has an arrow, and another action its name."""

    def zone(self, ui: Viewport) -> Zone:
        """Where it is pressed, in the window."""
        reach = self.radius + 6
        area = self.area or (self.x - reach, self.y - reach, 2 * reach, 2 * reach)
        return Zone(self.action, *(length * ui.scale for length in area))

    def draw(self, out: DrawList, stage: "Stage", alpha: float = 0.55) -> None:
        """In the space of `stage.ui`. It has this `alpha` until its action is held."""
        x, y, theme, is_held = self.x, self.y, stage.theme, stage.is_held(self.action)
        radius, ink_alpha = (self.radius * 0.94, 1.0) if is_held else (self.radius, 0.8)
        usual = theme.accent if is_held else theme.button
        out.circle(x, y, radius, usual if self.colour is None else self.colour, 1.0 if is_held else alpha)
        out.circle(x, y, radius, theme.ink, 0.9 if is_held else 0.2, outline=2)
        if icon := self.icon or _arrow(self.action):
            out.polygon(
                [(x, y)[n % 2] + value * radius for n, value in enumerate(icon)], theme.ink, ink_alpha
            )
        else:
            label = stage.gettext(button_label(self.action))
            size = min(22.0, 22 * 1.55 * radius / max(1.0, stage.measure(label, 22)))
            out.text(label, x, y, size, theme.ink, ink_alpha, CENTRE)


class TouchControls:
    """A stick is wherever a thumb lands in its half of the screen. Buttons fill the corners."""

    def __init__(self, ui: Viewport, names: Sequence[str], pause: bool) -> None:
        self._ui = ui
        left, top, right, bottom = ui.safe
        homes = {"move": (left + 84, bottom - 88), "aim": (right - 84, bottom - 88)}
        self._sticks = {name: homes[name] for name in STICKS if name in names}

        low = bottom - RADIUS - 22
        arrows = {name: step for name, step in _ARROWS.items() if name in names}
        places = {name: (left + RADIUS + 16 + _SPACING * at, low) for at, name in enumerate(arrows)}
        if len(arrows) > 2:  # a cross
            reach = RADIUS * 1.7
            places = {
                name: (left + 104 + reach * x, bottom - 108 + reach * y) for name, (x, y) in arrows.items()
            }
        if "aim" in names:
            low -= 130
        for at, name in enumerate(name for name in names if name not in (*STICKS, *_ARROWS)):
            row, column = divmod(at, 2)
            places[name] = (
                right - RADIUS - 16 - _SPACING * column,
                low - _SPACING * row - (0 if column else 16),
            )
        self._buttons = [TouchButton(name, x, y) for name, (x, y) in places.items()]
        self._pause = TouchButton("pause", right - 30, top + 30, 22) if pause else None

    def zones(self) -> list[Zone]:
        ui, half = self._ui, self._ui.width / 2 * self._ui.scale
        sticks = [
            Zone(name, STICKS.index(name) * half, 0, half, ui.height * ui.scale) for name in self._sticks
        ]
        return [button.zone(ui) for button in (*self._buttons, self._pause) if button] + sticks

    def draw(self, out: DrawList, stage: "Stage") -> None:
        reach, theme = STICK_REACH / self._ui.scale, stage.theme
        for name, home in self._sticks.items():
            thumb = next((each for each in stage.input.thumbs.values() if each.stick == name), None)
            x, y = self._ui.to_scene(thumb.x, thumb.y) if thumb else home
            tilt_x, tilt_y = thumb.tilt if thumb else (0.0, 0.0)
            out.circle(x, y, reach + 8, theme.panel, 0.35)
            out.circle(x, y, reach + 8, theme.ink, 0.6 if thumb else 0.35, outline=2)
            x, y = x + tilt_x * reach, y + tilt_y * reach
            out.circle(x, y, 22, theme.accent if thumb else theme.ink, 0.85 if thumb else 0.55)
            _draw_sign(out, name, x, y, theme.panel)
        for button in self._buttons:
            button.draw(out, stage)
        if pause := self._pause:
            out.circle(pause.x, pause.y, 20, theme.panel, 0.6)
            for offset in -7, 2:
                out.rect(pause.x + offset, pause.y - 8, 5, 16, theme.ink, 0.9, radius=1.5)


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


def _arrow(action: str) -> Sequence[float]:
    if action not in _ARROWS:
        return ()
    x, y = _ARROWS[action]
    corners = (0.42, 0), (-0.26, 0.4), (-0.26, -0.4)
    return [value for along, across in corners for value in (along * x - across * y, along * y + across * x)]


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
