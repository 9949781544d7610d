import sys
from dataclasses import replace
from xml.etree import ElementTree

import pytest

from game.formats.sky import read_level, write_level
from game.tools.cli import main
from game.tools.level_files import Disk, full_path, open_level
from skykit.maps.tiled import read_map
from skykit.maps.tiled.model import walk
from tests.game.formats.sample_levels import SMALL
from tests.maps import SAMPLES, map_files, pixels, rasterise, sample, tile_layer, write_files

REFUSED = {"tiled_oblique.tmx", *(["tiled_base64_zstandard.tmx"] if sys.version_info < (3, 14) else [])}
MAPS = [
    "sticker-knight/ui/title.json",
    *sorted(
        path.relative_to(SAMPLES).as_posix() for path in SAMPLES.rglob("*.tmx") if path.name not in REFUSED
    ),
]


def convert(source, target):
    assert main(["convert", str(source), str(target)]) == 0
    return target


def model(path):
    tiled = read_map(Disk(), full_path(path))
    for layer in walk(tiled.layers):
        if getattr(layer, "encoding", "") == "xml":
            layer.encoding = "csv"  # JSON has no element for each cell
    return replace(tiled, next_layer_id=0)  # one sample's is too low, and is put right


@pytest.mark.parametrize("name", MAPS)
def test_a_sample_loads_and_tiled_draws_it_as_before_from_another_folder(tmp_path, name):
    source = sample(name)
    as_json = convert(source, tmp_path / "a/b.tmj")
    as_xml = convert(as_json, tmp_path / "c/d/b.tmx")
    assert model(source) == model(as_json) == model(as_xml)
    (before, notes), (after, notes_after) = open_level(source), open_level(as_xml)
    assert (before.rows, before.things, before.solids, before.layers, notes) == (
        (after.rows, after.things, after.solids, after.layers, notes_after)
    )
    size = ("--size", "800")
    drawn = pixels(rasterise(source, tmp_path, *size))
    assert pixels(rasterise(as_xml, tmp_path, *size)) == drawn
    if "repeat" not in name:  # Tiled 1.8 does not read repeats from JSON, even its own
        assert pixels(rasterise(as_json, tmp_path, *size)) == drawn


def test_what_a_level_has_no_use_for_is_kept_between_tileds_formats(tmp_path):
    body = (
        '<properties><property name="c" type="class" propertytype="Door"><properties>'
        '<property name="key" type="file" value="keys/a.txt"/><property name="n" type="float" value="2"/>'
        "</properties></property></properties>"
        '<objectgroup id="1" name="O" color="#ff0000" locked="1" mode="add" future="yes">'
        '<object id="1" name="n" x="1.5" y="2" opacity="0.5"><capsule/></object>'
        '<object id="2" x="0" y="0"><text wrap="1" halign="right">a\nb</text></object></objectgroup>'
    )
    source = write_files(tmp_path, map_files(body))
    back = ElementTree.parse(convert(convert(source, tmp_path / "x/a.tmj"), tmp_path / "back.tmx"))
    for tag in ("properties", "objectgroup"):
        old, new = (ElementTree.tostring(tree.find(tag)) for tree in (ElementTree.parse(source), back))
        assert ElementTree.canonicalize(new, strip_text=True) == ElementTree.canonicalize(
            old, strip_text=True
        )


def test_a_level_goes_through_both_of_tileds_formats(tmp_path, capsys):
    source = write_files(tmp_path, [("a.sky", write_level(SMALL).encode())])
    for name in ("one/b.tmx", "two/c.TMJ", "d.sky"):
        source = convert(source, tmp_path / name)
    assert read_level(source.read_bytes()) == SMALL
    assert capsys.readouterr() == ("", "")
    assert {path.name for path in (tmp_path / "one").iterdir()} == {
        "b.tmx",
        "skyslice-tiles.png",
        "skyslice-tiles.tsx",
    }


def test_a_repainted_tileset_is_not_overwritten(tmp_path, capsys):
    source = write_files(tmp_path, [("a.sky", write_level(SMALL).encode()), ("skyslice-tiles.png", b"mine")])
    convert(source, tmp_path / "a.tmx")
    assert (tmp_path / "skyslice-tiles.png").read_bytes() == b"mine"
    assert "Kept" in capsys.readouterr().out


def test_a_failure_changes_nothing(tmp_path, capsys):
    source = write_files(tmp_path, [map_files(tile_layer([1]))[0], ("old.sky", b"old")])
    for name, message in (("old.sky", "sheet.png: this is missing"), ("a.png", "must end in .sky")):
        assert main(["convert", str(source), str(tmp_path / name)]) == 1
        assert message in capsys.readouterr().err
    assert {path.name for path in tmp_path.iterdir()} == {"map.tmx", "old.sky"}
    assert (tmp_path / "old.sky").read_bytes() == b"old"
