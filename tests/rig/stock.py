"""What a stock `pygbag .` makes of a working checkout."""

import shutil
import subprocess
import sys
from pathlib import Path

from skykit.tools.files import read_tree, write_tree
from tests.checkout import ROOT

# Runs an unpacked archive under pygbag's own stepper.
STEPPER = """
import runpy, sys
sys.path.insert(0, ".")
import pygbag, aio
aio.cross.simulator = True
from skykit.engine.app.app import App

apps, make = [], App.__init__
App.__init__ = lambda app, *given: make(app, *given) or apps.append(app)
runpy.run_path("main.py", run_name="__main__")
counts = []
for _ in range(20):
    aio.loop.call_soon(lambda: None)
    aio.step()
    counts.append(apps[0].state()["frames"] if apps and apps[0].stage.scenes else 0)
print("frames", counts[-1] - counts[-11], "of", apps[0].state()["scene"], sys.modules["skykit"].__file__)
"""


def stock_site(folder):
    copy = folder / "skyslice"
    shutil.copytree(ROOT, copy, ignore=shutil.ignore_patterns(".*", "node_modules", "build", "__pycache__"))
    clutter = (".venv/lib/site.py", "web/node_modules/a/b.js", "site/index.html", "game/__pycache__/a.txt")
    caches = (f".{tool}_cache/v/entry" for tool in ("pytest", "ruff", "mypy", "import_linter"))
    write_tree(copy, dict.fromkeys([*clutter, *caches, "docs/page.md", ".ci/run"], b""))
    return read_tree(packed_by_stock_pygbag(copy))


def packed_by_stock_pygbag(game):
    """Returns the site's folder. Without a local template and icon, pygbag would ask its CDN."""
    write_tree(
        game.parent, {"page.tmpl": Path(__file__).with_name("stock.tmpl").read_bytes(), "icon.png": b""}
    )
    options = ["--build", "--template", "../page.tmpl", "--icon", "../icon.png"]
    subprocess.run(
        [sys.executable, "-m", "pygbag", *options, "."],
        cwd=game,
        check=True,
        capture_output=True,
        timeout=120,
    )
    return game / "build/web"
