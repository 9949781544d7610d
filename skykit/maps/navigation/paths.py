"""A path from where a body is to a point: onto the grid, across it, and then pulled straight."""

from bisect import bisect_left
from math import ceil, dist
from typing import TYPE_CHECKING

from skykit.engine.collision.bodies import TOUCH, Body
from skykit.maps.navigation.grid import NavigationGrid, Node, is_in
from skykit.maps.navigation.lines import Layers, Point, can_slide, check_points, first_hit
from skykit.maps.navigation.search import search

if TYPE_CHECKING:
    from skykit.maps.map import Map

_MOST_GRIDS = 16
_SHORT_SEARCH = 600  # jumps


class PathFinder:
    """Keeps a grid for each size of body. No answer depends on what was asked before."""

    def __init__(self, level: "Map") -> None:
        self._level = level
        self._grids: dict[tuple[int, int, Layers], NavigationGrid] = {}

    def refresh(self, left: float, top: float, right: float, bottom: float) -> None:
        for grid in self._grids.values():
            grid.refresh(left, top, right, bottom)

    def find(self, body: Body, goal: Point, layers: Layers) -> list[Point] | None:
        if not isinstance(body, Body):
            raise TypeError(f"map.path needs a Body, for its place and its size, not {body!r:.60}")
        level, start = self._level, (body.centre_x, body.centre_y)
        check_points("path", *start, *goal)
        left, top, right, bottom = level.bounds
        is_inside = all(left < x < right and top < y < bottom for x, y in (start, goal))
        if not is_inside or level.solids(*goal, layers=layers):
            return None

        def can_reach(one: Point, other: Point) -> bool:
            return grid.is_clear(one, other) or can_slide(level, body, one, other, layers)

        def sees_goal(point: Point) -> bool:
            hit = first_hit(level, point, goal, layers)
            return not hit or dist(hit[:2], goal) < TOUCH

        grid = self._grid_for(body, layers)
        if grid.is_clear(start, goal):
            return [goal]
        first = next((at for at in grid.free_nodes_near(start) if can_reach(start, grid.to_map(at))), None)
        if first is None:
            return None
        ends = (at for at in grid.free_nodes_near(goal) if sees_goal(grid.to_map(at)))
        if not (turns := next(filter(None, (_way(grid, first, last) for last in ends)), None)):
            return None
        points = [grid.to_map(node) for node in turns]
        if points[-1] != goal and can_reach(points[-1], goal):
            points.append(goal)
        points = _pulled_straight(grid, start, points)
        # A body that is against a wall is off the grid, and would otherwise step back onto it.
        return points[1:] if len(points) > 1 and can_reach(start, points[1]) else points

    def _grid_for(self, body: Body, layers: Layers) -> NavigationGrid:
        across = max(1, ceil(2 * body.width / self._level.tile_width))
        down = max(1, ceil(2 * body.height / self._level.tile_height))
        key = across, down, layers
        self._grids[key] = self._grids.pop(key) if key in self._grids else NavigationGrid(self._level, *key)
        if len(self._grids) > _MOST_GRIDS:
            del self._grids[next(iter(self._grids))]
        return self._grids[key]


def _way(grid: NavigationGrid, first: Node, last: Node) -> list[Node] | None:
    """Most are found by a short search. Only if that fails is it worth filling in all that can be reached."""
    if not grid.known_region(first) and (turns := search(grid, first, last, _SHORT_SEARCH)):
        return turns
    return search(grid, first, last) if is_in(grid.region_of(first), last) else None


def _pulled_straight(grid: NavigationGrid, start: Point, points: list[Point]) -> list[Point]:
    """Without the points that can be passed by. A line is slow to check, so each is found by bisection."""
    kept, reached = [start], 0
    while reached < len(points):
        reached = bisect_left(points, True, reached + 1, key=lambda point: not grid.is_clear(kept[-1], point))
        kept.append(points[reached - 1])
    return kept[1:]
