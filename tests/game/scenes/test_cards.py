"""Each figure on a card or a menu is true and says whose it is, and no card takes a press meant for play."""

import pytest

from game.formats.challenge import read_challenge, write_challenge
from game.formats.replay import Setup, write_replay
from game.formats.save import LevelBest
from game.play.replays import run_replay
from game.play.run.components import Tally
from game.play.slice.pilot import slice_controls
from game.tools.bench.stretches import piloted
from skykit import Bookmark, CopyLink, LinkOpened, Pointer, Reloadable, Resized
from tests.fakes import FakePlatform, read_asset, skyslice
from tests.game.scenes.test_layout import texts_in
from tests.game.scenes.test_modes import cut_a_cube, with_save
from tests.game.scenes.test_run_scene import LEARNT, chain_of, daily_run, fall, fly, runner
from tests.game.scenes.test_workshop import Builder
from tests.levels import level_of


def place_of(player, label):
    button = next(each for each in player.state["buttons"] if each["label"] == label)
    return button["x"] + button["w"] / 2, button["y"] + button["h"] / 2


def jab(player, x, y):
    player.frame(Pointer("down", 1, x, y, True), Pointer("up", 1, x, y, True))


def challenged(date="2026-12-25"):
    player = skyslice(platform=FakePlatform(date=date))
    player.frame(Reloadable(), LinkOpened(write_challenge(daily_run(300))))
    player.until(lambda _: "Race" in player.labels)
    return player


@pytest.mark.parametrize("label", ["Resume", "Restart", "Main menu"])
def test_the_pause_after_a_turn_of_the_phone_waits_until_the_tapping_stops(label):
    player = runner(size=(390, 844))
    world = player.scene.world
    jab(player, 200, 400)
    player.frame(Resized(844, 390))
    for _ in range(3):
        player.wait(36)
        jab(player, *place_of(player, label))
    assert player.state["paused"] and player.scene.world is world
    assert player.scene.view.sees(*player.state["hero"].values())
    player.wait(50)
    player.tap("Resume")
    assert not player.state["paused"]


def test_a_double_tap_on_resume_is_no_jump():
    player = runner()
    player.tap("Pause")
    place = place_of(player, "Resume")
    for jumps in 0, 0, 1:
        jab(player, *place)
        player.wait(15)
        assert player.sounds.count("jump") == jumps


def test_a_caption_is_part_of_its_button_and_a_best_can_be_shared_on_a_later_visit():
    player = runner()
    fly(player, chain_of(3))
    fall(player)
    best = player.state["score"]
    player.wait(20)
    word = next(box for box in texts_in(player.frame(), player.stage) if box.name == "Share")
    player.touch(word.left + 2, word.bottom)
    assert len(player.platform.asked(CopyLink)) == 1
    player.tap("Again")
    fall(player)
    later = skyslice(platform=FakePlatform(player.platform.storage))
    later.tap("Your bests")
    later.tap("Best run")
    later.until(lambda _: "Share" in later.labels)
    later.tap("Share")
    [link] = later.platform.asked(CopyLink)
    assert run_replay(read_challenge(link.fragment), read_asset)["score"] == best and "Race me" in link.text


def test_a_dailys_card_tells_this_runs_medal_from_an_earlier_one_and_the_hud_the_best_from_its_ghost():
    player = skyslice(platform=with_save(learnt=LEARNT))
    player.frame()
    player.tap("Daily")
    fly(player, lambda world: world.single(Tally).postboxes)
    assert "Bronze won! For silver, deliver by dawn" in fall(player)
    best = player.state["score"]
    player.tap("Again")
    player.wait(40)
    so_far = player.scene.ghost.score
    assert {f"Your best {best:,}", f"Your best at this point: {so_far}"} <= set(player.out.texts)
    assert "Earlier: bronze. For silver, deliver by dawn" in fall(player)
    player.stage.profile.achieve(bests={"medal.2026-12-25": 3})
    assert "You won gold in an earlier run" in player.frame().texts
    player.tap("Main menu")
    player.tap("Last replay")
    assert any(text.startswith("Daily 2026-12-25") for text in player.frame().texts)


