"""The tutorial and the guide, followed as they are printed, in a project's own folder."""

import json
import re
import shlex
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pygame
import pytest

from skykit import (
    TICK_MS,
    FocusLost,
    Key,
    LaunchOptions,
    PlayMusic,
    PlaySound,
    Resized,
    ShowCursor,
    TextEntered,
)
from skykit.devtools.hot_reload import HotReload
from skykit.engine.keycodes import check_code
from skykit.hosts.sdl.folder_assets import FolderAssets
from skykit.runtime.diagnostics import describe
from skykit.runtime.session import Session
from skykit.testing import FakePlatform, Player
from skykit.tools.cli import main
from skykit.tools.site.python.packages import requirements
from skykit.tools.starting_points import EXAMPLES
from tests.checkout import ROOT, blocks, patched
from tests.drawn import placed
from tests.projects import BLUE, GREEN, RED, main_py, picture_file, stripes, tone
from tests.rig.stock import STEPPER, packed_by_stock_pygbag

ASSETS = {
    "assets/art/hero.png": picture_file(stripes(RED, GREEN, BLUE, GREEN)),
    "assets/art/hills.png": picture_file(stripes(BLUE, BLUE, BLUE, BLUE)),
    "assets/art/panel.png": picture_file(stripes(BLUE, side=24)),
    "assets/locale/de.po": blocks("guide/languages.md", "po")[0],
    "assets/font/plain.ttf": Path(pygame.__file__).with_name("freesansbold.ttf").read_bytes(),
    "assets/sound/jump.wav": tone("WAV"),
    "assets/sound/rain.wav": tone("WAV"),
    "assets/sound/theme.ogg": tone("OGG"),
}


def text_of(page):
    return (ROOT / "docs" / page).read_text(encoding="utf-8")


def code_of(page, *, tests=False):
    return "\n".join(each for each in blocks(page, "python") if each.startswith("# test_game.py") == tests)


def run_tests_of(page):
    names = {}
    exec(code_of(page, tests=True), names)
    tests = [each for name, each in names.items() if name.startswith("test_")]
    assert tests
    for test in tests:
        test()


@pytest.fixture
def project(maker, monkeypatch):
    """A page's project, or one that starts in a scene of that page."""
    monkeypatch.chdir(maker.folder)

    def project(page, start=""):
        ending = (
            f"\nfrom skykit import Project\nPROJECT = Project(name='Guide', start={start})" if start else ""
        )
        return maker.project(ASSETS | {"main.py": code_of(f"guide/{page}.md") + ending})

    return project


def test_the_tutorial_from_new_to_its_test(maker):
    assert main(["new", str(maker.folder)]) == 0
    old, new = re.search(r"change `(.*?)` to `(.*?)`", text_of("tutorial.md")).groups()
    source = (maker.folder / "main.py").read_text(encoding="utf-8").replace(old, new)
    field = Player(maker.project({"main.py": source}), size=(400, 440)).picture().get_at((100, 300))
    assert field == pygame.Color(new.strip('"'))

    source = code_of("tutorial.md")
    player = Player(maker.project({"main.py": source}), size=(390, 844))
    bird = player.scene.bird
    for _ in range(600):
        gem = min((gem for gem in player.scene.gems if gem.x + 28 > bird.x), key=lambda gem: gem.x)
        player.pad(*["PadA"] * (bird.y + bird.vy / 6 > gem.y))
    assert player.scene.score >= 5 and str(player.scene.score) in player.texts

    shutil.copytree(EXAMPLES / "glide/assets", maker.folder / "assets")
    player = Player(maker.project({"main.py": patched(source, blocks("tutorial.md", "diff")[0])}))
    player.wait(30)
    assert len(player.out.pictures) == 4
    run_tests_of("tutorial.md")


def test_the_guide_lists_every_page_and_example():
    index = text_of("guide/README.md")
    pages = [page.name for page in (ROOT / "docs/guide").glob("*.md") if page.name != "README.md"]
    examples = [f"examples/{each.parent.name}/main.py" for each in EXAMPLES.glob("*/main.py")]
    assert [name for name in pages + examples if f"{name})" not in index] == []


def test_pictures(project):
    player = Player(project("pictures"), size=(320, 240))
    assert player.picture().get_at((160, 170))[:3] == RED
    player.wait(8)
    assert player.picture().get_at((160, 170))[:3] == GREEN
    assert player.texts == ["Field", "Поле"]


def test_a_backdrop_fills_the_width_at_the_height_that_it_says(project):
    player = Player(project("pictures", "Road"), size=(160, 120))
    player.wait(20)
    picture = player.picture()
    assert [picture.get_at((x, y))[:3] == BLUE for x in (0, 159) for y in (73, 74)] == [False, True] * 2


def test_atlases(project, maker):
    names = "coin.png", "walk_1.png", "walk_2.png"
    frames = {name: {"frame": {"x": 16 * at, "y": 0, "w": 16, "h": 16}} for at, name in enumerate(names)}
    maker.save({"assets/art/things.json": json.dumps({"frames": frames, "meta": {"image": "hero.png"}})})
    player = Player(project("atlases", "Street"), size=(160, 120))
    assert [player.picture().get_at(at)[:3] for at in ((40, 30), (80, 60))] == [RED, GREEN]
    player.wait(8)
    assert player.picture().get_at((80, 60))[:3] == BLUE


