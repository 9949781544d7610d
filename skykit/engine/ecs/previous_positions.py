"""Where everything was when the last tick began. Only drawing reads it, so no snapshot holds it."""

from array import array

from skykit.engine.collision.position import Position
from skykit.engine.graphics.batch import column

_NOWHERE = Position(0.0, 0.0)  # fills a free row
_SPARE_ROWS = 256


class PreviousPositions:
    """A table with a row for each entity that has a place.

    Its numbers are in arrays. As Python's floats, they would keep every old position alive for a tick, and
    making and freeing so many takes longer than moving them does.
    """

    def __init__(self) -> None:
        self.rows: dict[int, int] = {}
        self.xs, self.ys = array("d"), array("d")
        self._positions: list[Position] = []
        self._free_rows: list[int] = []

    @property
    def is_mostly_empty(self) -> bool:
        return len(self._free_rows) > len(self.rows) + _SPARE_ROWS

    def restart(self, entity: int, position: Position) -> None:
        """Have an entity come from where it now is."""
        if entity not in self.rows:
            self.rows[entity] = self._free_rows.pop() if self._free_rows else self._new_row()
        row = self.rows[entity]
        self.xs[row], self.ys[row], self._positions[row] = position.x, position.y, position

    def drop(self, entity: int) -> None:
        if entity in self.rows:
            row = self.rows.pop(entity)
            self._positions[row] = _NOWHERE
            self._free_rows.append(row)

    def remember(self) -> None:
        self.xs = column([position.x for position in self._positions], "a Position or a Body")
        self.ys = column([position.y for position in self._positions], "a Position or a Body")

    def _new_row(self) -> int:
        self.xs.append(0.0)
        self.ys.append(0.0)
        self._positions.append(_NOWHERE)
        return len(self._positions) - 1
