"""The endless run, played in the page."""

import pytest

from game.formats.challenge import write_challenge
from game.play.modes import Result
from game.play.run.course.route import daily_setup
from game.play.run.pilot import Pilot
from game.tools.bench.stretches import piloted
from skykit import Body
from tests.courses import presses_to_first_cut


@pytest.mark.parametrize("hands", ["touch", "keyboard"])
def test_a_player_jumps_cuts_a_cube_falls_and_goes_again(play, hands):
    tab = play(
        "?scene=run&seed=7", size=(360, 640) if hands == "touch" else (640, 360), touch=hands == "touch"
    )

    def press(down):
        if hands == "touch":
            tab.finger_down(180, 400) if down else tab.finger_up()
        else:
            tab.page.keyboard.down("Space") if down else tab.page.keyboard.up("Space")

    changes, world = presses_to_first_cut(7)
    for tick, down in changes:
        before = tab.until_tick(tick)
        press(down)
        after = tab.until_tick(tick + 1)
        assert after["held"] == (["a"] if down else [])
        if down and tick != changes[-1][0]:
            assert after["hero"]["y"] < before["hero"]["y"]

    cut = tab.until_tick(world.tick)
    assert len(cut["targets"]) == len(before["targets"]) - 1
    assert cut["score"] == world.single(Result).score
    assert (cut["hero"]["x"], cut["hero"]["y"]) == world.single(Body).feet()

    press(False)
    fallen = tab.until(lambda state: state["outcome"] == "lost", ms=66)
    tab.until(lambda state: "Again" in [button["label"] for button in state["buttons"]], ms=66)
    assert f"{fallen['score']:,}" in tab.page.text_content("#announcer")

    press(True)
    again = tab.step()
    assert again["outcome"] == "open"
    assert again["tick"] <= 1

    press(False)
    tab.until(lambda state: "Again" in [button["label"] for button in state["buttons"]], ms=66)
    _, recording = tab.download("Save replay")
    replayed = tab.page.evaluate("(text) => skyslice.replay(text)", recording.decode())
    assert (replayed["outcome"], replayed["score"]) == ("lost", tab.state()["score"])


@pytest.mark.slow
def test_a_challenges_link_is_counted_in_the_page_and_its_ghost_is_raced_at_one_key(play):
    sent = piloted(daily_setup("2026-12-25"), Pilot().controls, 600)
    tab = play("#" + write_challenge(sent), touch=False)
    tab.until(lambda state: "Race" in [button["label"] for button in state["buttons"]])
    tab.key("Enter")
    assert tab.state()["scene"] == "run"
    fallen = tab.until(lambda state: "Again" in [button["label"] for button in state["buttons"]], ms=66)
    assert f"{sent.score - fallen['score']:,} behind your rival" in tab.page.text_content("#announcer")
