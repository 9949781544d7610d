"""Draws a level's items: blocks, gems, springs, platforms and posts, as the game has left them."""

from collections.abc import Iterator
from math import ceil, floor

from game.formats.level import TILE
from game.play.journey.blocks import platform_place
from game.play.journey.terrain import Item, Terrain
from game.scenes.journey.drawing.appearance import APPEARANCES, MOST_TILED, ItemCanvas
from game.scenes.journey.drawing.sheets import THINGS
from skykit import DrawList, Picture, Viewport, World

_MOST_DRAWN = 3000  # stamps' worth: more than fit in a view, unless they are stacked
_DEAREST = max(each.cost for each in APPEARANCES.values())
_MOST_LOOKED_AT = 64  # items in 4 by 4 tiles
_LOOKUP_STEP = 128  # px that the view moves between one lookup and the next


class ItemPainter:
    def __init__(self, world: World) -> None:
        self._world, self._terrain = world, world.service(Terrain)
        self._jolted: dict[int, int] = {}  # the tick at which each block or spring was last hit
        self.found = 0  # the parcels of earlier games, one bit each
        self._area = (0, 0, 0, 0)
        self._near: list[Item] = []

    def jolt(self, item: Item) -> None:
        self._jolted[item.number] = self._world.tick

    def near(self, view: Viewport) -> list[Item]:
        area = (
            floor(view.left / _LOOKUP_STEP - 0.5) * _LOOKUP_STEP,
            floor(view.top / _LOOKUP_STEP) * _LOOKUP_STEP,
            ceil(view.width / _LOOKUP_STEP + 2) * _LOOKUP_STEP,
            ceil(view.height / _LOOKUP_STEP + 2) * _LOOKUP_STEP,
        )
        if area != self._area:
            self._area = area
            found = (entry.value for entry in self._terrain.seen.entries(*area, most=_MOST_LOOKED_AT))
            shown = sorted(
                filter(self._is_shown, found), key=lambda item: not APPEARANCES[item.kind].is_behind
            )
            self._near = _thinned(shown, view)
        return self._near

    def draw(self, out: DrawList, view: Viewport, blend: float) -> None:
        canvas = ItemCanvas(self._world, out, view, self._jolted, self.found)
        self._draw_platforms(out, view, blend)
        for item in self.near(view):
            if draw := APPEARANCES[item.kind].draw:
                draw(canvas, item)
        out.stamps(canvas.stamps)

    def _is_shown(self, item: Item) -> bool:
        """The scenery draws the rows' updrafts."""
        return item.kind in APPEARANCES and (
            item.kind != "updraft" or item.number >= self._terrain.first_object
        )

    def _draw_platforms(self, out: DrawList, view: Viewport, blend: float) -> None:
        stamps: list[float] = []
        area = view.left - TILE, view.top - TILE, view.width + 2 * TILE, view.height + 2 * TILE
        for item in self._terrain.platforms.find(*area):
            x, y = platform_place(self._world, item, blend - 1)
            if view.sees(view.x, y, TILE) and len(stamps) < 3 * MOST_TILED:
                for picture, middle in platform_parts(x, item.width, view.left, view.left + view.width):
                    stamps += (out.picture_id(picture), middle, y + TILE / 2)
        out.stamps(stamps)


def platform_parts(x: float, width: float, left: float, right: float) -> Iterator[tuple[Picture, float]]:
    """Those that lie between `left` and `right`, each with the x of its middle."""
    count = max(1, round(width / TILE))
    step = max(1.0, width / count)
    for part in range(max(0, floor((left - x) / step) - 1), min(count, ceil((right - x) / step) + 1)):
        name = "platform" if part == 0 else "platform-right" if part == count - 1 else "platform-middle"
        yield THINGS[name], x + (part + 0.5) * step


def _thinned(items: list[Item], view: Viewport) -> list[Item]:
    """As many as can be drawn in a frame, from the middle of the view outward. The order is kept."""
    if len(items) * _DEAREST <= _MOST_DRAWN:
        return items
    # Of the same thing in the same place, one shows as well as a thousand.
    unlike = {(item.kind, item.x // 2, item.y // 2, item.width, item.height): item for item in items}
    kept, cost = set(), 0
    for item in sorted(unlike.values(), key=lambda item: abs(item.x - view.x) + abs(item.y - view.y)):
        cost += APPEARANCES[item.kind].cost
        if cost > _MOST_DRAWN:
            break
        kept.add(item)
    return [item for item in items if item in kept]
