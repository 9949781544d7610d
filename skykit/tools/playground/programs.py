"""The manual's code as whole projects, for its Run links."""

import ast
import re
import sys
from collections.abc import Iterator
from pathlib import PurePosixPath

from skykit.tools.files import Tree

BLOCK = re.compile(r"^```python\n(.*?)^```$", re.MULTILINE | re.DOTALL)
_IN_THE_PLAYGROUND = {"skykit", "numpy", *sys.stdlib_module_names}


def programs_in(page: str, title: str, assets: Tree) -> Iterator[tuple[int, Tree]]:
    """Where each block that defines a scene ends, and its project, which has the earlier blocks too."""
    source, scenes = "", {"Scene", "sk.Scene"}
    for block in BLOCK.finditer(page):
        statements = ast.parse(block[1]).body
        if not _imports(statements) <= _IN_THE_PLAYGROUND or block[1].startswith("# test_game.py"):
            continue
        source += ("\n\n" if source else "") + block[1]
        start = ""
        for each in statements:
            if isinstance(each, ast.ClassDef) and scenes.intersection(map(ast.unparse, each.bases)):
                scenes.add(start := each.name)
        if start:
            ending = (
                "" if "PROJECT =" in block[1] else _project(title, start, is_second="PROJECT =" in source)
            )
            used = {path: data for path, data in assets.items() if f'"{PurePosixPath(path).stem}"' in source}
            yield block.end(), used | {"main.py": (source + ending).encode()}


def _imports(statements: list[ast.stmt]) -> set[str]:
    names = [each.module or "" for each in statements if isinstance(each, ast.ImportFrom)]
    names += [alias.name for each in statements if isinstance(each, ast.Import) for alias in each.names]
    return {name.partition(".")[0] for name in names}


def _project(title: str, start: str, *, is_second: bool) -> str:
    if is_second:
        return f"\n\nfrom dataclasses import replace\n\nPROJECT = replace(PROJECT, start={start})\n"
    made = f'Project(name="{title}", start={start}, pixel_art=True)'
    return f"\n\nfrom skykit import Project\n\nPROJECT = {made}\n"
