"""Where the middle of a body of one size can be, at every half tile.

Each row, and each column too, is one integer with a bit set for every node that is blocked. So a whole run
of nodes is tested at once. The body is at least one step across, so it can move between any two free
neighbours, and anywhere within a square of four.
"""

from math import ceil, floor
from typing import TYPE_CHECKING

from skykit.engine.collision.bodies import TOUCH, Box
from skykit.maps.navigation.lines import Layers, Point

if TYPE_CHECKING:
    from skykit.maps.map import Map

Node = tuple[int, int]
Region = dict[int, int]  # by row, a bit for each of its nodes
Stops = dict[int, list[int]]  # by a step of 1 or -1, and then by line: the nodes at which a search must stop


class NavigationGrid:
    def __init__(self, level: "Map", steps_across: int, steps_down: int, layers: Layers) -> None:
        self._level, self._layers = level, layers
        self._left, self._top = level.bounds[:2]
        self._step_x, self._step_y = level.tile_width / 2, level.tile_height / 2
        self._half_x, self._half_y = steps_across * self._step_x / 2, steps_down * self._step_y / 2
        self.rows = [0] * (round(level.height / self._step_y) + 1)
        self.columns = [0] * (round(level.width / self._step_x) + 1)
        self.row_stops: Stops = {}
        self.column_stops: Stops = {}
        self._regions: list[Region] = []
        self.refresh(*level.bounds)

    def refresh(self, left: float, top: float, right: float, bottom: float) -> None:
        """Look again at what is solid in an area."""
        before, (across, down) = self.rows[:], self._nodes_touching(left, top, right, bottom)
        if not across or not down:
            return
        area, rows = _bits(across), self.rows
        for row in down:
            rows[row] &= ~area
        reach_x, reach_y = 2 * self._half_x, 2 * self._half_y
        edges = left - reach_x, top - reach_y, right + reach_x, bottom + reach_y
        layers = self._level._solid_among(self._layers)
        solids = [each for layer in layers for each in layer.repeated_solids(edges)]
        left, top, right, bottom = self._level.bounds
        solids += [(Box(left, y, right, y), 1) for y in (top, bottom)]
        solids += [(Box(x, top, x, bottom), 1) for x in (left, right)]
        for box, repeats in solids:
            first_x, first_y, end_x, end_y = self._span(*box[:4])
            blocked = _smeared(repeats, max(first_x, -repeats.bit_length()), min(end_x, across.stop)) & area
            for row in range(max(first_y, down.start), min(end_y, down.stop)):
                rows[row] |= blocked
        self._copy_rows_to_columns(across, down)
        if self.rows != before:
            self._regions.clear()
            self.row_stops, self.column_stops = _stops(self.rows), _stops(self.columns)

    def to_grid(self, point: Point) -> Point:
        return (point[0] - self._left) / self._step_x, (point[1] - self._top) / self._step_y

    def to_map(self, node: Node) -> Point:
        return self._left + node[0] * self._step_x, self._top + node[1] * self._step_y

    def free_nodes_near(self, point: Point) -> list[Node]:
        """Those that are up to a step beyond the body's reach from a point, the nearest first."""
        (x, y), (column, row) = point, self.to_grid(point)
        reach_x, reach_y = 1.5 * self._step_x, 1.5 * self._step_y
        across, down = self._nodes_touching(x - reach_x, y - reach_y, x + reach_x, y + reach_y)
        free = [(each, other) for other in down for each in across if not self.rows[other] >> each & 1]
        return sorted(
            free, key=lambda at: (at[0] - column) * (at[0] - column) + (at[1] - row) * (at[1] - row)
        )

    def known_region(self, node: Node) -> Region | None:
        return next((region for region in self._regions if is_in(region, node)), None)

    def region_of(self, node: Node) -> Region:
        """All that can be reached from a free node. It is filled a run at a time, and kept."""
        if known := self.known_region(node):
            return known
        region: Region = {}
        seeds = [(node[1], 1 << node[0])]
        while seeds:
            row, bits = seeds.pop()
            walls, filled = self.rows[row], 0
            bits &= ~(walls | region.get(row, 0))
            while bits:
                first = 1 << (walls & (bits ^ bits - 1)).bit_length()
                filled |= (walls - first) & ~walls  # the borrow sets every bit as far as the next wall
                bits &= ~filled
            if filled:
                region[row] = region.get(row, 0) | filled
                seeds += (row - 1, filled), (row + 1, filled)
        self._regions.append(region)
        return region

    def is_clear(self, start: Point, end: Point) -> bool:
        """Whether every square that a line crosses has four free corners."""
        (x, y), (to_x, to_y), lines = self.to_grid(start), self.to_grid(end), self.rows
        if abs(to_y - y) > abs(to_x - x):  # so as to cross as few lines as possible
            x, y, to_x, to_y, lines = y, x, to_y, to_x, self.columns
        if y > to_y:
            x, y, to_x, to_y = to_x, to_y, x, y
        if y == to_y:
            return not (lines[floor(y)] | lines[ceil(y)]) & _between(x, to_x)
        slope, enters = (to_x - x) / (to_y - y), x
        for line in range(floor(y), ceil(to_y)):
            leaves = x + (line + 1 - y) * slope if line + 1 < to_y else to_x
            if (lines[line] | lines[line + 1]) & _between(enters, leaves):
                return False
            enters = leaves
        return True

    def _copy_rows_to_columns(self, across: range, down: range) -> None:
        """By way of text, in which a slice picks out a whole column."""
        area, kept, width = _bits(across), ~_bits(down), len(across)
        form = f"0{width}b"
        digits = "".join([format((self.rows[row] & area) >> across.start, form) for row in reversed(down)])
        for place, column in enumerate(reversed(across)):
            self.columns[column] = self.columns[column] & kept | int(digits[place::width], 2) << down.start

    def _nodes_touching(self, left: float, top: float, right: float, bottom: float) -> tuple[range, range]:
        """The columns and rows at which the body would overlap a box."""
        first_x, first_y, end_x, end_y = self._span(left, top, right, bottom)
        return (
            range(max(first_x, 0), min(end_x, len(self.columns))),
            range(max(first_y, 0), min(end_y, len(self.rows))),
        )

    def _span(self, left: float, top: float, right: float, bottom: float) -> tuple[int, int, int, int]:
        """The first such column and row, and those past the last, though they be off the grid."""
        return (
            floor((left - self._half_x + TOUCH - self._left) / self._step_x) + 1,
            floor((top - self._half_y + TOUCH - self._top) / self._step_y) + 1,
            ceil((right + self._half_x - TOUCH - self._left) / self._step_x),
            ceil((bottom + self._half_y - TOUCH - self._top) / self._step_y),
        )


def is_in(region: Region, node: Node) -> bool:
    return bool(region.get(node[1], 0) >> node[0] & 1)


def _stops(lines: list[int]) -> Stops:
    """At a wall, and just past the end of one in the line on either side."""
    beside = list(zip([0, *lines[:-1]], lines, [*lines[1:], 0], strict=True))
    return {
        1: [walls | one << 1 & ~one | other << 1 & ~other for one, walls, other in beside],
        -1: [walls | one >> 1 & ~one | other >> 1 & ~other for one, walls, other in beside],
    }


def _smeared(bits: int, first: int, end: int) -> int:
    """The bits shifted by each amount from `first` up to `end`, all together."""
    if end <= first:
        return 0
    done = 1
    while done < end - first:
        bits |= bits << min(done, end - first - done)
        done *= 2
    return bits << first if first >= 0 else bits >> -first


def _bits(numbers: range) -> int:
    return (1 << len(numbers)) - 1 << numbers.start


def _between(one: float, other: float) -> int:
    """The bits of the nodes at either end of a stretch, and of all between."""
    if one > other:
        one, other = other, one
    return (2 << ceil(other)) - (1 << int(one))
