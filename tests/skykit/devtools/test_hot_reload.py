"""Editing a game while it plays, and stepping through its time."""

import re
import shutil
from random import Random

import pytest

from skykit import TICK_MS, ComposeImage, FocusLost, Key, LaunchOptions, Pointer, RegisterImage, Resized
from skykit.devtools import frame_history, hot_reload
from skykit.devtools.file_watcher import FileWatcher
from skykit.devtools.hot_reload import IDLE_MS, HotReload
from skykit.engine.graphics.draw_list import SPACE
from skykit.hosts.sdl.folder_assets import FolderAssets
from skykit.runtime.session import Session
from skykit.testing import FakePlatform
from skykit.tools.starting_points import EXAMPLES
from tests.projects import main_py, tone

JUMPER = """
    def attach(self):
        self.world, self.ticks = World(), 0
        self.body = Body(0, 0, 10, 10)
        self.world.spawn(self.body)
    def tick(self, controls):
        self.ticks += 1
        if controls.was_pressed("a"):
            self.body.vy = -4
            self.stage.sound("jump")
            self.stage.saved["jumps"] = self.stage.saved.get("jumps", 0) + 1
        self.body.x += controls.direction
        self.body.vy += rules.GRAVITY
        self.body.y = min(0, self.body.y + self.body.vy)
        if self.body.y < -100:
            self.stage.open(Space)
    def draw(self, out, blend):
        out.text("the game", 0, 0, 9, 0xFFFFFF)
        if self.stage.debug.visible:
            out.text(f"<{self.ticks}>", 0, 0, 9, 0xFFFFFF)
"""


class Desk:
    """A maker with the game open beside its files."""

    def __init__(self, maker):
        self.maker, self.platform, self.reports = maker, FakePlatform(), []
        main = main_py(JUMPER, "import rules\nclass Space(Scene): pass")
        project = maker.project(
            {"main.py": main, "rules.py": "GRAVITY = 0.2", "assets/sound/jump.wav": tone("WAV")}
        )
        assets = self.platform.assets = FolderAssets(project)
        session = Session(project, self.platform, assets, LaunchOptions())
        self.editing = HotReload(session, maker.folder, assets.look_again, self.reports.append)
        self.frame(Resized(160, 120), ms=0)

    @property
    def scene(self):
        return self.editing.session.app.stage.scenes[0]

    @property
    def words(self):
        return " ".join(self.frame(ms=0).texts)

    def frame(self, *events, ms=TICK_MS, count=1):
        for _ in range(count):
            answers, self.platform.answers = self.platform.answers, []
            out, events = self.editing.frame(ms, [*answers, *events]), ()
        return out

    @property
    def tick_on_show(self):
        return int(re.search(r"<(\d+)>", self.words)[1])

    def key(self, code):
        self.frame(Key(code, True), Key(code, False), ms=0)

    def jump(self, ticks):
        self.key("Space")
        self.frame(count=ticks)

    def save(self, rules):
        self.maker.save({"rules.py": rules})
        self.editing.edited()


@pytest.fixture
def desk(maker):
    return Desk(maker)


def height(gravity, ticks):
    return sum(-4 + gravity * tick for tick in range(1, ticks + 1))


def test_gravity_changed_in_mid_jump_gives_that_jump_again_and_nothing_is_done_twice(desk):
    desk.frame(count=40)
    desk.jump(10)
    desk.frame(FocusLost())
    stored, requests = dict(desk.platform.storage), len(desk.platform.requests)
    for gravity in 0.3, 0.1:
        desk.save(f"GRAVITY = {gravity}")
        assert (desk.scene.ticks, desk.scene.body.y) == (50, pytest.approx(height(gravity, 10)))
    assert desk.platform.storage == stored and desk.scene.stage.saved["jumps"] == 1
    assert {type(each).__name__ for each in desk.platform.requests[requests:]} == {"ShowCursor"}

    desk.jump(1)
    assert desk.scene.ticks == 51 and desk.scene.stage.saved["jumps"] == 2


