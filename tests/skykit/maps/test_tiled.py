"""The public reader and writer. `tests/game/formats` tries them on damaged and oversized files."""

import pytest

from skykit import FormatError, Limit, image_format, image_size
from skykit.maps import tiled
from tests.maps import map_files, noise, tile_layer

GROUPED = (
    '<group name="Town" offsetx="5" opacity="0.5" tintcolor="#ff8000" parallaxx="0.5">'
    + tile_layer([1, 0, 2 | tiled.Cell.FLIP_X], attributes='offsetx="2" opacity="0.5"')
    + '<objectgroup><object id="1" gid="3" x="10" y="50" rotation="90"/></objectgroup></group>'
)


def test_flattening_works_groups_and_tiles_in_and_leaves_the_map_as_it_was_read():
    source = tiled.Bundle(map_files(GROUPED))
    read = tiled.read_map(source, "map.tmx")
    before = tiled.write(read, "map.tmj")
    tiles, objects = tiled.flatten(read, source).layers

    assert (tiles.groups, tiles.offset_x, tiles.opacity) == (("Town",), 7, 0.25)
    assert (tiles.tint, tiles.parallax) == (0xFF8000, (0.5, 1))
    cells = [(column, cell.region.x, cell.mirror) for column, _, cell in tiles.cells(read.render_order)]
    assert cells == [(0, 0, (1, 1)), (2, 32, (-1, 1))]
    assert objects.objects[0].bounds() == tiled.Rect(10, 50, 32, 32)
    assert tiled.write(read, "map.tmj") == before


def test_a_map_comes_back_from_the_other_syntax_in_a_zip():
    read = tiled.read_map(tiled.Bundle(map_files(GROUPED)), "map.tmx")
    packed = tiled.zip_files({"a.tmj": tiled.write(read, "a.tmj")})
    assert tiled.read_map(tiled.Bundle([("a.zip", packed)]), "a.tmj").layers == read.layers


def test_a_slope_becomes_steps_within_a_budget():
    slope = [(0, 16), (16, 0), (16, 16), (0, 16)]
    assert sorted(tiled.fill_outline(slope, False, 8, tiled.Budget())) == [
        tiled.SolidRect(0, 12, 8, 4),
        tiled.SolidRect(8, 4, 8, 12),
    ]
    with pytest.raises(FormatError, match=r"^The hill is over the limit of 1,000,000"):
        tiled.fill_outline(slope, False, 1e-6, tiled.Budget("The hill"))


def test_a_game_can_check_a_players_image_against_a_limit_of_its_own():
    data, pixels = noise(12, 10), Limit(100, "pixels", "shrink it")
    assert (image_format(data), image_size(data), image_size(b"words")) == ("png", (12, 10), None)
    with pytest.raises(FormatError, match=r"^This is over the limit of 100 pixels; shrink it\.$"):
        pixels.check(12 * 10, "This")
