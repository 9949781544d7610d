"""Which lines of text can be left out of a frame, and shown sharply over it: those that nothing covers.

web/js/painting/text_overlay.js is its twin.
"""

from collections.abc import Callable
from typing import NamedTuple

from pygame import FRect, Rect

MOST_LINES = 100
WIDEST = 1.5  # times the frame's width
LARGEST = 0.3  # of the frame's height; larger letters look well enough stretched
ABOVE, BELOW = 0.8, 0.2  # ems that letters reach from the baseline

AnyRect = Rect | FRect


class Line(NamedTuple):
    """In the frame's pixels."""

    text: str
    font: str
    size: float
    left: float
    baseline: float
    width: float
    colour: int
    alpha: float
    outline: float = 0.0
    outline_colour: int = 0

    @property
    def box(self) -> FRect:
        return FRect(self.left, self.baseline - ABOVE * self.size, self.width, (ABOVE + BELOW) * self.size)


class TextOverlay:
    """`sink` paints a line into the frame after all."""

    def __init__(self, frame: Rect, overlays: Callable[[Line], bool], sink: Callable[[Line], None]) -> None:
        self.lines: list[Line] = []  # from back to front
        self._boxes: list[FRect] = []
        self._frame, self._overlays, self._sink = FRect(frame), overlays, sink

    def take(self, line: Line, clip: Rect) -> bool:
        """If it does not, the line is the caller's to paint."""
        box = line.box.clip(self._frame)
        fits = line.width <= WIDEST * self._frame.width and line.size <= LARGEST * self._frame.height
        if (
            box
            and fits
            and FRect(clip).contains(box)
            and len(self.lines) < MOST_LINES
            and self._overlays(line)
        ):
            self.lines.append(line)
            self._boxes.append(box)
            return True
        self.cover(box.clip(clip))
        return False

    def cover(self, box: AnyRect, hole: Rect | None = None) -> None:
        """Something is about to be painted here. The lines under it sink, as do the lines under those."""
        touched = FRect(box).collidelistall(self._boxes)
        under = [at for at in touched if not (hole and FRect(hole).contains(self._boxes[at]))]
        if not under:
            return
        sunk: list[Line] = []
        sunk_boxes: list[FRect] = []
        for at in range(under[-1], -1, -1):
            if at in under or self._boxes[at].collidelist(sunk_boxes) >= 0:
                sunk.append(self.lines.pop(at))
                sunk_boxes.append(self._boxes.pop(at))
        for line in reversed(sunk):
            self._sink(line)
