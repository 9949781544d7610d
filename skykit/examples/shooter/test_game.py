from math import atan2, cos, dist, sin

import rules

from main import PROJECT
from skykit import Body
from skykit.testing import Player


def shoot_the_nearest(player):
    """Point the right stick at the nearest foe, for one frame."""
    hero, targets = player.state["hero"], player.state["targets"]
    foe = min(targets, key=lambda target: dist(target, hero), default=hero)
    angle = atan2(foe[1] - hero[1], foe[0] - hero[0])
    player.pad(aim=(cos(angle), sin(angle)))


def test_no_foe_comes_until_you_move():
    player = Player(PROJECT)
    player.wait(200)
    assert player.state["targets"] == [] and "WASD to walk" in player.texts
    player.key("KeyA")
    player.until(lambda state: state["targets"], frames=200)


def test_the_shore_stops_the_wizard():
    player = Player(PROJECT)
    player.scene.wizard.safe_until_ms = 10_000
    player.hold("KeyD", frames=300)
    body = player.scene.world.get(player.scene.hero, Body)
    assert player.scene.map.named("start").x + 200 < body.x < player.scene.map.width - 48


def test_a_star_gives_triple_shots_for_a_while():
    player = Player(PROJECT)
    world, start = player.scene.world, player.scene.map.named("start")
    rules.place(world, "star", start.x + 20, start.y, 10, rules.Loot("star"))
    player.wait(20)
    player.key("ArrowUp")
    assert len(world.query(rules.Bolt)) == 3
    player.until(lambda _: not player.scene.wizard.star_timer, frames=500)


def test_bolts_score_and_bites_end_the_game_and_the_best_is_kept():
    player = Player(PROJECT)
    for _ in range(600):
        shoot_the_nearest(player)
    player.pad()
    player.until(lambda state: state["state"] == "over")
    score = player.state["score"]
    assert score >= 30 and {"shoot", "pop", "hurt", "over"} <= set(player.sounds)

    player.tap("Play again")
    assert (player.state["state"], player.state["score"]) == ("ready", 0)
    assert f"Best {score}" in player.restart().texts
