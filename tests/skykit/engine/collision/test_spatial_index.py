import pytest

from skykit import ComposeImage, DrawList, Resized, Rng, Viewport
from skykit.engine.collision.spatial_index import Probe, SpatialIndex
from skykit.engine.collision.tile_map import TileMap
from skykit.maps.chunks import Chunks
from skykit.testing import FakePlatform
from tests.drawn import stamps
from tests.reference import GROUPS, cases


@cases("tile_index")
def test_cells(given, right):
    tiles = TileMap(["#" * 30] * 17)
    cell = tiles.cell(*given["point"])
    assert (*cell, tiles.index(*cell)) == (right["col"], right["row"], right["index"])
    assert tiles.at_point(*given["point"]) == ("." if right["index"] is None else "#")


def test_cell_zero_is_found_and_rows_outside_the_map_are_no_other_cell():
    tiles = TileMap(["ab", "cd"])
    assert (tiles.index(0, 0), tiles.at(0, 0)) == (0, "a")
    assert [(tiles.index(*cell), tiles.at(*cell)) for cell in ((0, 2), (1, -1), (-1, 0))] == [(None, ".")] * 3
    assert list(tiles.within(-5, -5, 0, 9)) == [(0, 0, "a"), (0, 1, "c")]
    assert list(tiles.within(-5, 0, -2, 1)) == []


@cases("spatial_lookups")
def test_lookups(given, right):
    index = SpatialIndex()
    for each in GROUPS["spatial_lookups"]["sprites"]:
        index.add(
            each["name"],
            *each["box"],
            type=each["type"],
            collides=each["collision"],
            padding=(0, each["padding_top"], 0, 0),
        )
    filters = {
        "type": given.get("type"),
        "exclude": given.get("exclude"),
        "colliding": "collision_only" in given,
    }
    assert sorted(index.find(*given.get("point") or given["area"], **filters)) == right["matches"]
    if "point" in given:
        assert index.first(*given["point"], **filters) in (right["matches"] or [None])


def test_left_and_top_edges_are_inside_and_a_higher_z_is_on_top():
    index = SpatialIndex()
    index.add("over", 0, 0, 32, 32, z=1)
    index.add("under", 0, 0, 32, 32)
    assert (index.find(0, 0), index.find(32, 0), index.find(0, 32)) == (["under", "over"], [], [])


def test_a_probe_puts_the_true_nearest_first():
    index = SpatialIndex()
    for name, y in (("middle", 50), ("high", 10), ("low", 90)):
        index.add(name, 0, y, 32, 8)
    found = index.probe({"down": Probe(5, 0, 10, 200, "bottom"), "up": Probe(5, 0, 10, 200, "top")})
    assert found == {"down": ["high", "middle", "low"], "up": ["low", "middle", "high"]}


@pytest.mark.parametrize("seed", range(5))
def test_the_index_agrees_with_a_scan_through_adds_moves_and_removals(seed):
    rng, index, entries = Rng(seed), SpatialIndex(), []

    def box():
        return rng.uniform(-900, 900), rng.uniform(-900, 900), rng.choice((9, 200, 3000)), rng.uniform(1, 300)

    for number in range(200):
        entries.append(index.add(number, *box()))
        index.move(rng.choice(entries), rng.uniform(-300, 300), rng.uniform(-300, 300))
        if rng.chance(0.3):
            index.remove(entries.pop(rng.integer(0, len(entries) - 1)))
        x, y, width, height = box()
        scanned = [
            e.value
            for e in entries
            if e.left < x + width and e.right > x and e.top < y + height and e.bottom > y
        ]
        assert index.find(x, y, width, height) == scanned


def test_chunks_are_painted_only_when_they_appear_or_change_and_their_images_are_reused():
    platform, view = FakePlatform(), Viewport.fit(Resized(500, 500), 500)
    chunks = Chunks(platform, "test", lambda out, x, y: out.rect(0, 0, 9, 9, 0) if y >= 0 else None)

    def painted_for(x, y):
        before, out = len(platform.requests), DrawList()
        chunks.draw(out, view.at(x, y))
        assert len({picture for picture, _, _ in stamps(out)}) == len(stamps(out)) > 0
        return len(platform.requests) - before

    # The second is a square ahead of the view.
    assert [painted_for(0, 0), painted_for(3, 4), painted_for(4, 4)] == [2, 1, 0]
    assert [painted_for(0, 200), painted_for(0, 200), painted_for(0, 0)] == [3, 0, 0]
    chunks.forget(10, 10, 20, 20)
    assert painted_for(0, 0) == 1
    for x in range(0, 50_000, 100):
        painted_for(x, 0)
    assert len({request.name for request in platform.asked(ComposeImage)}) <= 6
