"""The pygbag page on pygbag's own pygame-ce. These skip unless SKYSLICE_PYGAME_WHEEL names it."""

import json
import pickle
from base64 import b64decode, b64encode
from contextlib import ExitStack
from pathlib import Path
from textwrap import dedent

import pygame
import pytest

from game.formats.link import write_link
from game.formats.replay import read_replay
from game.formats.save import read_save
from game.formats.tiled.opening import gather
from game.identity import SLUG
from game.play.replays import run_replay
from game.project import PROJECT
from game.scenes import SCENES
from game.tools.cli import main
from game.tools.level_files import Disk, full_path
from skykit.hosts.sdl.platform import PygamePlatform
from skykit.maps.tiled import zip_files
from skykit.runtime.stores import MemoryStore
from tests.browser.server import Server
from tests.browser.test_framed import IPHONE, framing
from tests.browser.test_input import PADS
from tests.browser.test_painters import unlike
from tests.browser.test_screen import check_that_text_stays_sharp
from tests.effects import EFFECT_IMAGES, EFFECTS, SETTINGS, on_a_ground
from tests.fakes import read_asset
from tests.levels import level_of
from tests.maps import sample
from tests.rig.names import CHECKED, sent_to_pygbag
from tests.rig.site import in_rig, rig_files
from tests.rig.stock import stock_site

RELEASED = Path(__file__).parent.parent / "game/formats/released"
# The loudest sample that SDL has handed to the browser.
LISTEN = """() => {
    const node = Module.SDL2.audio.scriptProcessorNode, fill = node.onaudioprocess;
    window.loudest = 0;
    node.onaudioprocess = (event) => {
        fill(event);
        loudest = Math.max(loudest, ...event.outputBuffer.getChannelData(0));
    };
}"""
FIND_APP = """
import gc, json
from game.scenes.launch import Launch
from skykit.engine.app.app import App
app = next(each for each in gc.get_objects() if type(each) is App)
"""


# Quicker than a new page for each scene. Its chance starts as that of `skyslice shot` does.
GO = FIND_APP + "app.stage._later_seeds.state = 0; app.stage.go(Launch({scene!r}, {level!r}, 5))"
# Runs on both sides. It is given `platform` and `pickled`, and leaves `painted`.
PAINT = """
import base64, pickle, pygame
size, out, images = pickle.loads(base64.b64decode(pickled))
for image in images:
    platform.request(image)
surface = pygame.Surface(size).convert()
platform.painter.paint(surface, out)
painted = base64.b64encode(pygame.image.tobytes(surface, "RGB")).decode()
"""


@pytest.fixture(scope="module")
def rig():
    return rig_files()


@pytest.fixture
def play_pygbag(rig, play, server, site):
    server.publish(in_rig(site, rig))
    return lambda address="", **options: play(f"pygbag/{address}", **options)


def python(tab, code):
    return tab.frame.evaluate("(code) => rigPython.runPython(code)", dedent(code))


def test_every_scene_looks_as_on_the_desktop_and_takes_keys_and_touch(play_pygbag, tmp_path):
    tab = play_pygbag("?scene=ball", size=(640, 360), touch=False)
    for scene in SCENES:
        level = "1-1" if scene == "journey" else None
        python(tab, GO.format(scene=scene, level=level))
        tab.step(12)
        shot = ["shot", "--scene", scene, "--seed", "5", "--ticks", "12", "--size", "640x360"]
        assert main([*shot, *(["--level", level] if level else []), "--out", str(tmp_path / "shot.png")]) == 0
        pictures = tab.picture(), pygame.image.load(tmp_path / "shot.png")
        mean, blocks = unlike(*(pygame.surfarray.array3d(each).astype(int) for each in pictures))
        assert mean < 3 and blocks < 0.02, (scene, mean, blocks)

    for scene in SCENES:
        python(tab, GO.format(scene=scene, level="1-1" if scene == "journey" else None))
        tab.page.keyboard.down("ArrowRight")
        assert tab.step(2, ms=66)["held"] == ["right"]
        tab.page.keyboard.up("ArrowRight")
        assert tab.swipe((300, 200), (400, 150))["scene"] == scene

    for name in "run", "slice", "zoo-a":
        text = (RELEASED / f"1-{name}.replay").read_text(encoding="utf-8")
        played = tab.page.evaluate("(text) => skyslice.replay(text)", text)
        assert played == run_replay(read_replay(text), read_asset)


