"""One tick of input, as a plain value. It is all that the rules ever learn of the player."""

from typing import Any, NamedTuple

LEFT, RIGHT, A, B = 1, 2, 4, 8
BUTTONS = {"left": LEFT, "right": RIGHT, "a": A, "b": B}


class Stroke(NamedTuple):
    """Where one swipe went during a tick."""

    swipe: int  # the same from press to release, and never used again
    points: tuple[int, ...]  # x0, y0, x1, y1... in scene units, starting where the last tick's stroke ended
    ms: int = 17  # the real time that this took, so that speed does not depend on the display's rate


class Controls(NamedTuple):
    held: int = 0  # LEFT | RIGHT | A | B
    pressed: int = 0  # those that went down since the last tick, however briefly
    strokes: tuple[Stroke, ...] = ()
    view: tuple[int, int] | None = None  # the scene's size, for rules that depend on it

    @property
    def direction(self) -> int:
        return bool(self.held & RIGHT) - bool(self.held & LEFT)

    @classmethod
    def from_data(cls, data: Any) -> "Controls":
        """Rebuild a value that went through JSON, where it is a list. Raises TypeError or ValueError."""
        held, pressed, strokes, view = data
        controls = cls(
            held,
            pressed,
            tuple(Stroke(swipe, tuple(points), ms) for swipe, points, ms in strokes),
            None if view is None else tuple(view),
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


IDLE = Controls()
