"""Levels and maps as people type them."""

import pytest

from game.formats.sky import read_level, write_level
from game.formats.tiled.opening import import_level
from skykit import FormatError
from tests.game.formats.sample_levels import exported
from tests.levels import level_of

LEVEL = level_of("@..G ####", district="spires")


@pytest.mark.parametrize(
    ("typed", "district"),
    [("Docks", "docks"), ("Old Town", "old-town"), ("old_town", "old-town"), (" The Docks", "docks")],
)
def test_a_district_may_be_spelled_as_the_game_shows_it(typed, district):
    assert read_level(write_level(LEVEL).replace("spires", typed)).district == district
    name, data = exported(LEVEL)[0]
    assert import_level([(name, data.replace(b"spires", typed.encode()))])[0].district == district


def test_an_unknown_district_is_refused_with_the_known_ones():
    with pytest.raises(FormatError, match="old-town, docks, spires"):
        read_level(write_level(LEVEL).replace("spires", "Harbour"))


@pytest.mark.parametrize(
    ("right", "typed", "reason"),
    [
        ('"####"', '"####",', "at line 9, column 9: illegal trailing comma"),
        ("]\n}", "],\n}", "at line 10, column 3: illegal trailing comma"),
        ('"@..G",', '"@..G"', "at line 9, column 3: expecting ',' delimiter"),
        ('"hour"', "'hour'", "at line 6, column 2: expecting property name enclosed in double quotes"),
        ('"@..G"', '"@..G', "at line 8, column 9: invalid control character"),
        ('##"\n ]\n}\n', "", "or cut off, at line 9"),
    ],
)
def test_a_slip_in_the_json_is_named_with_its_place(right, typed, reason):
    with pytest.raises(FormatError) as refusal:
        read_level(write_level(LEVEL).replace(right, typed))
    assert str(refusal.value) == f"This level is damaged {reason}."