@pytest.mark.parametrize("ratio", [1, 3])
def test_transforms_blending_layers_and_pixels_look_as_on_the_desktop(play_pygbag, ratio):
    tab, size = play_pygbag("?scene=ball"), (120 * ratio, 90 * ratio)
    python(
        tab, FIND_APP + "platform = next(o for o in gc.get_objects() if type(o).__name__ == 'PygamePlatform')"
    )
    desktop = {"platform": PygamePlatform(PROJECT, MemoryStore(), serve=None)}
    pygame.display.set_mode(size)
    for name, draw in EFFECTS.items():
        for setting, surround in SETTINGS.items():
            out = on_a_ground(ratio)
            with surround(out):
                draw(out)
            program = f"pickled = {b64encode(pickle.dumps((size, out, EFFECT_IMAGES)))}{PAINT}painted"
            exec(program, desktop)
            pictures = (
                pygame.surfarray.array3d(pygame.image.frombytes(b64decode(each), size, "RGB")).astype(int)
                for each in (desktop["painted"], python(tab, program))
            )
            mean, blocks = unlike(*pictures)
            assert mean < 2 and blocks < 0.012, (name, setting)


def test_the_wheel_has_every_name_and_method_that_the_game_uses(play_pygbag):
    kinds = "Surface Rect FRect Font mixer.Sound mixer.Channel Mask joystick.JoystickType"
    kinds = tuple(kinds.split())
    program = f"""
        import json, operator, pygame
        for name in {CHECKED}:
            operator.attrgetter(name.removeprefix("pygame."))(pygame)
        json.dumps({{kind: dir(operator.attrgetter(kind)(pygame)) for kind in {kinds}}})
    """
    theirs = json.loads(python(play_pygbag("?scene=ball"), program))
    sources = b"".join(code for name, code in sent_to_pygbag().items() if "/sdl/" in name).decode()
    for kind in kinds:
        absent = set(dir(eval(f"pygame.{kind}"))) - set(theirs[kind])
        assert [name for name in absent if f".{name}" in sources] == []


def test_text_stays_sharp_when_the_frame_has_fewer_pixels(play_pygbag):
    check_that_text_stays_sharp(play_pygbag)


def test_a_loop_is_resampled_and_panned_and_the_cursor_is_hidden(play_pygbag):
    tab = play_pygbag("?scene=ball", size=(160, 120), touch=False)
    tab.key("KeyQ")
    start = """
        app.stage.play_music("")
        app.stage.scenes[0].shows_cursor = False
        loop = app.stage.sound("cut", pitch=1.5, pan=1, loop=True)
    """
    python(tab, FIND_APP + dedent(start))
    tab.page.evaluate(LISTEN.replace("getChannelData(0)", "getChannelData(window.side ?? 1)"))
    tab.soon(lambda _: tab.page.evaluate("loudest > 0.05"))
    python(tab, "loop.pan = -1")
    tab.page.evaluate("window.side = loudest = 0")
    tab.soon(lambda _: tab.page.evaluate("loudest > 0.05"))
    assert tab.page.evaluate("getComputedStyle(canvas).cursor") == "none"


def test_a_run_sounds_even_after_a_phone_call_and_its_score_outlives_a_reload(play_pygbag):
    tab = play_pygbag(size=(390, 600))
    tab.tap("Run")
    tab.page.evaluate(LISTEN)
    tab.wait_for("loudest > 0.01")
    tab.page.evaluate("Object.defineProperty(Module.SDL2.audioContext, 'state', { value: 'interrupted' })")
    tab.step(20, ms=66)
    tab.touch(200, 300)
    assert tab.step(3)["hero"]["y"] < 0
    tab.page.evaluate(LISTEN)
    tab.wait_for("loudest > 0.01 && Module.SDL2.audioContext.state === 'running'")

    score = tab.state()["score"]
    tab.tap("Pause", "Main menu")
    tab.reload().tap("Settings", "Saves")
    assert read_save(tab.download("Export")[1])[0].bests["run-2"] >= score > 0


def test_a_shared_level_is_won_remixed_and_kept_under_its_own_name(play_pygbag):
    link = write_link(level_of(". . .@...G #######", name="Żółw"), None)
    tab = play_pygbag(f"#{link}", size=(844, 390))
    tab.finger_down(155, 330)
    tab.until(lambda state: state["outcome"] == "won", ms=66)
    tab.finger_up()
    tab.until(lambda _: len(tab.labels()) > 2, ms=66)
    tab.step(15, ms=66)
    tab.tap("Remix")
    tab.step(10, ms=66)
    tab.tap("Gem")
    grid = tab.state()["editing"]
    tab.touch(grid["x"] + 3.5 * grid["tile"], grid["y"] + 2.5 * grid["tile"])
    tab.step(30, ms=66)
    tab.page.goto(tab.page.url + "?scene=title")
    tab.start().tap("Workshop")
    assert "Żółw" in " ".join(tab.labels())


