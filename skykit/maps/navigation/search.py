"""Jump point search: A* that stops only at the corners of walls, and never cuts one."""

from heapq import heappop, heappush
from itertools import count
from math import inf
from typing import Any

from skykit.maps.navigation.grid import NavigationGrid, Node

Direction = tuple[int, int]

_STRAIGHT, _DIAGONAL = 70, 99  # whole numbers, so that ties fall the same way on every runtime
_GREED = 1.2  # it tries far fewer ways, and may take one that is up to this many times as long as the best
_LONGEST_DIAGONAL = 16  # steps. Each costs two scans, so a diagonal goes on only while it looks promising
_EVERY_WAY = [(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y]


def search(grid: NavigationGrid, start: Node, goal: Node, most: float = inf) -> list[Node] | None:
    """The start, each node where the way turns, and the goal. None if none is found in the `most` jumps."""
    order = count()
    cheapest = {start: 0}
    tried: set[tuple[Node, Direction, int]] = set()
    # Each has its estimate, its age, its cost, its node, how it was entered, and the entry before it.
    waiting: list[tuple[Any, ...]] = [(0, 0, 0, start, (0, 0), None)]
    while (entry := heappop(waiting))[3] != goal:
        _, _, cost, node, entered, _ = entry
        for way in _ways_on(grid.rows, node, entered) if cost <= cheapest[node] else ():
            if (jumped := _jump(grid, node, way, goal)) is None:
                continue
            total = cost + _distance(node, jumped)
            if total <= cheapest.get(jumped, total) and (jumped, way, total) not in tried:
                cheapest[jumped] = total
                tried.add((jumped, way, total))
                estimate = total + _GREED * _distance(jumped, goal)
                heappush(waiting, (estimate, next(order), total, jumped, way, entry))
        if not waiting or len(tried) > most:
            return None
    turns = [goal]
    while before := entry[5]:
        if before[4] != entry[4]:
            turns.append(before[3])
        entry = before
    return turns[::-1]


def _distance(one: Node, other: Node) -> int:
    across, down = abs(one[0] - other[0]), abs(one[1] - other[1])
    return _STRAIGHT * (across + down) + (_DIAGONAL - 2 * _STRAIGHT) * min(across, down)


def _ways_on(rows: list[int], node: Node, entered: Direction) -> list[Direction]:
    """Onward, and round the end of any wall that has just been passed."""
    (x, y), (across, down) = node, entered
    if across and down:
        return [entered, (across, 0), (0, down)]
    if not across and not down:
        return _EVERY_WAY
    ways = [entered]
    for side_x, side_y in (down, across), (-down, -across):
        if rows[y + side_y - down] >> x + side_x - across & 1 and not rows[y + side_y] >> x + side_x & 1:
            ways += (side_x, side_y), (across + side_x, down + side_y)
    return ways


def _jump(grid: NavigationGrid, node: Node, way: Direction, goal: Node) -> Node | None:
    (x, y), (across, down), (goal_x, goal_y), rows, columns = node, way, goal, grid.rows, grid.columns
    if not down:
        found = _scan(rows[y], grid.row_stops[across][y], x, across, goal_x if y == goal_y else 0)
        return (found, y) if found else None
    if not across:
        found = _scan(columns[x], grid.column_stops[down][x], y, down, goal_y if x == goal_x else 0)
        return (x, found) if found else None
    for _ in range(_LONGEST_DIAGONAL):
        if (rows[y] | rows[y + down]) >> x + across & 1 or rows[y + down] >> x & 1:
            return None
        x, y = x + across, y + down
        if (
            x == goal_x
            or y == goal_y
            or _scan(rows[y], grid.row_stops[across][y], x, across)
            or _scan(columns[x], grid.column_stops[down][x], y, down)
        ):
            break
    return x, y


def _scan(walls: int, stops: int, at: int, step: int, goal: int = 0) -> int:
    """Along a row or a column to the goal, or to just past the end of a wall beside it. 0 at a dead end."""
    if goal:
        stops |= 1 << goal
    if step > 0:
        ahead = stops >> at + 1
        found = at + (ahead ^ ahead - 1).bit_length()
    else:
        found = (stops & (1 << at) - 1).bit_length() - 1
    return 0 if walls >> found & 1 else found
