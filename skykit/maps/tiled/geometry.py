"""Tiled's shapes as upright boxes, which are all that a body collides with."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise
from math import ceil, cos, radians, sin, tau

from skykit.maps.tiled import limits
from skykit.maps.tiled.flat import Box, FlatObject, FlatTile
from skykit.maps.tiled.solid import Solid

Point = tuple[float, float]
_QUARTERS: dict[float, Point] = {0: (1, 0), 90: (0, 1), 180: (-1, 0), 270: (0, -1)}  # exact
_LINE_DEPTH = 0.5  # of a step


def turn(x: float, y: float, degrees: float) -> Point:
    """Clockwise about 0, 0."""
    along, across = _QUARTERS.get(degrees % 360) or (cos(radians(degrees)), sin(radians(degrees)))
    return x * along - y * across, x * across + y * along


def bounding(points: Sequence[Point]) -> Box:
    xs, ys = zip(*points, strict=True)
    return Box(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))


def corners(box: Box) -> list[Point]:
    x, y, width, height = box
    return [(x, y), (x + width, y), (x + width, y + height), (x, y + height)]


def placed(item: FlatObject, points: Iterable[Point]) -> list[Point]:
    """Points of an object's own, where its position and rotation put them."""
    return [(item.x + x, item.y + y) for x, y in (turn(x, y, item.rotation) for x, y in points)]


def box_of(item: FlatObject) -> Box:
    if item.rotation or item.points:
        return bounding(placed(item, item.points or corners(item.box)))
    x, y, width, height = item.box
    return Box(item.x + x + min(width, 0), item.y + y + min(height, 0), abs(width), abs(height))


def outline(item: FlatObject) -> list[Point]:
    """The edge of a shape. It ends where it began, unless it is a line."""
    points = list(item.points) or corners(item.box)
    if item.shape == "ellipse":
        across, down = item.box.width / 2, item.box.height / 2
        points = [(across * (1 + cos(n * tau / 16)), down * (1 + sin(n * tau / 16))) for n in range(16)]
    return placed(item, points if item.shape == "polyline" else points + points[:1])


def tile_outlines(tile: FlatTile, box: Box) -> list[list[Point]]:
    """The collision shapes of a tile that is drawn over this box, or the whole box if it has none."""

    def moved(point: Point) -> Point:
        x, y = point[0] / tile.sprite.width, point[1] / tile.sprite.height
        x, y = (y, x) if tile.swap_axes else (x, y)
        x, y = 1 - x if tile.flip_x else x, 1 - y if tile.flip_y else y
        return box.x + x * box.width, box.y + y * box.height

    shapes = [list(map(moved, outline(shape))) for shape in tile.collision if shape.shape != "point"]
    return shapes or [corners(box) + corners(box)[:1]]


def is_upright(points: Sequence[Point]) -> bool:
    return all(x == to_x or y == to_y for (x, y), (to_x, to_y) in pairwise(points))


def boxes_of(points: Sequence[Point], one_way: bool, step: float, budget: limits.Budget) -> list[Solid]:
    """Fill an outline with boxes, a slope becoming steps. A line becomes ledges to land on."""
    if len(points) == 5 and points[0] == points[-1] and is_upright(points):
        return [Solid(*bounding(points), one_way)]
    edges = [sorted(pair) for pair in pairwise(points) if pair[0][0] != pair[1][0]]
    cuts = {x for x, _ in points}
    for (left, start), (right, end) in edges:
        if start != end:
            budget.spend(limits.SOLID_PARTS, ceil((right - left) / step))
            cuts.update(n * step for n in range(ceil(left / step), ceil(right / step)))
    xs = sorted(cuts)
    place = {x: n for n, x in enumerate(xs)}
    budget.spend(limits.SOLID_PARTS, sum(place[right] - place[left] for (left, _), (right, _) in edges))
    crossings: dict[int, list[float]] = defaultdict(list)
    for (left, start), (right, end) in edges:
        for n in range(place[left], place[right]):
            crossings[n].append(start + (end - start) * ((xs[n] + xs[n + 1]) / 2 - left) / (right - left))
    boxes = []
    for n, ys in crossings.items():
        x, width = xs[n], xs[n + 1] - xs[n]
        if points[0] == points[-1]:
            ys.sort()
            spans = zip(ys[::2], ys[1::2], strict=True)
            boxes += [Solid(x, top, width, bottom - top, one_way) for top, bottom in spans]
        else:
            boxes += [Solid(x, y, width, step * _LINE_DEPTH, True) for y in ys]
    return merged(boxes)


def merged(boxes: Iterable[Solid]) -> list[Solid]:
    """Join boxes that continue each other: along rows, and then down, unless each is a ledge of its own."""
    rows: list[Solid] = []
    for box in sorted(set(boxes), key=lambda box: (box.y, box.height, box.one_way, box.x, box.width)):
        last = rows[-1] if rows else None
        if last and (last.y, last[3:]) == (box.y, box[3:]) and box.x <= last.x + last.width + 1e-6:
            rows[-1] = Solid(last.x, last.y, max(last.width, box.x + box.width - last.x), *box[3:])
        else:
            rows.append(box)
    blocks: list[Solid] = []
    for box in sorted(rows, key=lambda box: (box.x, box.width, box.one_way, box.y)):
        last = blocks[-1] if blocks and not box.one_way else None
        if last and last[::2] == box[::2] and box.y <= last.y + last.height + 1e-6:
            blocks[-1] = last._replace(height=max(last.height, box.y + box.height - last.y))
        else:
            blocks.append(box)
    return blocks
