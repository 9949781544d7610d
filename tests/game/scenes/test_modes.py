"""The slicer and the Journey, played through the whole app."""

import pytest

from game.formats.replay import read_replay
from game.formats.save import LevelBest, Save, Settings, write_save
from game.formats.sky import write_level
from game.play.journey.campaign import LEVELS
from game.play.replays import run_replay
from game.play.settings import settings_of
from game.play.slice.components import Round
from game.scenes.backdrops import JourneyBackdrop
from skykit import FocusLost, Gamepad, Key, Pointer, Preferences, SaveFile
from tests.fakes import FakePlatform, export_of, read_asset, skyslice
from tests.levels import level_of


def with_save(**fields):
    return FakePlatform({"save": write_save(Save(**fields))})


def cut_a_cube(player):
    player.until(lambda state: any(target["y"] < 400 for target in state["targets"]))
    target = min(player.state["targets"], key=lambda target: target["y"])
    player.drag((target["x"] - 60, target["y"]), (target["x"] + 60, target["y"]))


def play_recording(player, name):
    """Press the keys that the winning recording pressed."""
    held = 0
    for controls in read_replay(read_asset(f"replays/{name}.replay")).controls():
        keys = zip((1, 2, 4, 8), ("ArrowLeft", "ArrowRight", "KeyZ", "KeyX"), strict=True)
        tick = player.state["tick"]
        player.frame(
            *(Key(code, bool(controls.held & bit)) for bit, code in keys if (controls.held ^ held) & bit)
        )
        held = controls.held
        while player.scene.world.tick == tick:  # the freeze on a cut
            player.frame()


def test_a_lower_score_leaves_the_best():
    player = skyslice("slice", platform=with_save(bests={"slice-3": 10}), seed=1)
    for cubes, best in ((2, 20), (1, 20)):
        for _ in range(cubes):
            cut_a_cube(player)
        player.until(lambda _: "Again" in player.labels)
        assert (player.state["score"], player.stage.profile.save.bests["slice-3"]) == (10 * cubes, best)
        player.tap("Again")


def test_cubes_can_be_cut_behind_the_menu_which_dims():
    player = skyslice()
    player.tap("Slice")
    player.until(lambda state: any(550 < target["y"] < 650 for target in state["targets"]))
    x, y = player.state["targets"][0].values()
    player.frame(Pointer("down", 1, x - 60, y))
    player.frame(Pointer("move", 1, x + 60, y))
    player.wait(20)
    assert "cut" in player.sounds
    assert player.stage.scenes[-1].opacity < 0.3
    assert player.state["score"] == 0


def test_a_cancelled_touch_cuts_nothing_more():
    player = skyslice("slice", seed=1)
    player.until(lambda state: any(target["y"] < 400 for target in state["targets"]))
    x, y = player.state["targets"][0].values()
    player.frame(Pointer("down", 1, x - 200, y, True), Pointer("cancel", 1, x - 200, y, True))
    player.frame(Pointer("move", 1, x + 200, y, True))
    assert player.state["score"] == 0


def test_a_new_game_forgets_slow_motion():
    player = skyslice("slice")
    player.scene.world.single(Round).slow_ms = 1500
    player.wait(60)
    player.tap("Pause")
    player.tap("Restart")
    player.wait(5)
    assert player.scene.world.speed == 1


def test_a_slicers_replay_is_the_same_game_in_a_window_of_another_shape():
    player = skyslice("slice", size=(390, 844), seed=4)
    cut_a_cube(player)
    player.until(lambda _: "Again" in player.labels)
    player.tap("Save replay")
    data = player.platform.asked(SaveFile)[0].data
    viewer = skyslice(size=(1280, 720))
    viewer.drop("mine.replay", data)
    viewer.tap("Watch")
    viewer.until(lambda state: state["outcome"] == "lost")
    assert viewer.scene.world.digest() == run_replay(read_replay(data), read_asset)["digest"]
    assert viewer.state["score"] == 10
    assert not viewer.stage.profile.save.bests


