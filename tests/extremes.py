"""Levels that are within every limit of the file, and as hard to draw or to play as those allow.

Each recipe takes a seeded generator and how many things to make, and changes a small winnable level.
"""

import struct
import zlib
from dataclasses import replace
from random import Random

from game.formats.level import LEGEND, TILE, ArtImage, ArtLayer, ArtPiece, Level, Solid, Thing
from game.formats.sky import FARTHEST

START = (40 * TILE, 39 * TILE)
KINDS = sorted({*LEGEND.values(), "sign", "unknown"} - {"start", "goal"})


def ground(columns=160, rows=48):
    cells = ["." * columns] * 39 + [("." * 40 + "@").ljust(columns - 1, ".") + "G"]
    return Level((*cells, *["#" * columns] * (rows - 40)))


def png(side, rng):
    """Eight bands of colour, so that even a large one is a small file."""
    bands = [b"\0" + (rng.randbytes(3) + b"\xc8") * side for _ in range(8)]
    packer = zlib.compressobj(1)
    pixels = b"".join(packer.compress(bands[8 * row // side]) for row in range(side)) + packer.flush()
    chunks = (b"IHDR" + struct.pack(">IIBBBBB", side, side, 8, 6, 0, 0, 0), b"IDAT" + pixels, b"IEND")
    framed = (
        struct.pack(">I", len(each) - 4) + each + struct.pack(">I", zlib.crc32(each)) for each in chunks
    )
    return b"\x89PNG\r\n\x1a\n" + b"".join(framed)


def with_art(rng, *layers, side=64, level=None):
    return replace(level or ground(), layers=layers, images={"a": ArtImage(png(side, rng), 0xFFEEDD)})


def near_start(rng, reach):
    return START[0] + rng.uniform(-reach, reach), START[1] + rng.uniform(-reach, reach)


def piece(rng, side, *, source=(0, 0, 64, 64), reach=100, degrees=0):
    x, y = near_start(rng, reach)
    width, height = (side * rng.choice((1, -1)) for _ in "xy")
    return ArtPiece("a", *source, round(x - width / 2, 2), round(y - height / 2, 2), width, height, degrees)


def huge_art(rng, count):
    return with_art(rng, ArtLayer(pieces=(piece(rng, rng.choice((12_800, FARTHEST)), source=(0, 0, 8, 8)),)))


def turned_art(rng, count):
    pieces = (
        piece(rng, rng.choice((300, 5000, FARTHEST)), degrees=rng.uniform(0, 360)) for _ in range(count)
    )
    return with_art(rng, ArtLayer(pieces=tuple(pieces)))


def tiny_art(rng, count):
    sides = (5e-324, 1e-9, 0.4, 1, 64, FARTHEST)

    def odd():
        source = (rng.uniform(-9, 70), rng.uniform(-9, 70), rng.choice(sides), rng.choice(sides))
        width, height = rng.choice((0, *sides)), rng.choice((0, *sides))
        return ArtPiece("a", *source, *near_start(rng, 400), width, height, rng.choice((0, 90, 1e-9, 33)))

    return with_art(rng, ArtLayer(pieces=tuple(odd() for _ in range(count))))


def stacked_art(rng, count):
    return with_art(rng, ArtLayer(pieces=tuple(piece(rng, 32, reach=300) for _ in range(10 * count))))


def repeated_art(rng, count):
    layers = (
        ArtLayer("", (piece(rng, side),), (rng.random(), rng.random()), (8, 8), rng.choice((0, 1000)))
        for side in rng.choices((8, 64, FARTHEST), k=count // 20)
    )
    return with_art(rng, *layers)


def tiled_art(rng, count):
    """Five full layers, as a map from Tiled has."""
    cells = [(x * TILE, y * TILE) for x in range(count // 20) for y in range(48)]
    layers = (
        ArtLayer(
            "", tuple(ArtPiece("a", 16 * rng.randrange(4), 0, 16, 16, x, y, TILE, TILE) for x, y in cells)
        )
        for _ in range(5)
    )
    return with_art(rng, *layers)


def shrunken_art(rng, count):
    side = 8192 if count > 5000 else 1024
    sources = ((rng.randrange(side // 2), 0, side // 2, side) for _ in range(count // 10))
    pieces = tuple(piece(rng, rng.choice((32, 500)), source=source, reach=1500) for source in sources)
    return with_art(rng, ArtLayer(pieces=pieces), side=side)


def stacked(rng, count, kind=None):
    return replace(ground(), things=(Thing(kind or rng.choice(KINDS), *START),) * count)


def heaped(rng, count, kind=None):
    kind = kind or rng.choice(KINDS)
    return replace(ground(), things=tuple(Thing(kind, *near_start(rng, 40)) for _ in range(count)))


def strewn(rng, count):
    return replace(
        ground(), things=tuple(Thing(rng.choice(KINDS), *near_start(rng, 1200)) for _ in range(count))
    )


def huge_things(rng, count):
    kinds = ("gem", "sign", "false-wall", "updraft", "checkpoint", "unknown", "cube", "walker")
    things = (
        Thing(rng.choice(kinds), *near_start(rng, 1200), FARTHEST, rng.uniform(1, 900)) for _ in range(count)
    )
    return replace(ground(), things=tuple(things))


def stacked_solids(rng, count):
    return replace(ground(), solids=(Solid(0, START[1] + TILE, FARTHEST, FARTHEST),) * count)


def filled(rng, count, tile=None):
    tile, level = tile or rng.choice(sorted(LEGEND.keys() - {"@", "G"})), ground()
    return replace(level, rows=tuple(row.replace(".", tile) for row in level.rows))


def tangled_platforms(rng, count):
    def platform():
        path = tuple((rng.uniform(-3000, 3000), rng.uniform(-3000, 3000)) for _ in range(count // 80))
        return Thing("platform", *near_start(rng, 600), rng.choice((96, FARTHEST)), 12, path)

    return replace(ground(), things=tuple(platform() for _ in range(300)))


def vast(rng, count):
    """The largest grid, with objects all over it and no start to look at."""
    level = ground(2000, 500)
    rows = tuple(row.replace("@", ".") for row in level.rows)
    rows = (*rows[:-100], *("o" * (count // 50) + row[count // 50 :] for row in rows[-100:]))
    things = (Thing(rng.choice(KINDS), rng.uniform(0, 64_000), rng.uniform(0, 16_000)) for _ in range(count))
    return replace(level, rows=rows, things=tuple(things))


RECIPES = {
    recipe.__name__: recipe
    for recipe in (
        *(huge_art, turned_art, tiny_art, stacked_art, repeated_art, tiled_art, shrunken_art),
        *(stacked, heaped, strewn, huge_things, stacked_solids, filled, tangled_platforms, vast),
    )
}


def extreme(name, seed, count=20_000, **options):
    """At 20,000, a recipe is at or near a limit."""
    return RECIPES[name](Random(seed), count, **options)
