"""What is heard in play."""

from dataclasses import replace
from math import log2

import pytest

from game.formats.sky import write_level
from game.graphics.sounds import B_MINOR, D_MAJOR, RECORDED_NOTES
from game.play.run.components import Tally
from skykit import Key, PlaySound, Pointer
from tests.fakes import skyslice
from tests.game.scenes.test_modes import cut_a_cube
from tests.game.scenes.test_run_scene import fly, runner
from tests.levels import level_of

FLAT = write_level(level_of(f". .@{'.' * 60}G {'#' * 63}"))


def heard(player, name):
    return [sound for sound in player.platform.asked(PlaySound) if sound.name == name]


def notes(player):
    return [round(RECORDED_NOTES["cut"] + 12 * log2(sound.pitch)) for sound in heard(player, "cut")]


def test_a_runs_chain_climbs_the_scale_of_old_town():
    player = runner()
    fly(player, lambda world: world.single(Tally).chain == 4)
    assert len(notes(player)) >= 3 and notes(player) == sorted(set(notes(player)))
    assert set(notes(player)) <= set(D_MAJOR)


def test_slice_is_in_the_key_of_its_music_and_a_cut_is_heard_from_its_side():
    player = skyslice("slice", seed=1)
    player.until(lambda state: any(target["y"] < 400 for target in state["targets"]))
    x = player.state["targets"][0]["x"]
    cut_a_cube(player)
    assert notes(player) == [B_MINOR[0]]
    assert heard(player, "cut")[0].pan == pytest.approx(0.7 * (x / 640 - 1), abs=0.03)
    assert heard(player, "cut")[0].pan != 0


@pytest.mark.parametrize(("key", "sign"), [("left", -1), ("right", 1)])
def test_a_gem_is_heard_from_its_side_of_the_courier(key, sign):
    player = skyslice("journey", level=write_level(level_of(". ..o.@.o.. #########")))
    player.hold(key, frames=30)
    assert heard(player, "gem")[0].pan * sign > 0


def test_no_two_steps_are_alike():
    player = skyslice("journey", level=FLAT)
    player.hold("right", frames=120)
    steps = heard(player, "step")
    assert len({step.pitch for step in steps}) == len({step.volume for step in steps}) == len(steps) > 4


def test_the_wind_follows_speed_and_pauses_and_ends_with_the_game():
    player, winds = skyslice("journey", level=FLAT), []
    player.wait(10)
    assert not player.loops
    for key in "ArrowRight", "KeyX":
        player.frame(Key(key, True))
        player.wait(50)
        winds += player.loops
    walking, running = winds
    assert walking.name == "wind" and running.volume > walking.volume and running.pitch > walking.pitch
    player.tap("Pause")
    assert not player.loops
    player.tap("Resume")
    assert len(player.loops) == 1
    player.tap("Pause")
    player.tap("Restart")
    assert not any(loop.id == running.id for loop in player.loops)


def test_the_wind_ends_with_a_lost_run():
    player = runner()
    player.wait(30)
    assert len(player.loops) == 1
    player.until(lambda state: state["outcome"] == "lost")
    assert not player.loops


def test_a_slow_device_hears_the_wind_at_its_own_pitch():
    player = runner()
    player.wait(20)
    player.frame(replace(player.stage.screen, resolution_scale=0.5))
    player.wait(2)
    assert [loop.pitch for loop in player.loops] == [1] and len(heard(player, "wind")) == 2


def test_in_slice_the_wind_goes_with_the_blade():
    player = skyslice("slice", variant="casual")
    player.frame(Pointer("down", 1, 600, 100))
    for x in range(560, 100, -40):
        player.frame(Pointer("move", 1, x, 100))
    assert player.loops[0].pan < -0.4
    player.frame(Pointer("up", 1, 120, 100))
    player.wait(70)
    assert not player.loops
