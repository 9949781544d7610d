"""Tiled's files as they are really saved, damaged, or too large."""

import base64
import gzip
import io
import json
import re
import struct
import sys
import tracemalloc
import zipfile
import zlib
from contextlib import suppress
from random import Random

import pytest

from game.formats.tiled.opening import import_level
from game.play.journey.rules import enter
from game.play.journey.terrain import Terrain
from game.tools.level_files import open_level
from skykit import FormatError
from skykit.maps.tiled import Bundle, read_map, write, zip_files
from tests import needs
from tests.game.formats.sample_levels import SMALL, exported, imported
from tests.mangle import mangled, resaved
from tests.maps import map_files, noise, sample, tile_layer, tileset

GIDS = (1, 0, 0x80000002, 4)
RAW = struct.pack("<4I", *GIDS)


def layer_of(data, attributes="", size='width="4" height="1"'):
    text = base64.b64encode(data).decode() if isinstance(data, bytes) else data
    return f'<layer name="Picture" {size}><data {attributes}>\n {text}\n</data></layer>'


def packed(compression):
    return f'encoding="base64" compression="{compression}"'


@pytest.mark.parametrize(
    "layer",
    [
        layer_of("".join(f'<tile gid="{gid}"/>' if gid else "<tile/>" for gid in GIDS)),
        layer_of(RAW, packed("")),
        layer_of(zlib.compress(RAW), packed("zlib")),
        layer_of(gzip.compress(RAW), packed("gzip")),
    ],
    ids=["xml", "base64", "zlib", "gzip"],
)
def test_every_encoding_gives_the_same_grid(layer):
    assert imported(layer) == imported(tile_layer(GIDS))


def test_zstd_is_read_or_refused_with_how_to_save_again(monkeypatch):
    needs.module("compression.zstd" if sys.version_info >= (3, 14) else "backports.zstd")
    layer = layer_of(b"\x28\xb5\x2f\xfd\x20\x10\x81\0\0" + RAW, packed("zstd"))  # one stored block
    assert imported(layer) == imported(tile_layer(GIDS))
    for name in ("compression.zstd", "backports.zstd"):  # as under pygbag, which has neither
        monkeypatch.setitem(sys.modules, name, None)
    with pytest.raises(FormatError, match=r"layer 'Picture': .*zstd.*CSV or Base64 \(zlib\)"):
        imported(layer)


def test_a_map_reads_the_same_in_any_text_encoding():
    name, data = exported(SMALL)[0]
    text = data.decode()
    for saved in (
        text.replace("\n", "\r\n").encode("utf-8-sig"),
        text.replace("UTF-8", "UTF-16").encode("utf-16"),
        text.replace("UTF-8", "windows-1252").encode("cp1252"),
    ):
        assert import_level([(name.upper(), saved)]) == (SMALL, [])
    for saved in resaved(exported(SMALL, ".tmj")[0][1].decode()).values():
        assert import_level([("a.json", saved.encode() if isinstance(saved, str) else saved)]) == (SMALL, [])


def test_paths_count_from_the_file_that_holds_them():
    tiled = {"width": 1, "height": 1, "tilewidth": 32, "tileheight": 32}
    tiled["tilesets"] = [{"firstgid": 1, "source": "..\\sets\\a.tsx"}]
    tiled["layers"] = [{"type": "tilelayer", "width": 1, "height": 1, "data": [1]}]
    right = noise(128, 32, seed=1)
    files = {
        "maps/a.tmj": json.dumps(tiled).encode(),
        "maps/sheet.png": noise(128, 32),
        "sets/Sheet.PNG": right,
    }
    level = import_level([("a.zip", zip_files(files | {"sets/a.tsx": tileset().encode()}))])[0]
    assert level.images["sheet"].data == right
    with pytest.raises(FormatError, match=r"maps/a\.tmj: tileset sets/a\.tsx: this file is missing"):
        import_level([("a.zip", zip_files(files))])


def test_the_sample_with_relative_paths_finds_its_images():
    level = open_level(sample("rs-tiled/folder/tiled_relative_paths.tmx"))[0]
    assert [image.data for image in level.images.values()] == [sample("rs-tiled/tilesheet.png").read_bytes()]


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (layer_of("1,2,3", 'encoding="csv"'), "layer 'Picture': its data has too few cells for 4x1"),
        (layer_of(zlib.compress(RAW)[:-6], packed("zlib")), "layer 'Picture': its zlib data is cut off"),
        (layer_of(RAW, packed("gzip")), "layer 'Picture': its gzip data is damaged"),
        (
            '<objectgroup name="A"><object id="7" x="1,5"/></objectgroup>',
            "layer 'A': object 7: x should be a number",
        ),
        ('<objectgroup><object template="map.tmx"/></objectgroup>', "loop"),
        ("<layer", "damaged or cut-off XML"),
    ],
)
def test_an_error_names_the_file_and_the_place(body, message):
    with pytest.raises(FormatError, match=f"^map.tmx: .*{message}"):
        imported(body)


def test_an_empty_file_and_a_null_position_are_not_passed_over():
    with pytest.raises(FormatError, match="is empty"):
        import_level([("a.tmx", b"")])
    with pytest.raises(FormatError, match="layer 'Solids': object 1: x should be a number"):
        import_level([("a.tmj", exported(SMALL, ".tmj")[0][1].replace(b'"x": 400', b'"x": null'))])


def changed(old, new):
    return [(name, data.replace(old, new)) for name, data in map_files("")]


def zip_of(size):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("a.tmx", bytes(size))
    return [("a.zip", file.getvalue())]


