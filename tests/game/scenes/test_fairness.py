"""The Journey and the slicer are fair, and say what is happening."""

from pathlib import Path

import pytest

from game.formats.replay import Setup, read_replay
from game.formats.save import LevelBest, Settings
from game.formats.sky import write_level
from game.play.journey.campaign import LEVELS, medal_ticks, next_level
from game.play.journey.components import Vitals
from game.play.replays import Recorder, run_replay
from game.play.slice import rules as slicer
from game.play.slice.components import Spawner, Target, TargetStruck
from game.play.slice.pilot import slice_controls
from game.scenes.journey.drawing.sheets import THINGS
from game.scenes.launch import Launch
from skykit import Body, Controls, Key, Pointer, Preferences, SaveFile
from skykit.engine.graphics.draw_list import PICTURE
from tests.drawn import commands
from tests.fakes import export_of, read_asset, skyslice
from tests.game.scenes.test_layout import Box, box_of, texts_in
from tests.game.scenes.test_modes import cut_a_cube, with_save
from tests.levels import level_of


def put_on(player, kind):
    """Sets the courier down on the first of a kind, to spare the walk."""
    scene = player.scene
    body = scene.world.get(scene.world.named("courier"), Body)
    x, y = scene.world_view.terrain.all(kind)[0].feet
    body.x, body.y = x - body.width / 2, y - body.height
    player.wait(2)


def hang_a_cube(player):
    player.scene.world.single(Spawner).wait_ms = 1e9
    cube = Target(0.0, 0.0, 0.0, 0.0, -0.6, 0x6BDCFF)
    player.scene.world.spawn(cube)
    return cube


def test_a_press_on_a_cube_and_then_a_flick_cuts_it():
    player = skyslice("slice")
    cube = hang_a_cube(player)
    player.frame(Pointer("down", 1, 640, 360, True))
    player.wait(3)
    for x in (644, 680, 760):
        player.frame(Pointer("move", 1, x, 360, True))
    assert cube.health == 0


