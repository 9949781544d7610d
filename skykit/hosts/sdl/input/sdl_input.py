"""SDL's events as the game's."""

from collections.abc import Iterable
from itertools import count
from pathlib import Path
from typing import Literal

import pygame

from skykit.engine.events import Event, FocusLost, Key, Pointer, Wheel
from skykit.hosts.sdl.files import Gather, open_files
from skykit.hosts.sdl.input.gamepads import Gamepads
from skykit.hosts.sdl.input.keys import KEY_CODES

MOUSE = 0  # its pointer id; fingers count up from 1, whatever the system calls them
NOT_A_SCREEN = -1  # the touch device that SDL gives to a trackpad, or to a mouse posing as a finger
WHEEL_NOTCH = 100  # CSS px

_FINGER_PHASES: dict[int, Literal["down", "move", "up"]] = {
    pygame.FINGERDOWN: "down",
    pygame.FINGERMOTION: "move",
    pygame.FINGERUP: "up",
}
_FOCUS_LOST = (pygame.WINDOWFOCUSLOST, pygame.WINDOWMINIMIZED, pygame.WINDOWHIDDEN)


class SdlInput:
    def __init__(self, gather: Gather | None = None) -> None:
        self._gather = gather
        self.size = (1.0, 1.0)  # CSS px
        self.mouse_scale = 1.0  # CSS px to one of SDL's mouse units
        self._gamepads = Gamepads()
        self._keys: set[str] = set()
        self._buttons: set[int] = set()
        self._mouse = (0.0, 0.0)
        self._fingers: dict[tuple[int, int], int] = {}
        self._finger_ids = count(1)
        self._dropped: list[Path] = []

    def translate(self, events: Iterable[pygame.Event]) -> list[Event]:
        translated = [each for event in events if (each := self._translate(event))]
        return [*translated, *self._gamepads.changes()]

    def _translate(self, event: pygame.Event) -> Event | None:
        if event.type in (pygame.KEYDOWN, pygame.KEYUP):
            return self._key(event)
        if event.type in _FINGER_PHASES:
            return self._finger(event)
        if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            return None if event.touch else self._mouse_sample(event)
        if event.type == pygame.MOUSEWHEEL:
            return Wheel(*self._mouse, -event.precise_y * WHEEL_NOTCH)
        if event.type in _FOCUS_LOST:
            return self.lose_focus()
        if event.type == pygame.JOYDEVICEADDED:
            self._gamepads.plug(event.device_index)
        elif event.type == pygame.JOYDEVICEREMOVED:
            self._gamepads.unplug(event.instance_id)
        elif event.type == pygame.DROPFILE:
            self._dropped.append(Path(event.file))
        elif event.type == pygame.DROPCOMPLETE and self._dropped:
            dropped, self._dropped = self._dropped, []
            return open_files(dropped, self._gather)
        return None

    def lose_focus(self) -> FocusLost:
        self._keys.clear()
        self._buttons.clear()
        self._fingers.clear()
        return FocusLost()

    def _key(self, event: pygame.Event) -> Key | None:
        code, down = KEY_CODES.get(event.scancode), event.type == pygame.KEYDOWN
        if code is None or down == (code in self._keys):
            return None
        self._keys ^= {code}
        return Key(code, down, chr(event.key) if 0x20 < event.key < 0xD800 and event.key != 0x7F else "")

    def _finger(self, event: pygame.Event) -> Pointer | None:
        finger, phase = (event.touch_id, event.finger_id), _FINGER_PHASES[event.type]
        if phase == "down" and event.touch_id != NOT_A_SCREEN:
            self._fingers[finger] = next(self._finger_ids)
        if finger not in self._fingers:
            return None
        number = self._fingers.pop(finger) if phase == "up" else self._fingers[finger]
        return Pointer(phase, number, event.x * self.size[0], event.y * self.size[1], touch=True)

    def _mouse_sample(self, event: pygame.Event) -> Pointer | None:
        self._mouse = x, y = event.pos[0] * self.mouse_scale, event.pos[1] * self.mouse_scale
        if event.type == pygame.MOUSEMOTION:
            return Pointer("move", MOUSE, x, y, button=min(self._buttons, default=0))
        button = event.button - 1
        if event.type == pygame.MOUSEBUTTONDOWN and button <= 2:
            self._buttons.add(button)
            return Pointer("down", MOUSE, x, y, button=button)
        if event.type == pygame.MOUSEBUTTONUP and button in self._buttons:
            self._buttons.remove(button)
            return Pointer("up", MOUSE, x, y, button=button)
        return None
