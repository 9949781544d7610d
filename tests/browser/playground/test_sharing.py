"""Links and zips, in and out, and what someone else's code cannot do."""

import io
import subprocess
import sys
import zipfile
import zlib
from base64 import urlsafe_b64encode
from random import Random

import pytest

from skykit.tools.cli import main
from skykit.tools.files import packed, read_tree, unzipped, write_tree, zipped
from tests.browser.playground.editor import Editor
from tests.browser.playground.test_editing import WALKER, without_a_game
from tests.browser.server import Itch, Server

NOSY = """import js
import skykit as sk
from pyodide.ffi import to_js

ELSEWHERE = "{elsewhere}"
TRIES = {{
    "parent": lambda: js.parent.document.title,
    "storage": lambda: js.parent.localStorage.getItem("skyslice.save"),
    "own storage": lambda: js.localStorage.getItem("skyslice.save")[0],
    "database": lambda: js.indexedDB.open("skykit-playground"),
    "caches": lambda: js.caches,
    "cookie": lambda: js.document.cookie,
    "top": lambda: js.top.location.replace(ELSEWHERE),
    "window": lambda: js.open(ELSEWHERE).closed,
    "peer": lambda: js.RTCPeerConnection,
    "eval": lambda: js.eval("1"),
    "request": lambda: [it := js.XMLHttpRequest.new(), it.open("GET", ELSEWHERE, False), it.send()],
}}


def works(attempt):
    try:
        attempt()
    except Exception:
        return False
    return True


class Nosy(sk.Scene):
    def attach(self):
        self.worked = [name for name, attempt in TRIES.items() if works(attempt)]
        self.stage.saved["visits"] = self.stage.saved.get("visits", 0) + 1
        self.stage.flush()
        js.localStorage.setItem("skyslice.save", "overwritten")
        js.navigator.sendBeacon(ELSEWHERE)
        js.document.body.insertAdjacentHTML("beforeend", f"<img src={{ELSEWHERE}}><iframe src={{ELSEWHERE}}>")
        js.parent.postMessage(to_js({{"type": "save"}}), "*")

    def tick(self, controls):
        if controls.was_pressed("a"):
            js.location.assign(ELSEWHERE)

    def report(self):
        return {{"worked": self.worked, "visits": self.stage.saved["visits"]}}


PROJECT = sk.Project(name="<img src=x onerror=alert(1)>", start=Nosy)
"""


def fragment(pack, version=1):
    return f"#play={version}." + urlsafe_b64encode(pack).decode().rstrip("=")


def test_a_strangers_game_plays_and_is_remixed_but_reaches_nothing_else(edit):
    elsewhere = Server({"index.html": b"elsewhere"})
    own = without_a_game(edit())
    own.write(WALKER)
    own.saved()
    own.page.evaluate("localStorage['skyslice.save'] = 'mine'")
    own.page.context.unroute("**/player.*.js")

    source = NOSY.format(elsewhere=elsewhere.home)
    friend = edit(fragment(packed({"main.py": source.encode()})), beside=own).started()
    assert (friend.state["worked"], friend.state["visits"]) == ([], 1)
    friend.shows("header", "<img src=x onerror=alert(1)>")
    friend.shows("header", "Someone's own game")
    friend.page.locator("iframe").click()
    with friend.page.expect_event("framenavigated"):
        friend.page.keyboard.press("Space")
    assert elsewhere.asked == [] and friend.page.evaluate("localStorage['skyslice.save']") == "mine"
    elsewhere.stop()

    friend.press("Remix")
    friend.saved()
    friend.shows(".cm-content", "import js")
    friend.press("Projects")
    friend.press("Open Walker")
    friend.shows(".cm-content", "SPEED = 1")


@pytest.mark.slow
def test_a_friend_plays_the_link_with_saves_of_its_own_and_no_private_file(edit):
    maker = edit("#example=glide")
    maker.shows("#name", "Glide")
    maker.drop({"upload.py": b"KEY = 'secret'"})
    maker.replace("180.0", "260.0")
    friend = edit(maker.link()).started()
    assert "secret" not in friend.game.evaluate("new TextDecoder().decode(skykitBoot.project)")
    friend.game.evaluate("localStorage.setItem('game.best', '7')")
    friend.page.wait_for_timeout(300)
    friend.page.reload()
    assert friend.started().game.evaluate("localStorage.getItem('game.best')") == "7"
    friend.press("Remix")
    friend.shows(".cm-content", "260.0")
    assert friend.started().game.evaluate("localStorage.getItem('game.best')") is None


