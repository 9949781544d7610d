"""Colliding with a map, and finding what is on it."""

import random

import pytest

from skykit import Body, Box, Camera, DrawList, FormatError, Map
from tests.atlas import opened, stage_with, view_from
from tests.drawn import placed
from tests.maps import SAMPLES, map_files, sample, tile_layer, tileset


def said(name, value="true"):
    return f'<properties><property name="{name}" type="bool" value="{value}"/></properties>'


def shaped(tile, shape):
    return f'<tile id="{tile}"><objectgroup>{shape}</objectgroup></tile>'


SLOPE = shaped(1, '<object id="1" x="0" y="32"><polygon points="0,0 32,-32 32,0"/></object>')
SLAB = shaped(1, '<object id="1" x="0" y="0" width="8" height="32"/>')
THINGS = """<objectgroup name="Things" offsetx="100">
  <object id="1" name="start" x="10" y="20"><point/></object>
  <object id="2" type="coin" gid="2147483650" x="40" y="64" width="32" height="32">
    <properties><property name="worth" type="int" value="5"/></properties></object>
  <object id="3" name="door" type="solid" x="0" y="0" width="8" height="64"/>
  <object id="4" name="route" x="1" y="2"><polyline points="0,0 10,-2"/></object>
  <object id="5" x="0" y="0" width="90" height="20"><text>Mind the gap</text></object>
</objectgroup>"""


def test_a_body_falls_onto_a_named_layer_and_runs_into_its_wall():
    level, _ = opened(tile_layer([0, 0, 0, 1], [0, 0, 0, 1], [1] * 4, name="Walls"), solid="Walls")
    body = Body(0, 0, 10, 10)
    for _ in range(60):
        body.vx, body.vy = 200, body.vy + 20
        hits = level.move(body)
    assert (body.x, body.y, hits.wall.left, hits.floor.top, hits.ceiling) == (86, 54, 96, 64, None)


@pytest.mark.parametrize("seed", range(5))
def test_no_speed_takes_a_body_into_a_wall(seed):
    rng = random.Random(seed)
    rows = [[1] * 12, *([1, 0, *rng.choices((0, 0, 0, 1), k=9), 1] for _ in range(10)), [1] * 12]
    level, _ = opened(tile_layer(*rows, name="Walls"), solid=["Walls"], width=12, height=12)
    body = Body(40, 40, 13, 21)
    for _ in range(300):
        body.vx, body.vy = (rng.uniform(-1, 1) * rng.choice((300, 30_000)) for _ in range(2))
        level.move(body, climb=rng.choice((0, 5)))
        assert not level.solids(body.x + 0.01, body.y + 0.01, 12.98, 20.98)
        assert 32 <= min(body.x, body.y) <= max(body.x, body.y) < 352


@pytest.mark.parametrize(
    ("inside", "layer", "gid", "right"),
    [
        ("", "", 2, []),
        ("", said("solid"), 2, [Box(0, 0, 32, 32)]),
        ("", said("one-way"), 2, [Box(0, 0, 32, 32, True)]),
        (f'<tile id="1">{said("Collides")}</tile>', "", 2, [Box(0, 0, 32, 32)]),
        (f'<tile id="1">{said("solid", "false")}</tile>', said("solid"), 2, []),
        ('<tile id="1" type="solid"/>', said("solid", "false"), 2, []),
        (SLAB, "", 2, [Box(0, 0, 8, 32)]),
        (SLAB, "", 2 + (1 << 31), [Box(24, 0, 32, 32)]),
        (SLAB, "", 2 + (1 << 29), [Box(0, 0, 32, 8)]),
    ],
)
def test_what_is_solid(inside, layer, gid, right):
    body = tile_layer([gid]).replace("<data", layer + "<data")
    level, _ = opened(body, width=1, height=1, tiles=tileset(inside))
    assert level.solids(-99, -99, 999, 999) == right


def test_a_hidden_layer_is_solid_where_its_offset_puts_it_and_a_distant_one_is_not():
    near = tile_layer([2], attributes='visible="0" offsetx="-70" offsety="5"')
    level, _ = opened(
        near + tile_layer([2], attributes='parallaxx="0.5"'), width=1, height=1, tiles=tileset(SLAB)
    )
    assert level.solids(-66, 6) == level.solids(-99, -99, 999, 999) == [Box(-70, 5, -62, 37)]


def test_a_body_that_can_climb_walks_up_a_slope():
    rows = [0] * 4, [0, 2, 1, 1], [1] * 4
    level, _ = opened(tile_layer(*rows, name="Ground"), solid="Ground", tiles=tileset(SLOPE))
    body = Body(0, 54, 10, 10)
    for _ in range(60):
        body.vx, body.vy = 90, body.vy + 20
        level.move(body, climb=5)
    assert (body.x, body.y) == (pytest.approx(90), 22)


