"""Game controllers, in the browser's standard numbering."""

from contextlib import suppress
from typing import Any

import pygame
from pygame.joystick import JoystickType

from skykit.engine.events import Gamepad
from skykit.hosts.gamepad_mapping import unmapped_pad

try:
    from pygame._sdl2 import controller
except ImportError:  # pygbag's build has none, and there the browser has mapped the pads that it knows
    controller = None  # type: ignore[assignment]

# Indexed by SDL's numbers: A, B, X, Y, back, guide, start, the stick clicks, the shoulders, the cross.
STANDARD_BUTTONS = (0, 1, 2, 3, 8, 16, 9, 10, 11, 4, 5, 12, 13, 14, 15)
TRIGGERS = {4: 6, 5: 7}  # SDL's axis, and its standard button
FULL_TILT = 32767


class Gamepads:
    def __init__(self) -> None:
        pygame.joystick.init()
        if controller:
            controller.init()
        self._open: dict[int, tuple[JoystickType, Any]] = {}  # each with its controller, if SDL has a mapping
        self._states: dict[int, Gamepad] = {}

    def plug(self, device: int) -> None:
        with suppress(pygame.error):  # it may be gone again already
            joystick = pygame.joystick.Joystick(device)
            mapped = (
                controller.Controller(device) if controller and controller.is_controller(device) else None
            )
            self._open[joystick.get_instance_id()] = joystick, mapped

    def unplug(self, number: int) -> None:
        self._open.pop(number, None)

    def changes(self) -> list[Gamepad]:
        """The state of each pad that is not as it was. One that has gone lets go of everything."""
        now = {
            number: _read_controller(number, mapped) if mapped else _read_joystick(number, joystick)
            for number, (joystick, mapped) in self._open.items()
        }
        before, self._states = self._states, now
        gone = [Gamepad(number, connected=False) for number in before if number not in now]
        return gone + [pad for pad in now.values() if pad != before.get(pad.id, Gamepad(pad.id))]


def _read_controller(number: int, pad: Any) -> Gamepad:
    held = [standard for button, standard in enumerate(STANDARD_BUTTONS) if pad.get_button(button)]
    held += [standard for axis, standard in TRIGGERS.items() if pad.get_axis(axis) > FULL_TILT / 2]
    x, y, aim_x, aim_y = (max(pad.get_axis(axis) / FULL_TILT, -1) for axis in range(4))
    return Gamepad(number, tuple(sorted(held)), x, y, aim_x, aim_y)


def _read_joystick(number: int, pad: JoystickType) -> Gamepad:
    pressed = [bool(pad.get_button(button)) for button in range(pad.get_numbuttons())]
    axes = [pad.get_axis(axis) for axis in range(pad.get_numaxes())]
    if not pad.get_numhats():
        return unmapped_pad(number, pressed, axes)
    right, up = pad.get_hat(0)
    return unmapped_pad(number, pressed, axes, (right, -up))
