"""Maps keys, fingers, the mouse and gamepads to intents, once, at the edge of the game."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import hypot
from typing import NamedTuple

from skykit.engine.bindings import PAD_BUTTONS, Bindings
from skykit.engine.controls import BUTTONS, Controls
from skykit.engine.events import Event, Gamepad, Key, Pointer
from skykit.engine.pointers import Drag, Pointers, Tap, ToScene

DEAD_ZONE = 0.25  # of the stick's whole tilt, never per axis, which would snap aim to four directions
STICK_PRESS = 0.45  # tilt along an axis that counts as the d-pad
ECHO_MS, ECHO_DISTANCE = 600.0, 30.0  # a mouse event this soon after a touch, and this near, is its echo


@dataclass(frozen=True, slots=True)
class Pressed:
    """One key, button or finger went down. It may mean several things, such as "a" and "confirm"."""

    actions: frozenset[str]


@dataclass(frozen=True, slots=True)
class Released:
    actions: frozenset[str]  # those that nothing holds any more


Signal = Pressed | Released | Tap | Drag
_Source = tuple[str, int, object]


class Zone(NamedTuple):
    """Part of the screen, in CSS px, that holds an action while a pointer is on it."""

    action: str
    x: float
    y: float
    width: float
    height: float


class Input:
    def __init__(self) -> None:
        self.bindings = Bindings()
        self.device = ""  # the one last used, if any: "keyboard", "mouse", "touch" or "gamepad"
        self.stick = (0.0, 0.0)
        self._holding: dict[_Source, frozenset[str]] = {}
        self._pressed = 0
        self._pads: dict[int, set[int]] = {}
        self._pointers = Pointers()
        self._last_touch = (0.0, 0.0)
        self._since_touch_ms = ECHO_MS
        self._since_tick_ms = 0.0

    def is_held(self, action: str) -> bool:
        return any(action in actions for actions in self._holding.values())

    def pass_time(self, ms: float) -> None:
        self._since_touch_ms += ms
        self._since_tick_ms += ms

    def notice(self, event: Event) -> bool:
        """Note which device is in use. Returns False for the mouse events that follow a touch."""
        if isinstance(event, Key):
            self.device = "keyboard"
            if event.label:
                self.bindings.labels[event.code] = event.label
        elif isinstance(event, Pointer):
            if event.touch:
                self._last_touch, self._since_touch_ms = (event.x, event.y), 0.0
            elif self._since_touch_ms < ECHO_MS and ("pointer", event.id, None) not in self._holding:
                x, y = self._last_touch
                if hypot(event.x - x, event.y - y) < ECHO_DISTANCE:
                    return False
            if event.phase == "down":
                self.device = "touch" if event.touch else "mouse"
        return True

    def feed(self, event: Event, zones: Sequence[Zone], to_scene: ToScene) -> list[Signal]:
        if isinstance(event, Key):
            source = ("key", 0, event.code)
            if not event.down:
                return self._let_go(source)
            return [*self._let_go(source), *self._hold(source, self.bindings.actions(event.code))]
        if isinstance(event, Gamepad):
            return self._feed_pad(event)
        if isinstance(event, Pointer):
            return self._feed_pointer(event, zones, to_scene)
        return []

    def take(self, to_scene: ToScene) -> Controls:
        """This tick's input. A press counts once, even if it is already over."""
        held = _bits(frozenset().union(*self._holding.values())) if self._holding else 0
        controls = Controls(held, self._pressed, self._pointers.take_strokes(to_scene, self._since_tick_ms))
        self._pressed, self._since_tick_ms = 0, 0.0
        return controls

    def release(self) -> None:
        """Let go of everything, for when releases may never come."""
        self._holding.clear()
        self._pointers.release()
        self._pressed, self.stick = 0, (0.0, 0.0)

    def _hold(self, source: _Source, actions: frozenset[str]) -> list[Signal]:
        self._holding[source] = actions
        self._pressed |= _bits(actions)
        return [Pressed(actions)] if actions else []

    def _let_go(self, source: _Source) -> list[Signal]:
        freed = frozenset(action for action in self._holding.pop(source, ()) if not self.is_held(action))
        return [Released(freed)] if freed else []

    def _feed_pad(self, pad: Gamepad) -> list[Signal]:
        x, y = self.stick = (
            (pad.stick_x, pad.stick_y) if hypot(pad.stick_x, pad.stick_y) > DEAD_ZONE else (0, 0)
        )
        tilts = {12: -y, 13: y, 14: -x, 15: x}
        now = {*pad.buttons, *(button for button, tilt in tilts.items() if tilt > STICK_PRESS)}
        before, self._pads[pad.id] = self._pads.get(pad.id, set()), now
        signals = [
            signal for button in sorted(before - now) for signal in self._let_go(("pad", pad.id, button))
        ]
        for button in sorted(now - before):
            self.device = "gamepad"
            signals += self._hold(("pad", pad.id, button), frozenset(PAD_BUTTONS.get(button, ())))
        return signals

    def _feed_pointer(self, event: Pointer, zones: Sequence[Zone], to_scene: ToScene) -> list[Signal]:
        if event.button and event.phase != "move":
            return []
        source = ("pointer", event.id, None)
        under = frozenset(
            zone.action
            for zone in zones
            if 0 <= event.x - zone.x < zone.width and 0 <= event.y - zone.y < zone.height
        )
        signals = self._let_go(source) if event.phase == "down" else []
        # A press that starts on a zone can slide to another, and is never a swipe.
        if source in self._holding or (event.phase == "down" and under):
            if event.phase in ("up", "cancel"):
                signals += self._let_go(source)
            elif under != self._holding.get(source):
                signals += [*self._let_go(source), *self._hold(source, under)]
        elif gesture := self._pointers.feed(event, to_scene):
            signals.append(gesture)
        return signals


def _bits(actions: frozenset[str]) -> int:
    return sum(bit for action, bit in BUTTONS.items() if action in actions)
