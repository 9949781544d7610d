"""Our pygbag template in Chromium. pygbag's runtime is on its CDN, so a stand-in loads in its place.

The pygame host runs in this process, joined to the page's real scripts through the stand-in bridge.
"""

import ast
import asyncio
import io
import json
import platform
import subprocess
import sys
from contextlib import asynccontextmanager
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import AsyncMock, Mock

import pytest

from game.identity import SLUG
from tests.browser.server import path_of
from tests.probe import heard

LOADER = Path(__file__).with_name("loader.js")
READ_INDEX = """
import asyncio, contextlib, importlib.util, io, json, pathlib, platform, sys
from unittest.mock import Mock

@contextlib.asynccontextmanager
async def fopen(*given, **more):
    yield io.StringIO('{"-CDN-": "https://pygame-web.github.io/cdn/"}')

for name in "installer pyparsing platform_wasm platform_wasm.todo aio aio.filelike".split():
    sys.modules[name] = Mock(fopen=fopen)
sys.modules["sysconfig"] = Mock(get_paths=dict, get_config_var=str)
platform.window = Mock(**{"location.href": "http://localhost:8000/pygbag/"})
source = pathlib.Path(importlib.util.find_spec("pygbag").origin).parent / "support/cross/aio/pep0723.py"
module = {"aio": Mock(**{"cross.simulator": False})}
exec(source.read_text(encoding="utf-8"), module)
asyncio.run(module["async_repos"]())
print(json.dumps({name: getattr(module["Config"], name) for name in ("pkg_repolist", "PKG_BASE_DEFAULT")}))
"""


@pytest.fixture
def open_page(visit, server):
    def open_page(address="", missing=None):
        def serve(route):
            name = route.request.url.rpartition("/")[2]
            body = LOADER.read_text() if name == "pythons.js" else "wasm"
            headers = {"Access-Control-Allow-Origin": "*", "Content-Type": "text/javascript"}
            route.fulfill(status=404 if name == missing else 200, headers=headers, body=body)

        tab = visit("notices.txt", ratio=2)
        tab.page.route("https://pygame-web.github.io/cdn/0.9.3/**", serve)
        tab.page.goto(f"{server.home}pygbag/{address}")
        return tab

    return open_page


class Remote:
    """One of the page's objects. The page cannot call back here, so `connect` keeps its functions."""

    def __init__(self, page, name):
        self._page, self._name = page, name

    @property
    def gameId(self):
        return self._page.evaluate(f"{self._name}.gameId")

    def connect(self, state, replay, recording, flush, limit):
        self.state = state
        self._page.evaluate("(limit) => skykitPage.connect(null, null, () => '', () => true, limit)", limit)

    def __getattr__(self, method):
        return lambda *given: self._page.evaluate(f"(given) => {self._name}.{method}(...given)", list(given))


def join(tab, under_pygbag):
    return under_pygbag(
        SimpleNamespace(**{name: Remote(tab.page, name) for name in ("skykitPage", "localStorage")})
    )


def test_the_loader_finds_what_it_needs_and_never_sees_the_address(open_page):
    tab = open_page("?https://example.invalid/script.py#debug")
    loader = tab.page.evaluate("loader")
    assert (loader["commandLine"], loader["charset"], loader["absent"]) == ("", "UTF-8", [])
    assert loader["python"] == "python3.12" and "gui" in loader["features"]
    wanted = {"archive": SLUG, "ume_block": 0, "can_close": 1, "user_canvas_managed": 1}
    assert wanted.items() <= loader["config"].items()
    assert "cookiecutter" not in tab.page.content()
    tab.wait_for("document.getElementById('progress').hidden")
    assert tab.page.is_visible("#bar") and tab.page.inner_text("#stage").startswith("Load")
    tab.page.evaluate("location.hash = 'late.py'")
    tab.wait_for("location.hash === ''")
    assert tab.not_found == []


