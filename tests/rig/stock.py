"""What a stock `pygbag .` makes of a working checkout."""

import shutil
import subprocess
import sys
from pathlib import Path

from game.identity import SLUG
from game.tools.assets import ROOT
from skykit.tools.files import read_tree, write_tree


def stock_site(folder):
    copy = folder / SLUG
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
