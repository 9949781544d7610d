"""When a game pauses by itself."""

import pytest

from skykit import FocusLost, Key, Pointer, Resized
from tests.fakes import skyslice


def test_a_hidden_tab_pauses_a_jump_and_resuming_makes_no_leap():
    player = skyslice("run", seed=1)
    player.frame(Key("Space", True))
    player.wait(10)
    player.frame(FocusLost())
    world = player.scene.world
    tick, digest = world.tick, world.digest()
    player.frame(ms=600_000)
    player.wait(30)
    assert player.state["paused"] and world.digest() == digest
    player.tap("Resume")
    player.wait(9)
    assert not player.state["paused"] and tick < world.tick < tick + 4, "it starts slowly"
    player.wait(60)
    assert player.scene.ticker.rate == 1


@pytest.mark.parametrize("scene", ["run", "slice", "journey"])
def test_turning_a_phone_pauses_and_lets_go_but_another_resize_does_not(scene):
    player = skyslice(scene, size=(390, 844))
    player.frame(Resized(844, 390))
    assert not player.state["paused"], "a window, or a phone that nobody is holding"
    player.frame(Pointer("down", 1, 155, 330, touch=True), Resized(844, 340))
    assert not player.state["paused"]
    player.frame(Resized(390, 844))
    assert player.state["paused"] and player.state["held"] == []
