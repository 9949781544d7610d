"""Each kind of built site inside another origin's frame, served as itch.io serves an uploaded zip."""

import json
from contextlib import ExitStack
from zipfile import ZIP_STORED

import pytest

from game.tools.cli import main
from skykit.tools.files import zipped
from skykit.tools.site.build import build_site
from skykit.tools.site.offline import WORKER
from tests.browser import headed
from tests.browser.server import Itch, Server
from tests.browser.test_saves import run_briefly
from tests.browser.test_sound import LISTEN
from tests.projects import main_py, tone
from tests.rig.site import in_rig, rig_files

IPHONE = (
    """Object.defineProperty(navigator, "userAgent", { value: "(iPhone) AppleWebKit/605.1.15 CriOS/140" })"""
)
ASKS_BEFORE_LEAVING = "!dispatchEvent(new Event('beforeunload', { cancelable: true }))"


def framing(address, attributes="", size="width:600px;height:340px"):
    frame = f'<iframe src="{address}" {attributes} style="border:0;{size}"></iframe>'
    return {"index.html": f'<link rel=icon href=data:,><body style="margin:0;height:200vh">{frame}'.encode()}


@pytest.fixture
def upload(visit, server):
    """Uploads a zip, and opens the page that frames it. Gives the tab, and the server of the game's files."""

    def upload(archive, query="?v=1", **options):
        itch = Itch(archive)
        stack.callback(itch.stop)
        server.publish(framing(f"{itch.home}index.html{query}", 'allow="autoplay; fullscreen *; gamepad"'))
        tab = visit(worker=True, **options)
        tab.frame = tab.page.frames[1]
        return tab.start(), itch

    with ExitStack() as stack:
        yield upload


def check_that_the_run_plays(tab):
    tab.step(10)
    tab.touch(300, 200)
    assert tab.step(3)["hero"]["y"] < 0
    tab.page.keyboard.down("Space")
    assert tab.step()["held"] == ["a"]
    assert tab.page.evaluate("scrollY") == 0
    assert tab.not_found == []


def progress_file(tab):
    tab.frame.click("#progress-button")
    with tab.page.expect_download() as download:
        tab.frame.click("#progress-save")
    return download.value.path().read_bytes()


def test_skyslice_plays_from_its_zip(upload, site, tmp_path):
    assert main(["build", "--out", str(tmp_path / "site"), "--zip", str(tmp_path / "game.zip")]) == 0
    tab, itch = upload((tmp_path / "game.zip").read_bytes(), "?scene=run")
    check_that_the_run_plays(tab)
    tab.key("Escape")
    tab.tap("Main menu", "Workshop")  # whose code comes after the first frame
    assert WORKER not in itch.asked and tab.frame.is_hidden("#progress-button")


def test_pygbags_page_plays_from_its_zip(upload, site):
    page = {name.removeprefix("pygbag/"): data for name, data in site.items() if name.startswith("pygbag/")}
    tab, _ = upload(zipped(in_rig(page, rig_files(), "")), "?scene=run", script=IPHONE)
    check_that_the_run_plays(tab)
    assert b"run-2" in progress_file(tab)


@pytest.mark.slow
def test_a_project_plays_with_its_packages_and_with_sounds_of_any_name(upload, maker, site):
    names = ["uh oh...", "_why? #1 100%", "x.git/é"]
    scene = f"""
    def tick(self, controls):
        for name in {names} if controls.was_pressed("KeyS") else ():
            self.stage.sound(name)
            self.stage.saved["last"] = "heard"
    def report(self):
        return {{"score": str(packaging.version.Version("1.02"))}}
    """
    files = {
        "main.py": main_py(scene, "import packaging.version"),
        "pyproject.toml": '[project]\ndependencies = ["packaging"]',
        **{f"assets/sound/{name}.wav": tone("WAV") for name in names},
    }
    tab, _ = upload(zipped(build_site(maker.project(files))), script=LISTEN + IPHONE)
    assert tab.touch(300, 200)["score"] == "1.2"
    heard = "new Set(sounds.map(({ buffer }) => buffer)).size"
    tab.soon(lambda _: tab.key("KeyS") or tab.frame.evaluate(heard) >= len(names))
    assert tab.not_found == [] and b"heard" in progress_file(tab)


def test_it_plays_in_a_sandboxed_frame_where_reading_storage_and_caches_throws(visit, server, probed_site):
    class Shared(server.RequestHandlerClass):  # as on GitHub Pages; a sandboxed page is of no origin
        def end_headers(self):
            self.send_header("Access-Control-Allow-Origin", "*")
            super().end_headers()

    server.RequestHandlerClass = Shared
    game = {f"game/{name}": data for name, data in probed_site.items()}
    server.publish(game | framing("game/?scene=probe", 'sandbox="allow-scripts"'))
    tab = visit(worker=True)
    tab.frame = tab.page.frames[1]
    tab.start().tap("Ask")
    tab.frame.fill("#answer", "Robin")
    tab.page.keyboard.press("Enter")
    tab.soon(lambda state: "Robin" in str(state))

    tab.frame.goto(server.home + "game/?scene=run")
    check_that_the_run_plays(tab.start())


