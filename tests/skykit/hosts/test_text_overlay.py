"""Text that is lifted out of a frame with few pixels, to be shown with all of the screen's."""

import os
import subprocess
import sys
from random import Random

import pygame
import pytest

from skykit import DrawList, Picture
from skykit.hosts.sdl.platform import PygamePlatform
from skykit.runtime.stores import MemoryStore
from tests.checkout import ROOT
from tests.projects import SHOOTER

ICON, RED, WHITE = Picture("tiles", 0, 0, 32, 32, 16, 16), 0xFF0000, 0xFFFFFF
ALL = ["shadow", "word", "apart"]


def clipped(out, draw):
    out.clip(0, 100, 200, 20)
    draw(out)


# What is drawn after "word" and its shadow, which are at (50, 50), and the lines that can still be lifted.
OVER_TEXT = {
    "nothing": (lambda out: None, ALL),
    "a veil": (lambda out: out.rect(0, 0, 200, 200, 0, 0.5), []),
    "a clear veil": (lambda out: out.rect(0, 0, 200, 200, 0, 0), ALL),
    "a box": (lambda out: out.rect(55, 45, 5, 5, RED), ["apart"]),
    "a box on the shadow's end": (lambda out: out.rect(110, 50, 5, 5, RED), ["word", "apart"]),
    "a ring around it": (lambda out: out.rect(30, 30, 120, 45, RED, radius=8, outline=3), ALL),
    "a ring through it": (lambda out: out.rect(60, 30, 120, 45, RED, outline=3), ["apart"]),
    "a gradient": (lambda out: out.gradient(55, 45, 5, 5, RED, 0), ["apart"]),
    "a polygon": (lambda out: out.polygon([0, 0, 70, 50, 0, 60], RED), ["apart"]),
    "a wide line": (lambda out: out.line([0, 30, 200, 30], 30, RED), ["apart"]),
    "a thin line": (lambda out: out.line([0, 30, 200, 30], 2, RED), ALL),
    "a picture": (lambda out: out.picture(ICON, 60, 50), ["apart"]),
    "a turned picture": (lambda out: out.picture(ICON, 60, 50, angle=1, scale_x=1.5), ["apart"]),
    "a far picture": (lambda out: out.picture(ICON, 170, 100, angle=1), ALL),
    "a crowd": (lambda out: out.stamps([out.picture_id(ICON), 60, 50] * 1200), ["apart"]),
    "a clipped veil": (lambda out: clipped(out, lambda out: out.rect(0, 0, 200, 200, RED)), ALL),
    "a line that is cut": (lambda out: clipped(out, lambda out: out.text("cut", 9, 100, 20, RED)), ALL),
    "a line that is not": (lambda out: clipped(out, lambda out: out.text("in", 9, 110, 9, 0)), [*ALL, "in"]),
    "a huge line": (lambda out: out.text("W", 50, 50, 80, RED), ["apart"]),
}


def text_under(draw):
    out = DrawList()
    out.rect(0, 0, 200, 200, 0x203040)
    out.text("shadow", 52, 52, 20, 0)
    out.text("word", 50, 50, 20, WHITE)
    out.text("apart", 50, 170, 20, WHITE)
    draw(out)
    return out


@pytest.fixture
def painter():
    platform = PygamePlatform(SHOOTER, MemoryStore(), serve=None)
    pygame.display.set_mode((200, 200))
    return platform.painter


def lifted_from(painter, out):
    """Put back, the lines must give the picture that would have been painted with them."""
    whole, parts = (pygame.Surface((200, 200), depth=32) for _ in range(2))
    assert painter.paint(whole, out) == []
    lines = painter.paint(parts, out, overlays=lambda line: True)
    for line in lines:
        painter.letters(line).blit_on(parts)
    assert pygame.image.tobytes(parts, "RGB") == pygame.image.tobytes(whole, "RGB")
    return [line.text for line in lines]


@pytest.mark.parametrize("name", OVER_TEXT)
def test_a_line_is_lifted_unless_something_covers_it(painter, name):
    draw, lifted = OVER_TEXT[name]
    assert lifted_from(painter, text_under(draw)) == lifted


def test_lifting_never_changes_what_is_in_front(painter):
    rng, lifted = Random(1), 0
    for _ in range(150):
        out = DrawList()
        for _ in range(12):
            x, y, colour = rng.randrange(-20, 200), rng.randrange(200), rng.getrandbits(24)
            if rng.random() < 0.6:
                out.text("1000", x, y, rng.randrange(8, 40), colour, rng.choice((1, 0.5)))
            else:
                out.rect(x, y, rng.randrange(90), rng.randrange(90), colour, outline=rng.choice((0, 2)))
        lifted += len(lifted_from(painter, out))
    assert lifted > 500


# A real window, with half of its pixels. The letters that reach the display are saved.
HALF_A_WINDOW = """
import pygame
from tests.projects import SHOOTER
from skykit import DrawList
from skykit import Resized
from skykit.hosts.sdl.desktop.host import DesktopHost
from skykit.runtime.stores import MemoryStore

host, out = DesktopHost(SHOOTER, MemoryStore()), DrawList()
host.resolution.view = Resized(*host.window.size, 0.5)
out.rect(0, 0, 2000, 2000, 0x0000FF)
out.text("Sharp", 50, 50, 20, 0xFFFF00)
for _ in range(3):
    pygame.event.get()
    host.paint(out)
print("painted", flush=True)
input()
"""


@pytest.mark.parametrize("screen", ["plain", "gpu"])  # Xvfb imitates one
def test_a_window_shows_a_lifted_line_with_all_of_its_pixels(display, painter, screen):
    variables = {"DISPLAY": display[0], "SDL_VIDEODRIVER": "x11", "SKYKIT_SCREEN": screen}
    command, pipe = [sys.executable, "-c", HALF_A_WINDOW], subprocess.PIPE
    with subprocess.Popen(command, cwd=ROOT, env=os.environ | variables, stdin=pipe, stdout=pipe) as window:
        assert b"painted\n" in window.stdout
        pixels = memoryview(display[1].read_bytes()).cast("I")
        yellow = sum(pixel & WHITE == 0xFFFF00 for pixel in pixels)
        window.kill()
    solid = pygame.mask.from_surface(painter.typefaces[""].render("Sharp", 40, 0xFFFF00), 254).count()
    assert yellow == pytest.approx(solid, rel=0.05)
