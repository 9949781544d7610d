"""A maker's projects, written into a folder by a test."""

import io
import json
import sys
from textwrap import dedent

import numpy as np
import pygame
import pytest
import soundfile
from PIL import Image

from skykit import Project, Scene
from skykit.devtools.hot_reload import load_project
from skykit.runtime.diagnostics import forget_modules
from skykit.tools.files import write_tree
from skykit.tools.starting_points import EXAMPLES

RED, BLUE, GREEN = (255, 0, 0), (0, 0, 255), (0, 255, 0)
SHOOTER = Project(name="Shooter", start=Scene, origin=str(EXAMPLES / "shooter/main.py"))
"""An empty scene with an example's pictures and sounds, for a test that needs some project or other."""

_MAIN = """\
import asyncio
from skykit import *
{above}
class Meadow(Scene):
    area = (160, 120)
    background = "#000000"
{scene}
PROJECT = Project(name="Meadow", start=Meadow, {settings})
if __name__ == "__main__":
    asyncio.run(play(PROJECT))
"""


def main_py(scene, above="", settings=""):
    """`scene` is the body of the class of the first scene."""
    body = "".join(f"    {line}\n" for line in dedent(scene).splitlines())
    return _MAIN.format(above=dedent(above), scene=body, settings=settings).encode()


def line_of(source, words):
    return next(number for number, line in enumerate(source.decode().splitlines(), 1) if words in line)


class Maker:
    def __init__(self, folder):
        self.folder = folder

    def save(self, files):
        write_tree(
            self.folder,
            {name: dedent(data).encode() if isinstance(data, str) else data for name, data in files.items()},
        )

    def project(self, files):
        self.save(files)
        return load_project(self.folder)


@pytest.fixture
def maker(tmp_path, monkeypatch):
    """An empty folder to make a game in. Python forgets the game afterwards."""
    folder = tmp_path / "meadow"
    folder.mkdir()
    monkeypatch.setattr(sys, "path", sys.path[:])
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    yield Maker(folder)
    forget_modules(folder)


def picture_file(image, kind="PNG", **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def chequers(side=16):
    image = Image.new("RGB", (side, side))
    image.putdata([RED if (x + y) % 2 else BLUE for y in range(side) for x in range(side)])
    return image


def stripes(*colours, side=16):
    """A sheet with no gaps, and one colour to a frame."""
    image = Image.new("RGB", (side * len(colours), side))
    for frame, colour in enumerate(colours):
        image.paste(colour, (side * frame, 0, side * frame + side, side))
    return image


def tone(kind, seconds=0.3, rate=22_050, channels=1, **options):
    wave, file = 0.3 * np.sin(np.arange(round(seconds * rate)) * 2 * np.pi * 440 / rate), io.BytesIO()
    soundfile.write(file, np.tile(wave[:, None], channels), rate, format=kind, **options)
    return file.getvalue()


def colours_in(surface):
    return {
        tuple(map(int, each)) for each in np.unique(pygame.surfarray.array3d(surface).reshape(-1, 3), axis=0)
    }


def with_packages(*requirements):
    listed = json.dumps(["skyslice @ file:///nowhere", *requirements])
    return {"pyproject.toml": f"[project]\ndependencies = {listed}"}
