"""A game outlives its tab."""

import json
from random import Random

import pytest

from game.formats.challenge import read_challenge, write_challenge
from game.formats.link import write_link
from game.formats.packed_input import PART_ROWS
from game.play.replays import run_replay
from game.play.run.components import Tally
from game.play.slice.pilot import slice_controls
from skykit import RIGHT, Bookmark, Controls, CopyLink, Key, LinkOpened, Reloadable, Store
from skykit.engine.documents.document import pack, unpack
from tests.fakes import FakePlatform, read_asset, skyslice
from tests.game.scenes.test_modes import with_save
from tests.game.scenes.test_run_scene import LEARNT, chain_of, daily_run, fall, fly, runner
from tests.game.scenes.test_workshop import FLAT


def after_a_kill(player, date="2026-12-25"):
    """A new tab on whatever storage holds. The old one is given no chance to store more."""
    later = skyslice(platform=FakePlatform(dict(player.platform.storage), date))
    later.frame()
    return later


def beside(player):
    return skyslice(platform=FakePlatform(player.platform.storage))


def carry_on(player):
    assert player.scene.gui.focus.text == "Continue"
    player.tap("Continue")
    player.until(lambda _: "Resume" in player.labels, 100)
    return player


def play(player, ticks):
    scene = player.scene
    if scene.setup.mode == "run":
        fly(player, lambda world: world.tick == ticks)
    while scene.world.tick < ticks:
        steps = Controls(RIGHT, RIGHT) if scene.world.tick % 9 == 0 else Controls()
        scene.tick(slice_controls(scene.world) if scene.setup.mode == "slice" else steps)


WAYS_IN = {
    "run": ["Run"],
    "daily": ["Daily"],
    "race": [lambda: write_challenge(daily_run(900)), "Race"],
    "ranked": ["Slice", "Ranked"],
    "casual": ["Slice", "Casual"],
    "journey": ["Journey", "1-1"],
    "shared": [lambda: write_link(FLAT, 600)],
    "playtest": ["Workshop", "Play"],
}


def started(mode):
    player = skyslice(platform=with_save(learnt=LEARNT | {"story.dusk"}))
    player.frame(Reloadable())
    for step in WAYS_IN[mode]:
        if callable(step):
            player.frame(LinkOpened(step()))
        else:
            player.until(lambda _, step=step: any(label.startswith(step) for label in player.labels))
            player.tap(step)
    return player


@pytest.mark.parametrize("mode", WAYS_IN)
def test_every_mode_continues_paused_within_a_second_of_a_kill_and_exactly_after_a_reload(mode):
    player, ticks = started(mode), Random(mode).randrange(130, 170)
    play(player, ticks)
    killed = carry_on(after_a_kill(player))
    assert killed.state["paused"] and ticks - 60 <= killed.scene.world.tick <= ticks
    assert set(killed.sounds) == {"tap"} and type(killed.scene) is type(player.scene)

    player.app.flush()
    reloaded = carry_on(after_a_kill(player))
    assert reloaded.scene.world.digest() == player.scene.world.digest()
    assert reloaded.scene.recorder.recording() == player.scene.recorder.recording()
    assert reloaded.stage.launch.author_ticks == player.stage.launch.author_ticks
    if mode == "race":
        assert reloaded.scene.ghost.score == player.scene.ghost.score > 0
    reloaded.tap("Resume")
    reloaded.until(lambda _: reloaded.scene.world.tick > ticks, 30)


def test_a_long_run_is_stored_in_small_writes_comes_back_over_many_frames_and_shares_whole():
    player = skyslice("run", platform=with_save(learnt=LEARNT, bests={"run-2": 50}), seed=3)
    play(player, 4200)
    player.app.flush()
    writes = [each.text for each in player.platform.asked(Store) if each.key.startswith("spare.game")]
    assert max(len(json.loads(unpack(text)).get("input", ())) for text in writes if text) == PART_ROWS
    later = after_a_kill(player)
    later.tap("Continue")
    assert "Continuing" in later.out.texts and later.scene.world.tick <= 240
    later.until(lambda _: "Resume" in later.labels, 100)
    assert later.scene.view.sees(*later.state["hero"].values())
    later.tap("Resume")
    texts = fall(later)
    assert "New best!" in texts and f"{len(player.scene._earned)} scarves earned!" in texts
    later.tap("Share")
    shared = run_replay(read_challenge(later.platform.asked(CopyLink)[0].fragment), read_asset)
    assert (shared["outcome"], shared["score"]) == ("lost", later.state["score"])


