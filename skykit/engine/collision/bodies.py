"""Swept boxes, one axis at a time, so that no speed passes through a wall and no seam catches a foot."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import copysign
from typing import NamedTuple

from skykit.engine.collision.position import Position
from skykit.engine.timing import TICK

TOUCH = 1e-4  # px; boxes that overlap by less are only touching


@dataclass(slots=True)
class Body(Position):
    """A box with a speed: `x` and `y` are its top-left corner, and `vx` and `vy` are in units a second.

    An entity that has one needs no `Position`.
    """

    x: float  # the top-left corner
    y: float
    width: float
    height: float
    vx: float = 0.0  # px/s
    vy: float = 0.0
    moved_x: float = 0.0  # during the last tick, for drawing between ticks
    moved_y: float = 0.0

    @property
    def centre_x(self) -> float:
        """The middle of the box."""
        return self.x + self.width / 2

    @property
    def centre_y(self) -> float:
        """The middle of the box."""
        return self.y + self.height / 2

    def overlaps(self, x: float, y: float, width: float, height: float) -> bool:
        """Whether it shares any area with a box."""
        return (
            x < self.x + self.width
            and self.x < x + width
            and y < self.y + self.height
            and self.y < y + height
        )

    def feet(self, blend: float = 1.0) -> tuple[float, float]:
        """The middle of the bottom edge, `blend` of the way through the last tick."""
        back = 1 - blend
        return self.x + self.width / 2 - self.moved_x * back, self.y + self.height - self.moved_y * back

    def move(self, solids: Sequence["Box"] = (), seconds: float = TICK, *, climb: float = 0.0) -> "Hits":
        """Move at `vx` and `vy` for a tick, sliding along any solids. One that stops it zeroes that speed.

        It steps up onto whatever is at most `climb` above its feet, as it must to walk up a slope.
        """
        from_x, from_y, across, down = self.x, self.y, self.vx * seconds, self.vy * seconds
        if not solids:
            self.x, self.y, self.moved_x, self.moved_y = from_x + across, from_y + down, across, down
            return _NO_HITS
        wall = sweep_x(self, across, solids)
        while wall and wall.top < self.y + self.height and from_y + self.height - wall.top <= climb:
            lift = self.y + self.height - wall.top
            if not is_free(self, copysign(4 * TOUCH, across), -lift, solids):
                break
            self.y -= lift
            wall = sweep_x(self, from_x + across - self.x, solids)
        hit = sweep_y(self, down, solids)
        if wall:
            self.vx = 0.0
        if hit:
            self.vy = 0.0
        self.moved_x, self.moved_y = self.x - from_x, self.y - from_y
        return Hits(wall, None, hit) if down > 0 else Hits(wall, hit, None)


class Box(NamedTuple):
    """Something solid. A `one_way` box stops only what comes down onto it."""

    left: float
    top: float
    right: float
    bottom: float
    one_way: bool = False
    owner: int | None = None  # the entity or tile that it stands for


class Hits(NamedTuple):
    """What stopped a body on each side. It is true if anything did."""

    wall: Box | None
    ceiling: Box | None
    floor: Box | None

    def __bool__(self) -> bool:
        return any(self)


_NO_HITS = Hits(None, None, None)


def sweep_x(body: Body, distance: float, solids: Iterable[Box]) -> Box | None:
    """Move sideways as far as there is room. Returns what stopped the body, which is then flush with it."""
    hit, top, bottom = None, body.y + TOUCH, body.y + body.height - TOUCH
    left, right = body.x, body.x + body.width
    for box in solids:
        if box.one_way or box.bottom <= top or box.top >= bottom:
            continue
        if distance > 0 and -TOUCH <= box.left - right <= distance:
            hit, distance = box, max(box.left - right, TOUCH / 2)
        elif distance < 0 and distance <= box.right - left <= TOUCH:
            hit, distance = box, min(box.right - left, -TOUCH / 2)
    if hit is None:
        body.x += distance
    else:
        body.x = float(hit.left - body.width if distance > 0 else hit.right)
    return hit


def sweep_y(body: Body, distance: float, solids: Iterable[Box]) -> Box | None:
    """As `sweep_x`, up or down. Of two boxes met at once, it returns the one nearer the body's middle."""
    hit, left, right = None, body.x + TOUCH, body.x + body.width - TOUCH
    top, bottom, room = body.y, body.y + body.height, abs(distance)
    for box in solids:
        if box.right <= left or box.left >= right or not distance or (box.one_way and distance < 0):
            continue
        gap = box.top - bottom if distance > 0 else top - box.bottom
        if -TOUCH <= gap <= room and (hit is None or gap < room or box.left <= body.centre_x < box.right):
            hit, room = box, gap
    if hit is None:
        body.y += distance
    else:
        body.y = float(hit.top - body.height if distance > 0 else hit.bottom)
    return hit


def is_free(body: Body, shift_x: float, shift_y: float, solids: Iterable[Box]) -> bool:
    """Whether the body would be clear of everything solid if it were shifted."""
    left, top = body.x + shift_x + TOUCH, body.y + shift_y + TOUCH
    right, bottom = left + body.width - 2 * TOUCH, top + body.height - 2 * TOUCH
    for box in solids:
        if (
            not box.one_way
            and box.left < right
            and box.right > left
            and box.top < bottom
            and box.bottom > top
        ):
            return False
    return True
