"""Installed from a wheel, away from the checkout."""

import subprocess
import sys
import zipfile
from urllib.request import urlopen

import pytest

from game.tools.assets import ROOT
from skykit.tools.site.files import read_tree
from tests.browser.server import path_of

ENTRY = """
import sys
from importlib.metadata import Distribution
from pathlib import Path
sys.path.insert(0, str(Path(__file__).parent / "packages"))
import game
assert Path(game.__file__).is_relative_to(sys.path[0])
sys.exit(Distribution.at(next(Path(sys.path[0]).glob("*.dist-info"))).entry_points["skyslice"].load()())
"""


@pytest.fixture(scope="module")
def skyslice(tmp_path_factory):
    """The command that starts the installed copy."""
    folder = tmp_path_factory.mktemp("installed")
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder], cwd=ROOT, check=True
    )
    with zipfile.ZipFile(next(folder.glob("*.whl"))) as wheel:
        assert not [
            name
            for name in wheel.namelist()
            if "node_modules" in name or not name.startswith(("game/", "skyslice-"))
        ]
        wheel.extractall(folder / "packages")
    (folder / "skyslice.py").write_text(ENTRY)
    return [sys.executable, folder / "skyslice.py"]


def test_the_installed_game_takes_a_shot(skyslice, tmp_path):
    subprocess.run([*skyslice, "shot", "--size", "320x200", "--out", "a.png"], cwd=tmp_path, check=True)
    assert (tmp_path / "a.png").stat().st_size > 5000


def test_the_installed_game_builds_and_serves_the_same_site(skyslice, site, tmp_path):
    subprocess.run([*skyslice, "build", "--out", "site"], cwd=tmp_path, check=True)
    built = read_tree(tmp_path / "site")
    assert [name for name in site | built if site.get(name) != built.get(name)] == []

    command = [*skyslice, "web", "--port", "0", "--no-open"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as web:
        try:
            address = next(line for line in web.stdout if line.startswith("Playing at")).split()[2]
            with urlopen(address) as page, urlopen(address + path_of(site, "game.pack")) as game:
                assert b'"worker": null' in page.read()
                assert game.read() == site[path_of(site, "game.pack")]
        finally:
            web.kill()
