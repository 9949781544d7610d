"""Each example, built and played in the page: with keys or the mouse, and with fingers."""

from math import dist

import pytest

from skykit.tools.files import read_tree
from skykit.tools.site.build import build_site
from skykit.tools.starting_points import EXAMPLES
from tests import needs
from tests.browser.test_sound import LISTEN

LONG_FRAME = 66  # ms; four ticks for the price of one painting


@pytest.fixture
def example(maker, server, play):
    def opened(name, size):
        needs.program("npm")
        server.publish(build_site(maker.project(read_tree(EXAMPLES / name))))
        return play("?seed=1", size=size, script=LISTEN)

    return opened


@pytest.mark.slow
def test_glide_rises_for_a_key_and_for_a_finger(example):
    tab = example("glide", (320, 480))
    start = tab.state()["hero"][1]
    tab.page.keyboard.down("Space")
    assert tab.step(6, LONG_FRAME)["hero"][1] < start - 20
    tab.page.keyboard.up("Space")
    sunk = tab.until(lambda state: state["hero"][1] > start, ms=LONG_FRAME)["hero"][1]
    tab.finger_down(160, 400)
    assert tab.step(9, LONG_FRAME)["hero"][1] < sunk


@pytest.mark.slow
def test_the_shooter_is_played_with_keys_and_with_two_thumbs_and_keeps_its_best(example):
    tab = example("shooter", (480, 240))
    start = tab.state()["hero"]
    tab.page.keyboard.down("KeyD")
    assert tab.step(4, LONG_FRAME)["hero"][0] > start[0] + 5
    tab.page.keyboard.up("KeyD")
    tab.wait_for("tracks() >= 1")

    tab.finger_down(100, 150, finger=0)
    tab.finger_move(50, 150, finger=0)
    tab.finger_down(380, 150, finger=1)
    state = tab.step(4, LONG_FRAME)
    assert state["held"] == ["left"] and state["hero"][0] < start[0]
    tab.finger_up(0)

    def aim(state):
        for x, y in sorted(state["targets"], key=lambda target: dist(target, state["hero"]))[:1]:
            reach = 40 / dist((x, y), state["hero"])
            tab.finger_move(380 + (x - state["hero"][0]) * reach, 150 + (y - state["hero"][1]) * reach, 1)
        return tab.step(4, LONG_FRAME)["score"]

    tab.until(aim, frames=60)
    tab.finger_up(1)
    score = tab.until(lambda _: tab.step(10, LONG_FRAME)["state"] == "over", frames=100)["score"]
    assert tab.tap("Play again")["hearts"] == 5
    tab.step(30, LONG_FRAME)
    assert f'"best":{score}' in "".join(tab.page.evaluate("Object.values(localStorage)"))


@pytest.mark.slow
def test_jewels_are_swapped_by_a_finger_and_by_the_mouse(example):
    tab = example("jewels", (320, 560))

    def settled():
        return tab.until(lambda state: state["targets"], ms=LONG_FRAME)

    tab.swipe(*settled()["targets"])
    first = settled()
    assert first["score"] >= 30 and first["moves"] == 19
    for place in first["targets"]:
        tab.page.mouse.click(*place)
        tab.step()
    assert settled()["score"] > first["score"]
    assert tab.tap("Undo")["score"] == first["score"]
