"""The site on real servers: caches that keep files, wrong types, stalls and cut downloads."""

import re
import threading
from contextlib import suppress

import pytest

from game.project import PROJECT
from skykit.tools.contents.sources import game_tree
from skykit.tools.site.build import build_site
from tests.browser.server import path_of, plain

MARK_B = b"""
from skykit.engine.app.app import App
App.state = lambda app, state=App.state: state(app) | {'release': 'B'}
"""
# Time passes a hundred times as fast for the page's patience.
IMPATIENT = "{ const wait = setTimeout; window.setTimeout = (then, ms) => wait(then, ms > 9999 ? 300 : ms) }"


@pytest.mark.slow
def test_a_path_means_the_same_bytes_in_every_release(site):
    game = game_tree(PROJECT)
    changed = ("game/project.py", "assets/art/sky.svg", "assets/art/poster.svg")
    other_sound = {"assets/sound/jump.ogg": game["assets/sound/land.ogg"]}
    other = build_site(PROJECT, game | {name: game[name] + b"\n" for name in changed} | other_sound)
    renamed = {plain(path) for path in other if path not in site}
    assert {"game.pack", "poster.svg", "sound/jump.mp3", "pygbag/skyslice.apk"} <= renamed
    fixed = {path.rpartition("/")[2] for path in site if plain(path) == path}
    assert fixed == {"index.html", "worker.js", "manifest.json", "notices.txt", "preview.png"}
    assert all(other[path] == site[path] for path in other if path in site and plain(path) != path)


@pytest.mark.slow
def test_a_reload_gets_the_whole_new_release_from_a_server_that_caches(launch, server, site):
    class Caching(server.RequestHandlerClass):
        def send_header(self, name, value):
            super().send_header(name, "max-age=600" if name == "Cache-Control" else value)

    server.RequestHandlerClass = Caching
    server.publish(site)
    # Not `visit`, whose guard on other origins turns the browser's cache off.
    with launch("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1") as browser:
        page = browser.new_page(viewport={"width": 320, "height": 320})
        page.add_init_script("delete Navigator.prototype.serviceWorker")
        page.goto(server.home + "?scene=ball")
        page.locator("#cover").wait_for(state="hidden", timeout=90_000)
        game = game_tree(PROJECT)
        server.publish(build_site(PROJECT, game | {"game/project.py": game["game/project.py"] + MARK_B}))
        server.asked.clear()
        page.reload()
        page.locator("#cover").wait_for(state="hidden", timeout=90_000)
        assert page.evaluate("skyslice.state().release") == "B"
    assert "game.pack" in server.asked and "stdlib.pack" not in server.asked


def test_it_starts_from_a_server_that_knows_only_the_oldest_types(play, server):
    class Old(server.RequestHandlerClass):
        def send_header(self, name, value):
            is_known = re.search(r"(/|\.html|\.js|\.svg|\.png)(\?|$)", self.path)
            super().send_header(
                name, value if name != "Content-Type" or is_known else "application/octet-stream"
            )

    server.RequestHandlerClass = Old
    assert play("?scene=ball").state()["scene"] == "ball"


def test_a_stalled_script_gets_retry_and_the_game_still_starts_if_it_comes(visit, server):
    release = threading.Event()

    class Stalling(server.RequestHandlerClass):
        def do_GET(self):
            if plain(self.path).endswith("/page.js"):
                release.wait(90)
            super().do_GET()

    server.RequestHandlerClass = Stalling
    tab = visit("notices.txt", script=IMPATIENT)
    tab.page.goto(server.home, wait_until="commit")
    tab.page.locator("#retry").wait_for()
    assert tab.page.inner_text("#stage") == "This is taking longer than it should"
    release.set()
    assert tab.start().state()["scene"] == "title"


def test_a_cut_download_is_named_with_or_without_a_length(visit, server, site):
    server.publish(site)
    cut = {}

    class Cutting(server.RequestHandlerClass):
        def do_GET(self):
            if not self.path.endswith(cut["path"]):
                return super().do_GET()
            with suppress(ConnectionError):
                length = f"Content-Length: {len(site[cut['path']])}\r\n" if cut["length"] else ""
                self.wfile.write(f"HTTP/1.0 200 OK\r\n{length}\r\n".encode() + site[cut["path"]][:100_000])
            return None

    server.RequestHandlerClass = Cutting
    for name, length in ("pyodide/pyodide.asm.wasm", True), ("game.pack", False), ("stdlib.pack", True):
        cut.update(path=path_of(site, name), length=length)
        tab = visit()
        assert f"{name} could not be fetched: the download was cut short" in plain(tab.failure())
        assert tab.page.is_visible("#retry")
        tab.page.close()
        tab.problems.clear()  # Pyodide throws an error of its own as well
