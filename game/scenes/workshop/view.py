"""Draws a level as the editor shows it: everything at rest and visible, with the grid and other guides."""

import re
from math import floor

from game.formats.kinds import FACING_RIGHT, FROM_ABOVE, KINDS, ROBOT_KINDS
from game.formats.level import LEGEND, TILE, Edges, Level, Solid, Thing, reach_of
from game.graphics.draw_index import DrawIndex
from game.scenes.journey.drawing.appearance import APPEARANCES
from game.scenes.journey.drawing.items import platform_parts
from game.scenes.journey.drawing.scenery import retiled
from game.scenes.journey.drawing.sheets import ROBOTS, THINGS, WALLS
from game.scenes.style import GOLD, NIGHT, PINK, TEAL, WHITE
from game.scenes.workshop.editing.edits import Area
from skykit import CHUNK, Chunks, DrawList, Picture, Platform, Viewport

_WIDE, _TALL = 2 * TILE, 4 * TILE  # how far a standing thing's picture can reach from its feet
_MOST_IN_CHUNK = 200  # objects, and solids; any more lie under those
_LONGEST_TRAIL = 3600  # points: its last three minutes
_NOT_SCENERY = re.compile(r"[^.#=~|]")
_STANDING = {kind: each.standing for kind, each in APPEARANCES.items() if each.standing}
_STANDING["hopper"] = ROBOTS["frog"]
_IN_CELL = {
    kind: THINGS[kind] for kind, each in APPEARANCES.items() if not each.standing and not each.wall_art
}


def draw_icon(out: DrawList, kind: str, district: str, x: float, y: float) -> None:
    """A kind of thing, shrunk to fit a cell whose middle is (x, y)."""
    if KINDS[kind].solidity is FROM_ABOVE:
        y += 8  # it is thin, and lies along the top of its cell
    if wall_art := APPEARANCES[kind].wall_art:
        for name in wall_art:
            out.picture(WALLS[district][name], x - TILE / 2, y - TILE / 2)
    elif kind in ROBOT_KINDS:
        out.picture(_STANDING[kind], x, y + 16, scale_x=0.85, scale_y=0.85)
    else:
        out.picture(THINGS[kind], x, y)


