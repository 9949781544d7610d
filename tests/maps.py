"""Levels and maps for tests: random ones, hand-written ones, other people's, and real Tiled."""

import io
import os
import random
import subprocess
from pathlib import Path

import pygame
import pytest

from game.formats.level import DISTRICTS, LEGEND, Level, Solid, StripMotion, Thing
from game.formats.tiled.exporter import export_level
from game.formats.tiled.opening import import_level
from game.tools.assets import ASSETS, read_asset
from tests import needs

SAMPLES = Path(os.environ.get("SKYSLICE_TILED_MAPS") or Path(__file__).parents[2] / "shared/tiled-maps")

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


def sample(name):
    if not SAMPLES.is_dir():
        pytest.skip("Tiled's sample maps are absent; SKYSLICE_TILED_MAPS names their folder")
    return SAMPLES / name


def noise(width, height, seed=0):
    """A PNG in which no region looks like another, however it is turned."""
    pixels = random.Random(seed).randbytes(width * height * 3)
    file = io.BytesIO()
    pygame.image.save(pygame.image.frombytes(pixels, (width, height), "RGB"), file, "png")
    return file.getvalue()


def tileset(inside="", attributes="", side=32):
    """Four tiles in a row, on sheet.png."""
    return (
        f'<tileset firstgid="1" name="sheet" tilewidth="{side}" tileheight="{side}" columns="4" {attributes}>'
        f'<image source="sheet.png" width="{4 * side}" height="{side}"/>{inside}</tileset>'
    )


def tile_layer(*rows, name="Picture", attributes=""):
    cells = ",".join(str(gid) for row in rows for gid in row)
    size = f'width="{len(rows[0])}" height="{len(rows)}"'
    return f'<layer name="{name}" {size} {attributes}><data encoding="csv">{cells}</data></layer>'


def map_files(body, width=4, height=3, side=32, attributes="", tiles=None):
    size = f'width="{width}" height="{height}" tilewidth="{side}" tileheight="{side}"'
    text = f'<map orientation="orthogonal" {size} {attributes}>{tiles or tileset(side=side)}{body}</map>'
    return [("map.tmx", text.encode()), ("sheet.png", noise(4 * side, side))]


def imported(body, **options):
    return import_level(map_files(body, **options))


def exported(level, extension=".tmx"):
    return list(export_level(level, extension, read_asset).items())


def write_files(folder, files):
    """Returns the path of the first."""
    for name, data in files:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    return folder / files[0][0]


def _run(program, *arguments, home):
    settings = {"QT_QPA_PLATFORM": "offscreen", "XDG_CONFIG_HOME": str(home), "XDG_RUNTIME_DIR": str(home)}
    command = [needs.program(program), *map(str, arguments)]
    subprocess.run(command, env=os.environ | settings, check=True, capture_output=True, timeout=120)


def resave(path, name):
    """Has Tiled open a map and save it beside itself."""
    target = path.with_name(name)
    _run("tiled", "--export-map", "tmx" if name.endswith(".tmx") else "json", path, target, home=path.parent)
    return target


def rasterise(path, folder, *options):
    _run("tmxrasterizer", *options, path, folder / "drawn.png", home=folder)
    return pygame.image.load(folder / "drawn.png")


def pixels(surface):
    return surface.get_size(), pygame.image.tobytes(surface, "RGBA")
