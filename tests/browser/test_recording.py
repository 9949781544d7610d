"""The page that a crash leaves, and the recording that it offers."""

import json

import pytest

from game.project import PROJECT
from skykit import Pointer
from skykit.runtime.journal import Journal
from skykit.testing import Player
from tests.game.formats.test_released import SECOND

BREAK_THE_PAGE = "skykitPage.handlers.MirrorButtons = () => { throw new Error('broken'); }; 0"


def test_on_a_released_devices_storage_a_recording_holds_what_the_page_says_and_no_more(play, tmp_path):
    stored = json.loads((SECOND / "storage.json").read_bytes())
    items = json.dumps({f"skyslice.{key}": text for key, text in stored.items()} | {"other-game": "secret"})
    tab = play("?seed=3&token=secret#secret", ratio=3, script=f"Object.assign(localStorage, {items});")
    assert "secret.pdf" in tab.drop("secret.pdf", b"%PDF secret")["message"]
    tab.tap("Workshop")
    assert {"Zoo", "Flat (2)"} <= set(tab.labels())
    tab.touch(3.21, 4.56)
    tab.page.evaluate(BREAK_THE_PAGE)
    tab.page.keyboard.press("Escape")
    tab.page.evaluate("testClock.step(2, 17)")
    assert "The game stopped" in tab.failure()
    note = tab.page.inner_text("#recording-note")
    assert "what this game has saved for you" in note and '"seed"' in note and "file" not in note

    with tab.page.expect_download() as download:
        tab.page.click("#recording")
    download.value.save_as(tmp_path / "crash.replay")
    text = (tmp_path / "crash.replay").read_text()
    events = [event for _, happened in Journal.read(text).frames() for event in happened]
    assert "secret" not in text + repr(events)
    assert [(each.x, each.y) for each in events if isinstance(each, Pointer)][-1] == (3.1875, 4.5625)
    with pytest.warns(UserWarning, match="has a blank"):
        assert "Solve" in Player.replay(PROJECT, tmp_path / "crash.replay").labels