def test_an_hour_in_the_editor_adds_nothing_to_what_is_played_again(desk):
    desk.jump(5)
    desk.frame(FocusLost(), count=1000)
    assert len(list(desk.editing.session.journal.frames())) < 20 + IDLE_MS / TICK_MS


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        ("GRAVITY = (", "rules.py, line 1: SyntaxError"),
        ("GRAVITY = None", "TypeError"),
        ("G = 1", "AttributeError"),
    ],
)
def test_an_error_shows_over_the_game_and_the_next_save_clears_it(desk, rules, words):
    desk.frame(Key("ArrowRight", True))
    desk.jump(10)
    desk.save(rules)
    assert words in desk.editing.error and desk.words.startswith("the game The game stopped")
    desk.frame(Key("ArrowRight", False), count=30)
    desk.save("GRAVITY = 0.3")
    assert desk.words == "the game" and desk.scene.body.y == pytest.approx(height(0.3, 10))
    desk.frame(count=5)
    assert desk.scene.body.x == 11 and len(desk.reports) == 1


def test_a_crash_in_play_waits_for_its_cure_or_for_enter(desk):
    (desk.maker.folder / "assets/sound/jump.wav").unlink()
    desk.save("GRAVITY = 0.2")
    desk.frame(count=20)
    desk.jump(5)
    assert "there is no sound 'jump'" in desk.editing.error
    desk.key("Enter")
    assert (desk.editing.error, desk.scene.ticks) == ("", 0)
    desk.jump(5)
    desk.maker.save({"assets/sound/jump.ogg": tone("OGG")})
    desk.editing.edited()
    assert (desk.editing.error, desk.scene.body.y) == ("", height(0.2, 1))


def test_code_that_cannot_follow_the_input_starts_afresh_and_undoing_it_goes_back(desk):
    desk.jump(30)
    desk.save("GRAVITY = 0")
    assert desk.scene.ticks == 0
    assert (
        desk.scene.stage.message.text
        == "Started afresh: the same input now ends in space (scene 2), not in meadow (scene 1)."
    )
    desk.frame(count=9)
    desk.save("GRAVITY = 0.2")
    assert desk.scene.ticks == 30


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("quick", [0, 60], ids=["slow to draw", "quick to draw"])
def test_time_steps_by_one_tick_through_the_same_states_at_any_frame_rate(desk, monkeypatch, quick, seed):
    monkeypatch.setattr(frame_history, "QUICK_DRAWING", quick)
    rng = Random(seed)
    desk.key("F3")
    desk.key("Space")
    while desk.scene.ticks < 20:
        desk.frame(ms=rng.uniform(4, 60))
    tick = desk.scene.ticks
    for _ in range(24):
        step = rng.choice((-1, 1))
        desk.key("Comma" if step < 0 else "Period")
        tick += step
        assert desk.tick_on_show == tick
        if rng.random() < 0.6:
            continue
        desk.key("Enter")
        assert (desk.scene.ticks, desk.scene.body.y) == (tick, pytest.approx(min(0, height(0.2, tick))))

    desk.save("GRAVITY = 0.1")
    assert (desk.scene.ticks, desk.scene.body.y) == (tick, pytest.approx(height(0.1, tick)))
    desk.frame(Key("ArrowLeft", True))
    assert desk.scene.ticks > tick and desk.scene.body.x < 0


@pytest.mark.parametrize(("quick", "replays"), [(60, 0), (0, 1)], ids=["quick to draw", "slow to draw"])
@pytest.mark.parametrize("is_edited", [False, True])
def test_at_twenty_frames_a_second_steps_back_cost_one_replay_at_most(
    desk, monkeypatch, quick, replays, is_edited
):
    monkeypatch.setattr(frame_history, "QUICK_DRAWING", quick)
    desk.key("F3")
    desk.frame(ms=50, count=20)
    if is_edited:
        desk.save("GRAVITY = 0.3")
    sessions = {desk.editing.session}
    for tick in range(59, 30, -1):
        desk.key("Comma")
        sessions.add(desk.editing.session)
        assert desk.tick_on_show == tick
    assert len(sessions) == 1 + replays


def test_a_step_back_shows_its_own_map_in_the_window_as_it_now_is(maker):
    desk = Desk(maker)
    shutil.copytree(EXAMPLES / "shooter", maker.folder, dirs_exist_ok=True)
    desk.editing.edited()
    desk.key("F3")
    desk.frame(count=5)
    desk.frame(Resized(320, 240, 2), ms=0)
    desk.platform.requests.clear()
    desk.key("Comma")
    desk.key("Enter")
    out = desk.frame()
    composed = {request.name for request in desk.platform.asked(ComposeImage)}
    assert composed and composed >= {each.image for each in out.pictures if each.image.startswith("map")}
    assert out.numbers[:2] == [SPACE, 2] and desk.scene.stage.screen == Resized(160, 120)


