"""Settings, changed as a player changes them."""

import json
from dataclasses import replace
from itertools import pairwise

import pytest

from game.formats.save import Save, Settings, read_save, write_save
from game.play.settings import settings_of
from game.project import PROJECT
from skykit import Bindings, Key, PlayMusic
from skykit.testing import Player
from tests.fakes import FakePlatform, export_of, skyslice


def opened(*labels, size=(1280, 720)):
    player = skyslice(size=size)
    for label in ("Settings", *labels):
        player.tap(label)
    return player


def test_a_volume_follows_a_finger_both_ways_and_is_stored():
    player = opened()
    [slider] = [each for each in player.state["buttons"] if each["label"] == "Music: 60%"]
    left, y = slider["x"], slider["y"] + 30
    player.drag((left + slider["w"] / 2, y), (left, y), (left + slider["w"] + 80, y + 200))
    assert [each.volume for each in player.platform.asked(PlayMusic)][-3:] == [0.5, 0, 1]
    assert settings_of(skyslice(platform=player.platform).stage).music == 100


@pytest.mark.parametrize("size", [(1280, 720), (568, 320)])
def test_down_goes_from_effects_to_music_where_right_turns_it_up(size):
    player = opened(size=size)
    player.key("ArrowDown", "ArrowRight")
    assert {"Effects: 80%", "Music: 70%"} < set(player.labels)


def test_escape_still_pauses_when_pause_has_a_new_key():
    player = opened("Keys", "Pause")
    player.key("KeyQ")
    for code in ("KeyQ", "Escape"):
        player = skyslice("journey", platform=player.platform)
        player.key(code)
        assert player.state["paused"]


def test_two_tabs_keep_each_others_settings_and_never_give_a_key_two_jobs():
    one = opened("Keys", "Jump")
    two = skyslice(platform=FakePlatform(one.platform.storage))
    for label in "Settings", "Touch pad", "Keys", "Left":
        two.tap(label)
    one.key("KeyK")
    two.key("KeyK")
    one.tap("Back")
    one.tap("Music")
    settings = settings_of(skyslice(platform=FakePlatform(one.platform.storage)).stage)
    assert (settings.touch_pad, settings.music) == ("on", 50)
    assert [action for action, codes in settings.keys.items() if "KeyK" in codes] == ["left"]


def test_the_settings_in_an_earlier_releases_save_hold_until_each_is_changed():
    earlier = Settings(
        50, 20, assist="both", keys={"a": ("KeyQ",), "pause": ("KeyO",)}, key_labels={"KeyQ": "a"}
    )
    player = skyslice(platform=FakePlatform({"save": write_save(Save(earlier))}))
    assert (player.stage.key_name("a"), player.stage.bindings.keys["pause"]) == ("A", ("KeyO", "Escape"))
    for label in "Settings", "Music", "Keys", "Use the defaults":
        player.tap(label)
    assert settings_of(player.restart().stage) == Settings(50, 50, assist="both")


def test_settings_that_make_no_sense_are_the_defaults():
    junk = {"assist": [1], "touch_pad": "sideways", "keys.a": 7, "key_labels": 3, "scarf": None}
    player = skyslice(
        "journey", platform=FakePlatform({"skykit.settings": json.dumps({"saved": 1, "values": junk})})
    )
    player.wait(3)
    assert read_save(export_of(player.stage))[0].settings == Settings()


def test_a_key_that_changes_hands_is_announced():
    player = opened("Keys", "Jump")
    player.key("KeyX")
    assert "Jump is now X. Slash and run had it, and is now Left Shift." in " ".join(player.out.texts)


def test_keys_have_the_names_that_are_printed_on_them():
    codes = ["KeyQ", "Digit4", "Numpad4", "ArrowUp", "ControlRight", "Semicolon", "CapsLock", "F2"]
    assert list(map(Bindings({}).key_name, codes)) == [
        "Q",
        "4",
        "Num 4",
        "Up",
        "Right Ctrl",
        ";",
        "Caps Lock",
        "F2",
    ]


@pytest.mark.parametrize("code", ["ArrowUp", "KeyW", "Space", "Enter"])
def test_every_jump_key_goes_again(code):
    player = skyslice("run", seed=1)
    player.until(lambda _: "Again" in player.labels)
    player.wait(60)
    player.key(code)
    assert player.state["outcome"] == "open"


def test_the_resolution_button_answers_even_if_the_address_asked_for_every_pixel():
    player = skyslice()
    player.app.stage.opening.parameters["resolution"] = "full"
    player.tap("Settings")
    assert "Resolution: Full" in player.labels
    player.tap("Resolution")
    assert "Resolution: Auto" in player.labels and not player.app.stage.full_resolution


def test_the_projects_actions_are_the_keys_of_play_and_of_the_menu():
    actions = {**PROJECT.actions, "a": ("KeyJ",), "wave": ("KeyH",)}
    player = Player(replace(PROJECT, actions=actions), careful=False)
    player.frame(Key("KeyJ", True))
    assert player.state["held"] == ["a"]
    for label in "Settings", "Keys", "Jump":
        player.tap(label)
    player.key("KeyK")
    assert {"Jump: K", "Wave: H"} < set(player.labels)
    player.tap("Use the defaults")
    assert "Jump: J" in player.labels


@pytest.mark.parametrize("size", [(320, 568), (568, 320), (844, 390), (768, 1024), (3840, 1080)])
def test_the_pads_zones_suit_a_thumb_and_never_overlap(size):
    player = skyslice("journey", size=size)
    player.touch(100, 150)
    zones = player.scene.zones
    assert [zone.action for zone in zones] == ["left", "right", "b", "a"]
    assert all(min(zone.width, zone.height) >= 44 for zone in zones)
    assert all(one.x + one.width <= other.x + 1e-6 for one, other in pairwise(zones))
    assert (zones[0].x, zones[3].x + zones[3].width) == pytest.approx((0, size[0]))
