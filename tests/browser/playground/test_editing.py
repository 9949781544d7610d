"""A maker changes a game as it runs, makes mistakes, and loses nothing."""

import re
import time
from random import Random

import pytest
from playwright.sync_api import expect

from skykit.tools.files import write_tree
from tests.projects import GREEN, picture_file, stripes, tone
from tests.test_docs import ROOT, blocks, patched

WALKER = """import skykit as sk

SPEED = 1


class Walk(sk.Scene):
    x = 0

    def tick(self, controls):
        self.x += SPEED * controls.is_held("right")

    def report(self):
        return {"x": self.x}


PROJECT = sk.Project(name="Walker", start=Walk)
"""
USES_FILES = """import helpers
import skykit as sk


class Room(sk.Scene):
    def __init__(self, stage):
        super().__init__(stage)
        self.map = sk.Map(stage, "room")

    def tick(self, controls):
        if controls.was_pressed("a"):
            self.stage.sound("ping")

    def draw(self, out, blend):
        out.picture(sk.Sheet("leaf", 16, 16)[0], -80, -80, scale_x=10, scale_y=10)

    def report(self):
        return {"width": self.map.width + helpers.EXTRA}


PROJECT = sk.Project(name="Room", start=Room)
"""
ROOM = b"""<map orientation="orthogonal" width="2" height="1" tilewidth="16" tileheight="16">
<tileset firstgid="1" name="leaf" tilewidth="16" tileheight="16"><image source="C:/art/leaf.png"/></tileset>
<layer name="Ground" width="2" height="1"><data encoding="csv">1,1</data></layer></map>"""

COLOUR_AT = """([x, y]) =>
    [...canvas.getContext("2d").getImageData(canvas.width * x, canvas.height * y, 1, 1).data].slice(0, 3)"""
OWNERS_OF_SAVES = """async () => {
    const result = (request) => new Promise((give) => (request.onsuccess = () => give(request.result)));
    const database = await result(indexedDB.open("skykit-playground"));
    const keys = await result(database.transaction("saves").objectStore("saves").getAllKeys());
    return keys.filter(([, key]) => key === "game.best").map(([owner]) => owner);
}"""


def walker(editor):
    editor.started().write(WALKER)
    editor.until(lambda state: "x" in state)
    return editor


def test_the_game_carries_on_from_an_edit_and_from_the_slider_and_survives_mistakes(edit):
    editor = edit().started()
    editor.game.evaluate("localStorage.setItem('game.best', '7')")
    walker(editor)
    editor.saved()
    assert editor.page.evaluate(OWNERS_OF_SAVES) == ["#example=starter", editor.page.url.split("=")[-1]]
    keyboard = editor.page.keyboard
    keyboard.press("Control+Enter")
    editor.game.wait_for_function("() => document.hasFocus()")
    keyboard.down("ArrowRight")
    editor.until(lambda state: state["x"] > 30)
    keyboard.up("ArrowRight")
    keyboard.press("Control+Enter")
    editor.page.get_by_role("button", name="Play", exact=True).wait_for()
    before = editor.state
    editor.replace("SPEED = 1", "SPEED = 3")
    after = editor.until(lambda state: state["x"] != before["x"])
    assert after["x"] == 3 * before["x"] and after["tick"] >= before["tick"] and not after["paused"]

    editor.page.get_by_role("slider").press("Home")
    editor.shows("#clock", "0.02 s")
    editor.press("Play")
    editor.until(lambda state: state["x"] == 0 and state["tick"] > before["tick"])

    editor.write("PROJECT = (")
    editor.shows("#problem", "SyntaxError")
    editor.page.get_by_role("slider").press("Home")
    editor.page.wait_for_timeout(200)
    editor.press("Play")
    editor.page.wait_for_timeout(200)
    assert "SyntaxError" in editor.page.inner_text("#problem")

    for old, new, problem in (
        ("x = 0", "x = = 0", "main.py, line 7: SyntaxError"),
        ("SPEED * ", "SPEDE * ", "main.py, line 10: NameError"),
        ("SPEED = 1", "while True: pass", "main.py, line 3: EndlessLoopError"),
        ("self.x += ", "while True: self.x += ", "main.py, line 10: EndlessLoopError"),
    ):
        editor.write(WALKER.replace(old, new))
        editor.shows("#problem", problem)
        assert new.strip() in "".join(editor.page.locator(".cm-lintRange-error").all_inner_texts())
    editor.write(WALKER + "print('<b>mended</b>')")
    editor.shows("#output", "<b>mended</b>")
    expect(editor.page.locator("#problem")).to_be_empty()
    tick = editor.state["tick"]
    editor.until(lambda state: state["tick"] > tick)


