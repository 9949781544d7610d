"""The tileset that a level takes to Tiled, which cannot be relied on to draw SVG."""

import io

import pygame

from game.formats.kinds import BURIED_ROOF_ID, KINDS
from game.formats.level import TILE
from game.formats.tiled.own_tiles import COLUMNS, ROWS
from game.tools.art import things, walls
from game.tools.art.svg import document, placed, tag


def png() -> bytes:
    """Each kind's icon, in the cell of its id. An icon faces right, so a robot's first tile is mirrored."""
    icons, middle = things.frames(), TILE / 2
    cells = {BURIED_ROOF_ID: walls.old_town()["plain-1"]}
    for kind in KINDS.values():
        *turned, plain = kind.tile_ids
        cells[plain] = placed(middle, middle, icons[kind.name])
        for tile_id in turned:
            cells[tile_id] = placed(middle, middle, tag("g", icons[kind.name], transform="scale(-1 1)"))
    parts = (placed(TILE * (n % COLUMNS), TILE * (n // COLUMNS), cells[n]) for n in sorted(cells))
    svg, file = document(TILE * COLUMNS, TILE * ROWS, parts), io.BytesIO()
    pygame.image.save(pygame.image.load(io.BytesIO(svg.encode()), "tiles.svg"), file, "png")
    return file.getvalue()
