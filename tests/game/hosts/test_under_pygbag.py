"""The pygame host's browser branch, against a stand-in for pygbag's bridge."""

import gc
import io
import json
from base64 import b64decode
from types import SimpleNamespace

import pygame
import pytest

from game.formats.link import read_link, write_link
from game.formats.replay import read_replay
from game.formats.save import read_save
from game.identity import SLUG
from game.scenes import SCENES
from skykit.hosts.sdl import sound
from skykit.hosts.sdl.sound import CHANNELS, MUSIC_CHANNEL
from tests.fakes import read_asset
from tests.levels import level_of
from tests.probe import CRASH_TICK, corners_are_sharp, heard
from tests.pygbag_window import LocalStorage, our_page
from tests.rig.limits import Proxy


def colours(surface):
    return len(
        {surface.get_at((x, y))[:3] for x in range(0, surface.width, 7) for y in range(0, surface.height, 7)}
    )


def effects_playing():
    return any(pygame.Channel(number).get_busy() for number in range(CHANNELS) if number != MUSIC_CHANNEL)


def test_the_stand_in_refuses_what_pygbags_bridge_refuses():
    window = Proxy(SimpleNamespace(echo=lambda value: value))
    for value in [1], {"a": 1}, b"bytes", 2**31:
        with pytest.raises((TypeError, OverflowError)):
            window.echo(value)
    with pytest.raises(TypeError):
        window.echo(value=1)
    forgotten = window.echo(lambda: 1)
    with pytest.raises(TypeError):
        forgotten()
    assert window.echo("ż\0w") == "Å¼"


def test_the_stand_in_opens_only_paths_as_pygbags_pygame_does(under_pygbag):
    under_pygbag(our_page(scene="probe"))
    for opener in pygame.Font, pygame.mixer.Sound, pygame.image.load, sound.Sound:
        with pytest.raises(RuntimeError, match="BytesIO"):
            opener(io.BytesIO(read_asset("sound/jump.ogg")))


def test_text_in_any_script_is_stored_whole(under_pygbag):
    storage = LocalStorage()
    under_pygbag(our_page(storage=storage, scene="probe")).tap("Store")
    assert storage[f"{SLUG}.note"] == "żółw"


def test_sound_that_the_browser_ended_is_opened_again(under_pygbag):
    game = under_pygbag(our_page(scene="probe"))
    track = pygame.Channel(MUSIC_CHANNEL).get_sound()
    game.window.skykitPage.sound_is_lost = True
    game.step()
    assert pygame.Channel(MUSIC_CHANNEL).get_sound() not in (None, track)


@pytest.mark.parametrize("scene", list(SCENES))
def test_every_scene_plays_by_touch_and_keys_and_turns_with_the_phone(under_pygbag, scene):
    game = under_pygbag(our_page((422, 240), 2, scene=scene, seed="5"))
    page = game.window.skykitPage
    gc.collect()
    assert (game.state["scene"], game.screen.size) == (scene, (844, 480))
    game.step(5, ms=66)
    assert colours(game.screen) > 4
    page.emit("Resized", width=320, height=568, pixel_ratio=1.5, insets=[0, 20, 0, 10])
    page.emit("Key", code="ArrowRight", down=True, label="")
    game.step(3, ms=66)
    assert (game.screen.size, game.state["held"]) == ((480, 852), ["right"])
    game.touch(160, 200)
    game.step(3, ms=66)
    assert colours(game.screen) > 4
    mirrors = [request["labels"] for request in page.requests if request["type"] == "MirrorButtons"]
    assert mirrors[-1] == [button["label"] for button in game.state["buttons"]]


def test_a_run_sounds_and_its_score_outlives_a_reload(under_pygbag, monkeypatch):
    storage = LocalStorage()
    game = under_pygbag(our_page(storage=storage))
    assert pygame.Channel(MUSIC_CHANNEL).get_busy()
    game.tap("Run")
    game.step(12, ms=66)
    pygame.mixer.stop()
    sounded, play = [], sound.Mixer.play  # a short sound may be over by the end of a slow frame
    monkeypatch.setattr(sound.Mixer, "play", lambda *given: play(*given) or sounded.append(effects_playing()))
    game.touch(300, 200)
    assert any(sounded)
    score = game.state["score"]
    game.tap("Pause", "Main menu")
    assert read_save(storage[f"{SLUG}.save"])[0].bests["run-2"] >= score > 0
    assert game.window.skykitPage.keeps_storage

    before, storage.full = dict(storage), True
    game.tap("Settings", "Music")
    game.step()
    assert "export" in game.state["message"]
    assert storage == before

    again = under_pygbag(our_page(storage=storage))
    again.tap("Settings", "Saves", "Export")
    exported = next(request for request in again.window.skykitPage.requests if request["type"] == "SaveFile")
    assert read_save(b64decode(exported["data"]))[0].bests == read_save(before[f"{SLUG}.save"])[0].bests