@pytest.mark.slow
def test_an_endless_loop_does_not_trap_the_maker_even_if_it_swallows_every_error(edit):
    editor = edit().started()
    editor.write("while True:\n    pass\n")
    editor.saved()
    editor.page.reload()
    editor.shows("#problem", "EndlessLoopError")
    slow_library = "from time import time\nend = time() + 2.2\nwhile time() < end: pass"
    editor.write(f"exec({slow_library!r}, {{}})\n{WALKER}")
    editor.until(lambda state: "x" in state)
    editor.write("import signal\nsignal.signal(2, signal.SIG_IGN)\nwhile True:\n    pass\n")
    editor.shows("#why", "stopped answering")
    editor.write(WALKER)
    editor.until(lambda state: "x" in state)

    frozen = f"localStorage['skykit-playground.running'] = {int(time.time() - 60) * 1000}"
    editor.page.add_init_script(f"if (top === self) {frozen}")
    editor.page.reload()
    editor.shows("#why", "froze the page last time")
    editor.press("Run")
    editor.started()


@pytest.mark.slow
def test_a_module_a_picture_a_sound_and_a_map_are_added_used_and_kept(edit):
    editor = edit()
    editor.press("Files")
    editor.press("New module")
    editor.page.keyboard.press("Enter")
    editor.page.keyboard.type("EXTRA = 100")
    editor.drop({"leaf.png": picture_file(stripes(GREEN)), "ping.wav": tone("WAV"), "room.tmx": ROOM})
    editor.shows("#notice", "assets/art/leaf.png, assets/sound/ping.wav, assets/maps/room.tmx")
    editor.press("main.py")
    editor.write(USES_FILES)
    editor.until(lambda state: state.get("width") == 132)
    editor.saved()
    editor.page.reload()
    editor.until(lambda state: state.get("width") == 132)
    editor.until(lambda _: tuple(editor.game.evaluate(COLOUR_AT, [0.5, 0.5])) == GREEN)
    editor.game.evaluate("""() => {
        const { start } = AudioBufferSourceNode.prototype;
        AudioBufferSourceNode.prototype.start = function (...given) {
            window.heard = this.buffer.duration;
            start.apply(this, given);
        };
    }""")
    editor.page.locator("iframe").click()
    editor.until(lambda _: editor.page.keyboard.press("Space") or editor.game.evaluate("window.heard"))
    assert editor.game.evaluate("heard") == pytest.approx(0.3, abs=0.01)

    editor.press("Files")
    editor.press("Delete assets/art/leaf.png")
    editor.page.get_by_text("Deleted or replaced (1)").click()
    editor.press("Restore assets/art/leaf.png")
    editor.page.get_by_role("button", name="Delete assets/art/leaf.png").wait_for()


@pytest.mark.slow
def test_the_whole_tutorial_can_be_followed(edit):
    game, test = blocks("tutorial.md", "python")
    editor = edit().started()
    editor.replace(*re.search(r"change `(.*?)` to `(.*?)`", (ROOT / "docs/tutorial.md").read_text()).groups())
    editor.until(lambda _: editor.game.evaluate(COLOUR_AT, [0.3, 0.7]) == [0x14, 0x59, 0x4A])
    editor.write(game)
    editor.until(lambda state: state["scene"] == "glide")
    editor.press("Files")
    editor.press("Borrow from an example")
    editor.press("glide")
    editor.shows("dialog", "assets/art/bird.svg")
    editor.press("Close")
    editor.write(patched(game, blocks("tutorial.md", "diff")[0]))
    editor.press("test_game.py")
    editor.write(test)
    editor.press("Run tests")
    editor.shows("#output", "1 passed")
    assert editor.started().state["error"] == ""