def test_winning_a_level_stores_its_bests_unlocks_the_next_and_leaves_a_ghost():
    player = skyslice(platform=with_save(learnt=frozenset({"story.dusk"})))
    player.tap("Journey")
    assert player.labels[:2] == ["1-1 Evening Round", "1-2 Locked"]
    player.tap("1-1")
    player.frame(ms=0)
    play_recording(player, "1-1")
    player.until(lambda _: "Next" in player.labels)
    assert player.stage.profile.save.levels["1-1"].parcels == 0b111
    player.tap("Again")
    assert player.scene.ghost.recording.outcome == "won"

    later = skyslice(platform=FakePlatform(player.platform.storage))
    later.tap("Continue")
    assert later.scene.setup.level == "1-2"


def test_the_last_level_leads_to_the_ending():
    player = skyslice("journey", level="3-4")
    play_recording(player, "3-4")
    player.until(lambda _: "Next" in player.labels)
    player.key("Enter")
    player.tap("Skip")
    player.wait(200)
    assert "Delivered by dawn" in player.out.texts


@pytest.mark.parametrize("size", [(320, 568), (3840, 1080)])
def test_the_view_never_changes_a_game_and_always_holds_the_courier(size):
    recording = read_replay(read_asset("replays/1-4.replay"))
    player = skyslice("journey", size=size, watch=recording)
    while player.scene.world.tick < recording.ticks - 4:
        player.frame(ms=66)
        assert player.scene.view.sees(*player.state["hero"].values(), margin=-20)
    player.until(lambda state: state["tick"] == recording.ticks)
    assert player.scene.world.digest() == run_replay(recording, read_asset)["digest"]


def test_an_unknown_level_says_so_at_the_title():
    state = skyslice("journey", level="9-9").state
    assert (state["scene"], state["message"]) == (
        "title",
        'There is no level "9-9". The Journey goes from 1-1 to 3-4.',
    )


def test_a_thumb_slides_from_right_to_left_and_a_swipe_slashes_once():
    player = skyslice("journey", size=(390, 844))
    player.frame(Preferences(touch_screen=True))
    player.frame(Pointer("down", 1, 145, 750, True))
    assert player.state["held"] == ["right"]
    player.frame(Pointer("move", 1, 50, 750, True))
    assert player.state["held"] == ["left"]
    player.drag(*((100 + 5 * step, 300 + 12 * (step % 2)) for step in range(40)))
    assert player.sounds.count("slash") == 1


def test_the_assist_slows_the_clock_and_not_the_jump():
    heights = []
    for assist, ticks in (("off", 60), ("slower", 42)):
        player = skyslice("journey", platform=with_save(settings=Settings(assist=assist)))
        player.frame(Key("Space", True))
        heights.append(min(player.frame() and player.state["hero"]["y"] for _ in range(59)))
        assert player.state["tick"] == ticks
    assert heights[0] == heights[1]


def test_losing_focus_mid_jump_pauses_and_lets_go():
    player = skyslice("journey")
    player.frame(Key("ArrowRight", True), Key("Space", True))
    player.wait(10)
    before = player.state["hero"]
    player.frame(FocusLost(), ms=600_000)
    assert (player.state["paused"], player.state["hero"], player.state["held"]) == (True, before, [])


def test_left_alone_the_title_plays_the_journey():
    player = skyslice()
    for _ in range(330):
        player.frame(ms=66)
    assert isinstance(player.scene.backdrop, JourneyBackdrop)
    assert not player.sounds


def test_the_sandbox_hero_lands_on_its_floor_and_jumps_as_high_as_its_tuning_says():
    player = skyslice("sandbox")
    player.wait(60)
    assert player.state["hero"] == {"x": 416, "y": 500}
    player.frame(Key("KeyZ", True))
    assert 500 - min(player.frame() and player.state["hero"]["y"] for _ in range(60)) == pytest.approx(
        175, abs=6
    )


def test_the_hopper_cannot_walk_stops_dead_and_sinks():
    player = skyslice("hopper")
    player.frame(Key("ArrowRight", True))
    player.wait(30)
    assert player.state["hero"]["x"] == 112
    player.key("KeyZ")
    body = player.scene.world_view.courier[1]
    assert (body.vx, body.vy < -480) == (200, True)
    player.until(lambda state: state["message"])
    assert player.state["message"].startswith("Sunk")


