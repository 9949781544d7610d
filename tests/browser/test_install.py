"""Installed from a wheel or a git URL, away from the checkout: Skyslice itself, and a new project."""

import os
import shutil
import subprocess
import sys
import tomllib
import zipfile
from contextlib import ExitStack
from io import BytesIO

import pytest
import yaml

from game.tools.assets import ROOT
from skykit.tools.files import read_tree
from tests import needs
from tests.browser.server import path_of, plain
from tests.browser.test_publishing import CONTROLLED
from tests.browser.test_saves import run_briefly
from tests.display import started
from tests.installed import Environment, build_wheel
from tests.rig.site import in_rig, rig_files
from tests.rig.stock import packed_by_stock_pygbag


@pytest.fixture(scope="module", params=["wheel", pytest.param("git", marks=pytest.mark.slow)])
def installed(request, tmp_path_factory, site):
    folder = tmp_path_factory.mktemp("installed")
    if request.param == "wheel":
        wheel = build_wheel(folder)
        names = zipfile.ZipFile(wheel).namelist()
        assert all(name.startswith(("game/", "skykit/", "skyslice-")) for name in names)
        assert {f"skykit/examples/{name}" for name in read_tree(ROOT / "skykit/examples")} <= set(names)
        assert not [name for name in names if "node_modules" in name]
        return Environment(folder / "venv", wheel, "pytest")
    if not (ROOT / ".git").exists():
        pytest.skip("this is not a git checkout")
    environment = Environment(folder / "venv", "pip", "pytest")
    commit = subprocess.check_output(["git", "rev-parse", "HEAD"], cwd=ROOT, text=True).strip()
    environment.run(folder, "pip", "install", "--quiet", f"git+{ROOT.as_uri()}@{commit}")
    return environment


@pytest.fixture
def play_served(installed, server, play):
    """Runs `skyslice web` or `skykit web` in a folder, and opens its page."""

    def play_served(folder, program):
        command = [installed.scripts / program, "web", "--port", "0", "--no-open"]
        web = started(stack, *command, cwd=folder, env=installed.variables, stdout=subprocess.PIPE)
        address = next(line for line in web.stdout if line.startswith("Playing at")).split()[2]
        home, server.home = server.home, address
        tab, server.home = play(), home
        return tab

    with ExitStack() as stack:
        yield play_served


def test_skyslice_plays_as_it_is_served_and_as_it_is_built(
    installed, play_served, play, server, site, tmp_path
):
    installed.run(tmp_path, "skyslice", "shot", "--size", "320x200", "--out", "a.png")
    assert (tmp_path / "a.png").stat().st_size > 5000
    run_briefly(play_served(tmp_path, "skyslice"))

    installed.run(tmp_path, "skyslice", "build", "--out", "site")
    built = read_tree(tmp_path / "site")
    assert sorted(map(plain, built)) == sorted(map(plain, site))
    server.publish(built)
    run_briefly(play())


@pytest.fixture
def meadow(installed, tmp_path):
    installed.run(tmp_path, "skykit", "new", "meadow")
    return tmp_path / "meadow"


def id_of(project):
    return tomllib.loads((project / "pyproject.toml").read_text(encoding="utf-8"))["tool"]["skykit"]["id"]


def check_that_a_star_is_saved(tab, project):
    """The new game's ball rolls to its first star."""
    tab.page.keyboard.down("ArrowRight")
    tab.page.evaluate("testClock.step(2, 17); testClock.step(24, 66)")
    keys = tab.page.evaluate("Object.keys(localStorage)")
    assert keys and all(key.startswith(f"{id_of(project)}.skykit.saved") for key in keys)