def without_a_game(editor):
    """Storing needs no Python, and starting it is most of a test's time."""
    editor.page.context.route("**/player.*.js", lambda route: route.abort())
    editor.page.reload()
    editor.shows("#why", "could not be fetched")
    return editor


def named(name):
    return f'PROJECT = Project(name="{name}")'


@pytest.mark.slow
def test_a_makers_own_files_and_folders_are_added_or_refused_with_the_cause(edit, tmp_path):
    editor, leaf = without_a_game(edit()), picture_file(stripes(GREEN))
    for name, data, words in (
        ("cut.png", leaf[:20], "cut.png is damaged"),
        ("cut.svg", b"<svg", "cut.svg is damaged"),
        ("page.ttf", b"<html>", "page.ttf is damaged"),
        ("main.py", "A = 'é'".encode("cp1252"), "main.py is not UTF-8"),
    ):
        editor.drop({"leaf.png": leaf, name: data})
        editor.shows("dialog", words)
        editor.press("Close")
    editor.page.locator("#files").focus()
    for _ in range(2):  # into the editor and out, which indents nothing
        editor.page.keyboard.press("Tab")
    editor.shows("#status", "Example")

    editor.drop({"my enemy.py": "NAME = 'Zoë'\r\n".encode("utf-16")})
    editor.press("my_enemy.py")
    editor.shows(".cm-content", "NAME = 'Zoë'")
    editor.write("")
    editor.page.keyboard.type("controls")
    editor.shows(".cm-tooltip-autocomplete", "Controls")
    editor.page.keyboard.press("Enter")
    assert editor.page.locator(".cm-line").first.inner_text() == "controls"

    write_tree(tmp_path, {"art/trees/Héro 1.png": leaf, "art/Thumbs.db": b"?"})
    editor.drop_folder(tmp_path / "art")
    editor.shows("#notice", "Added assets/art/Héro 1.png. Left out Thumbs.db")
    write_tree(tmp_path, {"game/main.py": named("Mine").encode("utf-16"), "game/.venv/a.py": b""})
    editor.drop_folder(tmp_path / "game")
    editor.shows("#name", "Mine")
    expect(editor.page.locator("#tabs")).to_have_text("main.py")


def test_nothing_is_lost_to_a_second_tab_a_closed_tab_the_bin_or_full_storage(edit):
    first = without_a_game(edit())
    tools, origin = first.page.context.new_cdp_session(first.page), first.page.evaluate("origin")
    tools.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 1_000_000})
    first.write(named("One"))
    first.saved()
    second = edit("", beside=first)
    second.shows("#name", "One")
    second.write(named("Two"))
    first.shows("#name", "Two")

    second.page.evaluate("BroadcastChannel.prototype.postMessage = () => {}")  # as if the first were asleep
    second.write(named("Three"))
    second.saved()
    first.write(named("Four"))
    first.shows("#notice", "now a copy")
    first.saved()
    second.page.close()
    first.press("Projects")
    first.press("Delete Three")
    first.page.get_by_text("Bin (1)").click()
    first.press("Restore Three")
    first.press("Open Three")
    first.shows(".cm-content", named("Three"))

    first.drop({"big.txt": Random(1).randbytes(3_000_000)})
    first.shows("#status", "Not saved")
    assert first.page.evaluate("!dispatchEvent(new Event('beforeunload', { cancelable: true }))")
    tools.send("Storage.overrideQuotaForOrigin", {"origin": origin})
    first.saved()
    first.page.reload()
    first.shows("#name", "Three")
    first.press("Files")
    first.shows("dialog", "assets/big.txt")
