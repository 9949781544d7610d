"""A maker's own project in the page: its files, its packages, and editing it while it plays."""

import re
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import pygame
import pytest
from filelock import FileLock

from skykit.tools.site.build import build_site
from tests import needs
from tests.browser.test_sound import LISTEN
from tests.display import started
from tests.projects import (
    BLUE,
    GREEN,
    RED,
    chequers,
    colours_in,
    line_of,
    main_py,
    picture_file,
    stripes,
    tone,
)
from tests.rig.site import in_rig, rig_files
from tests.skykit.devtools.test_hot_reload import JUMPER, height
from tests.skykit.hosts.test_pictures import BLACK, BLOCKS, HALVES, is_half_white

NAMES = [file.rpartition(".")[0] for file in HALVES]
SOUNDS = {
    "a.wav": tone("WAV", rate=96_000, subtype="PCM_24"),
    "b.ogg": tone("OGG"),
    "c.mp3": tone("MP3"),
    "deep/d.flac": tone("FLAC", channels=2),
    "song.wav": tone("WAV", seconds=5, rate=8000),
}
GALLERY = main_py(
    f"""
    page = "Digit1"
    async def story(self):
        name = await self.stage.ask_text("Name?")
        choice = await self.stage.talk(name, choices=["No", self.stage.ngettext("key", "keys", 2)])
        game.SCORE = [name, choice]
        self.stage.open(Meadow, transition=skykit.Fade(100))
    def tick(self, controls):
        self.page = min(controls.pressed_names, default=self.page)
        if controls.was_pressed("KeyT"):
            self.run(self.story())
        if controls.was_pressed("KeyS"):
            for name in "a", "b", "c", "deep/d":
                self.stage.sound(name)
            self.stage.play_music("song")
    def draw(self, out, blend):
        hero = Sheet("hero", 16, 16)[0]
        if self.page == "Digit1":
            out.picture(hero, -70.3, -50.6)
            out.picture(hero, -40.3, -50.6, scale_x=4, scale_y=4)
            out.picture(hero, 50.3, -50.6, scale_x=-1)
            out.picture(hero, 40, 0, scale_x=2.3, angle=0.5)
        elif self.page == "Digit2":
            out.space(0.7)
            out.picture(Sheet("sheet", 16, 16, 3)[1], 9, 9)
            out.picture(Sheet("blocks", 16, 16, 3)[1], 39, 9)
        elif self.page == "Digit3":
            for at, name in enumerate({NAMES}):
                out.picture(Sheet(name, 16, 16)[0], at % 6 * 20 - 80, at // 6 * 20 - 60)
        elif self.page == "Digit4":
            out.text("Illicit", -70, 20, 30, "#00f", font="plain")
            out.text("Illicit", -70, -20, 30, "#f00")
        elif self.page == "Digit5":
            out.rect(0, "0", 9, 9, 0)
    def report(self):
        widths = [self.stage.measure("Illicit", 30, font) for font in ("", "plain")]
        return {{"score": game.SCORE, "widths": widths}}
    """,
    "import game, skykit",
    "pixel_art=True, pygbag=True, languages={'en': 'English', 'de': 'Deutsch'}",
)
GALLERY_FILES = {
    "main.py": GALLERY,
    "game.py": "SCORE = 7",
    "assets/locale/de.po": 'msgid "key"\nmsgid_plural "keys"\nmsgstr[0] "Tür"\nmsgstr[1] "Türen"',
    "make_art.py": "import PIL",
    "assets/art/hero.png": picture_file(chequers()),
    "assets/art/icon.png": picture_file(chequers()),
    "assets/art/sheet.png": picture_file(stripes(GREEN, RED, GREEN)),
    "assets/art/blocks.svg": f'<svg width="48" height="16">{BLOCKS}</svg>',
    "assets/font/plain.ttf": Path(pygame.__file__).with_name("freesansbold.ttf").read_bytes(),
    **{f"assets/art/{name}": data for name, data in HALVES.items()},
    **{f"assets/sound/{name}": data for name, data in SOUNDS.items()},
}


@pytest.fixture
def gallery(maker, server, run_folder):
    needs.program("npm")
    with FileLock(run_folder / "gallery.lock"):
        site = build_site(maker.project(GALLERY_FILES))
    server.publish(site)
    return site


