"""Pads that the system has no mapping for, put into the standard numbering by the shape of their report."""

from collections.abc import Sequence

from skykit.engine.events import Gamepad

UP, DOWN, LEFT, RIGHT = 12, 13, 14, 15
STANDARD_BUTTON_COUNT = 16

# The standard number of each button in turn, by how many buttons the pad has. Other pads keep their numbers.
_BUTTON_ORDERS = {
    11: (0, 1, 2, 3, 4, 5, 8, 9, 16, 10, 11),  # Xbox, on Linux
    13: (0, 1, 3, 2, 4, 5, 6, 7, 8, 9, 16, 10, 11),  # PlayStation, on Linux
}
_HAT_AXIS = 9  # a browser reports a DirectInput pad's cross as one angle here, and beyond 1 at rest
_HAT_TURNS = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))  # from -1 to 1


def unmapped_pad(
    number: int,
    pressed: Sequence[bool],
    axes: Sequence[float],
    cross: tuple[float, float] | None = None,
) -> Gamepad:
    """`cross` is the d-pad's direction, with y downward, where the system reports that by itself."""
    order = _BUTTON_ORDERS.get(len(pressed), range(len(pressed)))
    held = {standard for standard, down in zip(order, pressed, strict=True) if down}
    if cross is None and len(pressed) < STANDARD_BUTTON_COUNT:
        cross = _cross_among(axes)
    if cross is not None:
        x, y = cross
        held -= {UP, DOWN, LEFT, RIGHT}  # on this pad, those numbers are other buttons
        held |= {button for button, tilt in ((UP, -y), (DOWN, y), (LEFT, -x), (RIGHT, x)) if tilt > 0.5}
    aim = axes[3:5] if len(pressed) in _BUTTON_ORDERS else ()  # on other pads these may be triggers
    (stick_x, stick_y), (aim_x, aim_y) = ((*pair, 0.0, 0.0)[:2] for pair in (axes[:2], aim))
    return Gamepad(number, tuple(sorted(held)), stick_x, stick_y, aim_x, aim_y)


def _cross_among(axes: Sequence[float]) -> tuple[float, float]:
    """No other axis is read as a direction, since a trigger rests at -1."""
    if len(axes) > _HAT_AXIS:
        turn = (axes[_HAT_AXIS] + 1) * 3.5
        is_a_turn = abs(turn - round(turn)) < 0.1 and 0 <= round(turn) < len(_HAT_TURNS)
        return _HAT_TURNS[round(turn)] if is_a_turn else (0, 0)
    if len(axes) >= 6:
        return axes[-2], axes[-1]
    return 0, 0
