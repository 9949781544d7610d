"""What the real pygbag packs, and its own stepper running it."""

import io
import re
import subprocess
import sys
import zipfile

from game.project import PROJECT
from skykit.tools.contents.sources import game_tree
from skykit.tools.site.pygbag_page import pygbag_page
from tests.browser.server import path_of
from tests.rig.stock import STEPPER, stock_site


def test_the_unpacked_archive_advances_one_frame_a_step_under_pygbags_stepper(tmp_path):
    page = pygbag_page(PROJECT, game_tree(PROJECT), "")
    zipfile.ZipFile(io.BytesIO(page[path_of(page, "skyslice.apk")])).extractall(tmp_path)
    done = subprocess.run(
        [sys.executable, "-c", STEPPER], cwd=tmp_path / "assets", capture_output=True, text=True, timeout=120
    )
    assert "frames 10 of title" in done.stdout, done.stderr
    assert tmp_path.name in done.stdout


def test_stock_pygbag_packs_only_the_game_from_a_working_checkout(tmp_path):
    archive = io.BytesIO(stock_site(tmp_path)["skyslice.apk"])
    packed = {name.removeprefix("assets/") for name in zipfile.ZipFile(archive).namelist()}
    needed = {name.replace("assets/font", "skykit/assets/font") for name in game_tree(PROJECT)}
    assert needed - packed == {"pyproject.toml"}
    assert all(re.fullmatch(r"game/(?!tools).*\.py", name) for name in packed - needed)
