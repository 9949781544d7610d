"""Tiled maps for tests: hand-written ones, other people's, and real Tiled."""

import io
import os
import random
import subprocess
from pathlib import Path

import pygame
import pytest

from tests import needs

SAMPLES = Path(os.environ.get("SKYSLICE_TILED_MAPS") or Path(__file__).parents[2] / "shared/tiled-maps")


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
