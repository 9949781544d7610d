"""Where everything was when the last tick began. Only drawing reads it, so no snapshot holds it."""

import struct
from array import array
from numbers import Real

from skykit.engine.collision.bodies import Body
from skykit.engine.collision.position import Position

_POINT = Body(0.0, 0.0, 0.0, 0.0)  # stands in for a missing position or size
_SPARE_ROWS = 256


class Trails:
    """A table with a row for each entity that has a place.

    Its numbers are in arrays. As Python's floats, they would keep every old position alive for a tick, and
    making and freeing so many takes longer than moving them does.
    """

    def __init__(self) -> None:
        self.rows: dict[int, int] = {}
        self.xs, self.ys = array("d"), array("d")
        self._positions: list[Position] = []
        self._boxes: list[Body] = []
        self._has_bodies = False
        self._free_rows: list[int] = []

    @property
    def is_mostly_empty(self) -> bool:
        return len(self._free_rows) > len(self.rows) + _SPARE_ROWS

    def restart(self, entity: int, position: Position) -> None:
        """Have an entity come from where it now is."""
        if entity not in self.rows:
            self.rows[entity] = self._free_rows.pop() if self._free_rows else self._new_row()
        row = self.rows[entity]
        self.xs[row], self.ys[row] = position.x, position.y
        self._positions[row] = position
        self._boxes[row] = position if isinstance(position, Body) else _POINT
        self._has_bodies |= isinstance(position, Body)

    def drop(self, entity: int) -> None:
        if entity in self.rows:
            row = self.rows.pop(entity)
            self._positions[row] = self._boxes[row] = _POINT
            self._free_rows.append(row)

    def remember(self) -> None:
        self.xs, self.ys = self._places_now()

    def columns(self) -> "tuple[array[float], ...]":
        """The places of a CROWD command."""
        if self._has_bodies:
            widths = _column([box.width for box in self._boxes])
            heights = _column([box.height for box in self._boxes])
        else:
            widths = heights = array("d", [0.0]) * len(self._boxes)
        return *self._places_now(), self.xs, self.ys, widths, heights

    def _places_now(self) -> "tuple[array[float], array[float]]":
        xs = _column([position.x for position in self._positions])
        ys = _column([position.y for position in self._positions])
        return xs, ys

    def _new_row(self) -> int:
        self.xs.append(0.0)
        self.ys.append(0.0)
        self._positions.append(_POINT)
        self._boxes.append(_POINT)
        return len(self._positions) - 1


def _column(numbers: list[float]) -> "array[float]":
    """`struct` fills an array in two thirds of the time that `array` itself takes."""
    try:
        return array("d", struct.Struct(f"{len(numbers)}d").pack(*numbers))
    except struct.error:
        wrong = next(each for each in numbers if not isinstance(each, Real))
        raise TypeError(f"a Position or a Body holds {wrong!r:.60} in place of a number") from None
