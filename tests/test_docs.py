"""The manual's own code and links."""

import os
import re
import shutil
import subprocess
import sys
from types import ModuleType

import pytest

import skykit
from game.formats.sky import read_level
from game.play.journey.terrain import Terrain
from game.play.modes import RULES
from game.scenes import SCENES
from skykit import Documents
from skykit.tools import reference
from tests.checkout import ROOT, blocks, patched
from tests.fakes import FakePlatform, skyslice

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def test_the_example_level_opens():
    terrain = Terrain(read_level(blocks("levels.md", "json")[0]))
    assert [item.kind for item in terrain.items] == ["cube", "cube", "start", "goal", "sign"]


def test_the_reference_is_current():
    written = (ROOT / "docs/reference.md").read_text(encoding="utf-8")
    assert written == reference.page(), "run: python -m skykit.tools.reference docs/reference.md"


def test_the_reference_explains_every_public_name():
    entries = dict(re.findall(r"^### (\w+)\n(.*?)(?=^##|\Z)", reference.page(), re.MULTILINE | re.DOTALL))
    words = {name: re.sub(r"```.*?```|`.*?`", "", entries[name], flags=re.DOTALL) for name in skykit.__all__}
    assert [name for name in words if len(words[name].split()) < 3] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_every_link_leads_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        found = page.parent / target if target else page
        assert found.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", found.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_commands_that_windows_powershell_refuses_have_a_form_that_it_takes(page):
    forms = "".join(blocks(page, "powershell"))
    assert "&&" not in forms and "/bin/" not in forms
    assert forms or " && " not in page.read_text(encoding="utf-8")


def test_the_storage_example_stores_what_it_says():
    platform = FakePlatform()
    exec(blocks("storage.md", "python")[0], {"platform": platform})
    assert [each.text for each in Documents(platform).all()] == ["Dusk\nA better line"]
    assert platform.storage["best"] == "120"


def test_the_recipes_mode_plays_keeps_its_best_and_replays(monkeypatch):
    for source in blocks("contributing.md", "python")[-2:]:
        module = ModuleType(source.split()[1].removesuffix(".py").replace("/", "."))
        monkeypatch.setitem(sys.modules, module.__name__, module)
        exec(source, module.__dict__)
    monkeypatch.setitem(RULES, "sprint", "game.play.sprint")
    monkeypatch.setitem(SCENES, "sprint", "game.scenes.sprint:Sprint")
    player = skyslice("sprint")
    player.key("Space", "Space", "Space")
    player.until(lambda _: "Again" in player.labels)
    assert player.stage.profile.save.bests == {"sprint": 3}
    assert player.stage.replay(player.stage.recording())["score"] == 3


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_every_source_file_that_is_named_exists(page):
    named = re.findall(
        r"`((?:game|skykit|tests|web|\.ci|\.github)/[\w./-]+)`", page.read_text(encoding="utf-8")
    )
    assert [path for path in named if not (ROOT / path).exists()] == []


def test_a_checkout_with_the_recipes_robot_tile_and_draw_command_plays_and_paints_them(tmp_path):
    for folder in "game", "skykit", "assets", "tests", "web/js":
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("node_modules"))
    shutil.copy(ROOT / "main.py", tmp_path)
    additions = re.findall(r'# (\S+), beside "(\w+)".*\n(.*\n)', "".join(blocks("contributing.md", "python")))
    for name, neighbour, line in additions:
        path = tmp_path / name
        beside = rf'^( +)(?=(Kind\(|f?)"{neighbour}["-])'
        source = re.sub(beside, rf"\1{line}\1", path.read_text(encoding="utf-8"), count=1, flags=re.MULTILINE)
        path.write_text(source, encoding="utf-8")
    _, *parts = re.split(r"--- (\S+)\n", blocks("contributing.md", "diff")[0])
    for name, diff in zip(parts[::2], parts[1::2], strict=True):
        path = tmp_path / name
        path.write_text(patched(path.read_text(encoding="utf-8"), diff), encoding="utf-8")

    for words in (
        ["game.tools.art"],
        [
            *("pytest", "-n", "0"),
            "tests/recipes.py",
            "tests/game/test_kinds.py",
            "-k",
            "guard or glass or ellipse or share",
        ],
    ):
        command, alone = [sys.executable, "-m", *words], os.environ | {"PYTHONPATH": "", "PYTEST_ADDOPTS": ""}
        done = subprocess.run(command, cwd=tmp_path, env=alone, capture_output=True, text=True, timeout=200)
        assert done.returncode == 0, done.stdout + done.stderr
