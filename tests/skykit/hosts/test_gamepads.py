"""Gamepads of each common layout, as the real SDL and as a browser report them."""

import ctypes
import re
import sys
from pathlib import Path

import pygame
import pytest

from skykit import Gamepad
from skykit.hosts.gamepad_mapping import DOWN, LEFT, RIGHT, UP, unmapped_pad
from skykit.hosts.sdl.input.sdl_input import SdlInput

START, SELECT = 9, 8


@pytest.mark.parametrize(
    ("buttons", "pressed", "axes", "held"),
    [
        (11, [], [0, 0, -1, 0, 0, -1, 0, 0], ()),
        (11, [0, 7], [0, 0, 1, 0, 0, 1, 1, -1], (0, START, UP, RIGHT)),
        (13, [3, 8, 12], [0, 0, -1, 0, 0, -1, -1, 1], (2, SELECT, 11, DOWN, LEFT)),
        (12, [9], [0, 0, 0, 0, 0, 0, 0, 0, 0, 1.286], (START,)),
        (12, [], [0, 0, 0, 0, 0, 0, 0, 0, 0, 0], ()),
        (14, [13], [0, 0, 0, -1, -1, 0, 0, 0, 0, -0.429], (RIGHT,)),
        (14, [], [0, 0, 0, -1, -1, 0, 0, 0, 0, 1], (UP, LEFT)),
        (12, [], [0, 0, 0, 0, 0, 1], (DOWN,)),
        (17, [14], [0, 0, 0, 0, -1, -1], (LEFT,)),
        (10, [0], [], (0,)),
    ],
    ids=[
        *("xbox-at-rest", "xbox", "playstation", "hat-at-rest", "hat-not-yet-moved", "hat-right"),
        *("hat-up-left", "six-axes", "cross-in-buttons", "no-axes"),
    ],
)
def test_a_pad_with_no_mapping_gets_the_standard_numbers(buttons, pressed, axes, held):
    assert unmapped_pad(3, [number in pressed for number in range(buttons)], axes) == Gamepad(3, held)


@pytest.fixture
def library():
    """The SDL that pygame loaded, whose virtual pads go through the same code as real ones."""
    if sys.platform != "linux":
        pytest.skip("finding pygame's SDL needs /proc")
    pygame.display.init()
    found = ctypes.CDLL(re.search(r"/\S*libSDL2-2\S*", Path("/proc/self/maps").read_text())[0])
    found.SDL_SetHint(b"SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", b"1")
    found.SDL_JoystickOpen.restype = ctypes.c_void_p
    return found


def test_pads_that_sdl_can_and_cannot_map_play_and_let_go_when_unplugged(library):
    sdl = SdlInput()

    def changes():
        return [
            (pad.buttons, pad.stick_x) for pad in sdl.translate(pygame.event.get()) if type(pad) is Gamepad
        ]

    def plug(kind, axes, buttons, hats):
        device = library.SDL_JoystickAttachVirtual(kind, axes, buttons, hats)
        changes()
        return device, ctypes.c_void_p(library.SDL_JoystickOpen(device))

    device, pad = plug(1, 6, 15, 0)  # a game controller
    for trigger in 4, 5:
        library.SDL_JoystickSetVirtualAxis(pad, trigger, -32768)
    library.SDL_JoystickSetVirtualButton(pad, pygame.CONTROLLER_BUTTON_START, 1)
    library.SDL_JoystickSetVirtualAxis(pad, 0, -32768)
    assert changes() == [((START,), -1)]
    library.SDL_JoystickDetachVirtual(device)
    assert changes() == [((), 0)]

    device, pad = plug(0, 6, 11, 1)
    library.SDL_JoystickSetVirtualHat(pad, 0, pygame.HAT_LEFTUP)
    library.SDL_JoystickSetVirtualButton(pad, 7, 1)
    assert changes() == [((START, UP, LEFT), 0)]
    library.SDL_JoystickDetachVirtual(device)
    assert [pad.connected for pad in sdl.translate(pygame.event.get()) if type(pad) is Gamepad] == [False]
    assert sdl.translate([pygame.Event(pygame.JOYDEVICEADDED, device_index=9)]) == []  # gone again already
