"""Skyslice's own art and scenes, through the pygame painter."""

from random import Random

import numpy as np
import pygame
import pytest

from game.formats.level import ArtImage, ArtLayer, ArtPiece, Level
from game.formats.pieces import split_piece
from game.formats.sky import write_level
from game.project import PROJECT
from game.scenes.journey.drawing.sheets import THINGS
from game.scenes.launch import Launch
from game.tools.bench.headless import Headless, WindowSize
from skykit import DrawList
from skykit.hosts.sdl.platform import PygamePlatform
from skykit.runtime.stores import MemoryStore
from tests.maps import noise
from tests.painted import Viewer
from tests.skykit.hosts.test_painting import painted


def pixels(surface):
    return pygame.surfarray.array3d(surface).astype(int)


def test_no_line_of_the_next_frame_shows_beside_an_icon_at_any_scale():
    host = PygamePlatform(PROJECT, MemoryStore(), serve=None)
    pygame.display.set_mode((200, 200))
    for step in range(30):
        out, scale = DrawList(), 1.3 + step / 50
        out.space(scale)
        out.picture(THINGS["snow"], 16, 16)
        out.picture(THINGS["spring"], 66, 16)
        picture = painted(host, out)
        assert picture[:, : round(11 * scale)].max() == 0  # both are drawn lower than this


@pytest.mark.parametrize("seed", range(8))
def test_a_piece_of_art_that_is_cut_up_looks_as_it_did(seed):
    rng = Random(seed)
    width, height = (rng.choice((192, -192)) for _ in "xy")
    whole = ArtPiece(
        "a", 8, 8, 48, 48, 300 - width / 2, 180 - height / 2, width, height, (0, 90, 180, 270, 30)[seed % 5]
    )
    hole, rest = split_piece(whole, (288, 160, 320, 192))

    def picture(*pieces):
        level = Level(("." * 20,) * 11, layers=(ArtLayer("", pieces),), images={"a": ArtImage(noise(64, 64))})
        screen = Viewer("workshop", level=write_level(level), size=(800, 600)).screen
        return pygame.surfarray.array3d(pygame.transform.smoothscale_by(screen, 1 / 5)).astype(int)

    before = picture(whole)
    assert len(rest) == 4
    assert (
        abs(before - picture(hole, *rest)).mean()
        < abs(before - picture(whole._replace(x=whole.x + 8))).mean() / 3
    )


@pytest.mark.parametrize("scene", ["run", "journey", "workshop"])
def test_a_frame_looks_the_same_however_long_it_has_been_on_show(scene):
    game = Headless(Launch(scene, seed=1), WindowSize(640, 360))
    game.frame(4)
    game.paint()
    first = pixels(game.surface)
    for window in range(2):  # a window that changes size gives a new surface
        game.surface = pygame.Surface(game.surface.size, 0, game.surface)
        for _ in range(20):
            game.paint()
        assert 0 < np.abs(pixels(game.surface) - first).max() <= 4, window
