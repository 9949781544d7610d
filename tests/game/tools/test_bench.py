"""That the benchmark measures what it says. No test here depends on how fast anything is."""

import io
import json
import sys
from dataclasses import replace
from math import floor

import numpy as np
import pygame
import pytest

from game.formats.replay import write_replay
from game.play.replays import Recorder
from game.scenes.launch import Launch
from game.tools.bench import (
    crowd_project,
    crowd_rows,
    crowds,
    field,
    in_page,
    keeping_up,
    native,
    results,
    stretches,
)
from game.tools.bench.browser import PAGES, chromium
from game.tools.bench.headless import Headless, WindowSize
from game.tools.bench.results import Report, Speed, Trial
from game.tools.cli import main
from skykit import TICK_MS
from skykit.testing import Player
from skykit.tools.files import write_tree
from skykit.tools.site.python import pyodide
from tests import needs
from tests.browser.server import plain
from tests.drawn import placed, stamps

SMALL = WindowSize(320, 240)


def speed(contender, fps, python_ms=0):
    return Speed.of("dense", contender, [Trial([1000 / fps], [python_ms], "640x480")])


def test_a_speed_is_the_median_run_and_its_slow_frames_are_of_all_runs():
    runs = [Trial([10] * 100, [1]), Trial([20] * 100, [2]), Trial([40] * 96 + [50, 60, 70, 80], [9])]
    found = Speed.of("field", "Skyslice", runs)
    assert (found.fps, found.python_ms, found.p99_ms, found.worst_ms) == (50, 2, 50, 80)


def test_each_target_is_met_on_one_side_of_its_line_only():
    peer, bare = speed("quick", 20), speed("bare", 60, 2)
    assert [results.ahead(speed("ours", fps), peer, 1.5).met for fps in (29, 31)] == [False, True]
    assert [results.python_within(1.5, speed("", 60, ms), bare, "").met for ms in (3.1, 3)] == [False, True]
    assert [results.keeps_up(speed("ours", fps)).met for fps in (57.9, 58.1)] == [False, True]


def test_the_table_names_the_faster_peer_a_missed_target_and_the_lack_of_a_gpu():
    machine = {"system": "Linux", "cores": 2, "python": "3.11", "runs": 3, "seconds": 1.5}
    machine |= {"chromium": "156", "gpu": False, "renderer": "SwiftShader"}
    ours, *peers = speeds = [speed("ours", 25, 4), speed("slow", 5), speed("quick", 20)]
    text = Report(machine, [results.ahead(ours, peers[1], 1.5)], speeds).to_markdown()
    assert "with no GPU" in text
    assert "| dense | 1.5x quick | 1.25x: 25.0 fps against 20.0 | **no** |" in text
    assert "| dense | ours | 640x480 | 25.0 | 25.0 to 25.0 | 40.0 | 4.00 |" in text


def test_a_native_row_runs_without_playwright_and_writes_its_figures(tmp_path, capsys, monkeypatch):
    monkeypatch.setitem(sys.modules, "playwright.sync_api", None)
    assert main(["bench", "--only", "level-size", "--runs", "1", "--json", str(tmp_path / "b.json")]) == 0
    (verdict,) = json.loads((tmp_path / "b.json").read_text())["verdicts"]
    assert verdict["measured"] in capsys.readouterr().out
    assert verdict["met"] == (verdict["value"] <= 1.2)
    assert main(["bench", "--only", "field"]) == 1
    assert capsys.readouterr().err.endswith("with Playwright: pip install playwright\n")


@pytest.mark.parametrize("option", [["--only", "fastest"], ["--runs", "0"], ["--seconds", "nan"]])
def test_a_bad_option_is_one_line(option, capsys):
    with pytest.raises(SystemExit):
        main(["bench", *option])
    (line,) = capsys.readouterr().err.splitlines()
    assert option[0] in line


def test_a_place_that_cannot_take_the_figures_is_refused_before_measuring(tmp_path, capsys):
    assert main(["bench", "--json", str(tmp_path / "missing" / "b.json")]) == 1
    assert "not a file in a folder that exists" in capsys.readouterr().err


def test_the_large_level_is_full_and_ends_in_the_small_one():
    small, large = native.streets(212, 17), native.streets(1000, 100)
    assert (len(small.rows), len(large.rows), len(large.rows[0])) == (17, 100, 1000)
    assert tuple(row[:212] for row in large.rows[-17:]) == small.rows
    assert "".join(large.rows).count("w") > 15 * "".join(small.rows).count("w")


def test_the_memory_count_sees_a_leak_but_not_the_recording():
    game = Headless(Launch("run", seed=1), SMALL)
    before = native.held_megabytes(game.app, without=Recorder)
    game.scene.leak, game.scene.recorder.leak = bytes(2_000_000), bytes(5_000_000)
    assert native.held_megabytes(game.app, without=Recorder) - before == pytest.approx(2, abs=0.2)


@pytest.fixture(scope="module")
def stretch():
    return stretches.busiest("slice", 60, within=900)


def test_the_busiest_stretch_draws_more_than_the_start(stretch):
    def drawn(start):
        game = stretch._replace(start=start).open(stretches.LAPTOP)
        return sum(game.frame() or len(game.out.numbers) for _ in range(60))

    assert drawn(stretch.start) > 1.5 * drawn(0)


