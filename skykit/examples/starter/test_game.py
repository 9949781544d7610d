from main import PROJECT
from skykit.testing import Player


def test_rolling_right_collects_the_first_star_and_the_best_is_kept():
    player = Player(PROJECT)
    player.hold("ArrowRight", frames=30)
    assert player.scene.score == 1
    assert "Stars 0    Best 1" in player.restart().texts
