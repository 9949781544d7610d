"""Write a small working game, with its test and its workflow for GitHub Pages."""

import json
import re
import secrets
from argparse import ArgumentParser, Namespace
from importlib.util import find_spec
from pathlib import Path

from skykit.engine.app.project import Project
from skykit.engine.app.scene import Scene
from skykit.runtime.game_id import read_pyproject
from skykit.tools.errors import ToolError
from skykit.tools.files import read_tree, write_tree
from skykit.tools.requirement import skykit_source
from skykit.tools.site.python.packages import DISTRIBUTION
from skykit.tools.starting_points import DESTINATIONS, EXAMPLES, TEMPLATES


def add_arguments(parser: ArgumentParser) -> None:
    examples = sorted(path.parent.name for path in EXAMPLES.glob("*/main.py"))
    parser.add_argument("folder", type=Path, metavar="DIR", help="its name becomes the game's")
    parser.add_argument(
        "--from", dest="example", choices=examples, default="starter", help="an example to copy"
    )


def run(args: Namespace) -> None:
    folder: Path = args.folder
    name = " ".join(word[:1].upper() + word[1:] for word in re.findall(r"[^\s_-]+", folder.resolve().name))
    slug = Project(name=name, start=Scene).slug
    source, vendored = skykit_source()
    files = read_tree(EXAMPLES / args.example) | vendored
    packages = read_pyproject(EXAMPLES / args.example).get("project", {}).get("dependencies", [])
    values = {
        "name": name,
        "slug": slug,
        "id": f"{slug[:40]}-{secrets.token_hex(6)}",
        "package": f"{slug}-game" if slug == DISTRIBUTION else slug,  # a package cannot depend on itself
        "requirement": ",\n    ".join(map(json.dumps, [f"{DISTRIBUTION} @ {source}", *packages])),
    }

    named = b"name=" + json.dumps(name, ensure_ascii=False).encode()
    files["main.py"] = re.sub(
        rb'(Project\(\s*)name="[^"]*"', lambda found: found[1] + named, files["main.py"]
    )
    for template, place in DESTINATIONS.items():
        text = (TEMPLATES / template).read_text(encoding="utf-8")
        files[place] = re.sub(r"@([a-z]+)@", lambda found: values[found[1]], text).encode()
    if taken := [path for path in files if (folder / path).exists()]:
        raise ToolError(f"{folder / taken[0]} is already there: choose another folder")
    write_tree(folder, files)

    print(f"Made {name} in {folder}. Go there, and run `skykit web`, `skykit play` or `pytest`.")
    if missing := [package for package in (*packages, "pytest") if not find_spec(package)]:
        print(f"First run `pip install {' '.join(missing)}`.")
    for path in vendored:
        print(f"This Skykit has no public address, so the project holds a copy: commit {path} with the rest.")