def test_it_plays_in_a_tab_where_reading_caches_throws(play):
    refuse = "Object.defineProperty(window, 'caches', { get() { throw new DOMException() } })"
    assert play("?scene=ball", script=refuse, worker=True).state()["scene"] == "ball"


@pytest.mark.slow
def test_where_a_frames_storage_is_temporary_the_player_is_told_and_keeps_a_file(upload, site, tmp_path):
    tab, _ = upload(zipped(site, ZIP_STORED), script=IPHONE)
    frame, file = tab.frame, tmp_path / "progress.json"

    def load(data):
        file.write_bytes(data)
        frame.evaluate("document.getElementById('progress-note').textContent = ''")
        frame.set_input_files("#progress-picker", file)
        return frame.locator("#progress-note:not(:empty)").inner_text()

    def stored():
        return frame.evaluate("Object.entries(localStorage).filter(([key]) => key.includes('.')).sort()")

    assert "forgets your progress" in frame.inner_text("#progress")
    assert not frame.evaluate(ASKS_BEFORE_LEAVING)
    assert all(button["x"] >= 48 for button in tab.state()["buttons"])
    frame.evaluate("localStorage['other-game.save'] = 'theirs'")
    tab.touch(80, 220)
    assert frame.is_hidden("#progress")
    tab.tap("Run")
    tab.step(8, ms=66)
    frame.click("#progress-button")
    assert tab.step()["paused"] and frame.evaluate(ASKS_BEFORE_LEAVING)
    with tab.page.expect_download() as download:
        frame.click("#progress-save")
    assert not frame.evaluate(ASKS_BEFORE_LEAVING)
    saved, before = download.value.path().read_bytes(), stored()
    assert b"run-2" in saved and b"theirs" not in saved

    too_large = json.dumps(json.loads(saved) | {"entries": {"save": "x" * 6_000_000}}).encode()
    for data, words in (
        (saved[:-9], "is not a file that was saved here"),
        (b"null", "is not a file that was saved here"),
        (saved.replace(b'"progress":1', b'"progress":2'), "newer release"),
        (saved.replace(b'"skyslice"', b'"snake"'), "another game"),
        (too_large, "Replace your progress"),
    ):
        assert words in load(data)
    frame.click("#progress-replace")
    assert "no room" in frame.inner_text("#progress-note") and stored() == before

    tab.tap("Resume")
    tab.step(60, ms=66)  # to a better score, which the game stores as the page goes
    assert "Replace your progress" in load(b"\xef\xbb\xbf" + saved + b"\r\n")
    with tab.page.expect_request(lambda request: "page." in request.url):
        frame.click("#progress-replace")
    tab.start()
    assert stored() == before and not frame.evaluate(ASKS_BEFORE_LEAVING) and frame.is_hidden("#progress")


class PanelTab(headed.HeadedTab):
    """A label that begins with # is one of the page's own buttons."""

    def place(self, label):
        if not label.startswith("#"):
            return super().place(label)
        box = self.frame.evaluate(
            "(id) => document.querySelector(id).getBoundingClientRect().toJSON()", label
        )
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


@pytest.mark.slow
def test_webkit_forgets_a_frames_storage_and_the_file_brings_it_back(server, site, display, tmp_path):
    host = Server(framing(server.home, size="width:100%;height:98vh"))
    files = site | {"go.htm": f'<meta http-equiv="refresh" content="0;url={host.home}">'.encode()}
    save = "localStorage.getItem('skyslice.save')"

    def start(browser):
        tab = PanelTab(browser, headed.webkit, server, files, display[0], tmp_path, "go.htm").start()
        assert "forgets your progress" in tab.frame.inner_text("#progress")
        assert tab.frame.evaluate(save) is None
        return tab

    with ExitStack() as browser:
        tab = start(browser)
        tab.tap("#progress-close")
        run_briefly(tab)
        before, file = tab.frame.evaluate(save), tmp_path / "skyslice-progress.json"
        tab.tap("#progress-button", "#progress-save")
        tab.soon(lambda _: file.exists() and file.stat().st_size)
    with ExitStack() as browser:
        tab = start(browser)
        tab.choose("#progress-load", file)
        tab.frame.await_reload()
        assert tab.start().frame.evaluate(save) == before
    host.stop()
