"""Skyslice's levels for tests of its formats: the campaign's, a small one and random ones."""

import random

from game.formats.level import DISTRICTS, LEGEND, Level, Solid, StripMotion, Thing
from game.formats.tiled.exporter import export_level
from game.formats.tiled.opening import import_level
from game.tools.assets import ASSETS, read_asset
from tests.maps import map_files

LEVELS = sorted(path.stem for path in (ASSETS / "levels").glob("*.sky"))


SMALL = Level(
    ("......o.?B!..C..G", "@.w.W.K.===..####", "#####^^##*~~J####"),
    "Café <night> & day",
    "docks",
    0.25,
    (
        Thing("platform", 64, 16, 96, 16, ((0, 32), (100.5, 32)), {"speed": 55, "phase": 0.5}),
        Thing("sign", 32, 32, properties={"text": "Jump!\nNow, “go”"}),
        Thing("winged", 250.123456, 10, properties={"facing": "right", "reckless": True}),
    ),
    (Solid(400, 10, 50, 8, True),),
)


_TEXTS = (
    "",
    " ",
    "a",
    "<b>&amp;\"'",
    "two\nlines",
    " edge\n",
    "\r\n\t",
    "\0",
    "日本語 👩‍🚀",
    "\u2028",
    "007",
    "true",
)


_KEYS = ("facing", "speed", "path", "text", "solid", "one-way", "name", "skyslice-exact", *_TEXTS)


_KINDS = (*LEGEND.values(), "platform", "platform", "sign", "coin", "solid", "Gem", "lamp", "=", *_TEXTS)


def random_level(seed):
    """Full of what formats get wrong: awkward text, long fractions, and names that mean something else."""
    rng = random.Random(seed)

    def length(least=-500):
        return rng.choice(
            (rng.randint(least, 64_000), rng.uniform(least, 64_000), rng.randint(0, 99) / 4, 32)
        )

    def value(depth=0):
        if depth < 2 and rng.random() < 0.15:
            return rng.choice(([value(depth + 1)], {rng.choice(_KEYS): value(depth + 1)}))
        return rng.choice((*_TEXTS, "right", "left", True, False, None, 7, -(2**40), 0.1, 1e-9, rng.random()))

    def thing():
        path = tuple((length(), length()) for _ in range(rng.choice((0, 0, 1, 4))))
        properties = {rng.choice(_KEYS): value() for _ in range(rng.randint(0, 4))}
        return Thing(rng.choice(_KINDS), length(), length(), length(0), length(0), path, properties)

    width, letters = rng.randint(1, 40), "." * rng.choice((0, 30, 9000)) + "".join(LEGEND)
    return Level(
        tuple("".join(rng.choices(letters, k=width)) for _ in range(rng.randint(1, 12))),
        rng.choice(_TEXTS),
        rng.choice(DISTRICTS),
        rng.choice((0, 1, rng.random())),
        tuple(thing() for _ in range(rng.randint(0, 12))),
        tuple(Solid(length(), length(), length(0), length(0), rng.random() < 0.5) for _ in range(seed % 5)),
        tuple(StripMotion(rng.uniform(0.01, 50), rng.uniform(-9, 9)) for _ in range(5 * (seed % 2))),
    )


def imported(body, **options):
    return import_level(map_files(body, **options))


def exported(level, extension=".tmx"):
    return list(export_level(level, extension, read_asset).items())
