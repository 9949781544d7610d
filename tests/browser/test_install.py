"""Installed by pip, away from the checkout: Skyslice itself, and a new project."""

import os
import subprocess
import sys
import tomllib
import zipfile
from contextlib import ExitStack
from io import BytesIO
from urllib.request import urlopen

import pytest
import yaml

from game.tools.assets import ROOT
from skykit.tools.site.files import read_tree
from skykit.tools.site.pyodide import HELPERS
from tests import needs
from tests.browser.server import packed_names, path_of
from tests.browser.test_publishing import CONTROLLED
from tests.display import started
from tests.rig.site import in_rig, rig_files
from tests.rig.stock import packed_by_stock_pygbag


class Installed:
    """The installed copy comes before the checkout, and its dependencies are this Python's."""

    def __init__(self, folder, source):
        pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--no-build-isolation"]
        subprocess.run([*pip, "--target", folder, source], check=True)
        self.folder, self.environment = folder, os.environ | {"PYTHONPATH": str(folder)}

    def command(self, name, *words):
        return [sys.executable, self.folder / "bin" / name, *words]

    def run(self, folder, *command):
        subprocess.run(self.command(*command), cwd=folder, env=self.environment, check=True)


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("installed")
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder], cwd=ROOT, check=True
    )
    wheel = next(folder.glob("*.whl"))
    names = zipfile.ZipFile(wheel).namelist()
    assert all(
        name.startswith(("game/", "skykit/", "skyslice-")) and "node_modules" not in name for name in names
    )
    examples = {f"skykit/examples/{name}" for name in read_tree(ROOT / "skykit/examples")}
    assert examples <= set(names)
    return Installed(folder / "packages", wheel)


def test_the_installed_game_takes_a_shot_and_builds_and_serves_its_site(installed, site, tmp_path):
    installed.run(tmp_path, "skyslice", "shot", "--size", "320x200", "--out", "a.png")
    assert (tmp_path / "a.png").stat().st_size > 5000
    installed.run(tmp_path, "skyslice", "build", "--out", "site")
    built = read_tree(tmp_path / "site")
    assert [name for name in site | built if site.get(name) != built.get(name)] == []

    with ExitStack() as stack:
        command = installed.command("skyslice", "web", "--port", "0", "--no-open")
        web = started(stack, *command, cwd=tmp_path, env=installed.environment, stdout=subprocess.PIPE)
        address = next(line for line in web.stdout if line.startswith("Playing at")).split()[2]
        for page in "", "pygbag/":
            with urlopen(address + page) as answer:
                assert b"<title>Skyslice" in answer.read()


@pytest.fixture
def meadow(installed, tmp_path):
    installed.run(tmp_path, "skykit", "new", "meadow")
    return tmp_path / "meadow"


def test_a_new_project_passes_its_test_and_opens_its_window(installed, meadow, display):
    subprocess.run([sys.executable, "-m", "pytest", "-q"], cwd=meadow, env=installed.environment, check=True)
    [requirement] = tomllib.loads((meadow / "pyproject.toml").read_text())["project"]["dependencies"]
    assert requirement.startswith("skyslice @ file://") and requirement.endswith(".whl")
    assert "publish" in yaml.safe_load((meadow / ".github/workflows/pages.yml").read_bytes())["jobs"]
    again = subprocess.run(
        installed.command("skykit", "new", meadow), env=installed.environment, capture_output=True
    )
    assert b"is already there" in again.stderr

    environment = installed.environment | {"DISPLAY": display[0], "SDL_VIDEODRIVER": "x11"}
    with ExitStack() as stack:
        game = started(stack, sys.executable, "main.py", cwd=meadow, env=environment)
        stack.callback(game.kill)
        ask = ["xdotool", "sleep", "0.2", "getactivewindow", "getwindowname"]
        while subprocess.run(ask, env=environment, capture_output=True).stdout != b"Meadow\n":
            assert game.poll() is None
        subprocess.run(["xdotool", "key", "alt+F4"], env=environment, check=True)
        assert game.wait(60) == 0


def test_its_site_holds_nothing_of_skyslice_and_plays_offline(installed, meadow, server, play):
    needs.program("npm")
    installed.run(meadow, "skykit", "build", "--out", "site")
    site = read_tree(meadow / "site")
    assert packed_names(site, "game") == {"main.pyc", "assets.json"}
    assert all(name.startswith(("skykit/", *HELPERS)) for name in packed_names(site, "kit"))
    assert not [name for name in site if name.startswith(("sound/", "pygbag/"))]

    server.publish(site)
    tab = play(worker=True)
    tab.wait_for(CONTROLLED)
    server.publish({})
    tab.page.context.set_offline(True)
    tab.reload().page.keyboard.down("ArrowRight")
    tab.step(70)
    assert tab.page.evaluate("[meadow === skykit, Object.keys(localStorage)]") == [
        True,
        ["meadow.skykit.saved"],
    ]


def test_its_pygbag_page_plays_in_the_rig(installed, meadow, server, play):
    rig = rig_files()
    installed.run(meadow, "skykit", "build", "--out", "site", "--host", "pygbag")
    site = read_tree(meadow / "site")
    assert not [
        name
        for name in zipfile.ZipFile(BytesIO(site[path_of(site, "meadow.apk")])).namelist()
        if "/game/" in name
    ]
    server.publish(in_rig(site, rig, ""))
    tab = play()
    tab.page.keyboard.down("ArrowRight")
    tab.step(70)
    assert '"best":1' in tab.page.evaluate("localStorage['meadow.skykit.saved']")


def test_what_stock_pygbag_packs_of_it_plays_in_the_rig(installed, meadow, server, visit):
    rig = rig_files()
    installed.run(meadow, "skykit", "build", "--host", "stock", "--out", "build/game")
    server.publish(in_rig(read_tree(packed_by_stock_pygbag(meadow / "build/game")), rig, ""))
    tab = visit()
    tab.wait_for("testClock.ready()")
    tab.page.evaluate("testClock.step(2, 17)")
    tab.page.keyboard.down("ArrowRight")
    tab.page.evaluate("testClock.step(20, 66)")
    assert '"best":1' in tab.page.evaluate("localStorage['meadow.skykit.saved']")


def test_a_project_made_from_a_git_install_depends_on_that_commit(tmp_path):
    git = needs.program("git")
    found = subprocess.run([git, "rev-parse", "HEAD"], cwd=ROOT, capture_output=True, text=True)
    if found.returncode:
        pytest.skip("this is not a git checkout")
    Installed(tmp_path / "packages", f"git+{ROOT.as_uri()}@{found.stdout.strip()}").run(
        tmp_path, "skykit", "new", "My Game"
    )
    settings = tomllib.loads((tmp_path / "My Game/pyproject.toml").read_text())["project"]
    assert settings["dependencies"] == [f"skyslice @ git+{ROOT.as_uri()}@{found.stdout.strip()}"]
    assert settings["name"] == "my-game"
