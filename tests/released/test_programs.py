"""Programs written for a release run unchanged, and what they stored and recorded opens whole.

`cf6569f.zip` has a project's folder for each of that release's examples, and for each program that its
tutorial and guide print. Their sounds are cut to a blip. Each has a `played.replay`, a journal of version 1
that the release itself recorded, and `cf6569f-outcomes.json` has the `outcome_of` that game. The examples
were played with keys, fingers and a pad, through the pause menu, on a device that held a save.

Add files for a new release; never change one. To read the programs: python -m zipfile -e cf6569f.zip FOLDER
"""

import json
from importlib import import_module
from pathlib import Path
from zipfile import ZipFile

import pytest

from skykit.testing import FakePlatform, Player
from tests.released.outcome import outcome_of

HERE = Path(__file__).parent
OUTCOMES = json.loads((HERE / "cf6569f-outcomes.json").read_bytes())


def files_of(program):
    with ZipFile(HERE / "cf6569f.zip") as archive:
        names = [name for name in archive.namelist() if name.startswith(f"{program}/")]
        return {name.partition("/")[2]: archive.read(name) for name in names}


@pytest.mark.parametrize("program", OUTCOMES)
def test_a_recording_plays_to_the_same_outcome(program, maker):
    player = Player.replay(maker.project(files_of(program)), maker.folder / "played.replay")
    assert outcome_of(player) == OUTCOMES[program]


@pytest.mark.parametrize("program", [name for name in OUTCOMES if "test_game.py" in files_of(name)])
def test_a_program_passes_the_tests_that_it_came_with(program, maker, monkeypatch):
    monkeypatch.chdir(maker.folder)
    maker.project(files_of(program))
    tests = [each for name, each in vars(import_module("test_game")).items() if name.startswith("test_")]
    assert tests
    for test in tests:
        test()


def test_saved_values_settings_and_documents_open_whole_and_outlive_a_change(maker):
    storage = json.loads((HERE / "cf6569f-storage.json").read_bytes())
    player = Player(maker.project(files_of("starter")), platform=FakePlatform(storage))
    saved = {
        "name": "Zoë 日本",
        "Name": "upper",
        "": None,
        "a.b/c": True,
        "coins": -12,
        "big": 2**60,
        "ratio": 0.1,
        "best": 7,
        "time": 9.5,
        "bag": ["key", 3, [1.5, {}]],
        "won": {"1": {"stars": 3}, "two": []},
        "stars": {"1": [2, 3]},
    }
    for coins in 1, 2:
        stage = player.stage
        assert dict(stage.saved) == saved
        assert (stage.effects_volume, stage.key_name("left"), stage.full_resolution) == (0.8, "J", True)
        assert [each.text for each in stage.store.all()] == ["Dusk\nA first line"]
        stage.saved["coins"] = saved["coins"] = coins
        stage.settings["music"] = coins / 4
        player = player.restart()
