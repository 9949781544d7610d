"""A map's recognised tiles and objects as a level's things."""

from collections.abc import Mapping
from typing import Any

from game.formats.kinds import FLOATS, ROBOT_KINDS, STANDS, kind_named
from game.formats.level import TILE, Point, Thing
from game.formats.sky import LONGEST_PATH
from game.formats.tiled import exact
from game.formats.tiled.placing import rounded
from skykit import FormatError
from skykit.maps.tiled import Cell, Rect, TiledObject


def thing_of_tile(kind: str, box: Rect, tile: Cell) -> Thing:
    return Thing(kind, *_fitted(kind, box), (), _faced(kind, exact.unpack(tile.properties)[0], tile))


def letter_of(thing: Thing) -> str | None:
    """The character that stands for it in a row, if one says all that there is to say."""
    if (thing.width, thing.height, thing.x % TILE, thing.y % TILE) != (TILE, TILE, 0, 0):
        return None
    letters = kind_named(thing.kind).letters
    if thing.kind in ROBOT_KINDS and thing.properties == {"facing": "right"}:
        return letters[-1]
    is_plain = not thing.properties.keys() & {"facing", "reckless"} or thing.kind not in ROBOT_KINDS
    return letters[0] if letters and is_plain else None


def thing_of_object(
    kind: str, box: Rect, item: TiledObject, line: TiledObject | None, scale: float, keep_size: bool
) -> Thing:
    values, kept = exact.unpack(item.properties)
    if item.text:
        values.setdefault("text", item.text.text)
    path: tuple[Point, ...] = ()
    if line:
        path = _path(line, scale, kept.get("route"))
        del values["path"]
        if isinstance(kept.get("path"), list) and kept["path"]:
            values["path"] = kept["path"][0]
    numbers = tuple(map(rounded, box)) if keep_size and item.shape != "point" else _fitted(kind, box)
    x, y, width, height = exact.restore(numbers, kept.get("numbers"))
    return Thing(kind, x, y, width, height, path, _faced(kind, values, item.tile))


def line_of(item: TiledObject, objects: Mapping[int, TiledObject]) -> TiledObject | None:
    """The polyline or polygon that an object's `path` property points to."""
    link = item.properties.get("path")
    if not link or link.type != "object" or not isinstance(link.value, int) or not link.value:
        return None
    line = objects.get(link.value)
    return line if line and line.points else None


def _path(line: TiledObject, scale: float, kept: object) -> tuple[Point, ...]:
    points = line.points + line.points[:1] if line.shape == "polygon" else line.points
    if len(points) > LONGEST_PATH + 1:
        raise FormatError(f"its path has more than {LONGEST_PATH} points; remove some")
    (from_x, from_y), *rest = line.to_layer(points)
    route = [rounded(length * scale) for x, y in rest for length in (x - from_x, y - from_y)]
    numbers = exact.restore(route, kept) if route else ()
    return tuple(zip(numbers[::2], numbers[1::2], strict=True))


def _fitted(kind: str, box: Rect) -> tuple[float, float, float, float]:
    """The game's own things are one tile large: they take the feet or the middle of someone else's."""
    (x, y, width, height), fit = box, kind_named(kind).fit
    if fit is STANDS:
        x, y, width, height = x + (width - TILE) / 2, y + height - TILE, TILE, TILE
    elif fit is FLOATS or not (width and height):
        x, y, width, height = x + (width - TILE) / 2, y + (height - TILE) / 2, TILE, TILE
    return rounded(x), rounded(y), rounded(width), rounded(height)


def _faced(kind: str, values: dict[str, Any], tile: Cell | None) -> dict[str, Any]:
    """Flipping a robot's tile turns the robot round."""
    if kind in ROBOT_KINDS and tile and tile.flip_x and values.pop("facing", None) != "right":
        values["facing"] = "right"
    return values
