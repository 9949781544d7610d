"""The examples that the playground offers, and the files that make one a project on a computer."""

import ast
import json
import sys
from pathlib import Path

from skykit.runtime.assets import KIT
from skykit.tools.cache import cached
from skykit.tools.files import Tree, put_file, read_tree, zipped
from skykit.tools.programs import run_tool
from skykit.tools.requirement import skykit_source
from skykit.tools.site.python.packages import DISTRIBUTION
from skykit.tools.starting_points import DESTINATIONS, EXAMPLES, TEMPLATES

FIRST = ("glide", "starter")  # a newcomer gets the first of these


def put_examples(files: Tree) -> list[dict[str, str]]:
    names = sorted(path.parent.name for path in EXAMPLES.glob("*/main.py"))
    listing = []
    for name in dict.fromkeys([*FIRST, *names]):
        example = read_tree(EXAMPLES / name)
        example.pop("pyproject.toml", None)  # a download gets a whole one
        about = (ast.get_docstring(ast.parse(example["main.py"])) or "").partition("\n")[0]
        path = put_file(files, f"examples/{name}.zip", zipped(example))
        picture = put_file(files, f"examples/{name}.png", _picture_of(name, example))
        listing.append({"name": name, "about": about, "path": path, "picture": picture})
    return listing


def template() -> bytes:
    """web/playground/editor/export.js fills in the other @values@."""
    source, vendored = skykit_source()
    requirement = json.dumps(f"{DISTRIBUTION} @ {source}") + "@packages@"
    files = {
        place: (TEMPLATES / name).read_text(encoding="utf-8").replace("@requirement@", requirement).encode()
        for name, place in (DESTINATIONS | {"test.txt": "test_game.py"}).items()
    }
    return zipped(files | vendored)


def _picture_of(name: str, example: Tree) -> bytes:
    def shoot(work: Path) -> Tree:
        options = (
            "--size",
            "640x360",
            "--dpr",
            "0.75",
            "--ticks",
            "45",
            "--seed",
            "1",
            "--out",
            work / "shot.png",
        )
        run_tool(f"a picture of {name}", [sys.executable, "-m", KIT.name, "shot", *options], EXAMPLES / name)
        return read_tree(work)

    return (cached("example", example, shoot) / "shot.png").read_bytes()
