"""The loading page, and what it says when something goes wrong."""

import json
import re

import pytest

from game.formats.replay import read_replay
from tests.browser.server import packed_names, path_of, plain, with_sources
from tests.probe import CRASH_TICK

RUNTIME = "pyodide/"


def test_the_page_shows_the_skyline_and_true_progress_until_it_can_play(visit, server, site):
    server.publish(site)
    held = []
    tab = visit("notices.txt")
    tab.page.route("**/*.wasm", lambda route: held.append(route))
    tab.page.goto(server.home)
    sizes = json.loads(tab.page.text_content("#site"))["sizes"]
    share = 1 - len(site[path_of(site, RUNTIME + "pyodide.asm.wasm")]) / sum(sizes.values())
    tab.wait_for(f"Math.abs(bar.value - {share}) < 0.001")
    assert tab.page.is_visible("h1") and tab.page.is_visible("#bar")
    assert "poster.svg" in server.asked
    assert tab.state() is None
    assert not [name for name in server.asked if name.startswith("sound/")]

    held[0].continue_()
    assert tab.start().state()["scene"] == "title"
    tab.page.locator("#cover").wait_for(state="hidden")
    assert tab.not_found == []


@pytest.mark.parametrize(
    ("name", "words"),
    [
        (RUNTIME + "pyodide.asm.wasm", "pyodide.asm.wasm could not be fetched: the server answered 404"),
        (RUNTIME + "pyodide.asm.js", "pyodide.asm.js could not be fetched"),
        ("stdlib.pack", "stdlib.pack could not be fetched"),
        ("font.ttf", "the font did not load"),
        ("page.js", "page.js could not be fetched"),
    ],
    ids=["wasm", "runtime-script", "stdlib", "font", "script"],
)
def test_a_missing_file_is_named_with_retry(visit, server, name, words):
    server.withhold(name)
    tab = visit()
    assert words in plain(tab.failure())
    assert tab.page.inner_text("#cause").startswith("Part of the game did not download.")
    assert tab.page.is_visible("#retry")
    assert not tab.page.is_visible("#recording")
    tab.page.close()
    tab.problems.clear()  # Pyodide throws an error of its own as well


@pytest.mark.slow
def test_retry_loads_the_same_address_once_the_file_is_back(visit, server, site):
    server.withhold("game.pack")
    tab = visit("?scene=ball")
    tab.failure()
    server.publish(site)
    with tab.page.expect_event("load"):
        tab.page.click("#retry")
    assert tab.start().state()["scene"] == "ball"


def test_a_python_exception_is_shown_with_the_recording(play):
    tab = play("?scene=doomed&seed=3")
    tab.key("Space")
    tab.page.evaluate("testClock.step(60, 17)")
    assert "The game stopped" in tab.failure()
    assert re.fullmatch(
        r"probe.py, line \d+: ValueError: <b>the courier</b> tripped", tab.page.inner_text("#cause")
    )
    assert "probe.py" in tab.page.text_content("#trace")
    assert tab.page.is_visible("#retry")

    with tab.page.expect_download() as download:
        tab.page.click("#recording")
    recording = read_replay(download.value.path().read_bytes())
    assert (recording.setup.seed, recording.ticks) == (3, CRASH_TICK)
    assert any(controls.pressed for controls in recording.controls())


def test_the_games_own_modules_come_ahead_and_the_rest_of_the_library_when_it_is_used(play, server, site):
    modules = [
        name.removesuffix(".pyc").removesuffix("/__init__").replace("/", ".")
        for name in sorted(packed_names(site, "game", "kit"))
        if name.endswith(".pyc") and not name.startswith("skykit/hosts/start")  # which needs pygame
    ]
    assert {"skykit.maps.tiled.reader", "game.scenes.workshop.editor"} <= set(modules)
    program = f"""
import importlib
from game.project import PROJECT
from game.scenes.lab.ball import Ball
for name in {modules}:
    importlib.import_module(name)
Ball.tick = lambda self, controls: controls.pressed and self.stage.say(bytes([233]).decode("koi8_r"))
"""
    server.publish(with_sources(site, {"main.py": program.encode()}))
    tab = play("?scene=ball")
    assert not [name for name in server.asked if name.startswith("stdlib/")]
    tab.key("Space")
    assert tab.state()["message"] == "\N{CYRILLIC CAPITAL LETTER I}"
    assert len([name for name in server.asked if name.startswith("stdlib/")]) == 1


def test_a_failure_too_tall_for_the_screen_can_be_read_from_its_top(visit, server):
    server.withhold("game.pack")
    tab = visit(size=(320, 160))
    tab.failure()
    assert tab.page.evaluate("getComputedStyle(cover).justifyContent") == "normal"  # `safe` needs Safari 17.6
    assert tab.page.locator("#heading").bounding_box()["y"] >= 0
    tab.page.close()
    tab.problems.clear()