class EditorView:
    """Draws what moves or changes in play, at rest. It is cached in chunks, as the scenery is."""

    def __init__(self, platform: Platform, level: Level) -> None:
        self._level = level
        self._chunks = Chunks(platform, "editor", self._paint)
        self._things = DrawIndex(self._chunks.forget, _room_for, _MOST_IN_CHUNK)
        self._solids = DrawIndex(self._chunks.forget, Solid.edges, _MOST_IN_CHUNK)
        self._things.update(level.things)
        self._solids.update(level.solids)

    def release(self) -> None:
        self._chunks.release()

    def change(self, level: Level) -> None:
        old, self._level = self._level, level
        if (old.width, old.height) != (level.width, level.height):
            self._chunks.forget()
        elif box := retiled(old, level):
            self._chunks.forget(box[0] - _WIDE, box[1] - _TALL, box[2] + _WIDE, box[3] + TILE)
        if level.things is not old.things:
            self._things.update(level.things)
        if level.solids is not old.solids:
            self._solids.update(level.solids)

    def draw(self, out: DrawList, view: Viewport) -> None:
        self._chunks.draw(out, view)

    def _paint(self, out: DrawList, left: int, top: int) -> None:
        rows = self._level.rows
        first, end = max(0, (left - _WIDE) // TILE), max(0, (left + CHUNK + _WIDE) // TILE)
        for row in range(max(0, top // TILE - 1), min(len(rows), (top + CHUNK + _TALL) // TILE)):
            for found in _NOT_SCENERY.finditer(rows[row], first, end):
                x, y = (found.start() + 0.5) * TILE - left, (row + 1) * TILE - top
                if found[0] == "*":
                    out.rect(x - 14, y - 30, 28, 28, WHITE, 0.3, radius=4, outline=1.5)
                kind = LEGEND[found[0]]
                _draw_kind(out, kind, x, y, kind not in ROBOT_KINDS or found[0] in FACING_RIGHT)
        for entry in self._solids.in_chunk(left, top)[-_MOST_IN_CHUNK:]:
            solid = entry.value
            out.rect(solid.x - left, solid.y - top, solid.width, solid.height, TEAL, 0.7, outline=2)
        for each in reversed(self._things.in_chunk(left, top)[-_MOST_IN_CHUNK:]):
            _draw_thing(out, each.value, each.value.x - left, each.value.y - top)


def draw_grid(out: DrawList, view: Viewport, level: Level) -> None:
    """Faint lines between cells, and a veil over whatever is outside the level."""
    hair, right, bottom = 1 / view.pixel_scale, view.left + view.width + 2, view.top + view.height + 2
    left, top = max(0.0, view.left), max(0.0, view.top)
    width, height = min(right, level.width) - left, min(bottom, level.height) - top
    if view.scale * TILE >= 16:
        for x in range(int(left // TILE + 1) * TILE, int(left + width), TILE):
            out.rect(x, top, hair, height, WHITE, 0.11)
        for y in range(int(top // TILE + 1) * TILE, int(top + height), TILE):
            out.rect(left, y, width, hair, WHITE, 0.11)
    for from_x, from_y, across, down in (
        (view.left - 1, view.top - 1, view.width + 3, top - view.top + 1),
        (view.left - 1, top + height, view.width + 3, bottom - top - height),
        (view.left - 1, top, left - view.left + 1, height),
        (left + width, top, right - left - width, height),
    ):
        if min(across, down) > 1.5:
            out.rect(from_x, from_y, across, down, NIGHT, 0.6)


def draw_outline(out: DrawList, view: Viewport, area: Area, colour: int = WHITE) -> None:
    """Dashed, and as bold at any zoom."""
    (left, top, right, bottom), thick = area.edges, max(2.0, 2 / view.scale)
    step = TILE // 2 if view.scale > 0.6 else TILE
    for x in range(
        max(int(left), floor(view.left / TILE) * TILE), int(min(right, view.left + view.width)), step
    ):
        for edge in top, bottom:
            out.rect(x + 3, edge - thick / 2, step - 6, thick, colour)
    for y in range(
        max(int(top), floor(view.top / TILE) * TILE), int(min(bottom, view.top + view.height)), step
    ):
        for edge in left, right:
            out.rect(edge - thick / 2, y + 3, thick, step - 6, colour)


def draw_selection(out: DrawList, view: Viewport, area: Area) -> None:
    left, top, right, bottom = area.edges
    out.rect(left, top, right - left, bottom - top, TEAL, 0.16)
    rim = max(2.0, 2 / view.scale)  # dark, so that the dashes show against the sun
    out.rect(
        left - rim, top - rim, right - left + 2 * rim, bottom - top + 2 * rim, NIGHT, 0.7, outline=2 * rim
    )
    draw_outline(out, view, area, TEAL)


def draw_trail(out: DrawList, view: Viewport, trail: tuple[tuple[int, int], ...]) -> None:
    dot = out.picture_id(THINGS["trail"])
    seen = (point for point in trail[-_LONGEST_TRAIL:] if view.sees(*point, 32))
    out.stamps([value for x, y in seen for value in (dot, x, y - 20)])


def draw_stuck(out: DrawList, x: float, y: float) -> None:
    out.circle(x, y - 20, 30, NIGHT, 0.7)
    out.circle(x, y - 20, 30, PINK, outline=3)
    out.text("?", x, y - 20, 34, WHITE, align=0.5)


def _draw_kind(out: DrawList, kind: str, x: float, feet: float, faces_right: bool) -> None:
    """If it could show in the chunk whose corner is (0, 0)."""
    picture: Picture | None
    if picture := _IN_CELL.get(kind):
        if -TILE / 2 < x < CHUNK + TILE / 2 and 0 < feet < CHUNK + TILE:
            out.picture(picture, x, feet - TILE / 2)
    elif (picture := _STANDING.get(kind)) and -_WIDE < x < CHUNK + _WIDE and -TILE < feet < CHUNK + _TALL:
        out.picture(picture, x, feet, scale_x=1 if faces_right else -1)


def _draw_thing(out: DrawList, thing: Thing, x: float, y: float) -> None:
    if thing.kind == "platform":
        _draw_platform(out, x, y, thing.width, 1.0)
        for across, down in thing.path[-1:]:
            if _draw_platform(out, x + across, y + down, thing.width, 0.35):
                out.circle(x + across + thing.width / 2, y + down + 8, 9, GOLD, outline=2.5)
        return
    turned = thing.kind in ROBOT_KINDS and thing.properties.get("facing") != "right"
    _draw_kind(out, thing.kind, x + thing.width / 2, y + thing.height, not turned)
    if not (thing.kind in _IN_CELL or thing.kind in _STANDING) or max(thing.width, thing.height) > 2 * TILE:
        out.rect(x, y, max(8, thing.width), max(8, thing.height), GOLD, 0.6, outline=1.5)


def _draw_platform(out: DrawList, x: float, y: float, width: float, alpha: float) -> bool:
    """Returns whether any of it is in the chunk."""
    parts = list(platform_parts(x, width, 0, CHUNK)) if -TILE < y < CHUNK + 2 else []
    for picture, middle in parts:
        out.picture(picture, middle, y + TILE / 2, alpha=alpha)
    return bool(parts)


def _room_for(thing: Thing) -> Edges:
    left, top, right, bottom = reach_of(thing)
    if thing.kind in _STANDING:
        return left - _WIDE, top - _TALL, right + _WIDE, bottom + TILE
    return left - TILE / 2, top - TILE, right + TILE / 2, bottom + TILE