def test_masks(project, maker):
    quarry, hero = project("atlases", "Quarry"), stripes(RED)
    hero.paste((255, 0, 255), (10, 0, 16, 16))
    art = {"hero": hero, "rock": stripes(GREEN), "level": stripes(RED, BLUE, side=1)}
    maker.save({f"assets/art/{name}.png": picture_file(image) for name, image in art.items()})
    player = Player(quarry, size=(160, 120))
    player.hold("ArrowRight", frames=60)
    assert player.scene.x == 6
    assert [player.picture().get_at((x, 65))[:3] for x in (95, 96)] == [RED, GREEN]


def test_effects(project):
    def colours(scene, *places):
        picture = Player(project("effects", scene), size=(160, 120)).picture()
        return [picture.get_at((80 + x, 60 + y))[:3] for x, y in places]

    beam, load = colours("Crane", (-30, 0), (22, 10))
    assert beam == (64, 64, 64) and load == pytest.approx([part / 2 for part in RED], abs=2)
    warm, cold, dark = colours("Cave", (-20, 0), (45, 20), (70, -50))
    assert warm[0] > 240 and cold[2] > 240 > 100 > cold[0] and dark == pytest.approx((16, 16, 48), abs=3)
    lit, unlit = colours("Camp", (-20, 0), (70, -50))
    assert lit == pytest.approx(warm, abs=3) and unlit == dark
    assert colours("Static", (-75, -55), (-65, -55)) == [(0, 0, 0), (37, 0, 0)]
    assert colours("Parade", (-60, 3), (-40, -7)) == [RED, BLUE]


def test_sound(project):
    player = Player(project("sound", "Hall"))
    player.key("Space", "KeyM")
    assert player.sounds == ["jump"]
    assert [each.name for each in player.platform.asked(PlayMusic)] == ["theme", ""]


def test_a_loop_is_steered_and_stopped(project):
    player = Player(project("sound", "Storm"))
    assert player.loops == [PlaySound("rain", 0.6, 1.1, -0.3, loop=True)]
    player.key("right", "up")
    assert player.loops == [PlaySound("rain", 0.6, 2.2, 1, loop=True)]
    player.key("Space")
    assert player.loops == []


def test_the_cursor_is_hidden_except_in_the_pause_menu(project):
    player = Player(project("input", "Sights"))
    player.key("KeyP", "KeyP")
    assert [each.on for each in player.platform.asked(ShowCursor)] == [False, True, False]


def test_input(project):
    player = Player(project("input"))
    player.hold("KeyD", "Space", frames=12)
    assert player.scene.x == pytest.approx(60) and player.texts == ["Hold Space to dash"]
    player.click(*player.place(30, -20))
    assert player.scene.target == pytest.approx((30, -20))
    player.pad(aim=(0, 1))
    assert player.scene.target == pytest.approx((60, 60))
    player.drag((100, 400), (100, 300), (100, 200))
    assert player.scene.y < 0 and {"move", "aim", "dash"} <= set(player.state["touch"])


def test_players(project):
    player = Player(project("players"))
    player.hold("KeyA", "ArrowRight", "ShiftRight", frames=6)
    player.pad(stick=(1, 0), id=5)
    assert player.scene.places == pytest.approx({1: -12, 2: 30, 3: 2})


def test_a_stack_of_crates_stands_until_the_ball_swings_into_it(project):
    player = Player(project("packages", "Yard"))
    top = player.scene.crates[-1]
    player.wait(30)
    assert tuple(top.position) == pytest.approx((30, 60), abs=3)
    player.wait(150)
    assert top.position.y > 120 and player.scene.ball.position.get_distance((0, -130)) == pytest.approx(
        250, abs=2
    )


def test_each_code_that_is_listed_exists():
    codes = re.findall(
        r"`([A-Z]\w+)`", "".join(re.findall(r"^\|.*", text_of("guide/input.md"), re.MULTILINE))
    )
    assert len(codes) > 30
    for code in codes:
        check_code(code)


def test_scenes_and_testing(project):
    player = Player(project("scenes"))
    run_tests_of("guide/testing.md")
    player.key("Enter", "KeyP")
    assert "Keys" in player.labels
    player.tap("Resume")
    player.wait(180)
    player.tap("Menu")
    assert (player.state["scene"], player.stage.saved["rounds"]) == ("title", 1)


def test_transitions(project):
    player = Player(project("scenes", "Room"))
    player.key("right", "right")
    player.wait(40)
    assert player.scene.number == 2
    player.key("up")
    player.until(lambda _: player.scene.number == 1, frames=15)


