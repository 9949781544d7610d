"""The Journey's four scenes: when each is shown, and how it ends."""

import pytest

from game.formats.save import LevelBest
from game.play.journey.campaign import LEVELS
from game.scenes.journey.ending import Ending
from game.scenes.journey.scene import Journey
from skykit import FocusLost, Gamepad, Key, Pointer
from tests.fakes import FakePlatform, skyslice
from tests.game.scenes.test_fairness import put_on
from tests.game.scenes.test_modes import with_save


def having_won(count, **fields):
    return with_save(levels=dict.fromkeys(LEVELS[:count], LevelBest(4000, 20, 0)), **fields)


def choosing(label, platform):
    player = skyslice("journey", variant="menu", platform=platform)
    player.tap(label)
    return player


def win_and_go_on(player):
    put_on(player, "goal")
    player.until(lambda _: "Next" in player.labels)
    player.tap("Next")


@pytest.mark.parametrize(
    ("won", "label", "chapter"),
    [(0, "1-1", "dusk"), (4, "2-1", "rain"), (8, "3-1", "climb"), (12, "Ending", "dawn")],
)
def test_each_scene_lasts_five_to_eight_seconds_with_no_words_and_is_shown_once(won, label, chapter):
    player = choosing(label, having_won(won, learnt=frozenset({"story.earned"})))
    story, frames = player.scene, 0
    assert player.state["story"] == chapter
    while player.scene is story and frames < 200:
        assert not player.texts
        player.frame(ms=50)
        frames += 1
    assert 5 <= frames / 20 <= 8
    assert isinstance(player.scene, Ending) if won == 12 else player.scene.setup.level == label
    assert "story" not in choosing(label, FakePlatform(player.platform.storage)).state


@pytest.mark.parametrize(
    "press",
    [
        Key("Space", True),
        Key("Escape", True),
        Key("ArrowRight", True),
        Key("KeyQ", True),
        Pointer("down", 1, 1200, 650, True),
        Gamepad(0, (0,)),
        Gamepad(0, (15,)),
    ],
)
def test_one_press_skips_a_scene_and_does_nothing_in_the_level_though_it_is_held(press):
    player = choosing("1-1", having_won(0))
    player.frame(press)
    player.wait(25)
    assert isinstance(player.scene, Journey) and not player.state["paused"]
    assert {(each.held, each.pressed) for each in player.scene.recorder.recording().controls()} == {(0, 0)}


def test_a_tab_that_was_already_open_does_not_show_a_scene_again():
    first = skyslice("journey", variant="menu")
    second = skyslice("journey", variant="menu", platform=FakePlatform(first.platform.storage))
    first.tap("1-1")
    second.tap("1-1")
    assert "story" in first.state and "story" not in second.state


@pytest.mark.parametrize(("won", "label"), [(1, "1-1"), (6, "2-1"), (12, "3-1"), (12, "Ending")])
def test_someone_who_is_already_past_a_scene_is_not_shown_it(won, label):
    assert "story" not in choosing(label, having_won(won)).state


@pytest.mark.parametrize(
    ("won", "level", "chapter"), [(3, "1-4", "rain"), (11, "3-4", "dawn"), (12, "3-4", None)]
)
def test_next_leads_to_the_scene_after_a_district(won, level, chapter):
    player = skyslice("journey", level=level, platform=having_won(won))
    win_and_go_on(player)
    assert player.state.get("story") == chapter


def test_a_link_to_a_level_and_a_continued_game_start_at_once():
    player = skyslice("journey", level="1-1")
    assert isinstance(player.scene, Journey)
    player.hold("right", frames=5)
    later = skyslice(platform=FakePlatform(player.platform.storage))
    later.tap("Continue")
    later.until(lambda _: "Resume" in later.labels, 20)


def test_the_level_waits_for_a_player_who_left_during_the_scene():
    player = choosing("1-1", having_won(0))
    player.frame(FocusLost())
    for _ in range(130):
        player.frame(ms=66)
    assert "Resume" in player.labels and player.scene.world.tick == 0
