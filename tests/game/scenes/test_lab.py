"""The Lab's examples do what they say."""

from dataclasses import replace

import pytest

from game.formats.level import Thing
from game.formats.save import LevelBest
from game.formats.sky import read_level, write_level
from game.scenes import SCENES
from game.scenes.lab.lanterns import Flame, Lantern
from game.scenes.menus.lab import EXAMPLES
from skykit import Position
from tests.fakes import read_asset, skyslice, stored_levels
from tests.game.scenes.test_workshop import Builder


def test_the_list_has_every_example():
    assert set(EXAMPLES) == {name for name, home in SCENES.items() if ".lab." in home}


def test_continue_goes_to_the_level_that_it_names():
    player = skyslice("gui")
    player.stage.profile.achieve(levels={"1-1": LevelBest(4000, 3, 1)})
    player.scene.refresh()
    player.key("Enter")
    player.wait(40)
    assert any(text.startswith("Level 1-2") for text in player.out.texts)
    player.tap("Continue")
    player.wait(30)
    assert player.scene.setup.level == "1-2"


def test_a_lantern_rises_until_its_timer_ends_and_leans_only_while_the_wind_is_attached():
    player = skyslice("lanterns")
    player.touch(640, 400)
    world = player.scene.world
    [(entity, position, lantern)] = world.query(Position, Lantern)
    player.tap("Wind")
    player.wait(280)
    assert (world.has(entity, Flame), position.y < -100, position.x > 100) == (True, True, True)
    assert [each.lean > 0 for _, each in world.query(Lantern)] == [True] * 8
    player.tap("Wind")
    player.wait(30)
    assert (world.has(entity, Flame), lantern.lean) == (False, 0)


def hop_until_told(player, every):
    for frame in range(1200):
        player.key("Space") if frame % every == 0 else player.frame()
        if player.state["message"]:
            break
    return player.state["message"]


@pytest.mark.parametrize("every", [4, 60], ids=["quick taps", "slow taps"])
@pytest.mark.parametrize("piece", ["Platform", "Brick", "Girder", "Prize"])
def test_the_hopper_crosses_on_whatever_its_water_is_bridged_with(piece, every):
    builder = Builder("hopper")
    builder.tap(piece)
    for column in range(8, 24, 3) if piece == "Platform" else range(7, 24):
        builder.poke(column, 13)
    builder.tap("Play")
    assert hop_until_told(builder, every) == "Across!"


def test_a_moving_platform_carries_the_hopper():
    level = read_level(read_asset("levels/hopper.sky"))
    things = (Thing("hopper", 320, 320), Thing("platform", 288, 352, 96, 12, ((200, 0),)))
    player = skyslice("hopper", level=write_level(replace(level, things=things)))
    player.wait(200)
    assert player.state["hero"] == {"x": pytest.approx(536, abs=2), "y": 352}


def test_every_visit_to_the_hopper_goes_on_with_one_level_and_back_returns_to_the_lab():
    builder = Builder()
    builder.stage.go_home()
    builder.tap("Lab")
    for column in (7, 8):
        for label in ("Hopper", "Edit", "Brick"):
            builder.tap(label)
        builder.poke(column, 13)
        builder.tap("Play")
        builder.tap("Back")
    [level] = stored_levels(builder.platform.storage)
    assert read_level(level.text).rows[13].startswith("#######BB~")
