"""Progress in the browser's storage: kept, shared by tabs, exported, and safe when storage fails."""

import json
from pathlib import Path

import pytest

from game import identity
from game.formats.save import read_save
from game.identity import SLUG
from skykit.tools.site.canvas_page import content_policy
from tests.browser.server import with_sources
from tests.save_server import save_server

COUNT_REQUESTS = "window.asked = 0; navigator.storage.persist = async () => ++asked;"
REMOVE_SPARES = "for (const key in localStorage) if (key.includes('.spare.')) localStorage.removeItem(key)"
FILL_STORAGE = """() => {
    for (let size = 1 << 22, key = 0; size; ) {
        try { localStorage.setItem(key++, "x".repeat(size)); } catch { size >>= 1; }
    }
}"""


def stored(tab):
    return read_save(tab.page.evaluate(f"localStorage['{SLUG}.save']"))[0]


def connect_rule(store_url):
    return next(rule for rule in content_policy(store_url).split(";") if "connect-src" in rule).encode()


def run_briefly(tab, mode="Run"):
    """From the title and back to it. Returns the score."""
    tab.tap(mode)
    tab.step(8, ms=66)
    score = tab.tap("Pause")["score"]
    tab.tap("Main menu")
    assert score > 0
    return score


@pytest.mark.slow
def test_two_tabs_keep_both_results_and_an_export_outlives_the_sites_data(play, tmp_path):
    first = play(script=COUNT_REQUESTS)
    second = play(beside=first)
    assert first.page.evaluate("asked") == 0
    first.tap("Run")
    first.step(20, ms=66)
    assert first.page.evaluate("[localStorage.length > 0, asked]") == [True, 0], "it asked in mid-play"
    first.tap("Pause", "Main menu")
    run_briefly(first)
    best = stored(first).bests["run-2"]
    assert first.page.evaluate("asked") == 1
    second.wait_for(f"localStorage['{SLUG}.save']")
    second.tap("Settings", "Effects")
    save = stored(second)
    assert save.bests["run-2"] == best

    second.tap("Saves")
    name, exported = second.download("Export")
    (tmp_path / name).write_bytes(exported)
    first.page.close()
    second.page.evaluate("localStorage.clear()")
    second.reload().tap("Settings", "Saves")
    assert second.page.evaluate("localStorage.length") == 0
    second.pick("Import", tmp_path / name)
    assert stored(second).bests == save.bests
    assert read_save(second.download("Export")[1])[0].settings != read_save(exported)[0].settings
    second.tap("Use the file's settings")
    assert second.download("Export")[1] == exported


def test_full_storage_keeps_the_earlier_save_and_offers_an_export(play):
    tab = play()
    tab.tap("Slice", "Casual", "Pause", "Main menu")
    before = stored(tab)
    tab.page.evaluate(REMOVE_SPARES)  # or they would make room
    tab.page.evaluate(FILL_STORAGE)
    run_briefly(tab)
    assert "export" in tab.step()["message"]
    assert stored(tab) == before


def test_the_game_plays_where_storage_is_blocked(play):
    tab = play(script="Object.defineProperty(window, 'localStorage', { get() { throw Error(); } })")
    run_briefly(tab)
    assert "export" in tab.step()["message"]


@pytest.mark.slow
def test_saves_go_to_a_server_when_the_game_names_one(play, server, probed_site):
    with save_server() as saves:
        settings = Path(identity.__file__).read_text() + f"STORE_URL = {saves.address!r}"
        page = probed_site["index.html"].replace(connect_rule(""), connect_rule(saves.address))
        server.publish(with_sources(probed_site, {"game/identity.py": settings}) | {"index.html": page})
        tab = play()
        best = run_briefly(tab)
        [(key, token)] = tab.page.evaluate("Object.entries(localStorage)")
        assert key == f"{SLUG}.skykit.player"
        assert read_save(json.loads(saves.bodies[f"/saves/{SLUG}/{token}/save"]))[0].bests["run-2"] == best
        saves.full = True
        tab.tap("Settings", "Effects")
        assert "export" in tab.step()["message"]
