"""The examples in the guides to entities, maps and Aseprite, played as they are printed."""

import json
import sys
from types import ModuleType

import pytest

from skykit import TICK_MS, Key, Pointer, Project, Resized, Scene, Stage
from skykit.engine.app.app import App
from tests.atlas import stage_with
from tests.checkout import blocks
from tests.drawn import placed
from tests.maps import map_files, tile_layer, tileset
from tests.skykit.engine.sprites.test_aseprite import export


@pytest.fixture
def play(monkeypatch):
    def play(page, scene, files):
        module, platform = ModuleType("main"), stage_with(files).platform
        monkeypatch.setitem(sys.modules, "main", module)
        module.stage = Stage(platform, Project(name="Guide", start=Scene))
        exec("\n".join(blocks(f"guide/{page}.md", "python")), vars(module))
        app = App(Stage(platform, Project(name="Guide", start=getattr(module, scene))))
        app.frame(0, [Resized(640, 360)])
        return app, app.stage.scenes[0]

    return play


def hold(app, code, frames):
    app.frame(TICK_MS, [Key(code, True)])
    for _ in range(frames):
        out = app.frame(TICK_MS, [])
    app.frame(0, [Key(code, False)])
    return out


def test_a_bullet_smashes_a_rock(play):
    app, scene = play("entities", "Range", {})
    assert "10" in hold(app, "Space", 30).texts
    assert (len(scene.world), len(scene.sparks)) == (1 + 6, 20)


def cave_files():
    walls = tile_layer([0] * 5 + [1], [0, 0, 0, 2, 0, 1], [1] * 6, name="Walls")
    start = '<objectgroup><object id="1" name="start" x="2" y="0"/></objectgroup>'
    tiles = tileset('<tile id="1" type="coin"/>', side=16)
    [(_, text), (_, image)] = map_files(walls + start, width=6, side=16, tiles=tiles)
    return {"maps/cave.tmx": text, "maps/sheet.png": image}


def test_the_hero_takes_a_coin_and_stops_at_the_wall(play):
    app, scene = play("maps", "Cave", cave_files())
    assert len(scene.world) == 2
    hold(app, "ArrowRight", 60)
    assert (len(scene.world), scene.body.x, scene.body.y) == (1, 68, 16)
    hold(app, "Space", 10)
    assert scene.body.y < 0


def test_the_foe_sees_the_pointer_and_goes_to_it(play):
    app, scene = play("maps", "Hunt", cave_files())
    app.frame(0, [Pointer("move", 0, *scene.view.to_css(70, 20))])
    hold(app, "KeyQ", 90)
    assert scene.can_see and (scene.foe.centre_x, scene.foe.centre_y) == pytest.approx((70, 20))
    app.frame(TICK_MS, [Pointer("move", 0, *scene.view.to_css(70, 60))])
    assert not scene.can_see


def test_the_platformers_hero_jumps_higher_for_a_longer_press(play):
    heights = []
    for frames in 1, 14:
        app, scene = play("maps", "Climb", cave_files())
        hold(app, "ArrowRight", 60)
        assert (scene.body.x, scene.body.y) == (68, 16)
        hold(app, "Space", frames)
        hold(app, "KeyQ", 15 - frames)
        heights.append(16 - scene.body.y)
    assert 0 < heights[0] < heights[1]


def test_the_knight_walks(play):
    sheet = export(image="knight.png")
    sheet["meta"]["frameTags"].append({"name": "idle", "from": 0, "to": 0})
    app, _ = play(
        "aseprite", "Yard", {"art/knight.json": json.dumps(sheet).encode(), "art/knight.png": b"PNG"}
    )
    [(picture, x, _)] = placed(hold(app, "ArrowLeft", 15))
    assert (picture.image, picture.x // 20) == ("knight", 2)
    assert x < 320 - 4 * 8 - 50
