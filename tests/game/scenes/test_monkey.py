"""A short run of the monkey from every scene."""

import pytest

from game.scenes import SCENES
from skykit import Activated
from tests.monkey import rampage


@pytest.mark.parametrize(("seed", "scene"), list(enumerate(SCENES)))
def test_senseless_input_raises_nothing_and_leaves_a_way_home(seed, scene):
    player, _ = rampage(seed, 700, scene)
    for _ in range(12):
        if "Journey" in player.labels and "Daily" in player.labels:
            return
        way_out = [
            name
            for name in ("Main menu", "Back", "Cancel", "OK", "Menu", "Pause", "Edit", "Levels", "Skip")
            if name in player.labels
        ]
        player.frame(*map(Activated, way_out[:1]))
        player.wait(30)
    pytest.fail(f"no way home from {player.labels}")