def test_someone_elses_map_shows_its_own_art(play_pygbag):
    folder = sample("sticker-knight/map")
    tab = play_pygbag("?scene=ball", touch=False)
    tab.drop("map.zip", zip_files(dict(gather(Disk(), full_path(folder / "sandbox.tmx")))))
    tab.key("Enter")
    start = tab.step(20)["hero"]
    tab.page.keyboard.down("ArrowRight")
    assert tab.step(10, ms=66)["hero"]["x"] > start["x"] + 100
    brick = pygame.Color(230, 126, 34)
    assert pygame.mask.from_threshold(tab.picture(), brick, (24, 24, 24)).count() > 20_000


def test_the_stock_archive_plays_with_sdls_own_keys_fingers_and_pads(rig, visit, server, tmp_path):
    server.publish(in_rig(stock_site(tmp_path), rig, ""))
    tab = visit(script=PADS)
    tab.wait_for("testClock.ready()")
    tab.page.evaluate("testClock.step(2, 17)")
    python(tab, FIND_APP)
    tab.page.evaluate("""() => {
        window.cover = document.body;
        window.skykit = { state: () => JSON.parse(rigPython.runPython("json.dumps(app.state())")) };
    }""")
    assert tab.picture().size == (640, 360)

    assert tab.tap("Run")["scene"] == "run"
    tab.step(20)
    tab.page.keyboard.down("Space")
    assert tab.step(3)["hero"]["y"] < 0
    tab.page.keyboard.up("Space")

    plug = """([mapping, count, pressed, axes]) => {
        const buttons = Array.from({ length: count }, (_, at) => ({ pressed: at === pressed, value: 0 }));
        const gamepad = { index: 0, id: "Pad", connected: true, mapping, buttons, axes };
        const event = pads.length ? null : Object.assign(new Event("gamepadconnected"), { gamepad });
        pads = [Object.assign(gamepad, { timestamp: performance.now() })];
        if (event) dispatchEvent(event);
    }"""
    unplug = "dispatchEvent(Object.assign(new Event('gamepaddisconnected'), { gamepad: pads.pop() }))"
    for pad, held in (
        (["standard", 17, 14, [0, 0, 0, 0]], "left"),
        (["", 11, None, [0, 0, -1, 0, 0, -1, 1, 0]], "right"),
    ):
        tab.page.evaluate(plug, [*pad[:2], None, [0] * len(pad[3])])
        tab.step(2)
        tab.page.evaluate(plug, pad)
        assert tab.step(2)["held"] == [held]
        tab.page.evaluate(unplug)
        assert tab.step(2)["held"] == []

    tab.key("Escape")
    tab.tap("Main menu")
    assert read_save(tab.page.evaluate(f"localStorage['{SLUG}.save']"))[0].bests


def test_the_stock_archive_calls_nothing_safe_in_a_frame_that_an_iphone_forgets(rig, visit, server, tmp_path):
    def is_safe(frame_address, script):
        server.publish(framing(frame_address) | {f"own/{path}": data for path, data in site.items()})
        tab = visit(script=script)
        tab.frame = tab.page.frames[1]
        tab.wait_for("testClock.ready()")
        tab.frame.evaluate("testClock.step(2, 17)")
        python(tab, FIND_APP)
        return python(tab, "app.stage.saved['gems'] = 3; app.flush()")

    site = in_rig(stock_site(tmp_path), rig, "")
    with ExitStack() as stack:
        stack.callback((other := Server(site)).stop)
        assert not is_safe(other.home, IPHONE)
        assert is_safe(other.home, "")
        assert is_safe("own/index.html", IPHONE)


def test_a_reload_keeps_a_best_in_progress_and_returns_to_a_remix(play_pygbag):
    tab = play_pygbag("?scene=run&seed=1")
    score = tab.step(8, ms=66)["score"]
    tab.reload()
    assert read_save(tab.page.evaluate(f"localStorage['{SLUG}.save']"))[0].bests["run-2"] == score > 0

    tab.page.evaluate("(link) => { location.hash = link; }", write_link(level_of("@.G ###"), None))
    tab.soon(lambda state: state["scene"] == "journey")
    tab.tap("Remix")
    tab.step(2)
    assert tab.reload().step()["editing"]["saved"]
