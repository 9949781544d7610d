"""Settings, changed as a player changes them."""

import pytest

from skykit import PlayMusic
from skykit.engine.input.bindings import Bindings
from tests.fakes import skyslice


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
    assert skyslice(platform=player.platform).stage.profile.save.settings.music == 100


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


def test_a_key_that_changes_hands_is_announced():
    player = opened("Keys", "Jump")
    player.key("KeyX")
    assert "Jump is now X. Slash and run had it, and is now Left Shift." in " ".join(player.out.texts)


def test_keys_have_the_names_that_are_printed_on_them():
    codes = ["KeyQ", "Digit4", "Numpad4", "ArrowUp", "ControlRight", "Semicolon", "CapsLock", "F2"]
    assert list(map(Bindings().key_name, codes)) == [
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