@pytest.fixture
def open_crowd(tmp_path):
    write_tree(tmp_path, crowd_project.project_files())
    project = replace(crowds.PROJECT, origin=str(tmp_path / "main.py"))
    return lambda scene: Player(project, scene, size=(640, 480))


@pytest.mark.parametrize("scene", ["sprites", "churn", "animated", "posed", "deep", "particles", "bullets"])
def test_a_crowd_stays_as_large_as_its_row_says(open_crowd, scene):
    player = open_crowd(scene)
    player.wait(40)
    right = {"particles": 5000, "bullets": 700}.get(scene, 2000)
    assert right - 50 * (scene == "particles") <= len(stamps(player.out)) <= right


def test_the_path_crosses_the_open_map_and_has_walls_to_go_round(open_crowd):
    player = open_crowd("path")
    player.wait(3)
    assert len(player.scene.path) > 2 and min(player.scene.path[-1]) > 175 * crowds.SIDE


def test_the_camera_roams_across_the_large_map(open_crowd):
    player = open_crowd("map")
    xs = [player.wait(4) or player.scene.view.x for _ in range(150)]
    assert (player.scene.map.width, player.scene.map.height) == (500 * 16, 500 * 16)
    assert max(xs) - min(xs) > 640


def test_the_bare_loop_is_on_the_games_own_pyodide_and_no_peer_is_tied_to_a_registry():
    lock = (PAGES / "package-lock.json").read_text()
    assert json.loads(lock)["packages"]["node_modules/pyodide"]["version"] == pyodide.VERSION
    assert '"resolved"' not in lock


@pytest.mark.slow
class TestInChromium:
    # Playwright keeps an event loop running, which must end before any other test's `asyncio.run`.
    @pytest.fixture(scope="class")
    @staticmethod
    def browser(site):  # so that its own build is cached
        needs.program("npm")
        needs.program("chromium", "chromium-browser", "google-chrome")
        with chromium() as browser:
            yield browser

    def test_every_peer_draws_the_games_own_picture(self, browser):
        game = Headless(Launch("field", density=2), field.SIZE)
        for _ in range(3):
            game.frame(4)
        game.paint()
        addresses = in_page.addresses(browser, 2)
        for name in in_page.PEERS:
            with browser.open(addresses[name], field.SIZE) as tab:
                tab.probe("advance", 3)
                shot = pygame.image.load(io.BytesIO(tab.page.screenshot()))
            theirs, ours = (pygame.surfarray.array3d(each).astype(int) for each in (shot, game.surface))
            between_the_buttons = np.abs(theirs - ours)[:, 64:-72]
            assert between_the_buttons.mean() < 2, name

    @pytest.mark.parametrize(("contender", "blend"), [("Skykit", None), ("PixiJS, canvas", 1)])
    def test_the_page_moves_the_sprites_as_the_crowd_project_does(
        self, browser, open_crowd, contender, blend
    ):
        addresses = {"Skykit": crowd_rows.publish(browser) + "sprites", **crowd_rows.publish_peers(browser)}
        with browser.open(addresses[contender], field.SIZE) as tab:
            tab.probe("advance", 1)
            shot = pygame.image.load(io.BytesIO(tab.page.screenshot()))
        game, painted = open_crowd("sprites").app, pygame.Surface(shot.size)
        game.frame(4 * TICK_MS, [])
        balls = pygame.image.load(io.BytesIO(browser.site["bench/balls.png"]))
        painted.fill("#1d1640")
        for picture, x, y in placed(game.draw(blend=blend)):
            painted.blit(balls, (floor(x + 0.5), floor(y + 0.5)), (picture.x, 0, 16, 16))
        theirs, ours = (pygame.surfarray.array3d(each).astype(int) for each in (shot, painted))
        assert np.abs(theirs - ours).mean() < 2

    def test_the_page_skips_to_a_stretch_and_stands_still_between_its_turns(self, browser, stretch):
        with browser.open("?scene=slice", SMALL) as tab:
            assert {"game.pack", "page.js"} <= set(map(plain, tab.start["paths"]))
            assert not any(path.startswith(("sound/", "bench/")) for path in tab.start["paths"])
            tab.probe("watch", write_replay(stretch.recording), stretch.start)
            before = tab.page.evaluate("skyslice.state()")
            assert 0 <= before["tick"] - stretch.start < 4
            run = Trial(**tab.probe("play", 200))
            tab.page.wait_for_timeout(100)
            assert tab.page.evaluate("skyslice.state().frames") == before["frames"] + len(run.frame_ms)
            assert sum(run.frame_ms) >= 200 and sum(run.python_ms) > 0 and run.pixels == "320x240"


@pytest.mark.slow
def test_the_window_row_plays_in_a_real_window_and_says_how_many_pixels(stretch, monkeypatch):
    needs.program("Xvfb")
    monkeypatch.setattr(keeping_up, "MONITOR", SMALL._replace(height=320))
    speed, verdict = keeping_up.in_window(stretch, in_page.Effort(1, 0.1))
    assert speed.pixels == "320x320" and verdict.value == speed.fps > 0