def test_the_panel_shows_the_entity_under_the_pointer(desk):
    desk.key("F3")
    desk.frame(Pointer("move", 0, 85, 65))
    assert "Entity 1 Body: x 0, y 0, width 10, height 10" in desk.words and "moved_x" not in desk.words
    desk.frame(Pointer("move", 0, 10, 10))
    assert "Body" not in desk.words


def test_stepping_back_replays_nothing_until_play_goes_on_or_the_kept_frames_run_out(desk, monkeypatch):
    monkeypatch.setattr(frame_history, "MOST_FRAMES", 100)
    desk.key("F3")
    desk.frame(count=700)
    session = desk.editing.session
    for tick in range(699, 600, -1):
        desk.key("Comma")
        assert (desk.tick_on_show, desk.editing.session) == (tick, session)
    desk.key("Comma")
    replayed = desk.editing.session
    desk.frame(Key("ShiftLeft", True), Key("Comma", True))
    assert replayed is not session and (desk.tick_on_show, desk.editing.session) == (540, replayed)
    desk.frame(Key("ArrowLeft", True), Key("ShiftLeft", False))
    assert desk.scene.ticks == 541


def test_a_past_frame_has_the_images_that_it_had_and_fits_the_window_as_it_now_is(desk):
    first, second = RegisterImage("sign", b"first"), RegisterImage("sign", b"second")
    desk.key("F3")
    for request in first, second:
        desk.scene.stage.platform.request(request)
        desk.frame(count=2)
    desk.frame(Key("F4", True), Resized(400, 240, 2), ms=0)
    for code, image in ("Comma", second), ("Comma", first), ("Period", second):
        desk.key(code)
        assert desk.platform.asked(RegisterImage)[-1] == image
        assert desk.frame().numbers[:4] == [SPACE, 4 * desk.scene.stage.ui.scale, 80, 0]


ROOMS = """
    def __init__(self, stage, number=1):
        super().__init__(stage)
        self.number, self.ticks = number, 0
    def tick(self, controls):
        self.ticks += 1
        if self.ticks == rules.CUTSCENE:
            self.stage.show(Meadow(self.stage, 2) if self.number == 1 else Cave(self.stage))
"""


def in_rooms(desk, ticks):
    desk.maker.save({"main.py": main_py(ROOMS, "import rules\nclass Cave(Scene): pass")})
    desk.save("CUTSCENE = 10")
    desk.frame(count=ticks)


@pytest.mark.parametrize(("ticks", "played_to"), [(15, "meadow (scene 2)"), (25, "cave (scene 3)")])
def test_a_cutscene_that_is_made_longer_says_where_the_old_input_led(desk, ticks, played_to):
    in_rooms(desk, ticks)
    assert desk.editing.session.app.state()["scene"] == played_to.split()[0]
    desk.save("CUTSCENE = 100")
    assert desk.scene.stage.message.text.endswith(f"now ends in meadow (scene 1), not in {played_to}.")


def test_a_game_too_long_to_replay_restarts_at_its_scene_and_carries_on_from_there(desk, monkeypatch):
    in_rooms(desk, 25)
    monkeypatch.setattr(hot_reload, "PATIENCE", 0)
    desk.save("CUTSCENE = 11")
    assert (type(desk.scene).__name__, desk.words[:18]) == ("Cave", "Restarted at cave:")
    monkeypatch.setattr(hot_reload, "PATIENCE", 10)
    desk.frame(count=7)
    desk.save("CUTSCENE = 12")
    assert (type(desk.scene).__name__, desk.editing.session.ticks) == ("Cave", 7)


@pytest.mark.parametrize("module", ["lib.enemies.bat", "build.bat", "site_map.tests.bat"])
def test_an_edit_is_seen_and_taken_up_in_any_folder_with_no_init_file(desk, module):
    path = f"{module.replace('.', '/')}.py"
    desk.maker.save({path: "GRAVITY = 0.2"})
    desk.save(f"from {module} import GRAVITY")
    desk.jump(10)
    with FileWatcher(desk.maker.folder, ()) as watcher:
        for gravity in 0.3, 0.15:
            last = watcher.version
            desk.maker.save({path: f"GRAVITY = {gravity}"})
            assert watcher.wait_for_change(last, 10) != last
            desk.editing.edited()
            assert (desk.editing.error, desk.scene.body.y) == ("", pytest.approx(height(gravity, 10)))
