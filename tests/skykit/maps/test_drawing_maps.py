"""A map is drawn as Tiled draws it, with no cracks, at the cost of what is in view."""

import gc
import random
import re

import pygame
import pytest

from skykit import ComposeImage, DrawList, Map, Picture, Piece, PiecePainter, RegisterImage
from skykit.testing import Player
from tests.atlas import GROUND, Easel, opened, stage_with, view_from
from tests.drawn import placed, stamps
from tests.maps import map_files, noise, rasterise, resave, sample, tile_layer, tileset, write_files
from tests.projects import colours_in, main_py

TURNS = [1 + n % 4 + (n << 29) for n in range(8)]  # every mix of the three flips
FLICKER = '<frame tileid="1" duration="100"/><frame tileid="2" duration="300"/>'
ANIMATED = tileset(f'<tile id="0"><animation>{FLICKER}</animation></tile>')
PLAIN = tile_layer([1, 2, 3, 4], [4, 0, 0, 1], [2, 2, 1, 3])


def share_that_differs(one, other, tolerance=3):
    alike = pygame.transform.threshold(None, one, None, (tolerance,) * 3, None, 0, other)
    return 1 - alike / (one.width * one.height)


def as_tiled_draws(path, folder, *options):
    """On the map's background, which tmxrasterizer leaves out."""
    background = re.search(r'backgroundcolor="(#\w{6})"', path.read_text())
    drawn = rasterise(path, folder, *options)
    surface = pygame.Surface(drawn.size)
    surface.fill(background[1] if background else GROUND)
    surface.blit(drawn, (0, 0))
    return surface


def objects(inside, attributes=""):
    return f'<objectgroup name="Things" {attributes}>{inside}</objectgroup>'


@pytest.mark.parametrize(
    ("body", "tiles"),
    [
        (tile_layer(TURNS[:4], TURNS[4:], [0, 1, 0, 2]), None),
        (PLAIN + tile_layer([0, 3, 0, 0], [0] * 4, [1] * 4, attributes='opacity="0.5"'), None),
        (
            f'<group name="G" tintcolor="#80ff40">{PLAIN}</group>'
            + tile_layer(*[[1] * 4] * 3, attributes='visible="0"'),
            None,
        ),
        (
            tile_layer([0] * 4, [0] * 4, [1, 0, TURNS[1], 0]),
            tileset().replace('tilewidth="32"', 'tilewidth="64"'),
        ),
        (
            PLAIN
            + objects(
                '<object id="1" gid="2147483650" x="9" y="50" width="32" height="32"/>'
                '<object id="2" gid="3" x="70" y="20" width="32" height="32" rotation="90"/>'
            ),
            None,
        ),
        ('<imagelayer name="Sky"><image source="sheet.png"/></imagelayer>', None),
    ],
    ids=["flips", "opacity", "tint", "large tiles", "objects", "image"],
)
def test_a_map_saved_by_tiled_looks_as_it_does_in_tiled(body, tiles, tmp_path):
    path = resave(write_files(tmp_path, map_files(body, tiles=tiles)), "saved.tmj")
    stage = stage_with(tmp_path)
    ours = Easel(stage).paint(Map(stage, "saved"), view_from(0, 0, 128, 96))
    assert share_that_differs(ours, as_tiled_draws(path, tmp_path)) == 0


@pytest.mark.parametrize("name", ["tiled_flipped.tmx", "tiled_base64_external.tmx", "ldk_tiled_export.tmx"])
def test_other_peoples_maps_look_as_they_do_in_tiled(name, tmp_path):
    stage = stage_with(sample("rs-tiled"))
    level = Map(stage, name)
    theirs = as_tiled_draws(sample("rs-tiled") / name, tmp_path, "--hide-layer", "Object group")
    width, height = min(theirs.width, 800), min(theirs.height, 600)
    layers = {
        level.tile_at(x, y).layer
        for x in range(0, width, 8)
        for y in range(0, height, 8)
        if level.tile_at(x, y)
    }
    ours = Easel(stage).paint(level, view_from(0, 0, width, height), layers=layers)
    assert share_that_differs(ours, theirs.subsurface(ours.get_rect())) == 0


@pytest.mark.parametrize("scale", [0.37, 1.3, 2.3, 2.625, 4])
def test_no_crack_shows_between_tiles_or_chunks_at_any_scale(scale):
    rng = random.Random(1)
    rows = [rng.choices(TURNS, k=60) for _ in range(60)]
    level, stage = opened(tile_layer(*rows), width=60, height=60, tiles=ANIMATED)
    easel, view = Easel(stage), view_from(100.3, 77.7, 600 / scale, 540 / scale, scale)
    over_black, over_white = (easel.paint(level, view, ground=(shade,) * 3) for shade in (0, 255))
    assert share_that_differs(over_black, over_white, 8) == 0