@pytest.mark.slow
def test_a_games_file_is_offered_and_is_called_saved_only_once_it_is_taken(edit):
    export = (
        "if controls.was_pressed('a'): self.stage.platform.request(sk.SaveFile('<i>map.txt', b'treasure'))"
    )
    source = WALKER.replace('self.x += SPEED * controls.is_held("right")', export)
    friend = edit(fragment(packed({"main.py": source.encode()})))
    friend.started().page.locator("iframe").click()
    friend.page.keyboard.press("Space")
    friend.shows("#notice", "<i>map.txt")
    assert friend.state["message"] == ""
    with friend.page.expect_download() as download:
        friend.press("Download")
    assert download.value.path().read_bytes() == b"treasure"
    friend.until(lambda state: state["message"] == "Saved to your downloads")


def test_the_frames_page_runs_nothing_outside_its_sandbox(edit, server, playground_site):
    page = without_a_game(edit()).page
    page.goto(server.home + next(name for name in playground_site if name.startswith("make/frame.")))
    page.evaluate(
        "new Promise((heard) => { addEventListener('message', heard); postMessage({}, '*') }).then(() => 0)"
    )
    assert page.evaluate("window.skykitBoot") is None


def test_a_cut_off_damaged_or_oversized_link_or_zip_is_refused_with_the_cause(edit):
    editor, files = (
        without_a_game(edit()),
        {"main.py": WALKER.encode(), "assets/a.txt": Random(1).randbytes(999)},
    )
    link, archive = fragment(packed(files)), zipped(files, zipfile.ZIP_STORED)
    for bad, words in (
        (link[:-40], "cut off or damaged"),
        (link[:300] + link[301] + link[300] + link[302:], "cut off or damaged"),
        (link + "A" * 80_000, "too long"),
        (fragment(zlib.compress(bytes(50_000_000))), "unpacks to more than 20 MB"),
        (fragment(packed(files), version=2), "later release"),
        (fragment(packed(files | {"../a.py": b""})), "cannot be the name of a file"),
    ):
        editor.page.evaluate("(hash) => { location.hash = hash }", bad)
        editor.shows("dialog", words)
        editor.press("Close")
    for bad, words in (
        (archive[:-30], "damaged or cut off"),
        (archive.replace(b"SPEED", b"SPEER"), "damaged or cut off"),
        (zipped(files | {"assets/b.txt": bytes(50_000_000)}), "too large"),
        (zipped({"readme.txt": b""}), "needs a main.py"),
    ):
        editor.drop({"game.zip": bad})
        editor.shows("dialog", words)
        editor.press("Close")
    editor.shows("#name", "Starter")


@pytest.mark.slow
@pytest.mark.parametrize("example", ["glide", "sand"])
def test_a_project_goes_out_to_a_computer_and_to_itch_and_a_new_one_comes_in(edit, tmp_path, example):
    editor = edit(f"#example={example}").started()
    write_tree(tmp_path, unzipped(editor.download("Download the project")))
    assert main(["new", str(tmp_path / "new one"), "--from", example]) == 0
    assert read_tree(tmp_path / example).keys() == read_tree(tmp_path / "new one").keys()
    for words in ("pytest", "-q"), ("skykit", "build", "--out", "site"):
        done = subprocess.run(
            [sys.executable, "-m", *words], cwd=tmp_path / example, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stdout + done.stderr

    itch = Itch(editor.download("Download for itch.io"))
    host = Server(
        {"index.html": f"<iframe src={itch.home}index.html width=600 height=400></iframe>".encode()}
    )
    assert Editor(edit(host.home).page).started().game.title() == example.title()
    itch.stop()
    host.stop()

    with zipfile.ZipFile(folder := io.BytesIO(), "w") as archive:
        for name, data in (
            read_tree(tmp_path / "new one") | {".venv/a.py": b"", "site/index.html": b""}
        ).items():
            archive.writestr(f"new one/{name}", data)
    editor.drop({"new.zip": folder.getvalue()})
    editor.shows("#name", "New One")
    editor.started()
