"""Headless Chromium, and the site that it is shown: the game at the root, and its peers under bench/."""

import shutil
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from game.project import PROJECT
from game.tools.bench.headless import WindowSize
from skykit.tools.contents.sources import WEB
from skykit.tools.errors import ToolError
from skykit.tools.files import Tree, read_tree
from skykit.tools.site.build import build_site
from skykit.tools.site.python.npm import installed
from skykit.tools.site.serve import SiteServer

if TYPE_CHECKING:
    from playwright.sync_api import Browser

PAGES = WEB / "bench"
_NO_REFRESH_LIMIT = ("--disable-frame-rate-limit", "--disable-gpu-vsync")
_PEER_FILES = ("phaser/dist/phaser.esm.min.js", "pixi.js/dist/pixi.min.mjs")


class Tab:
    """A page in a profile of its own. It has drawn one frame, and stands still until it is played."""

    def __init__(
        self, browser: "Browser", address: str, screen: WindowSize, rest: float, worker: bool
    ) -> None:
        self._context = browser.new_context(
            viewport={"width": screen.width, "height": screen.height},
            device_scale_factor=screen.ratio,
            service_workers="allow" if worker else "block",  # it would download the site during a measurement
        )
        self._context.add_init_script(path=PAGES / "probe.js")
        self._address, self._rest = address, rest
        self._visit()

    def _visit(self) -> None:
        self.page = self._context.new_page()
        self.page.wait_for_timeout(self._rest * 1000)
        self.page.goto(self._address, wait_until="commit")
        self.start = self.probe("ready")

    def come_back(self) -> None:
        """Close the page, and open it again in the same profile."""
        self.page.close()
        self._visit()

    def probe(self, name: str, *arguments: object) -> Any:
        """Call web/bench/probe.js."""
        return self.page.evaluate("([name, given]) => window.probe[name](...given)", [name, list(arguments)])

    def close(self) -> None:
        self._context.close()


class Chromium:
    def __init__(self, launch: Callable[..., "Browser"], server: SiteServer, *flags: str) -> None:
        # Headless Chromium leaves a GPU unused unless it is asked.
        self._browser = launch(args=["--enable-gpu", *flags])
        self._launch, self._server = launch, server
        self.site = server.site

    @contextmanager
    def uncapped(self) -> Iterator["Chromium"]:
        """Another, which starts each frame when the last is done, so that speeds above 60 can be seen."""
        other = Chromium(self._launch, self._server, *_NO_REFRESH_LIMIT)
        try:
            yield other
        finally:
            other._browser.close()

    @contextmanager
    def open(self, path: str, screen: WindowSize, rest: float = 0, *, worker: bool = False) -> Iterator[Tab]:
        """`rest` is the seconds that the new window is left blank."""
        tab = Tab(self._browser, self._server.address + path, screen, rest, worker)
        try:
            yield tab
        finally:
            tab.close()

    def seconds_until(self, path: str, screen: WindowSize, rest: float, condition: str) -> float:
        """From opening a page, with its own clock and in a new profile, until a condition holds in it."""
        with self._browser.new_context(viewport={"width": screen.width, "height": screen.height}) as context:
            page = context.new_page()
            page.wait_for_timeout(rest * 1000)
            page.goto(self._server.address + path, wait_until="commit")
            return (
                float(
                    page.wait_for_function(f"() => {condition} && performance.now()", polling=20).json_value()
                )
                / 1000
            )

    def describe(self) -> dict[str, Any]:
        gpu = self._browser.new_browser_cdp_session().send("SystemInfo.getInfo")["gpu"]
        return {
            "chromium": self._browser.version,
            "gpu": gpu["featureStatus"]["2d_canvas"].startswith("enabled"),
            "renderer": gpu["auxAttributes"]["glRenderer"],
        }


@contextmanager
def chromium() -> Iterator[Chromium]:
    try:
        from playwright.sync_api import Error, sync_playwright
    except ImportError:
        raise ToolError("the benchmark drives Chromium with Playwright: pip install playwright") from None
    peers = _peers()
    server = SiteServer(0, build_site(PROJECT) | peers)
    on_path = map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))
    with ExitStack() as stack:
        threading.Thread(target=stack.enter_context(server).serve_forever, daemon=True).start()
        stack.callback(server.shutdown)
        launcher = stack.enter_context(sync_playwright()).chromium
        path = next(filter(None, on_path), launcher.executable_path)
        if not Path(path).exists():
            raise ToolError("the benchmark needs Chromium: install it, or run `playwright install chromium`")
        try:
            yield Chromium(partial(launcher.launch, executable_path=path), server)
        except Error as error:
            raise ToolError(f"in Chromium: {error.message.splitlines()[0]}") from error


def _peers() -> Tree:
    if not shutil.which("npm"):
        raise ToolError("the benchmark's peers come from npm: install npm")
    pages = {path.name: path.read_bytes() for path in PAGES.iterdir() if path.is_file()}
    modules = installed(PAGES, [*(name.rpartition("/")[0] for name in _PEER_FILES), "pyodide"])
    engines = {f"bench/node_modules/{name}": (modules / name).read_bytes() for name in _PEER_FILES}
    runtime = read_tree(modules / "pyodide", "bench/node_modules/pyodide/")
    ours = {f"bench/{name}": data for name, data in pages.items()}
    return engines | runtime | ours
