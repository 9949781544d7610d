"""Walks a body along a map's paths."""

from dataclasses import dataclass
from math import sqrt
from typing import TYPE_CHECKING

from skykit.engine.collision.bodies import TOUCH, Body
from skykit.engine.timing import TICK

if TYPE_CHECKING:
    from skykit.maps.map import Map

_TICKS_BETWEEN_SEARCHES = 15


@dataclass(slots=True)
class PathFollower:
    """Takes one body round what is solid, at `speed` units a second. Keep one for each foe.

    It can be a component, and is then part of a snapshot.
    """

    speed: float
    path: tuple[tuple[float, float], ...] | None = ()
    """The points that are still ahead, or None while there is no way."""
    _goal: tuple[float, float] | None = None  # None when the path has failed
    _wait: int = 0
    _end: tuple[float, float] | None = None  # where the body was when it passed the last point

    def move(self, level: "Map", body: Body, x: float, y: float) -> bool:
        """Move the body for a tick on its way to a point, in place of `Map.move`. True once it is there.

        The point may change on every tick. It finds a new path at most four times a second.
        """
        self._wait = max(0, self._wait - 1)
        if not self._wait and self._goal != (x, y):
            found = level.path(body, x, y)
            self.path, self._goal = (None, None) if found is None else (tuple(found), (x, y))
            self._wait = _TICKS_BETWEEN_SEARCHES
        body.vx = body.vy = 0.0
        if self.path:
            across, down = self.path[0][0] - body.centre_x, self.path[0][1] - body.centre_y
            distance = sqrt(across * across + down * down)  # unlike `hypot`, the same on every runtime
            rate = min(self.speed / distance, 1 / TICK) if distance else 0.0
            body.vx, body.vy = across * rate, down * rate
        if level.move(body):  # it was pushed off its path, or a door has closed
            self._goal = None
        if self.path and abs(self.path[0][0] - body.centre_x) + abs(self.path[0][1] - body.centre_y) < TOUCH:
            self.path = self.path[1:]
            self._end = (body.x, body.y)
        elif self.path == () and self._end != (body.x, body.y):  # something else has moved it since
            self._goal = None
        return self.path == () and self._goal == (x, y)
