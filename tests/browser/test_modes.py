"""The slicer, the Journey and the Workshop, played in the page."""

import struct
from base64 import b64encode
from itertools import cycle

import pygame
import pytest

from game.formats.replay import Setup, read_replay, write_replay
from game.formats.tiled.opening import gather
from game.play.journey.campaign import LEVELS
from game.play.modes import rules_of
from game.play.replays import Recorder, run_replay
from game.play.run.pilot import Pilot
from game.play.slice.pilot import slice_controls
from game.tools.level_files import Disk, full_path
from skykit import Controls
from skykit.maps.tiled import zip_files
from tests.fakes import read_asset
from tests.maps import map_files, sample

REPLAY = "(text) => skyslice.replay(text)"


def has(label):
    return lambda state: label in [button["label"] for button in state["buttons"]]


@pytest.mark.slow
def test_a_slicer_scores_loses_reloads_and_finds_the_best(play):
    tab = play("?scene=slice&seed=3")
    for _ in range(2):
        state = tab.until(lambda state: any(each["y"] < 170 for each in state["targets"]), ms=50)
        x, y = min(state["targets"], key=lambda each: each["y"]).values()
        score = tab.swipe((x - 60, y), (x + 60, y))["score"]
    assert score == 20
    assert tab.until(has("Again"), ms=66)["outcome"] == "lost"
    tab.reload()
    tab.until(has("Again"), ms=66)
    assert tab.page.text_content("#announcer") == "Missed one! 0. Your best is 20"


def test_two_minutes_of_each_endless_mode_give_the_same_digest_as_natively(play):
    tab = play("?scene=ball")
    for setup, pilot in (
        (Setup("run", 5), Pilot().controls),
        (Setup("slice", 5, variant="casual"), slice_controls),
    ):
        world = rules_of(setup.mode).build(setup, read_asset)
        recorder = Recorder(setup, world)
        recorder.step(Controls(view=(777, 1000)))
        for _ in range(7199):
            recorder.step(pilot(world))
        result = tab.page.evaluate(REPLAY, write_replay(recorder.recording()))
        assert (result["ticks"], result["outcome"], result["digest"]) == (7200, "open", world.digest())
        assert result["score"] > 500


@pytest.mark.slow
def test_the_journeys_recordings_win_with_the_same_digest_as_natively(play):
    tab = play("?scene=journey")
    for name, size in zip(LEVELS, cycle([(320, 568), (1280, 360)])):
        tab.resize(*size)
        text = read_asset(f"replays/{name}.replay").decode()
        result = tab.page.evaluate(REPLAY, text)
        assert result == run_replay(read_replay(text), read_asset)
        assert result["outcome"] == "won"


def test_one_finger_runs_while_another_jumps(play):
    tab = play("?level=1-1", size=(390, 844))
    start = tab.step(3)["hero"]
    tab.finger_down(145, 750, finger=0)
    tab.step(10)
    tab.finger_down(340, 740, finger=1)
    flying = tab.step(12)
    assert flying["held"] == ["right", "a"]
    assert flying["hero"]["x"] > start["x"] + 50
    assert flying["hero"]["y"] < start["y"] - 60
    tab.finger_up(1)
    assert tab.step()["held"] == ["right"]


@pytest.mark.slow
def test_a_level_is_built_proved_shared_and_won_by_touch_alone(play):
    tab = play("?scene=workshop", size=(844, 390))
    tab.page.context.grant_permissions(["clipboard-read", "clipboard-write"])

    def at(column, row):
        grid = tab.state()["editing"]
        return grid["x"] + (column + 0.5) * grid["tile"], grid["y"] + (row + 0.5) * grid["tile"]

    tab.swipe(at(3, 13), at(10, 13))
    tab.tap("Goal")
    tab.touch(*at(8, 12))
    tab.tap("Undo", "Undo")
    assert "Undo" not in tab.labels()
    tab.tap("Redo", "Redo", "Solve")
    assert "It can be beaten" in tab.until(lambda state: state["message"])["message"]
    tab.until(has("Copy link"), ms=66)
    tab.tap("Copy link")
    tab.soon(lambda state: state["message"].startswith("Link copied"))
    link = tab.page.evaluate("navigator.clipboard.readText()")

    friend = play(link[link.index("#") :], size=(844, 390))
    assert has("Remix")(friend.step())
    friend.finger_down(155, 330)
    won = friend.until(lambda state: state["outcome"] == "won", ms=66)
    assert won["hero"]["x"] == pytest.approx(8 * 32, abs=32)


def test_levels_go_out_to_tiled_and_come_back_on_the_trimmed_library(play):
    tab = play("?scene=workshop&level=hopper")
    for export in ("Export .tmx", "Export .tmj"):
        tab.tap("Menu", "Files")
        assert has("Play")(tab.drop(*tab.download(export)))
        tab.tap("Menu", "Files")
        assert tab.download("Save as .sky") == ("hopper.sky", read_asset("levels/hopper.sky"))
        tab.tap("Back", "Back")


def test_a_map_packed_with_zstd_opens_in_the_page(play):
    one_stored_block = b"\x28\xb5\x2f\xfd\x20\x30\x81\x01\0" + struct.pack("<12I", *[0] * 8, *[1] * 4)
    data = f'<data encoding="base64" compression="zstd">{b64encode(one_stored_block).decode()}</data>'
    files = map_files(f'<layer name="Ground" width="4" height="3">{data}</layer>')
    tab = play("?scene=ball")
    tab.drop("map.zip", zip_files(dict(files)))
    state = tab.step()
    assert (state["scene"], state["message"]) == ("workshop", 'Kept in My levels as "map".')


def test_someone_elses_map_shows_its_own_art_and_is_walked_on(play):
    folder = sample("sticker-knight/map")
    tab = play("?scene=ball", touch=False)
    tab.drop("map.zip", zip_files(dict(gather(Disk(), full_path(folder / "sandbox.tmx")))))
    tab.key("Enter")
    start = tab.step(20)["hero"]
    tab.page.keyboard.down("ArrowRight")
    end = tab.step(10, ms=66)["hero"]
    assert (end["x"] > start["x"] + 100, end["y"]) == (True, start["y"])
    brick = pygame.Color(230, 126, 34)
    tab.soon(lambda _: pygame.mask.from_threshold(tab.picture(), brick, (24, 24, 24)).count() > 20_000)
