"""What makes a start quick: Python that comes after the first frame, and a snapshot for the next visit."""

import pytest

from tests.browser.server import with_sources

CACHE = "(await caches.open(new URL('.', location).href + ' snapshot'))"
KEPT = f"(await {CACHE}.keys()).map(({{ url }}) => url.split('?')[1])"

# Each Python draws its own secret for hashing text, so a hash tells which start a snapshot was made in.
WITNESS = b"""
import asyncio, random, sys, js, skykit
from game.project import PROJECT
from game.scenes.lab.ball import Ball

facts = dict(born=hash("born"), luck=random.random(), title=js.document.title, root=js.Math.sqrt(81))
Ball.report = lambda self: facts | dict(asyncio="asyncio.tasks" in sys.modules)
"""


@pytest.fixture
def witnessed(server, site):
    """The worker keeps nothing of a site that has been tampered with, so each start asks the server."""
    page = site["index.html"].replace(b'"cacheImports": true', b'"cacheImports": false')
    server.publish(with_sources(site, {"main.py": WITNESS}) | {"index.html": page})


def kept(tab):
    return tab.page.evaluate(f"async () => {KEPT}")


def with_a_snapshot(play):
    tab = play("?scene=ball", worker=True)
    tab.wait_for(f"{KEPT}.length === 1")
    return tab


@pytest.mark.parametrize("address", ["", "?scene=run"])
def test_the_workshop_and_tiled_are_fetched_after_the_first_frame(visit, server, address):
    tab = visit(address)
    tab.wait_for("window.testClock.ready()")
    with tab.page.expect_request(lambda request: "later." in request.url) as asked:
        assert "later.pack" not in server.asked
        tab.step()
    assert asked.value.resource_type == "fetch"


def test_a_player_who_is_quicker_than_the_download_waits_for_it(visit, server):
    never = "const { fetch } = window; window.fetch = (path, ...rest) => "
    never += "String(path).includes('later.') ? new Promise(() => {}) : fetch(path, ...rest);"
    tab = visit(script=never).start()
    assert "later.pack" not in server.asked
    tab.tap("Workshop")
    tab.until(lambda state: state["scene"] != "title")
    assert "later.pack" in server.asked


def test_a_module_that_cannot_be_fetched_is_named_when_it_is_needed(visit, server):
    server.withhold("later.pack")
    tab = visit("?scene=workshop")
    with pytest.raises(AssertionError, match=r"later\.\w+\.pack could not be fetched: check the connection"):
        tab.start()


def test_asyncio_is_whole_for_a_game_that_uses_it(play, server, site):
    program = WITNESS + b"async def later(): facts['root'] = await js.Promise.resolve(5)\n"
    server.publish(with_sources(site, {"main.py": program + b"asyncio.ensure_future(later())"}))
    play("?scene=ball").soon(lambda state: state["root"] == 5)


def test_a_second_visit_starts_from_the_snapshot_with_fresh_luck(play, witnessed):
    tab = with_a_snapshot(play)
    first, second = tab.state(), tab.reload().state()
    tab.wait_for(f"{KEPT}.length === 1")
    third = play("?scene=ball", beside=tab).state()
    assert first["born"] == second["born"] == third["born"]
    assert len({first["luck"], second["luck"], third["luck"]}) == 3
    for state in first, second:
        assert (state["title"], state["root"], state["asyncio"]) == ("Skyslice", 9, False)


@pytest.mark.slow
def test_a_damaged_snapshot_gives_an_ordinary_start_and_is_made_again(play, witnessed):
    tab = with_a_snapshot(play)
    born = tab.state()["born"]
    tab.page.evaluate(f"""async () => {{
        const [key] = await {CACHE}.keys();
        const bytes = new Uint8Array(await (await {CACHE}.match(key)).arrayBuffer());
        await {CACHE}.put(key, new Response(bytes.fill(255, bytes.length >> 4)));
    }}""")
    loads = []
    tab.page.on("load", loads.append)
    tab.page.reload()
    while len(loads) < 2:
        tab.page.wait_for_event("load")
    remade = tab.start().state()["born"]
    tab.wait_for(f"{KEPT}.length === 1")
    assert born != remade == tab.reload().state()["born"]
    tab.problems.clear()  # the broken Python may have left an error uncaught


@pytest.mark.slow
def test_a_snapshot_that_never_reached_a_frame_or_is_another_releases_is_not_used(play, server, witnessed):
    tab = with_a_snapshot(play)
    borns = [tab.state()["born"]]
    tab.page.reload()
    tab.wait_for("window.testClock.ready()")  # and the tab is killed before it paints
    borns.append(tab.reload().state()["born"])
    tab.wait_for(f"{KEPT}.length === 1")

    [release] = kept(tab)
    page = next(name for name in server.site if name.endswith("project/index.html"))
    server.site[page] = server.site[page].replace(release.encode(), b"another")
    borns.append(tab.reload().state()["born"])
    tab.wait_for(f"{KEPT}.join() === 'another'")
    assert len(set(borns)) == 3


@pytest.mark.slow
def test_a_device_with_no_room_for_a_snapshot_starts_as_usual(play, witnessed):
    full = "Cache.prototype.put = () => Promise.reject(new DOMException('', 'QuotaExceededError'));"
    tab = play("?scene=ball", worker=True, script=full)
    assert tab.state()["born"] != tab.reload().state()["born"]
    assert kept(tab) == []