def test_a_lost_run_cannot_be_continued_even_with_storage_full_or_from_the_tab_that_it_left():
    first = runner()
    fly(first, chain_of(2))
    first.tap("Pause")
    second = carry_on(beside(first))
    second.platform.quota = second.platform.used
    second.tap("Resume")
    second.until(lambda state: state["outcome"] == "lost")
    assert "Continue" not in after_a_kill(second).labels
    second.platform.quota = None
    fall(second)
    second.tap("Again")
    play(second, 100)
    first.tap("Resume")
    first.wait(30)
    assert (first.state["scene"], first.state["message"]) == (
        "title",
        "That game was continued in another tab.",
    )


def test_two_tabs_play_their_own_games_and_the_last_played_is_continued():
    first = runner()
    play(first, 300)
    first.tap("Pause")
    second = skyslice("slice", variant="casual", platform=FakePlatform(first.platform.storage))
    play(second, 200)
    first.app.flush()
    assert carry_on(after_a_kill(first)).state["scene"] == "slice"
    first.tap("Resume")
    play(first, 420)
    assert carry_on(after_a_kill(first)).scene.world.digest() == first.scene.world.digest()


def test_a_game_that_is_only_opened_leaves_the_stored_one_and_restart_gives_it_up():
    player = runner()
    play(player, 300)
    player.stage.profile.achieve(learnt=frozenset({"story.dusk"}))
    for label in "Pause", "Main menu", "Journey", "1-1", "Pause", "Main menu":
        player.tap(label)
    assert carry_on(player).scene.world.tick == 300
    player.tap("Restart")
    assert not any(key.startswith("spare.game.") for key in player.platform.storage)


def test_a_reload_goes_to_the_title_whatever_game_the_address_names():
    player = runner()
    player.frame(Reloadable())
    play(player, 100)
    player.frame()
    later = skyslice("run", platform=FakePlatform(player.platform.storage))
    later.frame(Reloadable(player.platform.asked(Bookmark)[-1].text))
    assert carry_on(later).scene.setup == player.scene.setup


def test_full_storage_is_told_of_at_the_pause_and_play_goes_on():
    player = runner()
    player.platform.quota = player.platform.used + 5000
    player.platform.full = True
    play(player, 300)
    player.tap("Pause")
    assert any("could not be stored" in text for text in player.frame().texts)
    player.platform.full = False
    player.tap("Resume")
    play(player, 320)
    player.tap("Pause")
    assert carry_on(after_a_kill(player)).scene.world.tick == 320


def test_a_daily_continued_on_another_day_is_still_its_own_days():
    player = started("daily")
    fly(player, chain_of(2))
    player.app.flush()
    later = carry_on(after_a_kill(player, "2026-12-27"))
    assert "This is the Daily of 2026-12-25" in later.frame().texts and later.scene.ghost is None
    later.tap("Resume")
    fly(later, lambda world: world.single(Tally).postboxes)
    fall(later)
    medals = {name: medal for name, medal in later.stage.profile.save.bests.items() if "medal" in name}
    assert medals == {"medal.2026-12-25": 1}
    later.tap("Again")
    assert later.scene.setup.seed == 20261227


def test_an_assist_that_was_on_before_the_kill_still_counts():
    player = skyslice("journey")
    for assist in "both", "off":
        player.stage.change_setting("assist", assist)
        player.frame(Key("ArrowRight", True))
        player.wait(20)
    player.app.flush()
    assert carry_on(after_a_kill(player)).scene.assisted


@pytest.mark.parametrize("key", ["spare.game", "spare.game.0"])
def test_a_damaged_game_says_so_once_and_costs_nothing_else(key):
    player, chance = runner(), Random(key)
    play(player, 200)
    player.app.flush()
    text = unpack(player.platform.storage[key])
    for damaged in "{}", pack("[]"), *(pack(text[: chance.randrange(1, len(text))]) for _ in range(4)):
        later = skyslice(platform=FakePlatform(player.platform.storage | {key: damaged}))
        if "Continue" in later.labels:
            later.tap("Continue")
        assert "damaged" in later.state["message"] and "Continue" not in later.labels
        assert later.stage.profile.save.bests["run-2"] and not after_a_kill(later).state["message"]


def test_a_game_from_a_newer_release_is_left_as_it_is():
    newer = pack('{"format":"skyslice-checkpoint","version":2}')
    player = skyslice(platform=FakePlatform({"spare.game": newer}))
    assert "newer Skyslice" in player.state["message"]
    player.tap("Run")
    play(player, 200)
    assert player.platform.storage["spare.game"] == newer


@pytest.mark.parametrize(("rules", "continues"), [(2, True), (4, False)])
def test_a_game_keeps_its_own_rules_and_waits_for_those_that_this_release_lacks(rules, continues):
    player = skyslice("slice", variant="casual")
    autosave = player.scene._autosave
    autosave.start = autosave.start._replace(rules=rules)
    play(player, 120)
    later = after_a_kill(player)
    later.tap("Continue")
    if continues:
        assert later.scene.rules == rules
    else:
        assert "newer Skyslice" in later.state["message"] and "Continue" in later.labels
