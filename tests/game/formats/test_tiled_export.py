"""A level goes to Tiled, is saved or edited there, and comes back."""

import json
import re
from dataclasses import replace

import pygame
import pytest

from game.formats.kinds import KINDS
from game.formats.level import LEGEND, ArtImage, ArtLayer, ArtPiece, Level, Thing
from game.formats.readiness import lacks
from game.formats.replay import read_replay
from game.formats.sky import read_level, write_level
from game.formats.tiled.opening import import_level
from game.play.replays import run_replay
from game.tools.assets import ASSETS, read_asset
from game.tools.level_files import open_level
from skykit import FormatError
from skykit.maps.tiled import Bundle, TileLayer, read_map, write, zip_files
from tests.game.formats.sample_levels import LEVELS, SMALL, exported, imported, random_level
from tests.maps import map_files, noise, pixels, rasterise, resave, sample, tile_layer, write_files

ILLUSTRATED = replace(
    SMALL,
    layers=(
        ArtLayer("sky", (ArtPiece("sky", 0, 0, 16, 8, 3.14159265, -9, 16, 8),), (0, 1 / 3), (16, 0), 12.5),
        ArtLayer(
            " odd\n", (ArtPiece("Sheet!", 1, 12, 10, 10, 70.1234567, 5, -25, 40, 33.3333333),), opacity=1 / 7
        ),
        ArtLayer(
            "ground", (ArtPiece("Sheet!", 23, 1, 10, 10, 0, 0, 10, -10),), repeat=(99, 0), in_front=True
        ),
        ArtLayer("behind again"),
    ),
    images={"sky": ArtImage(noise(16, 8)), "Sheet!": ArtImage(noise(34, 23), 0x80FF40, 0xFF00FF)},
)


def edited(pattern, replacement):
    (name, data), *rest = exported(SMALL)
    text, changes = re.subn(pattern, replacement, data.decode(), count=1)
    assert changes
    return import_level([(name, text.encode()), *rest])


@pytest.mark.parametrize("extension", [".tmx", ".tmj"])
def test_any_level_comes_back(extension):
    for level in (SMALL, ILLUSTRATED, *map(random_level, range(120))):
        assert import_level(exported(level, extension))[0] == level


@pytest.mark.parametrize("extension", [".tmx", ".tmj"])
def test_an_exported_map_opens_alone_zipped_or_renamed_and_drops_nothing(extension):
    files = exported(SMALL, extension)
    assert files[0][0] == "café-night-day" + extension
    zipped = zip_files(dict(files))
    for picked in (files[:1], files[::-1], [("a.zip", zipped)], [("a", zipped)], [("a.txt", files[0][1])]):
        assert import_level(picked) == (SMALL, [])


@pytest.mark.parametrize(
    ("extension", "encoding", "compression", "saved_as"),
    [
        (".tmx", "csv", "", "b.tmj"),
        (".tmx", "xml", "", "b.tmx"),
        (".tmx", "base64", "gzip", "b.json"),
        (".tmj", "base64", "", "b.tmx"),
        (".tmj", "base64", "zlib", "b.tmj"),
        (".tmj", "csv", "", "b.tmx"),
    ],
)
def test_real_tiled_loses_nothing_in_any_encoding(tmp_path, extension, encoding, compression, saved_as):
    awkward = [random_level(seed) for seed in range(1, 40)]
    things, solids = (sum((getattr(each, part) for each in awkward), ()) for part in ("things", "solids"))
    level = replace(
        awkward[0], things=things, solids=solids, layers=ILLUSTRATED.layers, images=ILLUSTRATED.images
    )
    files = exported(level, extension)
    path, tiled = write_files(tmp_path, files), read_map(Bundle(files), files[0][0])
    for layer in tiled.layers:
        if isinstance(layer, TileLayer):
            layer.encoding, layer.compression = encoding, compression
    path.write_bytes(write(tiled, path.name))
    assert open_level(resave(path, saved_as))[0] == level