def test_scripts_which_come_back_to_the_same_line_after_an_edit(project, maker):
    village, platform = project("scripts"), FakePlatform()
    run_tests_of("guide/scripts.md")
    platform.assets = FolderAssets(village)
    session = Session(village, platform, platform.assets, LaunchOptions())
    editing = HotReload(session, maker.folder, lambda project: None, pytest.fail)
    for events in [Resized(800, 600)], [], [Key("Escape", True)], [TextEntered("Ada")], [Key("KeyD", True)]:
        editing.frame(TICK_MS, events)
    for _ in range(90):
        out = editing.frame(TICK_MS, [])
    assert "Well met, Ada." in out.texts
    maker.save({"game.replay": session.crash_report().text})
    assert "Well met, Ada." in Player.replay(village, maker.folder / "game.replay").texts
    maker.save({"main.py": code_of("guide/scripts.md").replace("Well met", "Hello")})
    editing.edited()
    assert "Hello, Ada." in editing.frame(TICK_MS, []).texts


def test_interface(project):
    player = Player(project("interface", "Title"), size=(320, 568))
    player.wait(11)
    assert "Long " in player.texts
    player = Player(project("interface"), size=(320, 568))
    player.tap("Bag")
    assert player.picture().get_at((14, 284))[:3] == BLUE
    player.tap("Stone 25")
    assert player.texts[:2] == ["Stone 25", "Bag"]


def test_languages(project):
    player = Player(project("languages"), language="de-AT")
    assert player.texts[:3] == ["3 Münzen", "Lampe kaufen", "Rope kaufen"]
    player.tap("Language")
    player.tap("English")
    assert player.texts[:2] == ["3 coins", "Buy: Lamp"]


def test_packages(project):
    needed = requirements({"pyproject.toml": blocks("guide/packages.md", "toml")[0].encode()})
    assert [each.name for each in needed] == ["numpy", "tzdata"]
    picture = Player(project("packages", "Wave"), size=(640, 480)).picture()
    assert picture.get_at((320, 240)) == pygame.Color("#35e0c8")


def test_the_jump_is_edited_in_the_air_and_stepped_back(project, maker):
    jump, platform = project("editing"), FakePlatform()
    platform.assets = FolderAssets(jump)
    session = Session(jump, platform, platform.assets, LaunchOptions())
    editing = HotReload(session, maker.folder, lambda project: None, pytest.fail)
    for events in [Resized(200, 200)], [Key("Space", True)], *[[]] * 9:
        editing.frame(TICK_MS, events)

    def height():
        return -editing.session.app.stage.scenes[0].body.y

    before = height()
    editing.frame(TICK_MS, [FocusLost()])
    maker.save({"main.py": code_of("guide/editing.md").replace("GRAVITY = 900", "GRAVITY = 0")})
    editing.edited()
    assert 0 < before < height() == pytest.approx(50)
    editing.frame(TICK_MS, [Key("F4", True), Key("Comma", True), Key("Enter", True)])
    assert height() == pytest.approx(45)


def test_the_jumps_crash_fails_a_test_until_it_is_mended(project, maker):
    player = Player(project("editing"))
    with pytest.raises(ZeroDivisionError):
        player.key("Space", "Space", "Space")
    maker.save({"crash.replay": player.recording()})
    with pytest.raises(ZeroDivisionError):
        run_tests_of("guide/editing.md")
    maker.project({"main.py": code_of("guide/editing.md").replace("600 / self.jumps_left", "300")})
    run_tests_of("guide/editing.md")


MISTAKES = re.findall(
    r"^\| `(.*)` \| `(.*)` \|", text_of("guide/editing.md").split("## Mistakes")[1], re.MULTILINE
)


@pytest.mark.parametrize(("line", "words"), MISTAKES)
def test_a_mistake_gives_the_words_that_are_printed(maker, line, words):
    method = "draw(self, out, blend)" if line.startswith("out.") else "tick(self, controls)"
    project = maker.project(ASSETS | {"main.py": main_py(f"def {method}:\n    {line}")})
    with pytest.raises((LookupError, TypeError)) as raised:
        Player(project).wait(1)
    assert re.fullmatch(rf"main.py, line \d+: \w+: {re.escape(words)}", describe(raised.value, maker.folder))


def test_coming_from_pygame(project):
    player = Player(project("pygame"), size=(320, 240))
    player.hold("ArrowRight", "Space", frames=10)
    assert [(x, y) for _, x, y in placed(player.out)] == [(60, 100)] and player.sounds == ["jump"]


def test_stock_pygbag_packs_a_project_which_then_runs_under_its_stepper(project, maker, tmp_path):
    project("pygame")
    build, go, pack = map(shlex.split, blocks("guide/pygame.md", "sh")[0].splitlines())
    assert main(build[1:]) == 0 and pack == ["pygbag", "."]
    archive = packed_by_stock_pygbag(maker.folder / go[1]) / "game.apk"
    zipfile.ZipFile(archive).extractall(tmp_path / "unpacked")
    folder = tmp_path / "unpacked/assets"
    assert (folder / "assets/sound/jump.ogg").is_file()
    done = subprocess.run(
        [sys.executable, "-c", STEPPER], cwd=folder, capture_output=True, text=True, timeout=120
    )
    assert f"frames 10 of game {folder}" in done.stdout, done.stderr
