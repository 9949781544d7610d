"""Loops follow their scenes, the player's volume, hot reload and replays."""

import pytest

from skykit import TICK_MS, Key, LaunchOptions, Resized, Scene, StopSound
from skykit.devtools.hot_reload import HotReload
from skykit.engine.app.sounds import MOST_LOOPS
from skykit.hosts.sdl.folder_assets import FolderAssets
from skykit.runtime.diagnostics import describe
from skykit.runtime.session import Session
from skykit.testing import FakePlatform, Player
from tests.projects import line_of, main_py, tone

SOUNDS = {f"assets/sound/{name}.wav": tone("WAV") for name in ("rain", "wind")}
STORM = """
def __init__(self, stage):
    super().__init__(stage)
    self.rain = stage.sound("rain", 0.5, loop=True)
def tick(self, controls):
    if controls.was_pressed("KeyW"):
        self.blow()
    if controls.was_pressed("KeyQ"):
        self.wind.stop(100)
def blow(self):
    self.wind = self.stage.sound("wind", loop=True)
    self.wind.pitch = 2
"""


@pytest.fixture
def storm(maker):
    return maker.project(SOUNDS | {"main.py": main_py(STORM)})


def heard(platform):
    return [(loop.name, loop.volume, loop.pitch) for loop in platform.sounding_loops()]


def test_a_loop_pauses_with_the_game_and_follows_the_players_volume(storm):
    player = Player(storm)
    for key in "KeyP", "F4":
        player.key(key)
        assert player.loops == []
        player.stage.effects_volume /= 2
        player.key(key)
        assert heard(player.platform) == [("rain", 0.5 * player.stage.effects_volume, 1)]
    assert player.sounds.count("rain") == 1


def test_a_loop_that_starts_while_effects_are_off_is_heard_once_they_are_on(storm):
    player = Player(storm)
    player.stage.effects_volume = 0
    player.key("KeyW")
    player.stage.effects_volume = 1
    player.frame()
    assert heard(player.platform) == [("rain", 0.5, 1), ("wind", 1, 2)]


def test_a_loop_ends_with_the_scene_that_started_it_and_not_with_the_one_on_top(storm):
    class Sign(Scene):
        pauses_below = False

        def attach(self):
            self.stage.sound("rain", 0.1, loop=True)

    player = Player(storm)
    player.stage.push(Sign(player.stage))
    player.scene.blow()
    assert len(player.loops) == 3
    player.stage.pop()
    player.frame()
    assert heard(player.platform) == [("rain", 0.5, 1), ("wind", 1, 2)]
    player.stage.open(storm.start)
    player.frame()
    assert heard(player.platform) == [("rain", 0.5, 1)]


def test_a_scene_that_is_made_ahead_keeps_its_loop_for_when_it_is_shown(storm):
    player = Player(storm)
    later = storm.start(player.stage)
    player.stage.open(Scene)
    player.wait(2)
    assert player.loops == []
    player.stage.show(later)
    player.frame()
    assert len(player.loops) == 1


def test_the_oldest_of_too_many_loops_gives_way(storm):
    player = Player(storm)
    player.key(*["KeyW"] * (MOST_LOOPS + 3))
    assert [loop.name for loop in player.loops] == ["wind"] * MOST_LOOPS


def test_a_stopped_sound_asks_for_nothing_more(storm):
    player = Player(storm)
    rain = player.scene.rain
    rain.stop(fade_ms=400)
    rain.stop()
    rain.volume = 1
    assert player.platform.requests[-1] == StopSound(player.platform.asked(StopSound)[0].id, 400)


def test_a_replay_ends_with_its_loops_sounding_once(storm, tmp_path):
    player = Player(storm)
    player.key("KeyW", "KeyQ", "KeyW")
    (tmp_path / "storm.replay").write_text(player.recording(), encoding="utf-8")
    again = Player.replay(storm, tmp_path / "storm.replay")
    assert again.loops == player.loops and again.sounds == ["rain", "wind"]


def test_loops_sound_once_through_edits_errors_and_steps_back(storm, maker):
    platform = FakePlatform()
    platform.assets = FolderAssets(storm)
    session = Session(storm, platform, platform.assets, LaunchOptions())
    editing = HotReload(session, maker.folder, lambda project: None, lambda error: None)

    def press(*codes):
        for code in codes:
            editing.frame(TICK_MS, [Key(code, True), Key(code, False)])

    def edit(source):
        maker.save({"main.py": main_py(source)})
        editing.edited()
        editing.frame(TICK_MS, [])

    editing.frame(0, [Resized(200, 200)])
    press("KeyJ", "KeyJ", "KeyW")
    edit(STORM.replace("0.5", "0.25"))
    assert heard(platform) == [("rain", 0.25, 1), ("wind", 1, 2)]
    edit("def tick(:")
    assert heard(platform) == []
    edit(STORM)
    assert heard(platform) == [("rain", 0.5, 1), ("wind", 1, 2)]
    press("F4", "Period")
    assert heard(platform) == []
    press(*["Comma"] * 5, "F4", "KeyJ")
    assert heard(platform) == [("rain", 0.5, 1)]
    editing.fail("broken")
    press("Enter")
    assert heard(platform) == [("rain", 0.5, 1)]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ('self.stage.sound("rian", loop=True)', "there is no sound 'rian'"),
        ('self.stage.sound("rain", pitch=0)', "pitch must be above 0"),
        ('self.stage.sound("rain").pan = "left"', "needs a number for pan"),
        ('self.stage.sound("rain").volume = float("nan")', "volume cannot be nan"),
        ('self.stage.sound("rain").stop(None)', "needs a number for fade_ms"),
        ('self.stage.sound("rain").speed = 2', "no attribute 'speed'"),
    ],
)
def test_misuse_is_reported_at_the_makers_line(maker, line, words):
    source = main_py(f"def tick(self, controls):\n    {line}")
    with pytest.raises(Exception, match=words) as raised:
        Player(maker.project(SOUNDS | {"main.py": source})).frame()
    assert describe(raised.value, maker.folder).startswith(f"main.py, line {line_of(source, line)}:")