def test_an_animated_tile_keeps_its_times_and_its_place_among_the_layers():
    level, _ = opened(tile_layer([1]) + tile_layer([4], name="Lid"), width=1, height=1, tiles=ANIMATED)
    for time_ms, column in ((0, 1), (99, 1), (100, 2), (399, 2), (400, 1)):
        level.draw(out := DrawList(), view_from(0, 0, 32, 32), time_ms)
        (frame, *_), (lid, *_) = placed(out)
        assert (frame.image, frame.x, lid.image[:4]) == ("maps/sheet.png", 32 * column, "map ")


def test_a_layer_with_parallax_follows_the_middle_of_the_view_from_the_origin():
    far = tile_layer([1], attributes='parallaxx="0.5" parallaxy="0" offsetx="3"')
    level, _ = opened(far, width=1, height=1, attributes='parallaxoriginx="10"')
    level.draw(out := DrawList(), view_from(-50, -50, 200, 200))
    assert [each[1:] for each in placed(out)] == [(50 + 3 + (50 - 10) / 2, 100)]


def test_a_repeating_image_fills_the_view_wherever_it_is():
    level, stage = opened('<imagelayer name="Sky" repeatx="1"><image source="sheet.png"/></imagelayer>')
    easel = Easel(stage)
    near, far = (easel.paint(level, view_from(left, 0, 300, 64)) for left in (5, 5 - 128 * 1000))
    assert share_that_differs(near, far) == 0
    assert near.get_at((299, 31))[:3] != near.get_at((299, 32))[:3] == GROUND


def test_a_large_map_costs_what_a_small_one_does():
    costs = []
    for side in (60, 500):
        level, stage = opened(tile_layer(*[[2] * side] * side), width=side, height=side)
        for _ in range(2):
            level.draw(out := DrawList(), view_from(300, 300, 640, 480))
        costs.append(
            (len(stamps(out)), [len(each.drawing.numbers) for each in stage.platform.asked(ComposeImage)])
        )
    assert costs[0] == costs[1]
    assert costs[0][0] == len(costs[0][1]) == 4


def test_a_changed_tile_is_drawn_changed():
    level, stage = opened(PLAIN)
    easel, view = Easel(stage), view_from(0, 0, 128, 96)
    easel.paint(level, view)
    level.paint(level.tile_at(70, 5), 40, 40)
    level.remove(level.tile_at(5, 5))
    right, other = opened(tile_layer([0, 2, 3, 4], [4, 3, 0, 1], [2, 2, 1, 3]))
    assert share_that_differs(easel.paint(level, view), Easel(other).paint(right, view)) == 0


def test_opening_a_map_again_and_again_reuses_the_hosts_images():
    _, stage = opened(PLAIN)
    gc.collect()
    for _ in range(3):
        Map(stage, "map").draw(DrawList(), view_from(0, 0, 128, 96))
        gc.collect(1)
    assert len({each.name for each in stage.platform.asked(ComposeImage)}) == 1


def test_an_image_under_art_goes_by_its_usual_name():
    [(_, text), _] = map_files(PLAIN)
    files = {"maps/a/cave.tmx": text.replace(b"sheet.png", rb"..\..\art\tiles\rock.v2.png")}
    stage = stage_with(files | {"art/tiles/rock.v2.png": noise(128, 32)})
    assert Map(stage, "a/cave").tile_at(0, 0).picture.image == "tiles/rock.v2"
    assert not stage.platform.asked(RegisterImage)


def test_an_image_is_found_though_the_map_spells_its_accent_apart(maker):
    (_, text), (_, sheet) = map_files(tile_layer([1]), width=1, height=1)
    scene = 'def draw(self, out, blend):\n    Map(self.stage, "map").draw(out, self.view)'
    text = text.replace(b"sheet.png", "../art/pre\u0301.png".encode())
    files = {"main.py": main_py(scene), "assets/maps/map.tmx": text, "assets/art/pr\u00e9.png": sheet}
    assert len(colours_in(Player(maker.project(files), size=(160, 120)).picture())) > 100


@pytest.mark.parametrize("scale", [0.63, 1, 1.15, 2.3])
def test_a_games_own_pieces_meet_with_no_cracks_and_are_painted_again_when_forgotten(scale):
    stage, tile = stage_with({"tile.png": noise(32, 32)}), Picture("tile.png", 0, 0, 32, 32)
    places = [(x, y) for x in range(0, 640, 32) for y in range(0, 640, 32)]
    painter = PiecePainter(
        stage.platform, lambda area: [(Piece(tile, (0, 0, 32, 32)), *at) for at in places], 32
    )
    easel, view = Easel(stage), view_from(13.3, 7.7, 600, 400, scale)

    def bare_pixels():
        return pygame.mask.from_threshold(easel.paint(painter, view), GROUND, (1, 1, 1)).count()

    assert bare_pixels() == 0
    places.remove((64, 64))
    assert bare_pixels() == 0
    painter.forget(64, 64, 96, 96)
    assert bare_pixels() == pytest.approx((32 * scale) ** 2, rel=0.15)
