"""A sprite that stays on show is painted from a packed copy, and must look as it did."""

import pygame
import pytest

from skykit.hosts.sdl.painting.run_length import PIXELS_A_FRAME, Packer
from skykit.hosts.sdl.painting.surfaces import blank


@pytest.fixture
def sprite():
    pygame.display.set_mode((1, 1))
    surface = blank(100, 100)
    pygame.draw.aacircle(surface, "orange", (50, 50), 40)
    return surface


def test_a_sprite_is_packed_in_its_second_frame_and_forgotten_once_it_is_not_painted(sprite):
    packer, copies = Packer(), []
    for is_painted in (True, True, True, False, True):
        copies.append(packer.packed(sprite, 1) if is_painted else None)
        packer.end_frame()
    assert [copy is not None for copy in copies] == [False, True, True, False, False]
    assert copies[1] is copies[2] and copies[1].get_flags() & pygame.RLEACCELOK


def test_a_fading_sprite_is_never_packed(sprite):
    packer = Packer()
    for tenths in range(1, 10):
        assert packer.packed(sprite, tenths / 10) is None
        packer.end_frame()


def test_packing_a_screenful_is_spread_over_frames(sprite):
    packer, each_frame = Packer(), PIXELS_A_FRAME // (sprite.width * sprite.height)
    sprites, counts = [sprite.copy() for _ in range(3 * each_frame)], []
    for _ in range(4):
        counts.append(sum(packer.packed(each, 1) is not None for each in sprites))
        packer.end_frame()
    assert counts == [0, each_frame, 2 * each_frame, 3 * each_frame]