@pytest.mark.parametrize("frames_a_second", [30, 60, 75, 120, 144])
@pytest.mark.parametrize("samples_a_second", [60, 125])
def test_a_steady_fast_swipe_cuts_at_any_rate(frames_a_second, samples_a_second):
    for start in range(500, 540, 4):
        player = skyslice("slice")
        cube = hang_a_cube(player)
        player.frame(Pointer("down", 1, start, 360), ms=0)
        for frame in range(1, frames_a_second // 4):
            seconds = frame * samples_a_second // frames_a_second / samples_a_second
            player.frame(Pointer("move", 1, start + 1000 * seconds, 360), ms=1000 / frames_a_second)
        assert cube.health == 0, start


def test_casual_shows_its_score_and_finishes_with_a_result_that_its_replay_repeats():
    player = skyslice("slice", variant="casual", seed=1)
    cut_a_cube(player)
    assert {"1", "0", "+10"} <= set(player.out.texts)
    player.tap("Pause")
    player.tap("Finish")
    player.until(lambda _: "Again" in player.labels)
    player.wait(30)
    assert {"Score", "10", "Your best is 10"} <= set(player.out.texts)
    assert player.stage.profile.save.bests == {"casual-3": 10}
    player.tap("Save replay")
    played = run_replay(read_replay(player.platform.asked(SaveFile)[0].data), read_asset)
    assert (played["outcome"], played["score"]) == ("won", 10)


def test_a_desktop_slice_replay_fills_a_phone_and_keeps_its_cuts_in_view():
    world = slicer.build(Setup("slice", 3), read_asset)
    recorder = Recorder(Setup("slice", 3), world)
    recorder.step(Controls(view=(1778, 1000)))
    for _ in range(600):
        recorder.step(slice_controls(world))
    player, seen = skyslice("slice", size=(390, 844), watch=recorder.recording()), []
    player.scene.world.subscribe(
        TargetStruck, lambda hit: seen.append(player.scene.view.sees(*hit.target.on_screen))
    )
    player.wait(590)
    assert player.scene.view.height == pytest.approx(1000)
    assert len(seen) > 5 and all(seen)


@pytest.mark.parametrize("size", [(667, 375), (375, 553), (568, 320), (320, 480)])
def test_a_sign_can_be_read_and_covers_neither_the_courier_nor_a_cube(size):
    player, signs_read = skyslice("journey", size=size), set()
    player.frame(Preferences(touch_screen=True))
    script = read_replay(read_asset("replays/1-1.replay")).controls()
    player.scene.rules_input = lambda _: next(script)
    while player.state["tick"] < 1000:
        out, state = player.frame(ms=66), player.state
        x, y = player.scene.view.to_css(state["hero"]["x"], state["hero"]["y"] - 20)
        places = [(x, y), *((each["x"], each["y"]) for each in state["targets"])]
        things = [Box("", x - 10, y - 10, x + 10, y + 10) for x, y in places]
        words = [each for each in texts_in(out, player.stage) if each.top > 120]
        assert [each.name for each in words if any(map(each.meets, things))] == []
        signs_read.add(" ".join(each.name for each in words))
    assert any("cube" in sign for sign in signs_read)


def switch_no_damage(player):
    for label in ("Pause", "Settings", "Journey assist", "No damage", "Back", "Back", "Resume"):
        player.tap(label)


def test_no_damage_acts_at_once_both_ways_and_the_recording_knows():
    player = skyslice("journey", level=write_level(level_of(". . . . #^@^# #####")))
    player.frame(Key("ArrowRight", True))
    vitals = player.scene.world.single(Vitals)
    for health in (3, 2):
        switch_no_damage(player)
        player.frame(Key("ArrowRight", True))
        wounds = player.sounds.count("hurt")
        player.until(lambda _, wounds=wounds: player.sounds.count("hurt") > wounds)
        assert vitals.health == health
        assert "Assisted" in player.out.texts
    assert run_replay(player.scene.recorder.recording(), read_asset)["digest"] == player.scene.world.digest()


@pytest.mark.parametrize("assist", ["slower", "no damage"])
def test_an_assisted_win_opens_the_next_level_and_leaves_the_real_best_alone(assist):
    best = LevelBest(5000, 3, 0)
    player = skyslice("journey", platform=with_save(settings=Settings(assist=assist), levels={"1-1": best}))
    for level in ("1-2", "1-1"):
        player.stage.go(Launch("journey", level))
        put_on(player, "goal")
        player.wait(90)
        assert "Delivered with the assist" in player.out.texts
    profile = skyslice(platform=player.platform).stage.profile
    assert (profile.save.levels, set(profile.save.assisted)) == ({"1-1": best}, {"1-1", "1-2"})
    assert (next_level(profile.save), profile.ghost("1-1")) == ("1-3", None)


def test_a_parcel_is_kept_on_leaving_and_shows_as_found_the_next_time():
    player = skyslice("journey", level="1-1")
    put_on(player, "parcel")
    for label in ("Pause", "Levels"):
        player.tap(label)
    later = skyslice("journey", level="1-1", platform=player.platform)
    drawn = [later.out.pictures[command[0]] for command in commands(later.frame(), PICTURE)]
    assert (drawn.count(THINGS["parcel"]), drawn.count(THINGS["no-parcel"])) == (1, 2)
    assert later.stage.profile.save.levels == {}


def test_a_medal_is_shown_as_the_aim_and_celebrated_once():
    player = skyslice("journey", level="1-1")
    for aim, verdict in ("Medal 0:", "Medal won!"), ("Best 0:", "New best!"):
        player.wait(20 if verdict == "Medal won!" else 2)
        assert any(text.startswith(aim) for text in player.out.texts)
        put_on(player, "goal")
        player.wait(90)
        assert verdict in player.out.texts
        player.tap("Again")


def test_after_the_end_the_next_level_is_one_with_something_left_to_win():
    levels = {name: LevelBest(medal_ticks(name), 0, 7) for name in LEVELS}
    levels["2-3"] = LevelBest(medal_ticks("2-3") + 1, 0, 7)
    assert skyslice("journey", platform=with_save(levels=levels)).scene.setup.level == "2-3"


@pytest.mark.parametrize("size", [(390, 844), (844, 390), (1280, 720)])
def test_a_locked_level_says_what_opens_it_over_no_other_words(size):
    player = skyslice("journey", variant="menu", size=size)
    words = texts_in(player.frame(), player.stage)
    player.tap("1-3")
    assert player.state["message"] == "Win 1-2 to open 1-3."
    message = box_of(player.stage.message, player.stage.ui.scale)
    assert not [each.name for each in words if each.meets(message)]
    player.tap("1-1")
    assert not player.state["message"]


def test_mashing_jump_does_not_skip_the_ending():
    player = skyslice("journey", variant="ending")
    scene = player.scene
    for _ in range(40):
        player.key("Space")
        player.wait(8)
    assert player.scene is scene
    player.wait(60)
    player.key("Space")
    assert player.state["scene"] == "title"


def test_the_freeze_key_shows_a_sign_and_does_not_outlast_a_restart():
    player = skyslice("journey")
    player.key("F4")
    tick = player.state["tick"]
    player.wait(5)
    assert (player.state["tick"], "Frozen. F4 goes on" in player.out.texts) == (tick, True)
    player.tap("Pause")
    player.tap("Restart")
    player.wait(9)
    assert player.state["tick"] == 10


def test_found_parcels_and_assisted_wins_travel_in_an_export_and_add_to_those_here():
    there = skyslice(platform=with_save(parcels={"1-2": 0b001}, assisted={"1-1": LevelBest(5000, 3, 0b100)}))
    here = skyslice(platform=with_save(parcels={"1-2": 0b010}, assisted={"1-1": LevelBest(6000, 9, 0)}))
    here.drop("save.json", export_of(there.stage))
    save = skyslice(platform=here.platform).stage.profile.save
    assert (save.parcels_in("1-2"), save.assisted) == (0b011, {"1-1": LevelBest(5000, 9, 0b100)})


def test_mashing_jump_does_not_skip_a_levels_result_and_watching_comes_back_to_it():
    player = skyslice("journey", level="3-4")
    put_on(player, "goal")
    for _ in range(20):
        player.key("Space")
        player.wait(10)
    player.wait(40)
    assert {"Next", "Levels"} < set(player.labels)
    player.tap("Watch replay")
    assert player.scene.watching
    player.until(lambda _: "Next" in player.labels)
    assert "Levels" in player.labels


def test_a_slicers_replay_restarts_as_a_replay_and_ends_marked_with_the_score_that_was_played():
    played = (Path(__file__).parent.parent / "formats/released/1-slice.replay").read_bytes()
    player = skyslice()
    player.drop("friend.replay", played.replace(b'"score":300', b'"score":9999'))
    for label in ("Watch", "Pause", "Restart"):
        player.tap(label)
    while "Back" not in player.labels:
        player.frame(ms=66)
    assert {"Replay: Missed one!", "300"} < set(player.out.texts)
    player.tap("Back")
    assert ("Watch" in player.labels, player.stage.profile.save.bests) == (True, {})
