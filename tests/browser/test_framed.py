"""Each kind of built site inside another origin's frame, served as itch.io serves an uploaded zip."""

from contextlib import ExitStack

import pytest

from game.tools.cli import main
from skykit.tools.site.build import build_site
from skykit.tools.site.files import zipped
from skykit.tools.site.offline import WORKER
from tests.browser.server import Itch
from tests.browser.test_sound import LISTEN
from tests.projects import main_py, tone
from tests.rig.site import in_rig, rig_files


def framing(address, attributes=""):
    frame = f'<iframe src="{address}" {attributes} style="border:0;width:600px;height:340px"></iframe>'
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


def test_skyslice_plays_from_its_zip(upload, site, tmp_path):
    assert main(["build", "--out", str(tmp_path / "site"), "--zip", str(tmp_path / "game.zip")]) == 0
    tab, itch = upload((tmp_path / "game.zip").read_bytes(), "?scene=run")
    check_that_the_run_plays(tab)
    tab.key("Escape")
    tab.tap("Main menu", "Workshop")  # whose code comes after the first frame
    assert WORKER not in itch.asked


def test_pygbags_page_plays_from_its_zip(upload, site):
    page = {name.removeprefix("pygbag/"): data for name, data in site.items() if name.startswith("pygbag/")}
    tab, _ = upload(zipped(in_rig(page, rig_files(), "")), "?scene=run")
    check_that_the_run_plays(tab)


def test_a_project_plays_with_its_packages_and_with_sounds_of_any_name(upload, maker, site):
    names = ["uh oh...", "_why? #1 100%", "x.git/é"]
    scene = f"""
    def tick(self, controls):
        for name in {names} if controls.was_pressed("KeyS") else ():
            self.stage.sound(name)
    def report(self):
        return {{"score": str(packaging.version.Version("1.02"))}}
    """
    files = {
        "main.py": main_py(scene, "import packaging.version"),
        "pyproject.toml": '[project]\ndependencies = ["packaging"]',
        **{f"assets/sound/{name}.wav": tone("WAV") for name in names},
    }
    tab, _ = upload(zipped(build_site(maker.project(files))), script=LISTEN)
    assert tab.touch(300, 200)["score"] == "1.2"
    heard = "new Set(sounds.map(({ buffer }) => buffer)).size"
    tab.soon(lambda _: tab.key("KeyS") or tab.frame.evaluate(heard) >= len(names))
    assert tab.not_found == []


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
