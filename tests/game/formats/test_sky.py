import json
import struct
from base64 import b64encode
from contextlib import suppress
from dataclasses import replace

import pytest

from game.formats.sky import read_level, write_level
from game.play.journey.rules import enter
from game.play.journey.terrain import Terrain
from skykit import FormatError
from tests.game.formats.sample_levels import SMALL, exported, imported, random_level
from tests.mangle import mangled, resaved
from tests.maps import tile_layer


def document(**fields):
    return json.dumps({"format": "skyslice-level", "version": 1, "rows": ["@G"], **fields})


def with_art():
    art = imported(tile_layer([1, 0x80000002]), side=2)[0]
    return replace(SMALL, layers=art.layers, images=art.images)


def test_any_level_comes_back():
    for level in (with_art(), *map(random_level, range(100))):
        assert read_level(write_level(level)) == level


def test_it_reads_the_same_however_an_editor_saved_it():
    for name, data in resaved(write_level(SMALL)).items():
        assert read_level(data) == SMALL, name


def test_typed_rows_may_be_ragged_and_use_spaces():
    assert read_level(document(rows=["", " @", "###"])).rows == ("...", ".@.", "###")


def test_a_damaged_file_gives_an_error_or_a_level_that_plays_and_exports():
    for data in mangled(write_level(with_art()), seed=5, count=600):
        with suppress(FormatError):
            level = read_level(data)
            enter(Terrain(level))
            assert read_level(write_level(level)) == level
            exported(level)


def thing(**fields):
    return {"objects": [{"kind": "gem", "x": 0, "y": 0, **fields}]}


def image(data):
    return {"images": [{"name": "a", "data": b64encode(data).decode()}]}


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"rows": ["..", ".Q"]}, "'Q', in row 2 at column 2"),
        ({"version": 2}, "newer"),
        ({"name": "\ud83d"}, "not UTF-8"),
        (thing(x=float("nan")), '"x" in entry 1 of "objects"'),
        (thing(properties={"speed": float("inf")}), "endless number"),
        (thing(properties={"a": json.loads("[" * 40 + "]" * 40)}), "nested too deeply"),
        (image(b"<svg width='9' height='9'/>"), "not a PNG"),
        (image(b"\x89PNG" + bytes(12) + struct.pack(">II", 9000, 9000)), "pixels in all images"),
        ({"rows": ["." * 2001]}, "2,000 tiles across"),
        ({"rows": ["."] * 501}, "500 tiles down"),
        ({"solids": [[0, 0, 1, 1]] * 20_001}, "20,000 objects"),
        ({"layers": [{}] * 1001}, "1,000 layers"),
        ({"other": [[]] * 300_000}, "300,000 elements"),
        ({"other": " " * (32 << 20)}, "32 MB"),
    ],
)
def test_a_fault_is_named(fields, message):
    with pytest.raises(FormatError, match=message):
        read_level(document(**fields))


def test_the_largest_level_is_read():
    level = read_level(document(rows=["#" * 2000] * 500, solids=[[0, 0, 1, 1]] * 20_000))
    assert (level.width, level.height, len(level.solids)) == (64_000, 16_000, 20_000)