def look_through(tab):
    tab.key("Digit2")
    assert {green for _, green, _ in colours_in(tab.picture())} == {0} and RED in colours_in(tab.picture())
    tab.key("Digit3")
    picture = tab.picture()
    assert [
        name for at, name in enumerate(NAMES) if not is_half_white(picture, at % 6 * 20, at // 6 * 20)
    ] == []
    tab.key("Digit4")
    for colour, width in zip((RED, BLUE), tab.state()["widths"], strict=True):
        boxes = pygame.mask.from_threshold(tab.picture(), colour, (99, 99, 99)).get_bounding_rects()
        assert boxes[0].unionall(boxes).width == pytest.approx(width, abs=5)
    assert len(set(tab.state()["widths"])) == 2 and tab.state()["score"] == 7

    tab.page.keyboard.down("Digit5")
    tab.page.evaluate("testClock.step(2, 17)")
    assert (
        f"main.py, line {line_of(GALLERY, 'out.rect(0')}: TypeError: out.rect needs a number" in tab.failure()
    )
    assert tab.page.is_visible("#recording")
    tab.problems.clear()  # pygbag's page raises it as well


@pytest.mark.slow
def test_the_page_draws_and_plays_a_makers_files_and_names_a_mistakes_line(gallery, play):
    tab = play(size=(160, 120), script=LISTEN)
    for ratio in 2.625, 1.5, 1:
        metrics = {"width": 160, "height": 120, "deviceScaleFactor": ratio, "mobile": False}
        tab.cdp.send("Emulation.setDeviceMetricsOverride", metrics)
        tab.soon(lambda _, ratio=ratio: tab.picture().width == round(160 * ratio))
        assert colours_in(tab.picture()) == {BLACK, RED, BLUE}

    heard = (
        "new Set(sounds.filter((s) => s.buffer.getChannelData(0).some((v) => v > 0.2)).map((s) => s.buffer))"
    )
    tab.soon(lambda _: tab.key("KeyS") or tab.page.evaluate(f"{heard}.size === 5 && tracks() === 1"))
    assert tab.page.evaluate("sounds.filter((s) => s.loop).map((s) => s.loopEnd - s.loopStart)") == [5]
    tab.key("Digit2")
    look_through(tab)


@pytest.mark.parametrize("address", ["", "pygbag/"])
def test_a_script_asks_and_talks_in_the_devices_language(gallery, play, server, address):
    if address:
        server.publish(in_rig(gallery, rig_files()))
    tab = play(address, script="Object.defineProperty(navigator, 'languages', { value: ['fr', 'de-AT'] })")
    tab.key("KeyT")
    tab.page.fill("#answer", "Zoë")
    tab.page.keyboard.press("Enter")
    tab.soon(lambda state: not state["paused"])
    tab.until(lambda _: "Türen" in tab.labels(), frames=60)
    tab.tap("Türen")
    tab.step(10)
    assert tab.state()["score"] == ["Zoë", 1] and not tab.state()["paused"]


def test_pygbags_page_does_the_same(gallery, play, server):
    server.publish(in_rig(gallery, rig_files()))
    tab = play("pygbag/", size=(160, 120))
    assert colours_in(tab.picture()) == {BLACK, RED, BLUE}
    tab.key("KeyS")
    playing = "import pygame; sum(pygame.Channel(n).get_sound() is not None for n in range(24))"
    assert tab.page.evaluate("(code) => rigPython.runPython(code)", playing) >= 1
    look_through(tab)


def test_pygbags_page_starts_a_main_file_that_only_defines_its_project(maker, play, server):
    rig, source = rig_files(), main_py("background = '#ff0000'").partition(b"if __name__")[0]
    server.publish(in_rig(build_site(maker.project({"main.py": source}), host="pygbag"), rig, ""))
    assert colours_in(play(size=(160, 120)).picture()) == {RED}


def test_a_png_icon_is_the_sites_icon_and_scripts_beside_the_game_stay_out(gallery, tmp_path):
    (tmp_path / "icon.png").write_bytes(next(data for name, data in gallery.items() if "icon-192" in name))
    assert colours_in(pygame.image.load(tmp_path / "icon.png")) == {RED, BLUE}
    assert not [name for name, data in gallery.items() if name.endswith(".apk") and b"make_art" in data]


def test_each_save_reaches_the_page_which_carries_on_from_the_same_moment(maker, server, play):
    needs.program("npm")
    looks = """
    def draw(self, out, blend):
        out.picture(Sheet("hero", 16, 16)[0], 0, 0)
    def report(self):
        return {"y": self.body.y, "gravity": rules.GRAVITY}
    """
    files = {"main.py": main_py(JUMPER + looks, "import rules"), "rules.py": "GRAVITY = 0.2"}
    maker.save(
        files | {"assets/sound/jump.wav": tone("WAV"), "assets/art/hero.png": picture_file(stripes(RED))}
    )
    with ExitStack() as stack:
        command = sys.executable, "-m", "skykit", "web", "--port", "0", "--no-open"
        web = started(stack, *command, cwd=maker.folder, stdout=subprocess.PIPE)
        server.home = next(line for line in web.stdout if line.startswith("Playing at")).split()[2]
        tab = play(size=(160, 120))
        tab.key("Space")
        before = tab.step(8)

        maker.save({"rules.py": "import colorsys, statistics\nGRAVITY = 0.3"})
        after = tab.soon(lambda state: state["gravity"] == 0.3)
        assert (after["tick"], after["y"]) == (before["tick"], pytest.approx(height(0.3, 10)))

        for rules, words in (
            ("GRAVITY = (", "rules.py, line 1: SyntaxError"),
            ("GRAVITY = g", "line 1: NameError"),
            ("import skykit\nskykit.Look(angle=90)", "rules.py, line 2: ValueError: `angle` is in radians"),
        ):
            maker.save({"rules.py": rules})
            tab.soon(lambda state, words=words: words in state["error"])
        maker.save({"rules.py": "GRAVITY = 0.1", "assets/art/hero.png": picture_file(stripes(BLUE))})
        after = tab.soon(lambda state: not state["error"] and BLUE in colours_in(tab.picture()))
        assert after["y"] == pytest.approx(height(0.1, 10)) and tab.step()["tick"] == before["tick"] + 1

        with pytest.raises(HTTPError, match="403"):
            urlopen(Request(f"{server.home}edits?", headers={"Host": "elsewhere.example"}))


def test_a_built_site_has_no_channel_for_edits(gallery):
    assert "site.json" not in gallery
    assert not [name for name, data in gallery.items() if b"`edits?" in data]
    assert re.search(rb'"version": ""', gallery["index.html"])
