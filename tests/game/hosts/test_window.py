"""The game in a real window, under Xvfb and a window manager, with real key presses and clicks."""

import json
import os
import subprocess
import sys
import time
from contextlib import ExitStack

import pytest

from game.formats.replay import read_replay
from game.formats.save import read_save
from game.identity import NAME, SLUG
from game.play.modes import Result
from game.tools.assets import ROOT
from skykit import Body
from tests.courses import presses_to_first_cut
from tests.display import started
from tests.probe import CRASH_TICK, heard

PATIENCE = 60  # s; only a hang takes this long


class Window:
    def __init__(self, stack, environment, arguments):
        self.environment = environment
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        command = [sys.executable, "-m", "tests.game.hosts.puppet", *arguments]
        self.process = started(stack, *command, cwd=ROOT, env=environment, **pipes)
        stack.callback(self.process.kill)  # SDL takes a polite signal as one more event

    def xdotool(self, *words):
        subprocess.run(["xdotool", *map(str, words)], env=self.environment, check=True, timeout=PATIENCE)

    def focus(self):
        command = ["xdotool", "getactivewindow", "getwindowname"]
        self.soon(
            lambda _: (
                subprocess.run(command, env=self.environment, capture_output=True).stdout
                == f"{NAME}\n".encode()
            )
        )
        return self

    def frame(self, tick=0):
        print(tick, file=self.process.stdin, flush=True)
        return json.loads(self.process.stdout.readline() or pytest.fail(self.process.stderr.read()))

    def soon(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not condition(state := self.frame()):
            assert time.monotonic() < deadline, state
        return state

    def click(self, label):
        button = next(button for button in self.frame()["buttons"] if button["label"] == label)
        x, y = round(button["x"] + button["w"] / 2), round(button["y"] + button["h"] / 2)
        self.xdotool("getactivewindow", "mousemove", "--window", "%1", x, y, "click", 1)

    def finish(self, line="0"):
        """Let it run until it exits. Returns its status and errors."""
        _, errors = self.process.communicate(f"{line}\n" * 3000, timeout=PATIENCE)
        return self.process.returncode, errors


@pytest.fixture
def window(display, tmp_path):
    folders = {"HOME": str(tmp_path), f"{SLUG.upper()}_DATA_DIR": str(tmp_path / "saves")}
    environment = os.environ | folders | {"DISPLAY": display[0], "SDL_VIDEODRIVER": "x11"}
    with ExitStack() as stack:
        yield lambda *arguments, **variables: Window(stack, environment | variables, arguments)


def test_a_player_jumps_cuts_a_cube_falls_goes_again_and_closes_the_window(window, display, tmp_path):
    game = window("--scene", "run", "--seed", "7").focus()
    changes, world = presses_to_first_cut(7)
    for tick, down in changes:
        before = game.frame(tick)
        game.xdotool("keydown" if down else "keyup", "space")
        game.soon(lambda state, down=down: bool(state["held"]) == down)
    cut = game.frame(world.tick)
    game.xdotool("keyup", "space")
    assert len(cut["targets"]) == len(before["targets"]) - 1
    assert cut["score"] == world.single(Result).score
    assert (cut["hero"]["x"], cut["hero"]["y"]) == world.single(Body).feet()
    game.soon(
        lambda _: len(set(memoryview(display[1].read_bytes()).cast("I")[::97])) > 100
    )  # of the screen's colours

    state = cut
    while "Again" not in [button["label"] for button in state["buttons"]]:
        state = game.frame(state["tick"] + 30)
    assert state["outcome"] == "lost"
    game.click("Again")
    game.soon(lambda state: state["tick"] == 0)

    game.xdotool("key", "alt+F4")
    assert game.finish() == (0, "")
    assert read_save((tmp_path / "saves/save.txt").read_text())[0].bests["run-2"] == state["score"]


@pytest.mark.parametrize("screen", ["plain", "gpu"])  # Xvfb imitates one
def test_the_window_resizes_fills_the_screen_asks_for_text_and_loses_focus(window, tmp_path, screen):
    game = window("--scene", "probe", SKYKIT_SCREEN=screen).focus()

    def reaches(width, height):
        game.soon(
            lambda state: (
                [heard(state, "Resized")[-1][side] for side in ("width", "height")] == [width, height]
            )
        )

    game.xdotool("getactivewindow", "windowsize", 500, 400)
    reaches(500, 400)
    game.xdotool("key", "F11")
    reaches(1024, 640)
    game.xdotool("key", "F11")
    reaches(500, 400)

    game.click("Save")
    game.soon(lambda state: heard(state, "FileSaved"))
    assert (tmp_path / "bytes.bin").read_bytes() == bytes(range(256))

    def answer(label, *typing):
        lost = len(heard(game.frame(), "FocusLost"))
        game.click(label)
        game.soon(lambda state: len(heard(state, "FocusLost")) > lost)
        game.xdotool("type", *typing)
        game.xdotool("key", "Return")

    answer("Ask", "er One")
    assert (
        heard(game.soon(lambda state: heard(state, "TextEntered")), "TextEntered")[0]["text"] == "older One"
    )
    answer("Pick", "~/bytes.bin")
    opened = heard(game.soon(lambda state: heard(state, "FilesOpened")), "FilesOpened")
    assert opened[0]["files"] == [["bytes.bin", bytes(range(256)).hex()]]

    game.xdotool("keydown", "Right")
    game.soon(lambda state: state["held"] == ["right"])
    game.xdotool("getactivewindow", "windowminimize")
    game.soon(lambda state: state["held"] == [])
    game.xdotool("keyup", "Right")


@pytest.mark.parametrize("saves", [True, False], ids=["saved", "declined"])
def test_a_crash_says_what_its_recording_holds_and_saves_it_only_if_asked(window, tmp_path, saves):
    game, recording = window("--scene", "doomed").focus(), tmp_path / "saves/crash.replay"
    game.frame(100)
    said = " ".join(game.soon(lambda state: state["buttons"])["texts"])
    assert "tripped" in said and "It holds your moves" in said and not recording.exists()
    if saves:
        game.click("Save recording")
        game.soon(lambda state: len(state["buttons"]) == 1)
        assert read_replay(recording.read_bytes()).ticks == CRASH_TICK
    game.xdotool("key", "Return")
    status, errors = game.finish()
    assert (status, errors.count("\n"), "tripped" in errors) == (1, 1, True)
    assert recording.exists() == (str(recording) in errors) == saves


def test_with_no_screen_to_ask_on_a_crash_is_one_line_that_names_the_recording(window, tmp_path):
    status, errors = window("--scene", "doomed", SDL_VIDEODRIVER="dummy").finish(line="100")
    recording = tmp_path / "saves/crash.replay"
    assert (status, errors.count("\n"), str(recording) in errors) == (1, 1, True)
    assert read_replay(recording.read_bytes()).ticks == CRASH_TICK


def test_a_window_with_a_best_that_cannot_be_stored_warns_and_stores_it_once_it_can(window, tmp_path):
    (tmp_path / "saves").write_text("a file where the folder should be")
    game = window("--scene", "run", "--seed", "7").focus()
    score = game.frame(60)["score"]
    game.xdotool("key", "alt+F4")
    game.soon(lambda state: "close again" in state["message"])
    (tmp_path / "saves").unlink()
    game.xdotool("key", "alt+F4")
    assert game.finish() == (0, "")
    assert read_save((tmp_path / "saves/save.txt").read_text())[0].bests["run-2"] == score > 0