@pytest.mark.parametrize("name", LEVELS)
def test_a_bundled_level_is_unchanged_and_still_won_after_real_tiled(tmp_path, name):
    level, turn = read_level(read_asset(f"levels/{name}.sky")), LEVELS.index(name)
    path = write_files(tmp_path, exported(level, (".tmx", ".tmj")[turn % 2]))
    back, notes = open_level(resave(path, ("b.tmx", "b.tmj")[turn // 2 % 2]))
    assert (back, notes) == (level, lacks(level))
    if name == "hopper" or name.endswith("-first"):  # these have no recording
        return
    recording = read_replay(read_asset(f"replays/{name}.replay"))
    recording = replace(recording, setup=recording.setup._replace(level=write_level(back)))
    result = run_replay(recording, read_asset)
    assert result["outcome"] == "won"
    assert result["digest"], "the recording was not really played"


def test_someone_elses_art_survives_real_tiled(tmp_path):
    level = open_level(sample("sticker-knight/map/sandbox.tmx"))[0]
    assert open_level(resave(write_files(tmp_path, exported(level)), "b.tmx"))[0] == level


def test_tiled_draws_each_tile_and_object_from_the_games_sheet(tmp_path):
    blanks = "." * (len(LEGEND) - 1)
    things = (
        Thing("platform", 32, 32),
        Thing("sign", 64, 32),
        Thing("walker", 96, 32, properties={"facing": "right"}),
    )
    path = write_files(tmp_path, exported(Level(("".join(LEGEND), "#" + blanks), things=things)))
    drawn, sheet = rasterise(path, tmp_path), pygame.image.load(ASSETS / "tiled/tiles.png")

    def cell(surface, column, row):
        ground = pygame.Surface((32, 32))
        ground.blit(surface, (-32 * column, -32 * row))
        return pygame.surfarray.array3d(ground).astype(int)

    ids = {
        letter: n for kind in KINDS.values() for letter, n in zip(kind.letters, kind.tile_ids, strict=False)
    }
    for row, tiles in enumerate(([ids[letter] for letter in LEGEND], (27, 25, 26, ids["W"]))):
        for column, tile in enumerate(tiles):
            assert abs(cell(drawn, column, row) - cell(sheet, tile % 8, tile // 8)).max() <= 2


def test_art_is_drawn_by_tiled_as_it_was_before_import(tmp_path):
    files = map_files(tile_layer(*[[flags << 29 | 2 for flags in range(8)]]), width=8, height=1)
    before = rasterise(write_files(tmp_path, files), tmp_path)
    after = rasterise(write_files(tmp_path, exported(import_level(files)[0])), tmp_path)
    assert pixels(after) == pixels(before)


def test_more_small_tiles_than_there_may_be_objects_go_out_as_a_tile_layer():
    level = imported(tile_layer(*[[1, 2, 0xA0000003] * 70] * 100), width=210, height=100, side=16)[0]
    assert import_level(exported(level))[0] == level


def test_edits_made_in_tiled_outrank_what_was_kept():
    assert edited('x="250.123456"', 'x="260"')[0].things[2].x == 260
    assert edited('value="55"', 'value="90"')[0].things[0].properties["speed"] == 90
    assert edited("100.5,32", "7,8 9,10")[0].things[0].path == ((0, 32), (7, 8), (9, 10))
    assert edited("polyline", "polygon")[0].things[0].path == ((0, 32), (100.5, 32), (0, 0))
    assert edited('gid="23"', f'gid="{0x80000000 | 23}"')[0].things[2].properties == {"reckless": True}
    assert edited("\n0,0,", "\n12,26,")[0].rows[0].startswith("o.")
    assert edited("\n0,0,", "\n12,26,")[0].things[0] == Thing("platform", 32, 0)


def test_a_map_made_infinite_keeps_its_empty_edges(tmp_path):
    level = Level(("....", ".@G.", ".##.", "...."))
    path = write_files(tmp_path, exported(level))
    path.write_text(path.read_text().replace('infinite="0"', 'infinite="1"'))
    saved = resave(path, "b.tmj")
    assert json.loads(saved.read_text())["layers"][0]["chunks"]
    assert open_level(saved)[0] == level


@pytest.mark.parametrize(
    ("pattern", "replacement", "message"),
    [
        ("docks", "moon", "'district' should be one of old-town"),
        ('value="0.25"', 'value="7"', "'hour' should be from 0 to 1"),
        (r"\{&quot;", "", "layer 'Objects': object 5: .* remove that property"),
        ('x="400"', 'x="4e8"', "layer 'Solids': object 1: .* move it closer"),
        ('int" value="1"', 'int" value="2"', "newer"),
    ],
)
def test_a_bad_edit_is_named(pattern, replacement, message):
    with pytest.raises(FormatError, match=f"^café-night-day.tmx: .*{message}"):
        edited(pattern, replacement)