def test_someone_elses_game_is_never_called_yours():
    player = challenged()
    player.tap("Watch")
    assert "They stopped in Old Town" in fall(player)
    player.tap("Share")
    assert player.platform.asked(CopyLink)[0].text.endswith("Race them:")

    player = skyslice(platform=with_save(bests={"slice-3": 500}))
    player.drop("theirs.replay", write_replay(piloted(Setup("slice", 1), slice_controls, 120)).encode())
    player.tap("Watch")
    assert "Their score. Your best is 500" in fall(player)


@pytest.mark.parametrize("pauses", [True, False])
def test_casuals_best_is_its_peak_on_the_card_and_in_the_save(pauses):
    player = skyslice("slice", variant="casual", seed=1, platform=with_save(bests={"casual-3": 5}))
    for _ in range(3):
        cut_a_cube(player)
    for label in ("Pause", "Resume") if pauses else ():
        player.tap(label)
    player.until(lambda state: state["score"] == 5)
    assert "-25" in player.out.texts
    player.tap("Pause")
    player.tap("Finish")
    assert {"5", "New best! You peaked at 30"} <= set(fall(player))
    assert player.stage.profile.save.bests == {"casual-3": 30}


@pytest.mark.parametrize("choice", ["Race", "Back"])
def test_a_challenge_leaves_the_address_once_it_is_answered(choice):
    player = challenged()
    assert not player.platform.asked(Bookmark)
    player.tap(choice)
    assert player.platform.asked(Bookmark)[-1].text


@pytest.mark.parametrize(("date", "stamped"), [("2026-12-25", True), ("2026-12-27", False)])
def test_a_link_stamps_its_day_only_on_that_day(date, stamped):
    player = challenged(date)
    player.tap("Race")
    fall(player)
    assert ("medal.2026-12-25" in player.stage.profile.save.bests) == stamped


def test_what_is_stored_is_shown_where_its_level_or_mode_is_chosen():
    progress = {"levels": {"1-1": LevelBest(3000, 37, 1)}, "assisted": {"1-2": LevelBest(3870, 29, 0)}}
    pictures = []
    for parcels in {}, {"3-1": 1}:
        player = skyslice(
            platform=with_save(bests={"casual-3": 95, "slice": 450}, parcels=parcels, **progress)
        )
        player.tap("Journey")
        pictures.append(len(player.frame().numbers))
    assert {"37", "29", "Assisted 1:04.5"} <= set(player.out.texts) and pictures[1] > pictures[0]
    player.tap("Back")
    player.tap("Slice")
    assert {"Your best: 95", "Your best: old 450"} <= set(player.frame().texts)


def test_each_of_two_scarves_is_announced():
    player, said = runner(), set()
    player.stage.profile.achieve(learnt=frozenset({"run.fork", "run.high", "run.dash", "run.spikes"}))
    tally = player.scene.world.single(Tally)
    tally.perfects, tally.postboxes = 5, 1
    fly(player, lambda world: said.update(player.out.texts) or world.tick > 320)
    assert {"Sunset scarf earned!", "Postal scarf earned!"} <= said
    assert "Sunset and Postal scarves!" in fall(player)


def test_on_a_short_screen_the_dailys_banner_is_under_the_roofs():
    player = skyslice(size=(740, 340), platform=with_save(learnt=LEARNT))
    player.frame()
    player.tap("Daily")
    player.wait(40)
    banner = next(box for box in texts_in(player.out, player.stage) if box.name == "Rush hour")
    assert banner.top > player.place(*player.state["hero"].values())[1] + 20


def test_the_solver_needs_a_start_and_a_hoppers_link_promises_no_time():
    builder = Builder(level_of(". ...G ####"))
    builder.tap("Solve")
    assert "no start" in builder.state["message"]
    player = skyslice("hopper")
    player.tap("Edit")
    player.tap("Menu")
    assert not any("your time" in text for text in player.frame().texts)


def test_the_solver_soon_gives_up_at_a_hopeless_gap_and_its_progress_never_stalls():
    builder = Builder(level_of(". " * 8 + ".@" + "." * 26 + "G ####" + "." * 18 + "#######"))
    builder.tap("Solve")
    solver, shown = builder.stage.scenes[-1]._solver, []
    while not solver.work(100):
        shown.append(solver.progress)
    assert solver.states < 4000 and shown == sorted(set(shown)) and shown[-1] > 0.7
