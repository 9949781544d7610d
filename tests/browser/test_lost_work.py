"""Two tabs, reloads, hiding and full storage, in a real browser."""

from contextlib import suppress

import pytest
from playwright.sync_api import Error

from game.formats.challenge import write_challenge
from game.formats.link import write_link
from game.formats.save import read_save
from game.formats.sky import read_level
from game.identity import SLUG
from tests.browser.test_saves import FILL_STORAGE
from tests.fakes import stored_levels
from tests.game.scenes.test_lost_work import journey_sized, save_of
from tests.game.scenes.test_run_scene import daily_run
from tests.game.scenes.test_workshop import FLAT

HIDE = """() => {
    Object.defineProperty(document, "hidden", { value: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


def storage_of(tab):
    return {
        key.removeprefix(f"{SLUG}."): text for key, text in tab.page.evaluate("Object.entries(localStorage)")
    }


def painted(tab):
    return {
        level.label: read_level(level.text).rows[5].count("#") for level in stored_levels(storage_of(tab))
    }


def paint(tab, *columns):
    tab.step(7, ms=68)
    grid = tab.state()["editing"]
    for column in columns:
        tab.touch(grid["x"] + (column + 0.5) * grid["tile"], grid["y"] + 5.5 * grid["tile"])
    tab.until(lambda state: state["editing"]["saved"], frames=80, ms=68)  # a slow save rests for up to 5 s


@pytest.mark.slow
def test_a_remix_outlives_reloads_and_a_second_tab(play):
    first = play("#" + write_link(FLAT, 600), size=(800, 600))
    first.tap("Remix")
    paint(first, 3, 4, 5)
    assert "level=" not in first.page.url
    assert first.reload().state()["editing"]["saved"]

    second = play(beside=first)
    second.tap("Workshop")
    paint(first, 6)
    second.wait_for(f"localStorage['{SLUG}.doc.1'] === {storage_of(first)['doc.1']!r}")
    second.step(7, ms=68)
    second.page.mouse.dblclick(*second.place("Flat"))
    assert "Duplicate" in [button["label"] for button in second.step()["buttons"]]
    second.tap("Edit")
    paint(second, 7)
    assert painted(second) == {"Flat": 5}

    first.wait_for(f"localStorage['{SLUG}.doc.1'] === {storage_of(second)['doc.1']!r}")
    paint(first, 8)
    assert '"Flat (2)"' in first.step()["message"]
    paint(first, 9)
    first.tap("Menu", "My levels", "Flat (2)", "Delete")
    first.step()
    assert painted(first) == {"Flat": 5}
    first.reload().tap("Workshop", "Bin", "Flat (2)", "Restore")
    assert painted(first) == {"Flat": 5, "Flat (2)": 6}


@pytest.mark.slow
def test_a_best_in_progress_is_stored_with_no_frame_when_the_page_hides_or_reloads(play):
    tab = play("?scene=run&seed=1")
    score = tab.step(8, ms=66)["score"]
    tab.page.evaluate(HIDE)
    assert read_save(storage_of(tab)["save"])[0].bests["run-2"] == score > 0
    tab.step()
    tab.tap("Resume")
    higher = tab.step(20, ms=66)["score"]
    tab.page.reload()
    assert read_save(storage_of(tab)["save"])[0].bests["run-2"] == higher > score


@pytest.mark.slow
def test_five_hundred_levels_fit_and_what_does_not_is_warned_of_until_it_is_stored(play):
    tab, levels = play(), journey_sized(503)
    tab.drop("save.json", save_of(levels[:500]))
    assert tab.step()["message"].startswith("Imported, with 500 new levels.")
    assert [level.text for level in stored_levels(storage_of(tab))] == levels[:500]

    tab.page.evaluate(FILL_STORAGE)
    tab.drop("save.json", save_of(levels[500:]))
    assert tab.step()["message"].startswith("Storage refused 3 of")
    tab.touch(5, 5)  # a browser warns only on a page that has been used
    with tab.page.expect_event("dialog") as warning:
        tab.page.close(run_before_unload=True)
    assert warning.value.type == "beforeunload"
    warning.value.dismiss()

    tab.page.evaluate("localStorage.removeItem(0)")
    tab.page.evaluate(HIDE)
    assert len(stored_levels(storage_of(tab))) == 503
    with tab.page.expect_event("close"):
        tab.page.once("dialog", lambda dialog: tab.problems.append("warned with nothing unsaved"))
        tab.page.close(run_before_unload=True)


def test_a_run_outlives_a_killed_page_and_a_reload_and_its_link_leaves_the_address(play):
    first = play("#" + write_challenge(daily_run(300)))
    first.until(lambda state: "Race" in [button["label"] for button in state["buttons"]])
    first.tap("Race")
    stored = first.until_tick(60)
    first.until_tick(75)
    assert "run=" not in first.page.url
    with first.page.expect_event("crash"), suppress(Error):
        first.page.goto("chrome://crash")

    second = play(beside=first)
    for _ in "after the kill", "after a reload":
        second.tap("Continue")
        state = second.until(lambda state: "Resume" in [button["label"] for button in state["buttons"]])
        assert (state["hero"], state["score"], state["paused"]) == (stored["hero"], stored["score"], True)
        second.tap("Resume")
        stored = second.step(15)
        assert second.reload().state()["scene"] == "title"
