"""A grid of tiles, one character each."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import floor


@dataclass(frozen=True, slots=True)
class TileMap:
    """A level typed as rows of text, one character for each tile of `size` units. Outside it is `empty`."""

    rows: Sequence[str]
    size: int = 32
    empty: str = "."

    def cell(self, x: float, y: float) -> tuple[int, int]:
        """The column and row of a point."""
        return floor(x / self.size), floor(y / self.size)

    def index(self, column: int, row: int) -> int | None:
        """A cell's id, counted down each column in turn, or None outside the map."""
        inside = 0 <= row < len(self.rows) and 0 <= column < len(self.rows[0])
        return column * len(self.rows) + row if inside else None

    def at(self, column: int, row: int) -> str:
        """The character in a cell."""
        return (
            self.rows[row][column]
            if 0 <= row < len(self.rows) and 0 <= column < len(self.rows[0])
            else self.empty
        )

    def at_point(self, x: float, y: float) -> str:
        """The character at a point."""
        return self.at(*self.cell(x, y))

    def within(
        self, first_column: int, first_row: int, last_column: int, last_row: int
    ) -> Iterator[tuple[int, int, str]]:
        """The column, row and tile of each cell that is not empty, both ends included."""
        first_column = max(0, first_column)
        for row in range(max(0, first_row), min(len(self.rows), last_row + 1)):
            for column, tile in enumerate(
                self.rows[row][first_column : max(0, last_column + 1)], first_column
            ):
                if tile != self.empty:
                    yield column, row, tile
