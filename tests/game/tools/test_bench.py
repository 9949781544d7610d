"""That the benchmark measures what it says. No test here depends on how fast anything is."""

import io
import json
import sys
from math import floor

import numpy as np
import pygame
import pytest

from game.formats.replay import write_replay
from game.graphics.skyline import CITY
from game.play.replays import Recorder
from game.scenes.launch import Launch
from game.tools.bench import crowd_rows, in_page, keeping_up, native, results, stretches
from game.tools.bench.browser import PAGES, chromium
from game.tools.bench.headless import Headless, Screen
from game.tools.bench.results import Results, Run, Speed
from game.tools.bench.work import work_json
from game.tools.cli import main
from skykit import TICK_MS
from skykit.tools.site import pyodide
from tests import needs
from tests.browser.server import plain
from tests.drawn import placed, stamps

SMALL = Screen(320, 240)


def speed(contender, fps, python_ms=0):
    return Speed.of("dense", contender, [Run([1000 / fps], [python_ms], "640x480")])


def test_a_speed_is_the_median_run_and_its_slow_frames_are_of_all_runs():
    runs = [Run([10] * 100, [1]), Run([20] * 100, [2]), Run([40] * 96 + [50, 60, 70, 80], [9])]
    found = Speed.of("field", "Skyslice", runs)
    assert (found.fps, found.python_ms, found.p99_ms, found.worst_ms) == (50, 2, 50, 80)


def test_each_target_is_met_on_one_side_of_its_line_only():
    peers, bare = [speed("slow", 5), speed("quick", 20)], speed("bare", 60, 2)
    assert [results.ahead_of_peers(speed("ours", fps), peers).met for fps in (29, 31)] == [False, True]
    assert [results.near_the_bare_loop(speed("ours", 60, ms), bare).met for ms in (3.1, 3)] == [False, True]
    assert [results.holds_60(speed("ours", fps)).met for fps in (58, 60)] == [False, True]
    assert [results.keeps_up(speed("ours", fps)).met for fps in (57.9, 58.1)] == [False, True]
    assert [results.never_stalls(speed("ours", fps)).met for fps in (20, 30)] == [False, True]
    assert [results.in_proportion("field", 10, 2, ms).met for ms in (21, 20)] == [False, True]
    assert [results.near_the_still_frame("churn", 10, ms).met for ms in (12.1, 12)] == [False, True]
    ours = speed("ours", 80)
    assert [results.ahead_of_pygame(ours, peer).met for peer in (None, speed("", 21), peers[1])] == [0, 0, 1]
    level = speed("ours", 60), [speed("quick", 60)]
    assert [results.ahead_of_peers(*level, or_60=either).met for either in (False, True)] == [False, True]


def test_the_table_names_the_faster_peer_a_missed_target_and_the_lack_of_a_gpu():
    machine = {"system": "Linux", "cores": 2, "python": "3.11", "runs": 3, "seconds": 1.5}
    machine |= {"chromium": "156", "gpu": False, "renderer": "SwiftShader"}
    ours, *peers = speeds = [speed("ours", 25, 4), speed("slow", 5), speed("quick", 20)]
    text = Results(machine, [results.ahead_of_peers(ours, peers)], speeds).to_markdown()
    assert "with no GPU" in text
    assert "| dense | 1.5x the faster peer | 1.25x: 25.0 fps against 20.0 (quick) | **no** |" in text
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


def test_the_busiest_stretch_draws_more_than_the_start_and_can_be_timed(stretch):
    def drawn(start):
        game = stretch._replace(start=start).open(stretches.LAPTOP)
        return sum(game.frame() or len(game.out.numbers) for _ in range(60))

    assert drawn(stretch.start) > 1.5 * drawn(0)
    timed, verdict = native.pygame_host(stretch, in_page.Effort(2, 0.1))
    assert len(timed.fps_by_run) == 2 and 0 < timed.python_ms < timed.worst_ms and verdict.value == timed.fps


@pytest.mark.parametrize("scene", ["sprites", "churn", "animated", "particles", "bullets"])
def test_a_crowd_stays_as_large_as_its_row_says(scene):
    game = crowd_rows.open_scene(scene)
    for _ in range(10):
        out = game.frame(4 * TICK_MS, [])
    right = {"particles": 5000, "bullets": 700}.get(scene, 2000)
    assert right - 50 * (scene == "particles") <= len(stamps(out)) <= right


def test_the_camera_roams_across_the_large_map():
    game = crowd_rows.open_scene("map")
    scene = game.stage.scenes[0]
    xs = [game.frame(4 * TICK_MS, []) and scene.view.x for _ in range(150)]
    assert (scene.map.width, scene.map.height) == (500 * 16, 500 * 16)
    assert max(xs) - min(xs) > 640


def test_the_peers_are_given_the_sky_and_every_panel_of_the_skyline():
    work = json.loads(work_json(in_page.LAYERS._replace(screen=SMALL)))
    assert len(work["images"]) == 1 + sum(strip.sheet.columns for strip in CITY)
    assert set(work["art"]) >= {strip.sheet.image for strip in CITY}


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

    @pytest.mark.parametrize("workload", [in_page.FIELD, in_page.LAYERS], ids=lambda workload: workload.name)
    def test_every_peer_draws_the_games_own_picture(self, browser, workload):
        workload = workload._replace(screen=Screen(400, 300) if workload.scene == "field" else SMALL)
        game = Headless(Launch(workload.scene), workload.screen)
        for _ in range(3):
            game.frame(4)
        game.paint()
        addresses = in_page.addresses(browser, workload)
        for name in in_page.PEERS:
            with browser.open(addresses[name], workload.screen) as tab:
                tab.probe("advance", 3)
                shot = pygame.image.load(io.BytesIO(tab.page.screenshot()))
            theirs, ours = (pygame.surfarray.array3d(each).astype(int) for each in (shot, game.surface))
            between_the_buttons = np.abs(theirs - ours)[:, 64:-72]
            assert between_the_buttons.mean() < 2, name

    @pytest.mark.parametrize(("contender", "blend"), [("Skykit", None), ("PixiJS, canvas", 1)])
    def test_the_page_moves_the_sprites_as_the_crowd_project_does(self, browser, contender, blend):
        addresses = {"Skykit": crowd_rows.publish(browser), **crowd_rows.publish_peers(browser)}
        with browser.open(addresses[contender] + "churn", crowd_rows.SCREEN) as tab:
            tab.probe("advance", 1)
            shot = pygame.image.load(io.BytesIO(tab.page.screenshot()))
        game, painted = crowd_rows.open_scene("churn"), pygame.Surface(shot.size)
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
            run = Run(**tab.probe("play", 200))
            tab.page.wait_for_timeout(100)
            assert tab.page.evaluate("skyslice.state().frames") == before["frames"] + len(run.frame_ms)
            assert sum(run.frame_ms) >= 200 and sum(run.python_ms) > 0 and run.pixels == "320x240"


@pytest.mark.slow
def test_the_window_row_plays_in_a_real_window_and_says_how_many_pixels(stretch, monkeypatch):
    needs.program("Xvfb")
    monkeypatch.setattr(keeping_up, "MONITOR", SMALL._replace(height=320))
    monkeypatch.setattr(keeping_up, "LARGEST", Screen(480, 360))
    *speeds, _, verdict = keeping_up.in_window(stretch, in_page.Effort(1, 0.1))
    assert [each.pixels for each in speeds] == ["320x320", "480x360"]
    assert verdict.value == speeds[1].fps > 0
