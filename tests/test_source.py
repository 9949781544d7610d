"""Rules for the source that import-linter cannot state."""

import ast
import re
from collections import Counter
from itertools import chain
from pathlib import Path

ROOT = Path(__file__).parents[1]
NAMED_TUPLE_MEMBERS = {"_asdict", "_fields", "_replace"}


def nodes(package, without):
    """Each node of a package's source, with its place."""
    paths = [path for path in (ROOT / package).rglob("*.py") if ROOT / package / without not in path.parents]
    return (
        (f"{path.relative_to(ROOT)}:{getattr(node, 'lineno', 0)}", node)
        for path in paths
        for node in ast.walk(ast.parse(path.read_bytes()))
    )


def test_no_two_classes_share_a_name():
    everything = chain(nodes("skykit", "examples"), nodes("game", "bundled"))
    names = Counter(node.name for _, node in everything if isinstance(node, ast.ClassDef))
    assert names["World"] == 1
    assert [name for name, count in names.items() if count > 1] == []


def test_skyslice_imports_only_what_the_reference_shows():
    page = (ROOT / "docs/reference.md").read_text(encoding="utf-8")
    entries = re.findall(r"^### (\w+)\n\n(?:In `([\w.]+)`)?", page, re.MULTILINE)
    shown = {f"{module or 'skykit'}.{name}" for name, module in entries}
    used = {}
    for place, node in nodes("game", "tools"):
        if isinstance(node, ast.Import | ast.ImportFrom):
            prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            used |= {prefix + each.name: place for each in node.names}
        elif isinstance(node, ast.Attribute) and ast.unparse(node.value) == "tiled":
            used[f"skykit.maps.tiled.{node.attr}"] = place
    hidden = {name: place for name, place in used.items() if name.startswith("skykit") and name not in shown}
    assert "skykit.World" in used
    assert hidden.keys() <= {"skykit.maps.tiled"}, hidden


def test_skyslice_reads_no_private_attribute_but_its_own():
    attributes = [(place, node) for place, node in nodes("game", "tools") if isinstance(node, ast.Attribute)]
    own = {node.attr for _, node in attributes if isinstance(node.ctx, ast.Store)} | NAMED_TUPLE_MEMBERS
    for _, node in nodes("game", "tools"):
        if isinstance(node, ast.ClassDef):
            own.update(re.findall(r"^    (?:def |async def )?(_\w+)", ast.unparse(node), re.MULTILINE))
    private = [(place, node.attr) for place, node in attributes if re.match("_[a-z]", node.attr)]
    assert private
    assert [(place, name) for place, name in private if name not in own] == []
