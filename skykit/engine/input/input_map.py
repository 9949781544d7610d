"""Maps keys, fingers, the mouse and gamepads to intents, once, at the edge of the game."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import hypot, sqrt
from typing import NamedTuple

from skykit.engine.controls import BITS, Controls
from skykit.engine.events import Event, Gamepad, Key, Pointer
from skykit.engine.input.bindings import Bindings
from skykit.engine.keycodes import MOUSE_CODES, PAD_CODES
from skykit.engine.old_journals import IS_VERSION_1
from skykit.engine.pointers import Drag, Pointers, Tap, ToScene

DEAD_ZONE = 0.25  # of the stick's whole tilt, never per axis, which would snap aim to four directions
STICK_PRESS = 0.45  # tilt along an axis that counts as the d-pad
STICKS = ("move", "aim")  # a zone with one of these actions is a stick
STICK_REACH = 44.0  # CSS px that a thumb moves for full tilt
ECHO_MS, ECHO_DISTANCE = 600.0, 30.0  # a mouse event this soon after a touch, and this near, is its echo


@dataclass(frozen=True, slots=True)
class Pressed:
    """One key, button or finger went down. It may mean several things, such as "a" and "confirm"."""

    actions: frozenset[str]


@dataclass(frozen=True, slots=True)
class Released:
    """A key, button or finger came up."""

    actions: frozenset[str]  # those that nothing holds any more


Signal = Pressed | Released | Tap | Drag
"""What `Scene.hear` gets: input as it happens, unless a button took it."""
_Source = tuple[str, int, object]


class Zone(NamedTuple):
    """Part of the screen, in CSS px, that holds an action while a pointer is on it."""

    action: str
    x: float
    y: float
    width: float
    height: float


@dataclass(slots=True)
class Thumb:
    """A finger on a stick, whose middle is where it landed, and follows it if it slides too far."""

    stick: str
    x: float  # CSS px
    y: float
    tilt: tuple[float, float] = (0.0, 0.0)

    def slide_to(self, x: float, y: float) -> None:
        self.tilt = _at_most_one((x - self.x) / STICK_REACH, (y - self.y) / STICK_REACH)
        self.x, self.y = x - self.tilt[0] * STICK_REACH, y - self.tilt[1] * STICK_REACH


class Input:
    """Turns a host's events into each tick's `Controls`, and into signals for `Scene.hear`."""

    def __init__(self) -> None:
        self.bindings = Bindings.of(None)
        self.device = ""  # the one last used, if any: "keyboard", "mouse", "touch" or "gamepad"
        self.stick = self.aim = (0.0, 0.0)
        self.pointer: tuple[float, float] | None = None  # CSS px
        self.thumbs: dict[int, Thumb] = {}
        self._holding: dict[_Source, frozenset[str]] = {}
        self._codes: dict[_Source, str] = {}  # of the keys and buttons among those
        self._pressed: set[str] = set()
        self._released: set[str] = set()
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
            actions = self.bindings.actions(event.code)
            return [*self._let_go(source), *self._hold(source, actions, event.code)]
        if isinstance(event, Gamepad):
            return self._feed_pad(event)
        if isinstance(event, Pointer):
            return self._feed_pointer(event, zones, to_scene)
        return []

    def take(self, to_scene: ToScene) -> Controls:
        """This tick's input. A press counts once, even if it is already over."""
        held, pressed = (
            frozenset(self._codes.values()).union(*self._holding.values()),
            frozenset(self._pressed),
        )
        strokes = self._pointers.take_strokes(to_scene, self._since_tick_ms)
        controls = Controls(
            _bits(held),
            _bits(pressed),
            strokes,
            pointer=to_scene(*self.pointer) if self.pointer else (0.0, 0.0),
            stick=self.stick,
            aim=self.aim,
            held_names=held,
            pressed_names=pressed,
            released_names=frozenset(self._released),
            actions=frozenset(self.bindings.keys),
        )
        self._pressed, self._released, self._since_tick_ms = set(), set(), 0.0
        return controls

    def change_scene(self) -> None:
        """What is held stays held. Presses, taps and swipes were for the last scene, and are dropped."""
        if IS_VERSION_1.get():
            self.release()
        self._pressed.clear()
        self._released.clear()
        self._pointers.release()

    def settle(self, event: Event) -> None:
        """Call it after every event: a release counts even if a scene or a button took it."""
        if isinstance(event, Key) and not event.down:
            self._let_go(("key", 0, event.code))
        elif isinstance(event, Pointer) and event.phase in ("up", "cancel"):
            self._let_go(("button", event.id, event.button))
            if not event.button:
                self._let_go(("pointer", event.id, None))
                if event.id in self.thumbs:
                    self._feed_thumb(event)

    def release(self) -> None:
        """Let go of everything, for when releases may never come."""
        for held in self._holding, self._codes, self._pressed, self._released, self.thumbs:
            held.clear()
        self._pointers.release()
        self.stick = self.aim = (0.0, 0.0)

    def _hold(self, source: _Source, actions: frozenset[str], code: str = "") -> list[Signal]:
        self._holding[source] = actions
        self._pressed |= actions
        if code:
            self._codes[source] = code
            self._pressed.add(code)
        return [Pressed(actions)] if actions else []

    def _let_go(self, source: _Source) -> list[Signal]:
        freed = frozenset(action for action in self._holding.pop(source, ()) if not self.is_held(action))
        self._released |= freed
        if code := self._codes.pop(source, ""):
            self._released.add(code)
        return [Released(freed)] if freed else []

    def _feed_pad(self, pad: Gamepad) -> list[Signal]:
        x, y = self.stick = _past_dead_zone(pad.stick_x, pad.stick_y)
        self.aim = _past_dead_zone(pad.aim_x, pad.aim_y)
        tilts = {12: -y, 13: y, 14: -x, 15: x}
        now = {*pad.buttons, *(button for button, tilt in tilts.items() if tilt > STICK_PRESS)}
        before, self._pads[pad.id] = self._pads.get(pad.id, set()), now
        signals = [
            signal for button in sorted(before - now) for signal in self._let_go(("pad", pad.id, button))
        ]
        for button in sorted(now - before):
            self.device = "gamepad"
            code = PAD_CODES[button] if 0 <= button < len(PAD_CODES) else ""
            signals += self._hold(("pad", pad.id, button), frozenset(self.bindings.pad.get(button, ())), code)
        return signals

    def _feed_pointer(self, event: Pointer, zones: Sequence[Zone], to_scene: ToScene) -> list[Signal]:
        if event.button and event.phase != "move":
            return self._feed_button(event)
        source = ("pointer", event.id, None)
        under = frozenset(
            zone.action
            for zone in zones
            if 0 <= event.x - zone.x < zone.width and 0 <= event.y - zone.y < zone.height
        )
        sticks, under = under.intersection(STICKS), under.difference(STICKS)
        signals = self._let_go(source) if event.phase == "down" else []
        if event.phase == "down":
            self.thumbs.pop(event.id, None)
            if sticks and not under:
                self.thumbs[event.id] = Thumb(min(sticks), event.x, event.y)
        if event.id in self.thumbs:
            return signals + self._feed_thumb(event)
        # A press that starts on a zone can slide to another, and is never a swipe.
        if source in self._holding or (event.phase == "down" and under):
            if event.phase in ("up", "cancel"):
                signals += self._let_go(source)
            elif under != self._holding.get(source):
                signals += [*self._let_go(source), *self._hold(source, under)]
        else:
            self.pointer = (event.x, event.y)
            signals += self._feed_button(event)
            if gesture := self._pointers.feed(event, to_scene):
                signals.append(gesture)
        return signals

    def _feed_button(self, event: Pointer) -> list[Signal]:
        source = ("button", event.id, event.button)
        if event.phase == "down" and event.button < len(MOUSE_CODES):
            code = MOUSE_CODES[event.button]
            return self._hold(source, self.bindings.actions(code), code)
        return [] if event.phase == "move" else self._let_go(source)

    def _feed_thumb(self, event: Pointer) -> list[Signal]:
        thumb, tilt = self.thumbs[event.id], (0.0, 0.0)
        if event.phase in ("up", "cancel"):
            del self.thumbs[event.id]
        else:
            thumb.slide_to(event.x, event.y)
            tilt = _past_dead_zone(*thumb.tilt)
        if thumb.stick == "aim":
            self.aim = tilt
            return []

        x, y = self.stick = tilt
        signals = []
        for action, lean in {"left": -x, "right": x, "up": -y, "down": y}.items():
            source = ("thumb", event.id, action)
            if lean <= STICK_PRESS:
                signals += self._let_go(source)
            elif source not in self._holding:
                signals += self._hold(source, frozenset([action]))
        return signals


def _at_most_one(x: float, y: float) -> tuple[float, float]:
    length = max(1.0, sqrt(x * x + y * y))  # unlike `hypot`, the same on every runtime
    return x / length, y / length


def _past_dead_zone(x: float, y: float) -> tuple[float, float]:
    return _at_most_one(x, y) if x * x + y * y > DEAD_ZONE * DEAD_ZONE else (0.0, 0.0)


def _bits(actions: frozenset[str]) -> int:
    return sum(bit for action, bit in BITS.items() if action in actions) if actions else 0
