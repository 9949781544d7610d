"""Chromium, and the site served from a sub-path with every other origin blocked.

def test_pausing(play):
    tab = play("?scene=run&seed=1", size=(390, 844), touch=True)
    assert tab.tap("Pause")["paused"]
"""

import re
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

import game.scenes
from tests import needs, probe
from tests.browser.server import Server, with_sources
from tests.browser.tab import CLOCK, PATIENCE_MS, Tab
from tests.game.fixtures import site, under_pygbag  # noqa: F401  fixtures

BASELINE_WASM = "--js-flags=--liftoff-only"  # optimising it would double what a short visit costs
NO_WORKER = "delete Navigator.prototype.serviceWorker;"  # as over plain http; it saves copying the site
REPORT_POLICY = """addEventListener("securitypolicyviolation", ({ violatedDirective, blockedURI }) => {
    throw new Error(`${violatedDirective} refused ${blockedURI}`);
});"""


@pytest.fixture(scope="package")
def probed_site(site):  # noqa: F811
    """The site, plus the scenes of tests/probe.py."""
    scenes = (
        Path(game.scenes.__file__).read_bytes() + b"SCENES.update(probe='probe:Probe', doomed='probe:Doomed')"
    )
    return with_sources(
        site, {"game/scenes/__init__.py": scenes, "probe.py": Path(probe.__file__).read_bytes()}
    )


@pytest.fixture
def server(probed_site):
    server = Server(probed_site)
    yield server
    server.stop()


# Playwright keeps an event loop running in this thread, which must end before any other test's `asyncio.run`.
@pytest.fixture(scope="package")
def launch():
    chromium = needs.program("chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        yield lambda *flags: playwright.chromium.launch(
            executable_path=chromium, args=[BASELINE_WASM, *flags]
        )


@pytest.fixture(scope="package")
def browser(launch):
    return launch()


@pytest.fixture
def visit(browser, server):
    """Opens an address in a new browser profile, or `beside` a tab in the same one, without waiting.

    The test fails if a page asks another origin for anything, breaks its security policy, or leaves an error
    uncaught. `script` is JavaScript to run before the page's own, and `worker` allows the service worker.
    """
    contexts, problems = [], []

    def refuse(route):
        problems.append(f"asked another origin for {route.request.url}")
        route.abort()

    def visit(address="", *, size=(640, 360), ratio=1, touch=True, script="", beside=None, worker=False):
        if beside:
            context = beside.page.context
        else:
            viewport = {"width": size[0], "height": size[1]}
            context = browser.new_context(viewport=viewport, device_scale_factor=ratio, has_touch=touch)
            contexts.append(context)
            context.set_default_timeout(PATIENCE_MS)
            context.route(re.compile(r"^https?://(?!127\.0\.0\.1:)"), refuse)
            context.add_init_script(path=CLOCK)
            context.add_init_script(REPORT_POLICY + ("" if worker else NO_WORKER))
        tab = Tab(context.new_page())
        tab.page.on("pageerror", lambda error: problems.append(error.message))
        tab.problems = problems
        tab.page.on("response", lambda answer: answer.status == 404 and tab.not_found.append(answer.url))
        if script:
            tab.page.add_init_script(script)
        tab.page.goto(server.home + address)
        return tab

    yield visit
    for context in contexts:
        context.close()
    assert not problems


@pytest.fixture
def play(visit):
    """As `visit`, but returns once the game has painted its first frame."""
    return lambda *address, **options: visit(*address, **options).start()
