"""What the real pygbag packs, and its own stepper running it."""

import io
import shutil
import subprocess
import sys
import zipfile

from game.hosts.assets import ROOT
from game.identity import SLUG
from game.tools.site.files import write_tree
from game.tools.site.pygbag_page import ARCHIVE, pygbag_page
from game.tools.site.sources import game_tree, outside_imports

STEPPER = """
import runpy, sys
sys.path.insert(0, ".")
import pygbag, aio
aio.cross.simulator = True
from game.app import App

apps, make = [], App.__init__
App.__init__ = lambda app, *given: make(app, *given) or apps.append(app)
runpy.run_path("main.py", run_name="__main__")
counts = []
for _ in range(20):
    aio.loop.call_soon(lambda: None)
    aio.step()
    counts.append(apps[0].state()["frames"] if apps else 0)
print("frames", counts[-1] - counts[-11], "of", apps[0].state()["scene"], sys.modules["game"].__file__)
"""


def test_the_unpacked_archive_advances_one_frame_a_step_under_pygbags_stepper(tmp_path):
    zipfile.ZipFile(io.BytesIO(pygbag_page(game_tree(), "")[ARCHIVE])).extractall(tmp_path)
    done = subprocess.run(
        [sys.executable, "-c", STEPPER], cwd=tmp_path / "assets", capture_output=True, text=True, timeout=120
    )
    assert "frames 10 of title" in done.stdout, done.stderr
    assert tmp_path.name in done.stdout


def test_stock_pygbag_packs_only_the_game_from_a_working_checkout(tmp_path):
    copy = tmp_path / SLUG
    shutil.copytree(ROOT, copy, ignore=shutil.ignore_patterns(".*", "node_modules", "build", "__pycache__"))
    clutter = (".venv/lib/site.py", "web/node_modules/a/b.js", "site/index.html", "game/__pycache__/a.txt")
    caches = (f".{tool}_cache/v/entry" for tool in ("pytest", "ruff", "mypy", "import_linter"))
    write_tree(copy, dict.fromkeys([*clutter, *caches, "docs/page.md", ".ci/run"], b""))
    write_tree(tmp_path, {"page.tmpl": b"{{cookiecutter.archive}}", "icon.png": b""})
    options = ["--build", "--template", "../page.tmpl", "--icon", "../icon.png"]
    subprocess.run([sys.executable, "-m", "pygbag", *options, "."], cwd=copy, check=True, timeout=120)

    packed = {
        name.removeprefix("assets/") for name in zipfile.ZipFile(copy / "build/web" / ARCHIVE).namelist()
    }
    assert packed - {"LICENSE"} == {name for name in game_tree() if not name.endswith(".mp3")}


def test_the_game_needs_no_module_that_pygbags_python_lacks():
    sent = {name: code for name, code in game_tree().items() if name != "game/hosts/sdl/desktop.py"}
    used = {name.partition(".")[0] for name in outside_imports(sent)}
    assert "json" in used
    assert not used & {
        "statistics",
        "wave",
        "timeit",
        "graphlib",
        "cProfile",
        "decimal",
        "threading",
        "subprocess",
    }
