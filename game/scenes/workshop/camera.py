"""The editor's view of a level, which pans and zooms."""

import re
from collections.abc import Iterator
from math import floor, log

from game.formats.level import EMPTY, TILE, Level, Point
from game.scenes.workshop.editing.carving import is_fixed
from game.scenes.workshop.editing.draft import Draft
from game.scenes.workshop.editing.edits import START, Cell
from skykit import Resized, Viewport

ZOOMS = (10, 13, 16, 20, 25, 32, 40, 50, 64, 80)  # CSS px to a tile; each one paints the scenery afresh
MOST_COLUMNS = 110  # in view
_SCREENFUL = (12 * TILE, 8 * TILE)  # of the smallest screen
_TILES = re.compile(f"[^{EMPTY}]{{1,4}}")


class EditorCamera:
    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._first_centre = _first_centre(draft.level)
        self.bars = (0.0, 0.0)  # CSS px that the top and the bottom bar cover

    def view(self, screen: Resized) -> Viewport:
        """Kept within the level's edges, with every cell reachable between the bars."""
        draft, level = self._draft, self._draft.level
        wanted = self._wanted_zoom(screen)
        zoom = min(ZOOMS, key=lambda step: abs(log(step / wanted)))
        scale = max(1, round(zoom * screen.pixel_ratio)) / screen.pixel_ratio / TILE
        width, height = screen.width / scale, screen.height / scale
        above, below = (bar / scale for bar in self.bars)
        x, y = draft.centre or self._first_centre
        margin = 12 / scale + max(screen.insets[0], screen.insets[2]) / scale
        x = (
            min(max(x, width / 2 - margin), level.width - width / 2 + margin)
            if width < level.width + 2 * margin
            else level.width / 2
        )
        y = min(max(y, height / 2 - above), level.height - height / 2 + below)
        return Viewport(screen, scale, width, height, x, y)

    def pan(self, view: Viewport, by_x: float, by_y: float) -> None:
        """Drag the level by some CSS px."""
        self._draft.centre = (view.x - by_x / view.scale, view.y - by_y / view.scale)

    def zoom(self, view: Viewport, factor: float, css_x: float, css_y: float) -> None:
        """What is under the point stays under it."""
        x, y = view.to_scene(css_x, css_y)
        self._draft.zoom = self._wanted_zoom(view.screen) * factor
        shrink = view.scale / self.view(view.screen).scale
        self._draft.centre = (x + (view.x - x) * shrink, y + (view.y - y) * shrink)

    def _wanted_zoom(self, screen: Resized) -> float:
        usual = max(25, min(screen.width, screen.height) / 18)
        return min(max(self._draft.zoom or usual, ZOOMS[0], screen.width / MOST_COLUMNS), ZOOMS[-1])


def cell_at(view: Viewport, css_x: float, css_y: float) -> Cell:
    x, y = view.to_scene(css_x, css_y)
    return floor(x / TILE), floor(y / TILE)


def _first_centre(level: Level) -> Point:
    """The start. Without one, the middle of whichever screenful holds the most."""
    in_rows = (
        (row.index(START) * TILE, number * TILE) for number, row in enumerate(level.rows) if START in row
    )
    placed = ((thing.x, thing.y) for thing in level.things if thing.kind in ("start", "hopper"))
    if start := next(in_rows, None) or next(placed, None):
        return start
    screens: dict[Point, list[Point]] = {}
    for x, y in _contents(level):
        if 0 <= x <= level.width and 0 <= y <= level.height:
            screens.setdefault((x // _SCREENFUL[0], y // _SCREENFUL[1]), []).append((x, y))
    fullest = max(screens.values(), key=len, default=[(0.0, level.height)])
    return sum(x for x, _ in fullest) / len(fullest), sum(y for _, y in fullest) / len(fullest)


def _contents(level: Level) -> Iterator[Point]:
    """Places where there is something to see. Tiles count only at a surface, and not deep in a wall."""
    for number, row in enumerate(level.rows):
        if number == 0 or row != level.rows[number - 1]:
            yield from ((run.start() * TILE, number * TILE) for run in _TILES.finditer(row))
    yield from ((thing.x, thing.y) for thing in level.things)
    yield from ((solid.x + solid.width / 2, solid.y) for solid in level.solids)
    for layer in filter(is_fixed, level.layers):
        yield from ((piece.x + piece.width / 2, piece.y + piece.height / 2) for piece in layer.pieces)
