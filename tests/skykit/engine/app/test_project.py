"""Around a maker's game: actions, sticks, scenes by name, the pause menu and the saved dictionary."""

from random import Random

import pytest

from skykit import FocusLost, Key, Pointer, Project, Scene
from skykit.testing import FakePlatform, Player


class Listener(Scene):
    touch = ("move", "aim", "fire")

    def attach(self):
        self.heard = []

    def tick(self, controls):
        self.heard.append(controls)


PROJECT = Project(
    name="Two Sticks",
    start=Listener,
    scenes={"ending": "skykit:Scene"},
    actions={"fire": ("Space", "Pointer", "PadRT")},
)


def test_an_action_is_one_thing_by_key_mouse_pad_and_finger():
    player = Player(PROJECT, touch_screen=True)
    x, y, width, height = player.state["touch"]["fire"]
    player.touch(x + width / 2, y + height / 2)
    player.key("Space")
    player.click(400, 300)
    player.pad("PadRT")
    assert sum(controls.was_pressed("fire") for controls in player.scene.heard) == 4
    assert player.scene.heard[-1].is_held("fire") and player.scene.heard[-1].is_held("PadRT")


def test_keys_sticks_and_thumbs_all_steer_and_the_pointer_is_in_the_scenes_units():
    player = Player(PROJECT, touch_screen=True)
    heard = player.scene.heard
    player.frame(Pointer("down", 1, 200, 500, True), Pointer("down", 2, 900, 300, True))
    player.frame(Pointer("move", 1, 100, 500, True), Pointer("move", 2, 900, 400, True))
    assert (heard[-1].move, heard[-1].aim, heard[-1].is_held("left")) == ((-1, 0), (0, 1), True)
    player.frame(Pointer("up", 1, 100, 500, True), Pointer("cancel", 2, 900, 400, True))
    assert (heard[-1].move, heard[-1].aim) == ((0, 0), (0, 0))
    player.hold("KeyW", "ArrowRight", "KeyQ", frames=1)
    assert heard[-2].move == pytest.approx((0.7071, -0.7071), abs=1e-4) and heard[-1].was_released("KeyQ")
    player.pad(stick=(0.5, 0), aim=(0, -1))
    assert (heard[-1].move, heard[-1].aim) == ((0.5, 0), (0, -1))
    player.point(*player.place(30, -40))
    assert heard[-1].pointer == pytest.approx((30, -40))


def test_a_misspelt_action_key_or_scene_is_named_with_the_nearest():
    player = Player(PROJECT)
    player.frame()
    with pytest.raises(LookupError, match="did you mean 'fire'"):
        player.scene.heard[-1].is_held("fier")
    with pytest.raises(LookupError, match="did you mean 'KeyQ'"):
        Project(name="A", start=Scene, actions={"quit": ("Q",)})
    with pytest.raises(LookupError, match="did you mean 'ending'"):
        player.stage.open("endign")
    player.stage.open("ending")
    assert player.state["scene"] == Player(PROJECT, "ending").state["scene"] == "ending"


def test_the_pause_menus_volume_and_keys_are_there_the_next_time():
    player = Player(PROJECT)
    player.key("Escape")
    ticks = len(player.scene.heard)
    player.key("ArrowDown", "ArrowLeft", "ArrowLeft", "ArrowDown", "Enter")
    player.tap("Fire")
    player.key("KeyF")
    assert len(player.scene.heard) == ticks

    again = player.restart()
    again.key("KeyF")
    assert again.stage.effects_volume == 0.8 and again.scene.heard[0].was_pressed("fire")


def test_leaving_the_window_pauses_and_the_next_key_plays_on():
    player = Player(PROJECT)
    player.key("Space")
    player.frame(FocusLost())
    assert player.state["paused"]
    player.frame(Key("ArrowLeft", True))
    assert player.scene.heard[-1].is_held("left")


def test_a_frozen_game_says_so_and_thaws_with_the_next_scene():
    player = Player(PROJECT)
    player.key("F4")
    assert player.state["paused"] and any("F4" in text for text in player.texts)
    player.stage.open("ending")
    player.frame()
    assert not player.state["paused"]