def test_objects_and_painted_tiles_are_listed_by_class_with_their_corners():
    level, _ = opened(
        tile_layer([0, 0, 0, 2], [0] * 4, [0] * 4) + THINGS, tiles=tileset('<tile id="1" type="coin"/>')
    )
    painted, coin = level.objects("coin")
    assert (painted.x, painted.y, painted.layer) == (96, 0, "Picture")
    assert (coin.x, coin.y, coin.centre_x, coin.flip, coin.properties) == (140, 32, 156, True, {"worth": 5})
    assert coin.picture == painted.picture
    assert (level.named("start").x, level.named("route").points) == (110, ((101, 2), (111, 0)))
    assert [thing.id for thing in level.objects()] == [1, 2, 3, 4, 5]


def test_a_removed_object_is_not_drawn_solid_or_listed():
    level, _ = opened(THINGS)
    level.draw(out := DrawList(), view_from(0, 0, 300, 200))
    assert (len(placed(out)), out.texts, level.solids(101, 1)[0].owner) == (1, ["Mind the gap"], 3)
    for thing in 2 * level.objects():
        level.remove(thing)
    level.draw(out := DrawList(), view_from(0, 0, 300, 200))
    assert placed(out) == out.texts == level.solids(101, 1) == level.objects() == []


def test_a_spare_tile_painted_into_an_empty_solid_layer_stops_bodies():
    spare = tile_layer([3, 0], name="Spare", attributes='visible="0"')
    level, _ = opened(tile_layer([0, 0], name="Walls") + spare, solid="Walls", width=2, height=1)
    assert not level.solids(40, 0)
    level.paint(level.tile_at(0, 0), 40, 0, layer="Walls")
    assert level.solids(0, 0, 64, 32) == level.solids(40, 0) == [Box(32, 0, 64, 32)]
    with pytest.raises(ValueError, match=r"\(70, 0\) is outside the map"):
        level.paint(level.tile_at(0, 0), 70, 0)


def test_a_camera_keeps_its_subject_in_the_middle_but_shows_nothing_outside():
    level, _ = opened(tile_layer([1] * 20), width=20, height=1)
    camera, view = Camera(margins=None, bounds=level.bounds), view_from(0, 0, 200, 100)
    assert [(camera.follow(view, x, 0).x, camera.follow(view, x, 0).y) for x in (0, 300, 640)] == [
        (100, 16), (300, 16), (540, 16)
    ]  # fmt: skip


def test_a_mistake_is_named():
    level, stage = opened(tile_layer([1], name="Walls") + THINGS, width=1, height=1)
    with pytest.raises(FileNotFoundError, match=r"no map assets/maps/cave\.tmx or \.tmj or \.json"):
        Map(stage, "cave")
    with pytest.raises(LookupError, match="no layer 'walls': did you mean 'Walls'"):
        Map(stage, "map", solid="walls")
    with pytest.raises(LookupError, match="no object named 'Start': did you mean 'start'"):
        level.named("Start")
    with pytest.raises(LookupError, match="no class 'Coin': did you mean 'coin'"):
        opened(THINGS, tiles=tileset('<tile id="1" type="coin"/>'))[0].objects("Coin")
    assert level.objects("dragon") == []
    [(_, text), _] = map_files(tile_layer([1]), width=1, height=1)
    for image, reason in (
        (b"sheet.png", "no assets/maps/sheet.png"),
        (b"C:/Users/me/a.png", "outside assets"),
    ):
        with pytest.raises(FormatError, match=reason):
            Map(stage_with({"maps/map.tmx": text.replace(b"sheet.png", image)}), "map")


def test_other_peoples_maps_open_or_say_why_not():
    refused = {}
    for path in sorted([*sample("").rglob("*.tmx"), *sample("").rglob("*.json")]):
        try:
            level = Map(stage_with(SAMPLES), path.relative_to(SAMPLES).as_posix())
        except FormatError as error:
            refused[path.stem] = str(error)
            continue
        level.draw(DrawList(), view_from(*level.bounds[:2], 640, 480), 50)
        level.move(Body(*level.bounds[:2], 10, 10, 60, 60))
        assert all(thing.width >= 0 for thing in level.objects())
    assert "only orthogonal" in refused.pop("tiled_oblique")
    assert refused == {}


def test_solids_can_be_asked_of_some_layers_alone():
    layers = tile_layer([1, 0], name="Water") + tile_layer([0, 1], name="Walls")
    level, _ = opened(layers, solid=["Water", "Walls"])
    assert level.solids(0, 0, 64, 32, layers="Walls") == [Box(32, 0, 64, 32)]
    assert len(level.solids(0, 0, 64, 32)) == 2