def full_layers(count, gid=0):
    data = zlib.compress(struct.pack("<I", gid) * 1_000_000, 1)
    return map_files(layer_of(data, packed("zlib"), 'width="2000" height="500"') * count, 2000, 500)


FAR_APART = "".join(f'<chunk x="{x}" y="0" width="1" height="1">1</chunk>' for x in (0, 10**9))
HUGE_PNG = b"\x89PNG" + bytes(12) + struct.pack(">II", 30_000, 30_000)
TOO_MUCH = {
    "2,000 tiles across": lambda: map_files("", width=10**9),
    "500 tiles down": lambda: map_files("", height=501),
    "tiles across": lambda: map_files(layer_of(FAR_APART, 'encoding="csv"'), attributes='infinite="1"'),
    "20,000 objects": lambda: map_files(f"<objectgroup>{'<object/>' * 20_001}</objectgroup>"),
    "32 nested groups": lambda: map_files("<group>" * 33 + "</group>" * 33),
    "nested elements": lambda: [("a.tmj", b'{"a":' + b"[" * 100_000 + b"]" * 100_000 + b"}")],
    "300,000 elements": lambda: map_files("<a/>" * 400_000),
    "1,000 layers": lambda: map_files("<group/>" * 1001),
    "cells in all layers": lambda: full_layers(9),
    "250,000 pieces of art": lambda: full_layers(1, gid=1),
    "too many cells": lambda: map_files(layer_of(zlib.compress(bytes(40 << 20), 1), packed("zlib"))),
    "32 MB": lambda: zip_of(33 << 20),
    "4,000 files": lambda: [("a.zip", zip_files({str(n): b"" for n in range(4001)}))],
    "pixels in all images": lambda: [map_files(tile_layer([1]))[0], ("sheet.png", HUGE_PNG)],
    "entities": lambda: changed(b"<map ", b'<!DOCTYPE map [<!ENTITY a "aaaa">]><map '),
    "'isometric', and only orthogonal": lambda: changed(b"orthogonal", b"isometric"),
}


@pytest.mark.parametrize("message", TOO_MUCH)
def test_too_much_is_refused_before_memory_is_spent(message):
    files = TOO_MUCH[message]()
    tracemalloc.start()
    try:
        with pytest.raises(FormatError, match=message):
            import_level(files)
        assert tracemalloc.get_traced_memory()[1] < 24 << 20
    finally:
        tracemalloc.stop()


def test_a_map_at_the_limits_is_read():
    assert imported("<group>" * 32 + tile_layer([1]) + "</group>" * 32)[0].layers
    assert import_level(full_layers(1))[0].rows == ("." * 2000,) * 500


def varied_map():
    shape = '<objectgroup><object x="1" y="1"><polygon points="0,0 5,5 0,5"/></object></objectgroup>'
    tiles = f'<tile id="0">{shape}<animation><frame tileid="1" duration="5"/></animation></tile>'
    body = (
        f'<group offsetx="2" tintcolor="#80ff0000">{tile_layer(GIDS, name="Ground")}</group>'
        '<imagelayer repeatx="1" parallaxx="0.5"><image source="sheet.png"/></imagelayer>'
        '<objectgroup><object id="1" gid="2" x="5" y="9" width="8" height="8" rotation="30" type="exit"/>'
        '<object id="2" type="wall" width="9" height="9"><ellipse/></object></objectgroup>'
    )
    return map_files(body, side=8, tiles=tileset(tiles, side=8), attributes='backgroundcolor="#123456"')


def opens_or_is_refused(files):
    with suppress(FormatError):
        enter(Terrain(import_level(files)[0]))
        return True
    return False


def test_mutated_json_gives_a_level_or_an_error():
    foreign = varied_map()
    foreign[0] = ("map.tmj", write(read_map(Bundle(foreign), "map.tmx"), "map.tmj"))
    for (name, data), *rest in (foreign, exported(SMALL, ".tmj")):
        results = {opens_or_is_refused([(name, copy), *rest]) for copy in mangled(data.decode(), 3, 240)}
        assert results == {True, False}


def test_mutated_xml_gives_a_level_or_an_error():
    rng, odd = Random(4), (b"", b"-1", b"0", b"1e-300", b"4e9", b"nan", b"x", b"2147483649", b"../a", b"[]")
    for (name, data), *rest in (varied_map(), exported(SMALL)):
        spans = [found.span() for found in re.finditer(rb'(?<==")[^"]*|<[^<>]*/>| \w+="[^"]*"(?=/?>)', data)]
        copies = (data[:start] + rng.choice(odd) + data[end:] for start, end in rng.choices(spans, k=200))
        assert {opens_or_is_refused([(name, copy), *rest]) for copy in copies} == {True, False}


def test_a_mutated_zip_gives_a_level_or_an_error():
    rng, data, results = Random(5), zip_files(dict(varied_map())), set()
    for at in (*range(60), *range(len(data) - 150, len(data)), *range(60, len(data), 40)):
        results.add(opens_or_is_refused([("a.zip", data[:at] + rng.randbytes(1) + data[at + 1 :])]))
        assert not opens_or_is_refused([("a.zip", data[:at])])
    assert results == {True, False}


def test_a_layer_that_understates_its_size_is_refused_before_its_end_is_read():
    start = '<map orientation="orthogonal" width="10" height="10" tilewidth="32" tileheight="32">'
    cut_off = start + '<layer name="Roofs" width="10" height="10"><data>' + '<tile gid="1"/>' * 5000
    with pytest.raises(FormatError, match="'Roofs' holds more than its 10 x 10 tiles"):
        import_level([("lying.tmx", cut_off.encode())])
