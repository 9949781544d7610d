"""The page in WebKit, which is Safari's engine and that of every browser on an iPhone, and in Firefox."""

from contextlib import ExitStack
from pathlib import Path

import pygame
import pytest

from game.formats.link import read_link
from game.formats.replay import read_replay
from game.play.modes import Result
from game.play.replays import run_replay
from skykit import Body
from tests.browser import headed
from tests.browser.server import Server
from tests.browser.test_quick_start import KEPT
from tests.browser.test_sound import LISTEN
from tests.courses import presses_to_first_cut
from tests.fakes import read_asset

RELEASED = Path(__file__).parent.parent / "game/formats/released"


@pytest.fixture(scope="module", params=[headed.webkit, headed.firefox], ids=["webkit", "firefox"])
def window(request, site, display, tmp_path_factory):
    """One browser for all of these tests, since starting is most of their cost."""
    with ExitStack() as stack:
        server = Server(site)
        stack.callback(server.stop)
        folder = tmp_path_factory.mktemp("profile")
        yield headed.HeadedTab(stack, request.param, server, site, display[0], folder, "?scene=ball").start()


def colours(tab):
    return len(set(memoryview(pygame.image.tobytes(tab.picture(), "RGBA")).cast("I")))


def hold(tab, code, down=True):
    script = "([type, code]) => canvas.dispatchEvent(new KeyboardEvent(type, { code, bubbles: true }))"
    tab.frame.evaluate(script, ["keydown" if down else "keyup", code])


@pytest.mark.slow
def test_each_mode_plays_and_replays_to_the_same_digest(window):
    tab = window.go("?scene=run&seed=7")
    changes, world = presses_to_first_cut(7)
    for tick, down in changes:
        tab.until_tick(tick)
        hold(tab, "Space", down)
    state = tab.until_tick(world.tick)
    assert state["score"] == world.single(Result).score
    assert (state["hero"]["x"], state["hero"]["y"]) == world.single(Body).feet()
    assert colours(tab) > 1000

    tab.tap("Pause", "Main menu", "Slice", "Casual")
    state = tab.until(lambda state: any(each["y"] < 250 for each in state["targets"]), ms=66)
    x, y = min(state["targets"], key=lambda each: each["y"]).values()
    assert tab.swipe((x - 90, y), (x + 90, y))["score"] > 0

    tab.tap("Pause", "Main menu", "Journey", "1-1", "Skip")
    tab.until(lambda state: state["hero"], ms=66)
    start = tab.step(3)["hero"]
    hold(tab, "ArrowRight")
    assert tab.step(10, ms=66)["hero"]["x"] > start["x"] + 80
    assert colours(tab) > 1000

    for name in "run", "slice", "zoo-a":
        text = (RELEASED / f"1-{name}.replay").read_text(encoding="utf-8")
        played = tab.frame.evaluate("(text) => skyslice.replay(text)", text)
        assert played == run_replay(read_replay(text), read_asset)
    assert tab.frame.evaluate("navigator.serviceWorker.ready.then(({ scope }) => scope)").endswith(
        "/project/"
    )


@pytest.mark.slow
def test_whatever_needs_a_gesture_gets_one(window):
    tab = window.go("?scene=title")
    tab.frame.evaluate(f"() => {LISTEN}")
    tab.tap("Settings")
    tab.wait_for("sounds.some(({ loop }) => loop) && contexts.length === 1")

    tab.tap("Saves")
    assert "Imported" in tab.pick("Import", RELEASED / "1.save")["message"]

    tab.tap("Back", "Back", "Workshop", "New", "Menu", "Files")
    tab.pick("Open", RELEASED / "1.tmx")
    tab.tap("Menu", "Rename")
    tab.wait_for("ask.open && document.activeElement === answer")
    tab.xdotool("sleep", 0.2, "type", "Roof tops")
    tab.xdotool("key", "Return")
    tab.soon(lambda _: not tab.frame.evaluate("ask.open"))
    tab.tap("Copy link")
    tab.soon(lambda state: state["message"].startswith("Link copied"))
    level, _ = read_link(tab.clipboard().partition("#")[2])
    assert (level.name, len(level.rows[0])) == ("Roof tops", 25)


@pytest.mark.slow
def test_a_later_visit_starts_from_the_snapshot_and_imports_what_comes_later(window):
    tab = window.go("?scene=ball")
    tab.wait_for(f"{KEPT}.length === 1")
    tab.frame.leave(tab.frame.evaluate("location.href").replace("ball", "workshop"))
    tab.wait_for(f"window.testClock.ready() && {KEPT}.includes('in-use')")
    assert tab.start().state()["scene"] == "workshop"
    tab.wait_for(f"{KEPT}.length === 1")


@pytest.mark.slow
def test_each_label_is_lifted_onto_its_button_when_the_frame_has_fewer_pixels(window):
    tab = window.go("?scene=run&seed=1&resolution=auto")
    tab.frame.evaluate("void Object.defineProperty(window, 'devicePixelRatio', { value: 2 })")
    tab.step(2)
    tab.tap("Pause")
    buttons = [pygame.FRect([each[side] for side in "xywh"]) for each in tab.step(30)["buttons"]]
    whole = tab.picture().width
    for _ in range(12):  # late, but the quick frames show that the display is not saving power
        tab.step(2, ms=90)
        tab.step()
    assert tab.picture().width < whole  # by how much depends on how long Python really took
    plates = tab.frame.evaluate("""[...document.getElementById("sharp-text").children].map((plate) => ({
        ...plate.getBoundingClientRect().toJSON(),
        hasInk: plate.getContext("2d").getImageData(0, 0, plate.width, plate.height).data.some(Boolean),
    }))""")
    assert all(plate["hasInk"] for plate in plates)
    boxes = [pygame.FRect(plate["x"], plate["y"], plate["width"], plate["height"]) for plate in plates]
    assert [sum(map(button.contains, boxes)) for button in buttons] == [1, 1, 1, 1]