def test_a_new_project_passes_its_test_and_plays_served_built_and_offline(
    installed, meadow, play_served, server, play
):
    installed.run(meadow, "pytest", "-q")
    check_that_a_star_is_saved(play_served(meadow, "skykit"), meadow)

    installed.run(meadow, "skykit", "build", "--out", "site")
    (meadow / "main.py").write_text((meadow / "main.py").read_text().replace('"Meadow"', '"Lawn"'))
    installed.run(meadow, "skykit", "build", "--out", "site")
    site = read_tree(meadow / "site")
    assert not [name for name in site if name.startswith(("sound/", "pygbag/", "packages"))]

    server.publish(site)
    tab = play(worker=True)
    tab.wait_for(CONTROLLED)
    server.publish({})
    tab.page.context.set_offline(True)
    assert tab.reload().page.evaluate("[document.title, lawn === skykit]") == ["Lawn", True]
    check_that_a_star_is_saved(tab, meadow)


def test_a_new_project_opens_its_window(installed, meadow, display):
    variables = installed.variables | {"DISPLAY": display[0], "SDL_VIDEODRIVER": "x11"}
    with ExitStack() as stack:
        game = started(stack, installed.scripts / "python", "main.py", cwd=meadow, env=variables)
        stack.callback(game.kill)
        ask = ["xdotool", "sleep", "0.2", "getactivewindow", "getwindowname"]
        while subprocess.run(ask, env=variables, capture_output=True).stdout != b"Meadow\n":
            assert game.poll() is None
        subprocess.run(["xdotool", "key", "alt+F4"], env=variables, check=True)
        assert game.wait(60) == 0


def test_its_pygbag_page_plays_in_the_rig(installed, meadow, server, play):
    rig = rig_files()
    installed.run(meadow, "skykit", "build", "--out", "site", "--host", "pygbag")
    site = read_tree(meadow / "site")
    archive = zipfile.ZipFile(BytesIO(site[path_of(site, "meadow.apk")]))
    assert not [name for name in archive.namelist() if "/game/" in name or "/vendor/" in name]
    server.publish(in_rig(site, rig, ""))
    check_that_a_star_is_saved(play(), meadow)


def test_what_stock_pygbag_packs_of_it_plays_in_the_rig(installed, meadow, server, visit):
    rig = rig_files()
    installed.run(meadow, "skykit", "build", "--host", "stock", "--out", "build/game")
    server.publish(in_rig(read_tree(packed_by_stock_pygbag(meadow / "build/game")), rig, ""))
    tab = visit()
    tab.wait_for("testClock.ready()")
    tab.page.evaluate("testClock.step(2, 17)")
    check_that_a_star_is_saved(tab, meadow)


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="most of its jobs run on Linux")
def test_a_new_projects_workflow_passes_where_skykits_source_cannot_be_seen(tmp_path, server, play):
    git, bash = needs.program("git"), needs.program("bash")
    mine, project = tmp_path / "mine", tmp_path / "mine/Jo's game"
    Environment(mine / "venv", build_wheel(mine)).run(mine, "skykit", "new", project.name)
    for words in ["init"], ["add", "."], ["-c", "user.name=J", "-c", "user.email=j@", "commit", "-m", "New"]:
        subprocess.run([git, *words], cwd=project, check=True)
    subprocess.run([git, "clone", "--bare", project, tmp_path / "github"], check=True)
    shutil.rmtree(mine)

    for job in "test", "publish", "desktop":  # each on a runner of its own
        checkout, runner = tmp_path / job / "the game", Environment(tmp_path / job / "python", "pip")
        subprocess.run([git, "clone", tmp_path / "github", checkout], check=True)
        workflow = yaml.safe_load((checkout / ".github/workflows/pages.yml").read_bytes())
        variables = runner.variables | {"ADDRESS": server.home, "RUNNER_OS": "Linux", "RUNNER_ARCH": "X64"}
        for step in workflow["jobs"][job]["steps"]:
            if "run" in step:
                subprocess.run([bash, "-ec", step["run"]], cwd=checkout, env=variables, check=True)
            elif "upload" in step["uses"]:
                [artifact] = checkout.glob(step["with"]["path"])

        if job == "publish":
            server.publish(read_tree(artifact))
            check_that_a_star_is_saved(play(), checkout)
    [program] = [
        each for each in zipfile.ZipFile(artifact).infolist() if each.filename.startswith("Jo's Game")
    ]
    assert program.external_attr >> 16 & os.X_OK