@pytest.mark.parametrize("seed", range(20))
def test_two_tabs_lose_none_of_each_others_keys_or_bests_though_storage_fails_for_a_time(seed):
    rng, storage, wanted = Random(seed), {}, {"best": 0}
    tabs = [Player(PROJECT, platform=FakePlatform(storage)) for _ in range(2)]
    tabs[0].stage.saved.keep_best("best", 0)
    for step in range(30):
        number = rng.randrange(2)
        tab, score = tabs[number], rng.randrange(1000)
        tab.platform.full = rng.random() < 0.3
        tab.stage.saved[f"Tab {number}"] = wanted[f"Tab {number}"] = [step]
        tab.stage.saved.keep_best("best", score)
        wanted["best"] = max(wanted["best"], score)
        tab.wait(rng.choice((1, 40)))
    for tab in tabs:
        tab.platform.full = False
        tab.frame()
        assert tab.app.flush()
    assert dict(tabs[0].restart().stage.saved) == wanted


def test_a_change_inside_a_saved_list_is_stored_and_a_damaged_save_is_set_aside():
    platform = FakePlatform({"skykit.saved": '{"saved":1,"val'})
    player = Player(PROJECT, platform=platform)
    player.stage.saved["bag"] = []
    player.wait(70)
    player.stage.saved["bag"].append("key")
    player.wait(70)
    assert Player(PROJECT, platform=FakePlatform(platform.storage)).stage.saved == {"bag": ["key"]}
    assert '{"saved":1,"val' in platform.storage.values()


def test_a_newer_save_is_left_as_it_is():
    newer = {"skykit.saved": '{"saved":3,"values":{}}'}
    player = Player(PROJECT, platform=FakePlatform(dict(newer)))
    player.stage.saved["a"] = 1
    assert player.restart().platform.storage == newer


def test_the_lowest_time_is_kept_though_a_slower_tab_stores_last():
    storage = {}
    slow, fast = (Player(PROJECT, platform=FakePlatform(storage)) for _ in range(2))
    assert slow.stage.saved.keep_best("lap", 30, lowest=True)
    kept = [fast.stage.saved.keep_best("lap", time, lowest=True) for time in (25, 26, 25, 20)]
    assert kept == [True, False, False, True]
    fast.wait(60)
    assert slow.restart().stage.saved["lap"] == 20


def test_a_hint_names_the_button_on_a_touch_screen():
    player = Player(PROJECT, touch_screen=True)
    assert player.stage.key_name("fire") == "Fire" and "Fire" in player.texts
    player.key("KeyQ")
    assert player.stage.key_name("fire") == "Space"


def test_a_test_holds_an_action_by_its_name_or_with_a_finger():
    player = Player(PROJECT, touch_screen=True)
    x, y, width, height = player.state["touch"]["fire"]
    player.touch(x + width / 2, y + height / 2, frames=5)
    player.hold("fire", "left", frames=3)
    held = [sum(controls.is_held(name) for controls in player.scene.heard) for name in ("fire", "left")]
    assert held == [8, 3]
    for wrong, meant in {"fier": "fire", "space": "Space", "Up": "ArrowUp", "1": "Digit1"}.items():
        with pytest.raises(LookupError, match=f"did you mean '{meant}'"):
            player.key(wrong)


@pytest.mark.parametrize(
    ("members", "words"),
    [
        ({"touch": ("move", "fier")}, "no action 'fier' for Wrong.touch: did you mean 'fire'"),
        ({"touch": "fire"}, "Wrong.touch must be a tuple"),
        ({"__init__": lambda self, stage: None}, "Wrong must be a Scene whose __init__ calls super"),
        ({"attach": lambda self: self.stage.push(Listener)}, "takes a scene that is made"),
        ({"attach": lambda self: self.stage.show("ending")}, "stage.open takes a class or name"),
        ({"attach": lambda self: self.stage.open(Listener(self.stage))}, "use stage.show"),
    ],
)
def test_a_mistake_in_a_scene_is_explained_with_no_touch_screen(members, words):
    with pytest.raises((LookupError, TypeError), match=words):
        Player(PROJECT).stage.open(type("Wrong", (Scene,), members))
