"""One tick of input, as a plain value. It is all that the rules ever learn of the player."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from skykit.engine.errors import nearest
from skykit.engine.keycodes import check_code

LEFT = 1
"""A bit of `Controls.held` and `Controls.pressed`. `Controls.is_held` takes any action, by its name."""
RIGHT = 2
"""The bit of the action "right"."""
A = 4
"""The bit of the action "a"."""
B = 8
"""The bit of the action "b"."""
UP, DOWN = 16, 32
BUTTONS = {"left": LEFT, "right": RIGHT, "a": A, "b": B}
BITS = BUTTONS | {"up": UP, "down": DOWN}
_DIAGONAL = 0.7071067811865476
_POINTS, _NAMES = ("pointer", "stick", "aim"), ("held_names", "pressed_names", "released_names")


class Stroke(NamedTuple):
    """Where one swipe went during a tick."""

    swipe: int  # the same from press to release, and never used again
    points: tuple[int, ...]  # x0, y0, x1, y1... in scene units, starting where the last tick's stroke ended
    ms: int = 17  # the real time that this took, so that speed does not depend on the display's rate


@dataclass(frozen=True, slots=True)
class Controls:
    """What the player did during one tick. It is a value: compare it, copy it or store it whole."""

    held: int = 0  # LEFT | RIGHT | UP | DOWN | A | B
    pressed: int = 0  # those that went down since the last tick, however briefly
    strokes: tuple[Stroke, ...] = ()
    view: tuple[int, int] | None = None  # the scene's size, for rules that depend on it
    pointer: tuple[float, float] = (0.0, 0.0)
    """Where the mouse is, or the last finger was, in the units of the scene's `view`."""
    stick: tuple[float, float] = (0.0, 0.0)
    """The left stick, of a pad or on the screen, from -1 to 1 each way."""
    aim: tuple[float, float] = (0.0, 0.0)
    """The right stick."""
    held_names: frozenset[str] = frozenset()
    pressed_names: frozenset[str] = frozenset()
    released_names: frozenset[str] = frozenset()
    actions: frozenset[str] | None = field(default=None, compare=False, repr=False)  # to catch a misspelling
    players: tuple["Controls", ...] = ()
    device: str = ""
    """In one player's controls: "keyboard", "gamepad" or "touch". It is "" until they press something, and
    again if their pad is unplugged."""

    def player(self, number: int) -> "Controls":
        """What one of the project's `players` did, counting from 1."""
        if 1 <= number <= len(self.players):
            return self.players[number - 1]
        if self.actions is None and not self.players:  # such as IDLE
            return IDLE
        has = f"players 1 to {len(self.players)}" if self.players else "no `players`"
        raise LookupError(f"there is no player {number}: the project has {has}")

    def is_held(self, name: str) -> bool:
        """Whether an action ("left"), a key ("KeyQ"), a pad's button ("PadLB") or "Pointer" is down."""
        return self._has(name, self.held_names, self.held)

    def was_pressed(self, name: str) -> bool:
        """Whether it went down since the last tick, however briefly."""
        return self._has(name, self.pressed_names, self.pressed)

    def was_released(self, name: str) -> bool:
        """Whether it came up since the last tick."""
        return self._has(name, self.released_names, 0)

    @property
    def move(self) -> tuple[float, float]:
        """Where the player steers, by stick or by keys. Its length is at most 1, and y is downward."""
        if self.stick != (0.0, 0.0):
            return self.stick
        x, y = self.direction, bool(self.held & DOWN) - bool(self.held & UP)
        return (x * _DIAGONAL, y * _DIAGONAL) if x and y else (float(x), float(y))

    def _has(self, name: str, names: frozenset[str], bits: int) -> bool:
        if name in names or bits & BITS.get(name, 0):
            return True
        if self.actions is not None and name not in self.actions:
            if name[:1].islower():
                raise LookupError(f"there is no action {name!r}{nearest(name, self.actions)}")
            check_code(name)
        return False

    @property
    def direction(self) -> int:
        """-1 for left, 1 for right, and 0 for neither or both."""
        return bool(self.held & RIGHT) - bool(self.held & LEFT)

    def to_data(self) -> list[Any]:
        """As lists, numbers and strings for JSON, in a recording of your own."""
        rest: dict[str, Any] = {name: list(point) for name in _POINTS if any(point := getattr(self, name))}
        rest |= {name: sorted(names) for name in _NAMES if (names := getattr(self, name))}
        rest |= {"players": [each.to_data() for each in self.players]} if self.players else {}
        rest |= {"device": self.device} if self.device else {}
        return [self.held, self.pressed, self.strokes, self.view, *([rest] if rest else [])]

    @classmethod
    def from_data(cls, data: Any) -> "Controls":
        """Rebuild a value from its `to_data`. Raises TypeError or ValueError."""
        held, pressed, strokes, view, rest = data if len(data) == 5 else (*data, {})
        controls = cls(
            held,
            pressed,
            tuple(Stroke(swipe, tuple(points), ms) for swipe, points, ms in strokes),
            None if view is None else tuple(view),
            **{name: _field_from(name, value) for name, value in dict(rest).items()},
        )
        numbers = [held, pressed, *(controls.view or ())]
        for stroke in controls.strokes:
            numbers += (stroke.swipe, stroke.ms, *stroke.points)
            if not stroke.points or len(stroke.points) % 2 or stroke.ms < 1:
                raise ValueError("a stroke needs whole points and a time")
        if any(type(number) is not int or abs(number) > 1 << 30 for number in numbers):
            raise ValueError("input is made of whole numbers")
        if controls.view is not None and (len(controls.view) != 2 or min(controls.view) < 1):
            raise ValueError("a view needs a width and a height")
        return controls


def _field_from(name: str, value: Any) -> Any:
    if name in _NAMES and all(type(each) is str for each in value):
        return frozenset(value)
    if name in _POINTS and len(value) == 2 and all(abs(each) <= 1 << 30 for each in value):
        return tuple(value)
    if name == "players":
        return tuple(map(Controls.from_data, value))
    if name == "device" and type(value) is str:
        return value
    raise ValueError(f"input has no such {name}")


IDLE = Controls()
"""A tick in which the player does nothing."""
