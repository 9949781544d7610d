"""What each released version of a format wrote must open whole for good. Add files here; never change one."""

from pathlib import Path

import pytest

from game.formats.challenge import read_challenge
from game.formats.level import Thing
from game.formats.link import read_link
from game.formats.replay import Setup, read_replay
from game.formats.save import LevelBest
from game.formats.sky import read_level
from game.formats.tiled import import_level
from game.play.modes import rules_of
from game.play.replays import Recorder, run_replay
from tests.fakes import Player, read_asset
from tests.levels import level_of
from tests.maps import SMALL

RELEASED = Path(__file__).with_name("released")
# The ticks, outcome and score of each `1-NAME.replay`. The zoo has every tile and robot, played wildly.
RESULTS = {
    "run": (7302, "lost", 3242),
    "daily": (3642, "lost", 1299),
    "slice": (2519, "lost", 300),
    "casual": (1800, "open", 210),
    "zoo-a": (2899, "won", 590),
    "zoo-b": (3000, "open", 50),
    "zoo-c": (3000, "open", 60),
    "assisted": (2960, "won", 560),
    "level-1-1": (3367, "won", 1940),
    "level-1-2": (3662, "won", 1980),
    "level-1-3": (3874, "won", 1810),
    "level-1-4": (3704, "won", 1800),
    "level-2-1": (5196, "won", 1750),
    "level-2-2": (4592, "won", 1680),
    "level-2-3": (3425, "won", 1760),
    "level-2-4": (4167, "won", 1810),
    "level-3-1": (3415, "won", 1900),
    "level-3-2": (3807, "won", 1870),
    "level-3-3": (2852, "won", 1830),
    "level-3-4": (3525, "won", 1820),
}
EVERY_KIND = level_of(
    "#=*B?!%^~|JoCP@KGwWsSfFxX ######################### #########################",
    Thing("platform", 64, -32, 96, 16, ((0, 32),), {"speed": 55}),
    Thing("sign", 32, 0, properties={"text": "Hello"}),
    Thing("winged", 250, 10, properties={"facing": "right"}),
    name="Every kind",
)


def test_a_level_and_a_link():
    assert read_level((RELEASED / "1.sky").read_bytes()) == SMALL
    assert read_link((RELEASED / "1.link").read_text().strip()) == (SMALL, 345)


def test_a_challenge_plays_to_the_same_result():
    played = run_replay(read_challenge((RELEASED / "1.challenge").read_text()), read_asset)
    assert (played["ticks"], played["outcome"], played["score"]) == (7193, "won", 9405)


def test_a_replay():
    recording = read_replay((RELEASED / "1.replay").read_bytes())
    assert (recording.setup, recording.ticks, len(recording.track)) == (Setup("run", 7), 240, 81)


@pytest.mark.parametrize("name", RESULTS)
def test_a_recording_plays_to_the_same_result_along_the_same_track(name):
    recording = read_replay((RELEASED / f"1-{name}.replay").read_bytes())
    played = run_replay(recording, read_asset)
    assert played["digest"], "its result was read from the file, not played"
    assert (played["ticks"], played["outcome"], played["score"]) == RESULTS[name]

    world = rules_of(recording.setup.mode, recording.rules).build(recording.setup, read_asset)
    recorder = Recorder(recording.setup, world, recording.rules)
    for controls in recording.controls():
        recorder.step(controls)
    assert recorder.recording().track == recording.track


@pytest.mark.parametrize(("map_type", "tileset_type"), [("tmx", "tsx"), ("tmj", "tsj")])
def test_a_tiled_export_opens_with_its_tileset_and_without(map_type, tileset_type):
    exported = (f"level.{map_type}", (RELEASED / f"1.{map_type}").read_bytes())
    tileset = (f"skyslice-tiles.{tileset_type}", (RELEASED / f"1.{tileset_type}").read_bytes())
    assert import_level([exported]) == import_level([exported, tileset]) == (EVERY_KIND, [])


def test_a_save():
    player = Player()
    player.drop("1.save", (RELEASED / "1.save").read_bytes())
    profile = player.game.profile
    assert (profile.save.bests, profile.save.daily) == ({"run": 120, "slice": 45}, ("2026-12-25", 80))
    assert profile.save.levels == {"1-1": LevelBest(3400, 31, 5)}
    assert (profile.save.settings.music, player.game.key_name("a")) == (20, "K")
    assert profile.ghost("daily").ticks == 240
    assert [read_level(level.text) for level in profile.store.all()] == [SMALL]
