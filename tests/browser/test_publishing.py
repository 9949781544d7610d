"""The site as it is published: installed, offline and upgraded."""

import re

import pytest

from game.project import PROJECT
from skykit.tools.contents.sources import game_tree
from skykit.tools.site.build import build_site
from skykit.tools.site.offline import RELEASE_MARK, WORKER, with_worker, without_worker
from tests.browser.server import path_of, with_sources
from tests.browser.test_saves import run_briefly, stored

RELEASES = "(await caches.keys()).filter((name) => name.includes(' release '))"
CONTROLLED = "navigator.serviceWorker.controller?.state === 'activated'"
CHECK_FOR_UPDATE = """async () => {
    const registration = await navigator.serviceWorker.ready;
    await registration.update();
    const worker = registration.installing ?? registration.waiting;
    while (worker?.state === "installing") await new Promise((resume) => setTimeout(resume, 20));
    return worker?.state ?? "redundant";
}"""
MARK_B = b"""
from skykit.engine.app.app import App
App.state = lambda app, state=App.state: state(app) | {"release": "B"}
"""


@pytest.fixture(scope="module")
def release_b(site):
    game = game_tree(PROJECT)
    return build_site(PROJECT, game | {"game/project.py": game["game/project.py"] + MARK_B})


@pytest.mark.slow
def test_release_a_plays_offline_then_upgrades_to_b_with_its_saves(play, server, site, release_b):
    server.publish(site)
    tab = play(worker=True)
    tab.page.evaluate("caches.open('another app')")
    tab.wait_for(CONTROLLED)
    assert tab.page.evaluate("navigator.serviceWorker.ready.then(({ scope }) => scope)") == server.home
    tab.wait_for("document.getElementById('offline').textContent === 'Ready to play offline'")
    manifest = tab.cdp.send("Page.getAppManifest")["manifest"]
    assert manifest["startUrl"] == manifest["scope"] == server.home
    problems = tab.cdp.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {problem["errorId"] for problem in problems} <= {"in-incognito"}
    assert "Update" not in [button["label"] for button in tab.step()["buttons"]]

    # Half of B is on the server, and the rest is still A's.
    server.publish(release_b | {path_of(release_b, "game.pack"): site[path_of(site, "game.pack")]})
    assert tab.page.evaluate(CHECK_FOR_UPDATE) == "redundant"

    server.publish({})
    tab.page.context.set_offline(True)
    tab.page.goto(server.home + "?seed=1")
    best = run_briefly(tab.start())
    assert tab.page.text_content("#offline") == ""
    assert "release" not in tab.state()
    wanted = [name for name in site if not name.startswith(("pygbag/", "preview", WORKER))]
    script = "(names) => Promise.all(names.map(async (name) => (await (await fetch(name)).blob()).size))"
    assert tab.page.evaluate(script, wanted) == [len(site[name]) for name in wanted]

    server.publish(release_b)
    server.asked.clear()
    tab.page.context.set_offline(False)
    assert tab.page.evaluate(CHECK_FOR_UPDATE) == "installed"
    assert set(server.asked) <= {WORKER, "index.html", "game.pack", "kit.pack", "later.pack"}
    server.publish({})
    tab.soon(lambda state: "Update" in [button["label"] for button in state["buttons"]])
    assert "release" not in tab.state()
    with tab.page.expect_event("load"):
        tab.tap("Update")
    assert tab.start().state()["release"] == "B"
    assert stored(tab).bests["run-2"] == best
    tab.wait_for(f"{RELEASES}.length === 1 && await caches.has('another app')")


@pytest.mark.slow
def test_cleared_files_come_back_and_a_development_server_ends_the_worker(play, server, site):
    server.publish(site)
    tab = play("?scene=ball", worker=True)
    tab.wait_for(CONTROLLED)
    count = "(await (await caches.open(" + RELEASES + "[0] ?? 'none')).keys()).length"
    kept = tab.page.evaluate(f"(async () => {count})()")
    tab.page.evaluate("async () => { for (const name of await caches.keys()) await caches.delete(name); }")
    tab.reload()
    tab.wait_for(f"{RELEASES}.length && {count} === {kept}")

    server.publish(without_worker({"index.html": b"<link rel=icon href=data:,><h1>Edited</h1>"}))
    tab.page.evaluate("void navigator.serviceWorker.ready.then((registration) => registration.update())")
    tab.page.get_by_text("Edited").wait_for()
    assert tab.page.evaluate("caches.keys()") == []


@pytest.mark.slow
def test_retry_leaves_a_release_that_cannot_start_for_the_next(visit, server, site):
    page = {name: data for name, data in site.items() if not name.startswith(("pygbag/", "sound/", WORKER))}
    page["index.html"] = re.sub(rb'(?<="release": ")\w+', RELEASE_MARK, page["index.html"])
    server.publish(with_worker(with_sources(page, {"assets/art/sky.svg": b"not a picture"})))
    tab = visit(worker=True)
    assert "sky.svg cannot be read" in tab.failure()
    tab.wait_for(CONTROLLED)
    server.publish(with_worker(page))
    assert tab.page.evaluate(CHECK_FOR_UPDATE) == "installed"
    with tab.page.expect_event("load"):
        tab.page.click("#retry")
    assert tab.start().state()["scene"] == "title"