@pytest.mark.parametrize(
    "tour", ["", "Settings", "Settings/Keys", "Lab", "Slice", "Journey", "Journey/1-1/Pause", "Workshop/Menu"]
)
@pytest.mark.parametrize("device", ["keyboard", "gamepad"])
def test_every_button_of_a_menu_can_be_reached_without_a_pointer(tour, device):
    player = skyslice(
        size=(844, 390), platform=with_save(levels=dict.fromkeys(LEVELS, LevelBest(4000, 20, 5)))
    )
    player.frame()
    for label in filter(None, tour.split("/")):
        player.tap(label)
    gui = player.stage.scenes[-1].gui
    reached = [gui.focus]
    for start in reached:
        for button, key in ((12, "ArrowUp"), (13, "ArrowDown"), (14, "ArrowLeft"), (15, "ArrowRight")):
            if not (start.on_adjust and button > 13):
                gui.focus = start
                player.key(key) if device == "keyboard" else player.frame(Gamepad(0, (button,)), Gamepad(0))
                reached += [gui.focus] * (gui.focus not in reached)
    assert sorted(button.label for button in reached) == sorted(player.labels)


def test_the_daily_course_changes_at_midnight_in_a_game_left_open():
    player = skyslice("run")
    player.platform.date = "2026-12-26"
    player.tap("Pause")
    player.tap("Main menu")
    player.frame()
    player.tap("Daily")
    assert player.scene.setup.seed == 20261226


def test_a_backup_imports_though_a_ghost_was_damaged_and_keeps_this_devices_settings():
    old = skyslice(platform=with_save(bests={"run": 70}, documents=frozenset({"ghost.1-1"})))
    old.platform.storage["ghost.1-1"] = read_asset("replays/1-1.replay").decode()[:-9]
    new = skyslice(platform=with_save(settings=Settings(assist="both")))
    new.drop("backup.json", export_of(old.stage))
    assert (new.stage.profile.save.bests, settings_of(new.stage).assist) == ({"run": 70}, "both")


@pytest.mark.parametrize("variant", ["menu", "ending"])
def test_a_replays_own_words_never_choose_the_scene(variant):
    player = skyslice()
    player.drop(
        "odd.replay",
        read_asset("replays/1-1.replay").replace(b'"variant":""', f'"variant":"{variant}"'.encode()),
    )
    player.tap("Watch")
    assert player.scene.watching.setup.variant == variant


@pytest.mark.parametrize("reaction", [12, 30, 60])
def test_a_newcomer_who_obeys_the_coach_passes_its_three_lessons(reaction):
    player = skyslice("run", seed=reaction)
    for words, hold in (("to jump!", 5), ("higher!", 40), ("at the cube!", 30), ("cut it!", 5)):
        player.until(lambda _, words=words: any(text.endswith(words) for text in player.out.texts), 900)
        player.wait(reaction)
        player.frame(Key("Space", True))
        player.wait(hold)
        player.frame(Key("Space", False))
    player.until(lambda _: "run" in player.stage.profile.save.learnt, 120)


@pytest.mark.parametrize(("touch", "cuts"), [(True, 1), (False, 0)])
def test_on_the_pad_the_jump_button_also_cuts_a_cube(touch, cuts):
    player = skyslice("journey", level=write_level(level_of(". .C . . .@ ###")), size=(390, 844))
    player.frame(Preferences(touch_screen=touch))
    for _ in range(2):
        player.frame(Pointer("down", 1, 340, 740, True) if touch else Key("Space", True))
        player.wait(15)
        player.frame(Pointer("up", 1, 340, 740, True) if touch else Key("Space", False))
    assert player.sounds.count("cut") == cuts


def test_a_newcomer_who_runs_off_a_roof_is_told_to_jump_and_not_to_wait_for_a_cube():
    player, said = skyslice("run", seed=4), set()
    while not (prompt := player.scene.prompt) or "at the cube" not in prompt.text:
        held = bool(prompt and (prompt.now or "Keep" in prompt.text))
        player.frame(Key("Space", held))
        assert player.state["outcome"] == "open"
    player.frame(Key("Space", False))
    while "Again" not in player.labels:
        said.update(player.frame().texts)
    assert "Jump before the edge" in said and "Wait for the cube..." not in said


def test_the_slicer_offers_casual_first_and_ranked_once_it_has_been_played():
    for platform, variant in (FakePlatform(), "casual"), (with_save(bests={"slice": 40}), ""):
        player = skyslice("slice", variant="menu", platform=platform)
        player.key("Enter")
        assert player.scene.setup.variant == variant
