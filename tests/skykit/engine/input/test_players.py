"""Several players on one device."""

import json

import pytest

from skykit import IDLE, Controls, Gamepad, Key, Project, Scene
from skykit.runtime.journal_chunks import event_from, rounded
from skykit.testing import Player


class Court(Scene):
    touch = ("move", "kick")
    controls = IDLE

    def tick(self, controls):
        self.controls = controls


def project_of(*players):
    return Project(name="Court", start=Court, actions={"kick": "PadA"}, players=players)


COURT = project_of(
    {"left": "KeyA", "kick": "KeyP"}, {"left": "ArrowLeft", "kick": ("Enter", "Slash")}, {}, {}
)


def each(player, read):
    return [read(player.scene.controls.player(number)) for number in (1, 2, 3, 4)]


def kicking(player):
    return [number for number, kicks in enumerate(each(player, lambda c: c.is_held("kick")), 1) if kicks]


def test_each_has_their_own_keys_and_the_shared_controls_have_everyones():
    player = Player(COURT)
    player.frame(Key("KeyP", True), Key("ArrowLeft", True))
    assert kicking(player) == [1] and each(player, lambda c: c.direction) == [0, -1, 0, 0]
    assert each(player, lambda c: c.device) == ["keyboard", "keyboard", "", ""]
    assert player.scene.controls.is_held("kick") and not player.state["paused"]
    player.frame(Key("KeyP", False))
    assert each(player, lambda c: c.was_released("kick")) == [True, False, False, False]
    player.stage.release_input()
    player.frame()
    assert each(player, lambda c: c.direction) == [0] * 4


def test_pads_fill_the_places_with_no_keys_first_and_a_fifth_has_none():
    player, order = Player(COURT), []
    player.key("KeyA")
    player.pad(stick=(0.3, 0), id=9)  # a worn stick
    for pad in range(5):
        player.pad("PadA", id=pad)
        order.append(kicking(player))
        player.pad(id=pad)
    assert order == [[3], [4], [2], [1], []]
    player.frame(Gamepad(0, (), 1, 0), Gamepad(1, (), 0, -1))
    assert each(player, lambda c: c.move)[2:] == [(1, 0), (0, -1)]


def test_a_pad_that_comes_back_gets_its_player_again_and_so_does_a_replay(tmp_path):
    player = Player(COURT)
    for pad in range(3):
        player.pad("PadA", id=pad)
    player.unplug(2)
    assert kicking(player) == [3, 4] and each(player, lambda c: c.device)[0] == ""
    player.key("KeyA")
    player.pad("PadA", id=7)
    assert kicking(player) == [1, 3, 4]
    (tmp_path / "court.replay").write_text(player.recording(), encoding="utf-8")
    controls = player.scene.controls
    assert Player.replay(COURT, tmp_path / "court.replay").scene.controls == controls
    assert Controls.from_data(json.loads(json.dumps(controls.to_data()))) == controls


def test_an_old_journals_pads_are_connected_and_rounding_keeps_one_unplugged():
    assert event_from("Gamepad", 0, [1], 0.0, 0.0, 0.0, 0.0).connected
    assert not rounded(Gamepad(0, connected=False)).connected


def test_a_touch_screen_is_the_first_players():
    player = Player(COURT, touch_screen=True)
    player.drag((100, 400), (100, 300))
    assert each(player, lambda c: c.device) == ["touch", "", "", ""]
    assert each(player, lambda c: c.was_released("up")) == [True, False, False, False]


def test_a_player_changes_their_own_key_in_the_menu_and_it_is_kept():
    player = Player(COURT)
    player.key("Escape")
    player.tap("Keys")
    assert {"Left: A", "Kick: P"} < set(player.labels) and "Player 3" not in player.labels
    player.tap("Player 2")
    player.tap("Kick: Enter")
    player.key("KeyP")
    player = player.restart()
    player.frame(Key("KeyP", True))
    assert kicking(player) == [2]
    assert [player.stage.key_name(name) for name in ("player_2_kick", "kick")] == ["P", "Enter"]


@pytest.mark.parametrize(
    ("players", "words"),
    [
        ([{}] * 5, "4 players, not 5"),
        ([{"kik": "KeyA"}], "no action 'kik' for player 1.*'kick'"),
        ([{"kick": "A"}], "no key or button 'A'"),
        ([{"kick": "PadB"}], "put 'PadB' in `actions`"),
        ([{"kick": "KeyA"}, {"left": "KeyA"}], "players 1 and 2 both have"),
        (["KeyA"], "a list of each one's keys"),
    ],
)
def test_a_mistake_in_the_players_is_raised_where_the_project_is_made(players, words):
    with pytest.raises((LookupError, TypeError, ValueError), match=words):
        project_of(*players)


def test_a_player_who_is_not_there_is_named_but_a_scene_under_another_gets_idle_ones():
    player = Player(COURT)
    player.frame()
    with pytest.raises(LookupError, match="no player 0: the project has players 1 to 4"):
        player.scene.controls.player(0)
    assert IDLE.player(2) == IDLE


def test_a_hint_names_what_that_player_is_holding():
    player = Player(COURT)
    player.key("KeyA")
    for pad in range(3):
        player.pad("PadA", id=pad)
    assert [player.stage.key_name("kick", number) for number in (1, 2, 3, 4)] == ["P", "A", "A", "A"]
    assert player.stage.key_name("player_1_kick") == "P"
    with pytest.raises(LookupError, match="did you mean 'kick'"):
        player.stage.key_name("kik")
    with pytest.raises(LookupError, match="no player 5"):
        player.stage.key_name("kick", 5)


def test_an_action_whose_keys_the_players_took_is_not_offered_and_gets_no_freed_key():
    player = Player(project_of({"kick": "KeyW"}, {"kick": "ArrowUp"}))
    player.key("Escape")
    player.tap("Keys")
    player.tap("Kick")
    player.key("KeyQ")
    assert "Kick (Player 1) is now Q." in player.texts
    assert not [label for label in player.labels if label.startswith("Up")]
    assert player.stage.bindings.keys["up"] == ()