def test_links_and_files_cross_as_text(under_pygbag):
    game = under_pygbag(our_page(scene="probe"))
    page = game.window.skykitPage
    page.emit("LinkOpened", fragment="level=abc")
    page.emit("FilesOpened", files=[["a.tmx", "AP8="]])
    game.tap("Copy", "Pick")
    assert heard(game.state, "LinkOpened")[0]["fragment"] == "level=abc"
    assert heard(game.state, "FilesOpened")[0]["files"] == [["a.tmx", "00ff"]]
    assert {"type": "CopyLink", "fragment": "level=abc", "text": "", "share": False} in page.requests
    assert {"type": "PickFiles", "extensions": ["tmx"]} in page.requests
    assert "error" in json.loads(page.replay("not a replay"))


@pytest.mark.parametrize("ratio", [0.75, 1, 1.25, 2, 2.625])
def test_the_surface_has_a_pixel_for_every_device_pixel(under_pygbag, ratio):
    game = under_pygbag(our_page((1001, 701), ratio, scene="probe"))
    assert game.screen.size == (round(1001 * ratio), round(701 * ratio))
    assert corners_are_sharp(game.screen)


def test_late_frames_lower_the_ratio_and_quick_ones_leave_it(under_pygbag):
    game = under_pygbag(our_page((844, 390), 2, scene="probe", resolution="auto"))
    game.step(80)
    assert game.screen.size == (1688, 780)
    game.cost_ms = 30
    game.step(80)
    assert game.screen.size == (844, 390)
    assert {(event["width"], event["height"]) for event in heard(game.state, "Resized")} == {(844, 390)}


def test_an_exception_reaches_the_page_with_the_recording(under_pygbag):
    game = under_pygbag(our_page(scene="doomed"))
    with pytest.raises(ValueError):
        game.step(10, ms=66)
    page = game.window.skykitPage
    assert page.failure.endswith("tripped")
    assert read_replay(json.loads(page.recording())["text"]).ticks == CRASH_TICK
    assert not pygame.Channel(MUSIC_CHANNEL).get_busy()


def test_under_pygbags_stock_page_sdl_gives_the_input(under_pygbag):
    fitted, storage = [], LocalStorage()
    window = SimpleNamespace(innerWidth=640, innerHeight=360, devicePixelRatio=2.0, localStorage=storage)
    window.navigator, window.window_resize = (
        SimpleNamespace(maxTouchPoints=5, language="en", userAgent="Firefox/140.0"),
        lambda: fitted.append(True),
    )
    game = under_pygbag(window)
    assert (game.screen.size, fitted) == ((1280, 720), [True])

    def press(scancode):
        for kind in pygame.KEYDOWN, pygame.KEYUP:
            pygame.event.post(pygame.Event(kind, scancode=scancode, key=0))
            game.step()

    window.innerWidth, window.innerHeight, window.devicePixelRatio = 320, 200, 1.0
    press(pygame.KSCAN_RETURN)  # the title's first button
    assert game.screen.size == (320, 200)
    game.step(150, ms=66)
    assert read_save(storage[f"{SLUG}.save"])[0].bests


def test_a_level_from_a_link_is_played_remixed_and_shared_again(under_pygbag):
    game = under_pygbag(our_page())
    page, level = game.window.skykitPage, level_of(". . .@...G #######", name="Über")
    page.emit("LinkOpened", fragment=write_link(level, None))
    page.emit("Key", code="ArrowRight", down=True, label="")
    game.step(36, ms=66)
    assert game.state["outcome"] == "won"
    game.tap("Remix", "Menu", "Copy link")
    [fragment] = [request["fragment"] for request in page.requests if request["type"] == "CopyLink"]
    assert read_link(fragment) == (level, None)


def test_under_pygbag_the_page_can_have_a_best_stored_between_frames(under_pygbag):
    window = our_page(scene="run", seed="1")
    game, storage = under_pygbag(window), window.localStorage
    game.step(12, ms=66)
    gc.collect()  # the page holds the game's functions only weakly
    storage.full = True
    assert window.skykitPage.flush() is False
    storage.full = False
    assert window.skykitPage.flush() is True
    assert read_save(storage[f"{SLUG}.save"])[0].bests["run-2"] == game.state["score"] > 0
