"""The puzzle on paper: lines and moves on a grid of colours, with no entities and no time."""

from collections.abc import Iterator
from itertools import groupby

SIDE, COLOURS = 7, 6

Cell = tuple[int, int]  # column and row
Board = dict[Cell, int]
CELLS = [(column, row) for column in range(SIDE) for row in range(SIDE)]


def lines(board: Board) -> list[list[Cell]]:
    """Each run of three or more of one colour."""
    columns = [[(column, row) for row in range(SIDE)] for column in range(SIDE)]
    rows = [[(column, row) for column in range(SIDE)] for row in range(SIDE)]
    runs = [list(run) for cells in columns + rows for _, run in groupby(cells, board.get)]
    return [run for run in runs if len(run) >= 3 and run[0] in board]


def makes_a_line(board: Board, one: Cell, other: Cell) -> bool:
    return bool(lines(board | {one: board[other], other: board[one]}))


def moves(board: Board) -> Iterator[tuple[Cell, Cell]]:
    for column, row in CELLS:
        for other in (column + 1, row), (column, row + 1):
            if other in board and makes_a_line(board, (column, row), other):
                yield (column, row), other
