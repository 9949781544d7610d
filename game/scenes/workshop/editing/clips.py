"""Cut and paste: taking part of a level out, and putting it there or in another level.

A clip is itself a small level: its rows, objects, solids and art, from its own top-left corner.
"""

import re
from dataclasses import replace
from math import ceil, floor

from game.formats.level import EMPTY, TILE, ArtLayer, Level, Solid, Thing
from game.formats.readiness import has
from game.scenes.workshop.editing import edits
from game.scenes.workshop.editing.carving import carve, is_fixed
from game.scenes.workshop.editing.edits import Area, Cell

_FILLED = re.compile(f"[^{EMPTY}]+")


def area_of(clip: Level, corner: Cell) -> Area:
    return Area(*corner, corner[0] + len(clip.rows[0]) - 1, corner[1] + len(clip.rows) - 1)


def is_empty(clip: Level) -> bool:
    return not (clip.things or clip.solids or clip.layers or any(map(_FILLED.search, clip.rows)))


def filled_area(clip: Level) -> Area:
    """The least part of a clip that holds all its tiles, and all of its objects that lies within it."""
    whole = edits.whole(clip)
    areas: list[Area | None] = [
        Area(len(row) - len(row.lstrip(EMPTY)), number, len(row.rstrip(EMPTY)) - 1, number)
        for number, row in enumerate(clip.rows)
        if row.strip(EMPTY)
    ]
    areas += [_cells_under(box).within(whole) for box in clip.things + clip.solids]
    if clip.layers or not any(areas):
        return whole
    lefts, tops, rights, bottoms = zip(*filter(None, areas), strict=True)
    return Area(min(lefts), min(tops), max(rights), max(bottoms))


def lift(level: Level, area: Area) -> tuple[Level, Level]:
    """The level without what is in an area, and a clip of that. The area must lie within the level."""
    carving = carve(level, area.edges)
    used = {piece.image for layer in carving.layers for piece in layer.pieces}
    clip = Level(
        tuple(row[area.left : area.right + 1] for row in level.rows[area.top : area.bottom + 1]),
        things=tuple(filter(area.touches, level.things)),
        solids=carving.solids,
        layers=carving.layers,
        images={name: image for name, image in level.images.items() if name in used},
    )
    return edits.cleared(carving.rest, area), edits.shifted(clip, -area.left, -area.top)


def fitted(clip: Level, level: Level) -> Level:
    """A clip made ready for a level, which keeps its own start and goal and the names of its images."""
    if level.is_hopper or has(level, "start"):
        clip = edits.without(edits.without(clip, "start"), "hopper")
    if has(level, "goal"):
        clip = edits.without(clip, "goal")
    names = {}
    for name, image in clip.images.items():
        names[name] = name
        while level.images.get(names[name], image) != image or names[name] in clip.images.keys() - {name}:
            names[name] += "+"
    layers = (
        replace(layer, pieces=tuple(piece._replace(image=names[piece.image]) for piece in layer.pieces))
        for layer in clip.layers
    )
    return replace(clip, layers=tuple(layers), images={names[name]: clip.images[name] for name in names})


def lay(level: Level, clip: Level, corner: Cell) -> Level:
    """Its `filled_area` must land inside the level. Empty cells leave what is under them."""
    (left, top), rows = corner, list(level.rows)
    for number, row in enumerate(clip.rows, top):
        if 0 <= number < len(rows):
            cells = list(rows[number])
            for run in _FILLED.finditer(row, max(0, -left), max(0, len(cells) - left)):
                cells[left + run.start() : left + run.end()] = run[0]
            rows[number] = "".join(cells)
    clip = edits.shifted(clip, left, top)
    return replace(
        level,
        rows=tuple(rows),
        things=level.things + clip.things,
        solids=level.solids + clip.solids,
        layers=_joined(level.layers, clip.layers),
        images=level.images | clip.images,
    )


def _cells_under(box: Thing | Solid) -> Area:
    right, bottom = box.x + max(1, box.width), box.y + max(1, box.height)
    return Area(floor(box.x / TILE), floor(box.y / TILE), ceil(right / TILE) - 1, ceil(bottom / TILE) - 1)


def _joined(layers: tuple[ArtLayer, ...], added: tuple[ArtLayer, ...]) -> tuple[ArtLayer, ...]:
    """Pieces go back into the layer that they came from, if the level has one like it."""
    if not added:
        return layers
    joined = list(layers)
    for layer in added:
        for number, other in enumerate(joined):
            if is_fixed(other) and replace(other, pieces=()) == replace(layer, pieces=()):
                joined[number] = replace(other, pieces=other.pieces + layer.pieces)
                break
        else:
            joined.append(layer)
    return tuple(joined)