def packages_on_localhost(folder):
    """pygbag's settings for packages, as its own code leaves them for a page at localhost:8000."""
    done = subprocess.run([sys.executable, "-c", READ_INDEX], cwd=folder, capture_output=True, check=True)
    return SimpleNamespace(**json.loads(done.stdout.splitlines()[-1]))


def test_the_bootstrap_unpacks_the_archive_and_sources_main(open_page, site, tmp_path, monkeypatch):
    bootstrap = open_page().page.evaluate("loader.bootstrap").replace("/data/data", tmp_path.as_posix())

    @asynccontextmanager
    async def fopen(name, mode):
        yield io.BytesIO(site[f"pygbag/{name}"])

    shell, page, tasks = SimpleNamespace(source=AsyncMock(), interactive=Mock()), Mock(), []
    bridge = {
        "fopen": fopen,
        "run_main": Mock(),
        "shell": shell,
        "window": SimpleNamespace(skykitPage=page),
    }
    for name, value in bridge.items():
        monkeypatch.setattr(platform, name, value, raising=False)
    monkeypatch.setitem(sys.modules, "embed", SimpleNamespace(counter=lambda: 0))
    monkeypatch.setattr(asyncio, "run", tasks.append)
    packages = packages_on_localhost(tmp_path)
    assert packages.pkg_repolist[0]["-CDN-"] == "http://localhost:8000/cdn/"
    monkeypatch.setitem(sys.modules, "aio.pep0723", SimpleNamespace(Config=packages))

    def run():
        exec(bootstrap, {"PyConfig": {}, "TopLevel_async_handler": AsyncMock(), "shell": shell})
        list(tasks.pop().__await__())

    run()
    page.fail.assert_not_called()
    assert packages.pkg_repolist[0]["-CDN-"] == "https://pygame-web.github.io/cdn/"
    main = shell.source.call_args.args[0]
    assert platform.run_main.call_args.kwargs["loaderhome"] == main.parent
    assert "import pygame" in ast.unparse(ast.parse(main.read_text()))
    assert '# /// script\n# dependencies = ["pygame-ce"]' in main.read_text()

    monkeypatch.setitem(site, path_of(site, "pygbag/skyslice.apk"), b"cut short")
    run()
    assert "BadZipFile" in page.fail.call_args.args[0]


def test_the_pygame_host_plays_through_the_pages_own_scripts(open_page, under_pygbag):
    tab = open_page("?scene=probe&level=../../x.py#level=abc")
    game = join(tab, under_pygbag)
    tab.state, tab.step = lambda: game.state, lambda ms=17: game.step(ms=ms) or game.state
    tab.page.locator("#cover").wait_for(state="hidden")
    assert game.screen.size == (1280, 720)
    assert heard(game.state, "LinkOpened")[0]["fragment"] == "level=abc"

    tab.finger_down(60, 240)
    tab.page.keyboard.down("Space")
    assert tab.step()["held"] == ["right", "a"]
    tab.finger_up()
    assert tab.download("Save") == ("bytes.bin", bytes(range(256)))
    assert heard(tab.drop("a.tmx", b"\0\xff"), "FilesOpened")[0]["files"] == [["a.tmx", "00ff"]]
    tab.tap("Store")
    assert tab.page.evaluate(f"localStorage['{SLUG}.note']") == "żółw"
    tab.tap("Copy")
    copied = heard(tab.soon(lambda state: heard(state, "LinkCopied")), "LinkCopied")
    assert copied[0]["link"].endswith("/pygbag/#level=abc")


@pytest.mark.parametrize("missing", ["pythons.js", "main.wasm"])
def test_a_file_missing_from_the_cdn_is_named_and_retry_keeps_the_address(open_page, missing):
    tab = open_page("?scene=run", missing)
    assert f"{missing} could not be fetched" in tab.failure()
    with tab.page.expect_event("load"):
        tab.page.click("#retry")
    assert tab.page.evaluate("skykitAddress").endswith("pygbag/?scene=run")
