"""What each released version of a format wrote must open whole for good. Add files here; never change one.

A folder that is named for a commit holds files that were made by playing that release.
"""

import json
from pathlib import Path
from zlib import crc32

import pytest

from game.formats.challenge import read_challenge
from game.formats.level import Thing
from game.formats.link import read_link
from game.formats.replay import Setup, read_replay
from game.formats.save import LevelBest, Settings
from game.formats.sky import read_level
from game.formats.tiled.opening import import_level
from game.play.modes import rules_of
from game.play.replays import Recorder, run_replay
from game.play.settings import settings_of
from game.project import PROJECT
from skykit import testing
from tests.fakes import FakePlatform, ListingPlatform, read_asset, skyslice
from tests.game.formats.sample_levels import SMALL
from tests.levels import level_of

RELEASED = Path(__file__).with_name("released")
FIRST, SECOND = RELEASED / "4f048fb", RELEASED / "cf6569f"
SECOND_RESULTS = json.loads((SECOND / "results.json").read_bytes())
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


def take_the_files_settings(player):
    for label in "Settings", "Saves", "Use the file's settings":
        player.tap(label)


def test_a_save():
    player = skyslice()
    player.drop("1.save", (RELEASED / "1.save").read_bytes())
    take_the_files_settings(player)
    profile = player.stage.profile
    assert (profile.save.bests, profile.save.daily) == ({"run": 120, "slice": 45}, ("2026-12-25", 80))
    assert profile.save.levels == {"1-1": LevelBest(3400, 31, 5)}
    assert (settings_of(player.stage).music, player.stage.key_name("a")) == (20, "K")
    assert profile.ghost("daily").ticks == 240
    assert [read_level(level.text) for level in profile.store.all()] == [SMALL]


@pytest.mark.parametrize("name", SECOND_RESULTS)
def test_a_recording_of_the_second_rules_plays_to_the_same_state(name):
    recording = read_replay((SECOND / f"{name}.replay").read_bytes())
    assert run_replay(recording, read_asset) == SECOND_RESULTS[name]


def test_a_shared_daily_plays_to_the_same_state():
    challenge = read_challenge((SECOND / "daily.challenge").read_text().strip())
    assert run_replay(challenge, read_asset) == SECOND_RESULTS["daily"]


def test_a_level_with_every_piece_is_the_same_from_its_file_its_link_and_its_tiled_exports():
    zoo = read_level((SECOND / "zoo.sky").read_bytes())
    assert zoo.rows == tuple(json.loads((SECOND / "zoo.sky").read_bytes())["rows"])
    assert (zoo.name, zoo.district, zoo.hour) == ("Zoo", "spires", 0.67)
    assert zoo.things == (
        Thing("platform", 256, 32, 96, 16, ((64, 0), (64, -32)), {"speed": 55, "waits": True}),
        Thing("sign", 64, 96, properties={"text": "Café: press {cut}."}),
    )
    assert read_link((SECOND / "zoo.link").read_text().strip()) == (zoo, 1234)
    for name in "zoo.tmx.zip", "zoo.tmj.zip":
        assert import_level([(name, (SECOND / name).read_bytes())]) == (zoo, [])


@pytest.mark.parametrize(
    ("name", "scene", "digest"),
    [("run", "run", "8ce3fa78a687cf2d"), ("workshop", "playtest", "e5cd161d6ec5f28f")],
)
def test_a_journal_of_the_whole_game_plays_to_the_same_state(name, scene, digest):
    """Both read a save with rebound keys. The second follows a link, opens a file and tries that level."""
    player = testing.Player.replay(PROJECT, SECOND / f"{name}.journal")
    assert (player.state["scene"], player.scene.world.digest()) == (scene, digest)


def started_twice(release, kind):
    """A game on that release's storage, and then one on whatever the first has left there."""
    storage = json.loads((release / "storage.json").read_bytes())
    for _ in range(2):
        game = skyslice(platform=kind(storage)).stage
        yield game
        game.profile.achieve(last_mode="slice")


def levels_of(profile, *, binned=False):
    """Each one's label and the checksum of its text. Every one must open."""
    levels = profile.store.all(binned=binned)
    assert all(read_level(level.text) for level in levels)
    return [(level.label, f"{crc32(level.text.encode()):08x}") for level in levels]


def check_progress_of_the_second_release(profile):
    save = profile.save
    assert save.bests == {
        "run-2": 27709,
        "metres.run-2": 1653,
        "slice": 300,
        "casual": 95,
        "daily-2.2026-12-25": 16996,
        "metres.daily-2.2026-12-25": 1294,
        "medal.2026-12-25": 3,
    }
    assert save.levels == {"1-1": (3367, 44, 7), "1-2": (3662, 48, 7), "2-1": (5196, 25, 7)}
    assert (save.assisted, save.times) == ({"1-3": (3874, 31, 7)}, {"5abae09749ce4dc7": 121})
    assert save.parcels == {"1-1": 7, "1-2": 7, "2-1": 7}
    assert len(save.learnt) == 18
    assert [profile.ghost(slot).score for slot in ("daily-2", "1-1", "1-2", "2-1")] == [
        16996,
        1940,
        1980,
        1750,
    ]
    assert levels_of(profile) == [
        ("map", "f10a5374"),
        ("Zoo", "3f23ca1d"),
        ("Toits d'été", "b00d0625"),
        ("Flat (2)", "d514987d"),
        ("Flat", "66605686"),
    ]


SECOND_SETTINGS = Settings(
    50, 20, "on", "on", "both", {"left": ("KeyQ",), "a": ("KeyK",)}, {"KeyK": "k", "KeyQ": "a"}, "sunset"
)


@pytest.mark.parametrize("kind", [FakePlatform, ListingPlatform])
def test_a_whole_device_of_the_second_release(kind):
    for game in started_twice(SECOND, kind):
        profile = game.profile
        check_progress_of_the_second_release(profile)
        assert levels_of(profile, binned=True) == [("Toits d'été", "389e9ee8"), ("Thrown away", "4bc1a81e")]
        assert (settings_of(game), profile.last_replay().score) == (SECOND_SETTINGS, 375)
        assert (game.key_name("left"), game.music_volume, game.full_resolution) == ("A", 0.2, True)


def test_an_export_of_the_second_release():
    player = skyslice(platform=FakePlatform(date="2027-03-04"))
    player.drop("skyslice-save.json", (SECOND / "export.json").read_bytes())
    check_progress_of_the_second_release(player.stage.profile)
    assert {level.date for level in player.stage.profile.store.all()} == {"2026-12-25"}
    take_the_files_settings(player)
    assert settings_of(player.stage) == SECOND_SETTINGS


@pytest.mark.parametrize("kind", [FakePlatform, ListingPlatform])
def test_a_whole_device_of_the_first_release(kind):
    stored = json.loads((FIRST / "storage.json").read_bytes())
    for game in started_twice(FIRST, kind):
        profile, save = game.profile, game.profile.save
        assert (save.bests, save.daily, save.levels) == (
            {"run": 57},
            ("2026-12-25", 63),
            {"1-1": (3367, 44, 7)},
        )
        assert (game.setting("touch_pad"), game.key_name("a")) == ("on", "K")
        assert (profile.ghost("1-1").ticks, profile.ghost("daily").score) == (3367, 63)
        assert [(level.label, level.text) for level in profile.store.all()] == [
            ("Deuxième", stored["level.00002-392125"]),
            ("Premier", stored["level.00001-392125"]),
        ]
