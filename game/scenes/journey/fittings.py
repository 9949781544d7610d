"""Draws a level's items: blocks, gems, springs, platforms and posts, as the game has left them."""

from math import ceil, floor, sin

from game.formats.level import TILE
from game.pictures.show import GEMS, HALO
from game.play.journey.blocks import CRUMBLE_TICKS, CRUMBLED_TICKS, platform_place
from game.play.journey.parts import Crumbling, Progress, flagged
from game.play.journey.terrain import Item, Terrain
from game.scenes.journey.sheets import POSTS, THINGS, WALLS
from skykit import DrawList, Picture, Viewport, World

BUMP_STEPS, BUMP_STEP_TICKS = (-8, -8, -4, 0), 3
_PULSE = (0, 0, 1, 2, 1, 0)
_MOST_DRAWN = 3000  # stamps' worth: more than fit in a view, unless they are stacked
_COSTS = {"parcel": 10, "checkpoint": 6, "goal": 6, "crumbler": 3, "spring": 2}  # in stamps
_MOST_LOOKED_AT = 64  # items in 4 by 4 tiles
_MOST_TILED = 1500  # stamps for platforms, and as many for other stretches
_LOOKUP_STEP = 128  # px that the view moves between one lookup and the next


class Fittings:
    def __init__(self, world: World) -> None:
        self._world, self._terrain = world, world.service(Terrain)
        self._jolted: dict[int, int] = {}  # the tick at which each block or spring was last hit
        walls = WALLS[self._terrain.level.district]
        self._tiling = {
            "roof": walls["plain-0"],
            "girder": walls["girder"],
            "false-wall": walls["crack"],
            "spikes": THINGS["spikes"],
            "water": THINGS["water-0"],
            "updraft": THINGS["updraft-0"],
        }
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
            first = self._terrain.first_object  # the scenery draws the rows' updrafts
            found = (entry.value for entry in self._terrain.seen.entries(*area, most=_MOST_LOOKED_AT))
            self._near = _thinned(
                [item for item in found if item.kind != "updraft" or item.number >= first], view
            )
        return self._near

    def draw(self, out: DrawList, view: Viewport, blend: float) -> None:
        world = self._world
        progress, tick = world.single(Progress), world.tick
        crumbling = {each.item: each.ticks for _, each in world.query(Crumbling)}
        gems = [out.picture_id(frame) for frame in GEMS]
        stamps: list[float] = []
        tiled = 0
        self._draw_platforms(out, view, blend)
        for item in self.near(view):
            kind, (x, y), spent = item.kind, item.middle, flagged(progress.spent, item.number)
            since_jolt = tick - self._jolted.get(item.number, -99)
            if kind == "gem":
                if not spent:
                    stamps += (gems[tick // 5 % len(gems)], x, y)
            elif kind in ("brick", "prize", "hidden-prize"):
                if picture := _block(kind, spent, tick):
                    step = since_jolt // BUMP_STEP_TICKS
                    stamps += (out.picture_id(picture), x, y + (BUMP_STEPS[step] if step < 4 else 0))
            elif kind == "sign":
                stamps += (out.picture_id(THINGS[kind]), x, y)
            elif kind == "spring":
                out.picture(THINGS["spring-1" if since_jolt < 9 else "spring-0"], x, y)
            elif kind == "crumbler":
                _draw_crumbler(out, x, y, crumbling.get(item.number, 0))
            elif picture := self._tiling.get(kind):
                if item.width == item.height == TILE:
                    stamps += (out.picture_id(picture), item.x + picture.anchor_x, item.y + picture.anchor_y)
                elif tiled < _MOST_TILED:
                    stretch = _tiled(out.picture_id(picture), picture, item, view)
                    stamps += stretch
                    tiled += len(stretch) // 3 + 4  # even one out of view takes time
            elif kind == "parcel" and not spent:
                out.picture(HALO, x, y)
                out.picture(THINGS["parcel"], x, y + 3 * sin(tick / 14), angle=0.14 * sin(tick / 23))
            elif kind == "checkpoint":
                out.picture(POSTS["checkpoint-lit" if spent else "checkpoint"], *item.feet)
            elif kind == "goal":
                out.picture(POSTS["goal"], *item.feet)
        out.stamps(stamps)

    def _draw_platforms(self, out: DrawList, view: Viewport, blend: float) -> None:
        stamps: list[float] = []
        for item in self._terrain.platforms.find(
            view.left - TILE, view.top - TILE, view.width + 2 * TILE, view.height + 2 * TILE
        ):
            x, y = platform_place(self._world, item, blend - 1)
            if view.sees(view.x, y, TILE) and len(stamps) < 3 * _MOST_TILED:
                stamps += platform_stamps(out, x, y, item.width, view.left, view.left + view.width)
        out.stamps(stamps)


def platform_stamps(
    out: DrawList, x: float, y: float, width: float, left: float, right: float
) -> list[float]:
    """For those of a platform's parts that lie between `left` and `right`."""
    count = max(1, round(width / TILE))
    step = max(1.0, width / count)
    stamps: list[float] = []
    for part in range(max(0, floor((left - x) / step) - 1), min(count, ceil((right - x) / step) + 1)):
        name = "platform-left" if part == 0 else "platform-right" if part == count - 1 else "platform"
        stamps += (out.picture_id(THINGS[name]), x + (part + 0.5) * step, y + TILE / 2)
    return stamps


def _thinned(items: list[Item], view: Viewport) -> list[Item]:
    """As many as can be drawn in a frame, from the middle of the view outward. The order is kept."""
    if len(items) * max(_COSTS.values()) <= _MOST_DRAWN:
        return items
    # Of the same thing in the same place, one shows as well as a thousand.
    unlike = {(item.kind, item.x // 2, item.y // 2, item.width, item.height): item for item in items}
    kept, cost = set(), 0
    for item in sorted(unlike.values(), key=lambda item: abs(item.x - view.x) + abs(item.y - view.y)):
        cost += _COSTS.get(item.kind, 1)
        if cost > _MOST_DRAWN:
            break
        kept.add(item)
    return [item for item in items if item in kept]


def _tiled(number: int, picture: Picture, item: Item, view: Viewport) -> list[float]:
    """Stamps that cover the part of an item's box that is in view."""
    xs, ys = (
        [
            start + TILE * step + anchor
            for step in range(
                max(0, floor((edge - start) / TILE)),
                max(1, min(round(size / TILE), ceil((edge + span - start) / TILE))),
            )
        ]
        for start, size, edge, span, anchor in (
            (item.x, item.width, view.left, view.width, picture.anchor_x),
            (item.y, item.height, view.top, view.height, picture.anchor_y),
        )
    )
    return [value for x in xs for y in ys for value in (number, x, y)]


def _block(kind: str, spent: bool, tick: int) -> Picture | None:
    if spent:
        return None if kind == "brick" else THINGS["emptied"]
    return (
        THINGS[f"prize-{_PULSE[tick // 12 % 6]}"]
        if kind == "prize"
        else THINGS["brick"]
        if kind == "brick"
        else None
    )


def _draw_crumbler(out: DrawList, x: float, y: float, ticks: int) -> None:
    if ticks <= CRUMBLE_TICKS:
        out.picture(THINGS["crumbler"], x + 1.8 * sin(ticks * 2.1), y + ticks / 15)
    else:
        returning = (ticks - CRUMBLE_TICKS) / CRUMBLED_TICKS
        out.picture(THINGS["crumbler"], x, y, alpha=0.1 + 0.3 * min(1.0, returning) ** 6)
