"""What the page does when the game asks: files, links, text, fullscreen and the screen reader's mirror."""

from skykit.engine.platform import MAX_FILE_BYTES
from tests.probe import heard


def test_files_go_out_and_come_in_unchanged(play, tmp_path):
    tab = play("?scene=probe")
    name, data = tab.download("Save")
    assert (name, data) == ("bytes.bin", bytes(range(256)))

    (tmp_path / "żółw.tmx").write_bytes(data)
    (tmp_path / "empty.tsx").touch()
    picked = heard(tab.pick("Pick", tmp_path / "żółw.tmx", tmp_path / "empty.tsx"), "FilesOpened")
    assert picked[-1]["files"] == [["żółw.tmx", data.hex()], ["empty.tsx", ""]]
    assert heard(tab.drop("a.tmx", b"\0\xff"), "FilesOpened")[-1]["files"] == [["a.tmx", "00ff"]]

    with (tmp_path / "huge.tmx").open("wb") as file:
        file.truncate(MAX_FILE_BYTES + 1)
    tab.page.set_input_files("#picker", tmp_path / "huge.tmx")
    assert tab.soon(lambda state: "too large" in state["message"])["message"].startswith("huge.tmx")


def test_links_text_fullscreen_and_the_mirror(play, server):
    tab = play("?scene=probe&seed=nonsense#level=first")
    tab.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    tab.page.evaluate("location.hash = 'level=second'")
    links = heard(tab.soon(lambda state: len(heard(state, "LinkOpened")) == 2), "LinkOpened")
    assert [link["fragment"] for link in links] == ["level=first", "level=second"]

    tab.tap("Copy")
    tab.soon(lambda state: heard(state, "LinkCopied"))
    assert tab.page.evaluate("navigator.clipboard.readText()") == server.home + "#level=abc"

    tab.tap("Ask")
    tab.page.keyboard.type("<b>a d</b>")
    tab.page.keyboard.press("Enter")
    state = tab.soon(lambda state: heard(state, "TextEntered"))
    assert heard(state, "TextEntered")[0]["text"] == "<b>a d</b>"
    assert not heard(state, "Key")

    tab.page.locator("#mirror button", has_text="Ask").dispatch_event("click")
    tab.step()
    tab.page.keyboard.press("Escape")
    assert (
        heard(tab.soon(lambda state: len(heard(state, "TextEntered")) == 2), "TextEntered")[1]["text"] is None
    )

    tab.tap("Full")
    tab.soon(lambda state: heard(state, "Preferences")[-1]["fullscreen"])


def test_a_browser_with_no_fullscreen_is_not_offered_it(play):
    tab = play(script="delete Document.prototype.fullscreenEnabled")  # as on an iPhone
    tab.tap("Settings")
    assert "Keys" in tab.labels() and "Fullscreen: Off" not in tab.labels()
    tab.page.evaluate("document.fullscreenEnabled = true")
    tab.step()
    assert "Fullscreen: Off" in tab.labels()
