from main import PROJECT, Gem, Storm
from skykit import Body
from skykit.testing import Player


def fly_at(player, kind):
    """Steer toward the next thing of this kind, for one frame."""
    bird = player.scene.body
    target = next(body for _, body, _ in player.scene.world.query(Body, kind) if body.x + body.width > bird.x)
    if bird.centre_y + bird.vy / 6 > target.centre_y:
        player.pad("PadA")
    else:
        player.pad()


def test_the_bird_waits_and_then_rises_while_space_is_held():
    player = Player(PROJECT)
    player.wait(30)
    assert "Hold Space to rise" in player.texts and player.scene.body.y == 0
    player.hold("Space", frames=20)
    assert player.scene.body.y < -30


def test_gems_score_and_a_storm_ends_the_flight_and_the_best_is_kept():
    player = Player(PROJECT)
    player.key("Space")
    for _ in range(1200):
        if player.scene.state == "flying":
            fly_at(player, Gem if player.scene.score < 3 else Storm)
    score = player.scene.score
    assert score >= 3 and player.scene.state == "over"
    assert {"gem", "crash"} <= set(player.sounds)

    player.wait(60)
    player.touch(200, 200)
    assert (player.scene.state, player.scene.score) == ("ready", 0)
    assert player.restart().stage.saved["best"] == score
