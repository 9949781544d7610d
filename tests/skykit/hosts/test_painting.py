"""The pygame painter's text, and its pictures at any size."""

import io
from random import Random

import pygame
import pytest

from skykit import ComposeImage, DrawList, Picture, RegisterImage
from skykit.hosts.sdl.desktop.screens import PlainScreen
from skykit.hosts.sdl.painting import text
from skykit.hosts.sdl.platform import PygamePlatform
from skykit.runtime.stores import MemoryStore
from tests.maps import noise
from tests.projects import SHOOTER

NAME = "Łódź Привет"


@pytest.fixture
def host():
    platform = PygamePlatform(SHOOTER, MemoryStore(), serve=None)
    pygame.display.set_mode((200, 200))
    return platform


def painted(host, out):
    screen = pygame.display.get_surface()
    screen.fill(0)
    host.painter.paint(screen, out)
    return pygame.surfarray.array3d(screen).astype(int)


@pytest.mark.parametrize("system", ["linux", "emscripten"])
def test_letters_that_the_font_lacks_are_each_drawn_on_its_baseline(host, monkeypatch, system):
    monkeypatch.setattr(text.sys, "platform", system)
    face = text.Typefaces(host.assets.fonts, host.assets.files, SHOOTER.font)[""]

    def ink(line):
        return pygame.mask.from_surface(face.render(line, 40, 0xFFFFFF))

    letters = NAME.replace(" ", "")
    assert len({(ink(letter).count(), ink(letter).get_size()) for letter in letters}) == len(letters)
    assert ink(NAME).count() == pytest.approx(sum(ink(letter).count() for letter in letters), rel=0.05)
    assert ink(NAME).get_size()[0] == round(40 * face.width_in_ems(NAME))
    feet = [box.bottom for box in ink("LźПL").get_bounding_rects() if box.height > 15]
    assert len(feet) == 4 and max(feet) - min(feet) <= 1
    assert ink("z\N{COMBINING ACUTE ACCENT}").count() == ink("ź").count()
    assert ink("\N{LINEAR B SYLLABLE B008 A}").count() > 0  # a box, where no face has it


@pytest.mark.parametrize("seed", range(12))
def test_the_part_of_a_huge_picture_that_shows_has_its_pixels_colour(host, seed):
    rng, image = Random(seed), noise(8, 8, seed)
    host.request(RegisterImage("noise", image))
    column, row = rng.choice((0, 3, 7)), rng.randrange(8)
    out, scale = DrawList(), rng.choice((400, 30_000))
    out.picture(
        Picture("noise", 0, 0, 8, 8, column + 0.5, row + 0.5),
        100,
        100,
        scale_x=scale * rng.choice((1, -1)),
        scale_y=scale * rng.choice((1, -2)),
        angle=rng.choice((0, rng.uniform(0, 6))),
    )
    picture = painted(host, out)
    assert (
        abs(picture[100, 100] - host.painter.images.rasters["noise"].pixels.get_at((column, row))[:3]).max()
        < 12
    )


def test_an_image_with_a_palette_keeps_its_clear_colour_when_it_is_shrunk(host, tmp_path):
    from PIL import Image as Pillow

    image = Pillow.new("P", (400, 400), 1)
    image.putpalette([255, 0, 255, 0, 200, 0])
    image.paste(0, (0, 0, 200, 400))
    image.save(tmp_path / "half.png", transparency=0)
    host.request(RegisterImage("half", (tmp_path / "half.png").read_bytes()))
    inner, out = DrawList(), DrawList()
    inner.picture(Picture("half", 0, 0, 400, 400), 0, 0, scale_x=0.1, scale_y=0.1)
    host.request(ComposeImage("small", 40, 40, inner))
    out.picture(Picture("small", 0, 0, 40, 40), 0, 0)
    picture = painted(host, out)
    assert (picture[10, 20].max(), picture[30, 20, 1] > 190) == (0, True)


@pytest.mark.parametrize(("small", "large"), [((32, 18), (128, 72)), ((33, 19), (100, 56)), ((1, 1), (7, 5))])
def test_a_plain_window_is_filled_by_a_smaller_frame_at_each_size_that_it_takes(small, large):
    pygame.display.init()
    window = pygame.Window(size=(50, 50), hidden=True)
    screen = PlainScreen(window, sharp=False)
    for size in large, (large[0], 2 * large[1]):
        window.size = size
        pygame.event.pump()
        canvas = screen.canvas(small)
        canvas.blit(pygame.image.load(io.BytesIO(noise(*small))))
        screen.show(canvas)
        shown, expected = window.get_surface(), pygame.transform.scale(canvas, size)
        assert pygame.image.tobytes(shown, "RGB") == pygame.image.tobytes(expected, "RGB")
    window.destroy()
