"""Cuts a box out of a level's unseen solids, and out of the art that shows them, so that the two agree."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from game.formats.level import ArtLayer, ArtPiece, Edges, Level, Solid
from game.formats.pieces import around, edges_of, split_piece
from skykit import SpatialIndex

_GROUND_SHARE = 0.25  # a piece with this much of it solid is a picture of the ground, and not a backdrop
_MOST_LOOKED_AT = 64  # solids looked at in one place


class Carving(NamedTuple):
    rest: Level
    solids: tuple[Solid, ...] = ()  # what was cut out
    layers: tuple[ArtLayer, ...] = ()


class _Found(NamedTuple):
    layer: int
    place: int  # in its layer
    edges: Edges


def is_fixed(layer: ArtLayer) -> bool:
    """Whether it stays in its place among the tiles."""
    return layer.parallax == (1, 1) and not any(layer.repeat) and not layer.drift


def carve(level: Level, box: Edges) -> Carving:
    kept: list[Solid] = []
    taken: list[Solid] = []
    left, top, right, bottom = box
    for solid in dict.fromkeys(level.solids):
        x, y, width, height, one_way = solid
        if x < right and y < bottom and x + max(width, 1e-6) > left and y + max(height, 1e-6) > top:
            hole = _shared(solid.edges(), box)
            kept += [_solid(part, one_way) for part in around(solid.edges(), hole)]
            taken.append(_solid(hole, one_way))
        else:
            kept.append(solid)
    rest = replace(level, solids=tuple(kept)) if taken else level
    rest, layers = _cut_art(rest, box, _ground(level, _art_in(level, box), taken) if level.solids else [])
    return Carving(rest, tuple(taken), layers)


def peel(level: Level, box: Edges) -> Level:
    """Cut a box out of the front piece of art there, though nothing solid goes with it."""
    return _cut_art(level, box, _art_in(level, box)[-1:])[0]


def _art_in(level: Level, box: Edges) -> list[_Found]:
    """From back to front."""
    left, top, right, bottom = box
    found = []
    for number, layer in enumerate(level.layers):
        for place, piece in enumerate(layer.pieces if is_fixed(layer) else ()):
            reach = abs(piece.width) + abs(piece.height)  # a quick test, since there may be a great many
            if left - 2 * reach < piece.x < right + 2 * reach:
                edges = edges_of(piece)
                if edges[0] < right and edges[2] > left and edges[1] < bottom and edges[3] > top:
                    found.append(_Found(number, place, edges))
    return sorted(found, key=lambda each: level.layers[each.layer].in_front)


def _ground(level: Level, art: list[_Found], taken: list[Solid]) -> list[_Found]:
    """The pieces that are largely solid. A solid that has none, such as a thin ledge, takes the front one."""
    if not art:
        return []
    lefts, tops, rights, bottoms = zip(*(each.edges for each in art), strict=True)
    reach = min(lefts), min(tops), max(rights), max(bottoms)
    solids: SpatialIndex[Edges] = SpatialIndex()
    for solid in level.solids:
        if solid.x < reach[2] and solid.x + solid.width > reach[0] and _area(_shared(solid.edges(), reach)):
            solids.add(solid.edges(), *solid[:4])
    pieces: SpatialIndex[_Found] = SpatialIndex()
    ground = set()
    for each in art:
        place = _solid(each.edges)[:4]
        pieces.add(each, *place)
        covered = sum(
            _area(_shared(entry.value, each.edges)) for entry in solids.entries(*place, most=_MOST_LOOKED_AT)
        )
        if covered >= _GROUND_SHARE * _area(each.edges):
            ground.add(each)
    for solid in taken:
        over = [entry.value for entry in pieces.entries(*solid[:4], most=_MOST_LOOKED_AT)]
        if ground.isdisjoint(over):
            middle_y = solid.y + solid.height / 2
            for x in range(int(solid.x) + 1, int(solid.x + solid.width) + 1, 16):
                ground.update(entry.value for entry in pieces.entries(x, middle_y, most=_MOST_LOOKED_AT)[-1:])
    return sorted(ground)


def _cut_art(level: Level, box: Edges, chosen: Iterable[_Found]) -> tuple[Level, tuple[ArtLayer, ...]]:
    """The level without those pieces' parts in the box, and layers of those parts. `chosen` is in order."""
    places: dict[int, list[int]] = {}
    for each in chosen:
        places.setdefault(each.layer, []).append(each.place)
    layers, taken = list(level.layers), []
    for number, in_layer in places.items():
        pieces, done = layers[number].pieces, 0
        kept: list[ArtPiece] = []
        inside: list[ArtPiece] = []
        for place in in_layer:
            part, rest = split_piece(pieces[place], box)
            kept += (*pieces[done:place], *rest)
            inside += [part] if part else []
            done = place + 1
        if inside:
            taken.append(replace(layers[number], pieces=tuple(inside)))
            layers[number] = replace(layers[number], pieces=(*kept, *pieces[done:]))
    return (replace(level, layers=tuple(layers)) if taken else level), tuple(taken)


def _solid(edges: Edges, one_way: bool = False) -> Solid:
    left, top, right, bottom = edges
    return Solid(left, top, right - left, bottom - top, one_way)


def _shared(one: Edges, other: Edges) -> Edges:
    return max(one[0], other[0]), max(one[1], other[1]), min(one[2], other[2]), min(one[3], other[3])


def _area(edges: Edges) -> float:
    return max(0.0, edges[2] - edges[0]) * max(0.0, edges[3] - edges[1])
