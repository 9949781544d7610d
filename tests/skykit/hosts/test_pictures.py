"""A maker's pictures and fonts, as the window paints them. tests/browser/test_projects.py has the page."""

from pathlib import Path

import pygame
import pytest
from PIL import Image

from skykit.testing import Player
from tests.projects import BLUE, GREEN, RED, chequers, colours_in, main_py, picture_file, stripes

BLACK = (0, 0, 0)
BLOCKS = "".join(
    f'<rect x="{16 * at}" width="16" height="16" fill="{fill}"/>'
    for at, fill in enumerate(["#0f0", "red", "#0f0"])
)


def painted(maker, files, draw, settings="", **screen):
    main = main_py(f"def draw(self, out, blend):\n    {draw}", settings=settings)
    return Player(maker.project({"main.py": main} | files), **{"size": (160, 120)} | screen).picture()


@pytest.mark.parametrize("ratio", [1, 1.5, 2.625])
@pytest.mark.parametrize("pose", ["", "scale_x=4, scale_y=4", "scale_x=-1", "scale_x=2.3, angle=0.5"])
def test_pixel_art_keeps_its_two_colours(maker, ratio, pose):
    draw = f'out.picture(Sheet("hero", 16, 16)[0], -10.3, -20.6, {pose})'
    picture = painted(
        maker, {"assets/art/hero.png": picture_file(chequers())}, draw, "pixel_art=True", ratio=ratio
    )
    assert colours_in(picture) == {BLACK, RED, BLUE}


@pytest.mark.parametrize(
    "pose", ["out.space(0.7); out.picture(frame, 9, 9)", "out.picture(frame, 0, 0, scale_x=0.7)"]
)
@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("sheet.png", picture_file(stripes(GREEN, RED, GREEN))),
        ("sheet.svg", f'<svg xmlns="http://www.w3.org/2000/svg" width="48" height="16">{BLOCKS}</svg>'),
    ],
    ids=["png", "svg"],
)
def test_a_frame_takes_no_colour_from_its_neighbours(maker, name, data, pose):
    picture = painted(maker, {f"assets/art/{name}": data}, f'frame = Sheet("sheet", 16, 16, 3)[1]; {pose}')
    assert max(red for red, _, _ in colours_in(picture)) > 250
    assert {green for _, green, _ in colours_in(picture)} == {0}


def _half_clear(mode):
    image = Image.new("RGBA", (16, 16), (0, 255, 0, 0))
    image.paste((255, 255, 255, 255), (0, 0, 8, 16))
    return image.convert(mode)


def _sideways():
    image, exif = Image.new("RGB", (16, 16)), Image.Exif()
    image.paste((255, 255, 255), (0, 8, 16, 16))
    exif[0x0112] = 6
    return picture_file(image, "JPEG", exif=exif, quality=100)


# Each is white on the left, and clear or black on the right.
HALVES = {
    "rgba.png": picture_file(_half_clear("RGBA")),
    "palette.png": picture_file(_half_clear("P")),
    "grey-alpha.png": picture_file(_half_clear("LA")),
    "keyed.png": picture_file(_half_clear("RGB"), transparency=GREEN),
    "one-bit.png": picture_file(_half_clear("RGBA").getchannel("A").convert("1")),
    "deep.png": picture_file(
        _half_clear("RGBA").getchannel("A").convert("I").point(lambda v: v * 257).convert("I;16")
    ),
    "in/a folder/żółw.PNG": picture_file(_half_clear("RGBA")),
    "lossless.webp": picture_file(_half_clear("RGBA"), "WEBP", lossless=True),
    "sideways.jpg": _sideways(),
    "box-only.svg": b'<svg viewBox="0 0 16 16"><rect width="8" height="16" fill="#fff"/></svg>',
    "inkscape.svg": b"""<?xml version="1.0"?><svg xmlns="http://www.w3.org/2000/svg"
        width='12pt' height='12pt' viewBox='10 10 2 2'>
        <rect x="10" y="10" width="1" height="2" fill="#fff"/></svg>""",
}


def is_half_white(picture, x, y):
    return min(picture.get_at((x + 3, y + 8))[:3]) > 245 and max(picture.get_at((x + 12, y + 8))[:3]) < 10


@pytest.mark.parametrize("settings", ["", "pixel_art=True"])
@pytest.mark.parametrize("file", HALVES)
def test_a_picture_of_any_usual_kind_is_found_by_name(maker, file, settings):
    draw = f"out.picture(Sheet({file.rpartition('.')[0]!r}, 16, 16)[0], 0, 0)"
    assert is_half_white(painted(maker, {f"assets/art/{file}": HALVES[file]}, draw, settings), 80, 60)


def test_a_second_font_is_used_by_name(maker):
    other = Path(pygame.__file__).with_name("freesansbold.ttf").read_bytes()
    draw = 'out.text("Illicit", -70, 20, 30, "#00f", font="plain"); out.text("Illicit", -70, -20, 30, "#f00")'
    picture = painted(maker, {"assets/font/plain.ttf": other}, draw)
    red, blue = (pygame.mask.from_threshold(picture, colour, (60, 60, 60)) for colour in (RED, BLUE))
    assert red.count() > 100 and blue.count() > 100 and abs(red.count() - blue.count()) > 20
