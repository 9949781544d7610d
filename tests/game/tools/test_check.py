import pytest

from game.formats.sky import write_level
from game.tools.cli import main
from skykit.maps.tiled import zip_files
from tests.game.formats.sample_levels import SMALL, exported
from tests.maps import map_files, tile_layer, write_files

REPORT = """\
name: Café <night> & day
size: 17x3 tiles
district: docks, hour 0.25
tiles: 1 brick, 1 checkpoint, 1 cube, 1 false-wall, 1 gem, 3 girder, 1 goal, 1 hidden-prize, 1 prize, \
15 roof, 2 spikes, 1 spring, 1 start, 2 walker, 2 water
objects: 1 platform, 1 sign, 1 winged
solids: 1, of which one-way: 1
"""


def test_a_level_is_described_alike_in_every_format(tmp_path, capsys):
    sky, zipped = ("a.sky", write_level(SMALL).encode()), ("a.zip", zip_files(dict(exported(SMALL))))
    for files in ([sky], [zipped], exported(SMALL), exported(SMALL, ".tmj")):
        assert main(["check", str(write_files(tmp_path, files))]) == 0
        assert capsys.readouterr() == (REPORT, "")


def test_a_maps_art_and_what_it_lacks_are_listed(tmp_path, capsys):
    path = write_files(tmp_path, map_files(tile_layer([1, 2], attributes='parallaxx="0.5"')))
    assert main(["check", str(path)]) == 0
    lines = capsys.readouterr().out.splitlines()
    assert "art layer 'Picture': pieces: 2, parallax 0.5 1" in lines
    assert "note: There is no goal: add one in the Workshop." in lines


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ([("a.sky", b"")], "a.sky: This level is empty."),
        ([("a.png", b"\x89PNG")], "a.png: not a Tiled map"),
        ([("a.tsx", b"<tileset/>")], "choose the map's file"),
        (map_files(tile_layer([1]))[:1], "sheet.png: this is missing"),
    ],
)
def test_a_fault_is_one_line_that_names_the_file(tmp_path, capsys, files, message):
    assert main(["check", str(write_files(tmp_path, files))]) == 1
    out, error = capsys.readouterr()
    assert (out, error.count("\n")) == ("", 1)
    assert message in error


def test_a_missing_file_and_a_folder(tmp_path, capsys):
    for path, message in ((tmp_path / "a.sky", "a.sky: this is missing"), (tmp_path, "is not a file")):
        assert main(["check", str(path)]) == 1
        assert message in capsys.readouterr().err
