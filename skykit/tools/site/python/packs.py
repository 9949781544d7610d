"""The page's Python, in packs: the standard library, Skykit, and the project's code."""

import re
from pathlib import Path
from typing import NamedTuple

from skykit.runtime.assets import KIT
from skykit.tools.cache import cached
from skykit.tools.contents.sources import WEB
from skykit.tools.files import Tree, packed, read_tree
from skykit.tools.site.python import bytecode, pyodide
from skykit.tools.site.python.later import ImportGraph, modules_in, put_off
from skykit.tools.site.python.wheels import PackageWheel

# No pack can be fetched until these have loaded. Only a build that cannot run Pyodide needs to be told.
_STARTS_PYTHON = re.compile(r"_?pyodide(\..*)?|encodings(\.utf_8)?")
_COMMON_CODECS = re.compile(r"encodings\.(utf_.*|ascii|latin_1|cp437|cp1252)")  # no statement imports them


class PythonPacks(NamedTuple):
    stdlib: bytes
    kit: bytes
    later: Tree  # packs, by name
    game: Tree  # files, which share a pack with the assets


def python_packs(kit: Tree, game: Tree, wheels: list[PackageWheel]) -> PythonPacks:
    """As bytecode if Node is there to compile it, and otherwise as source."""
    own = _under("kit", kit) | _under("game", game)
    own["kit/sitecustomize.py"] = (WEB / "sitecustomize.py").read_bytes()
    recipe = [*(KIT / "tools").rglob("*.py"), *WEB.glob("precompile.*")]
    inputs = own | {each.file_name: each.data for each in wheels}
    inputs |= {each.parent.name + each.name: each.read_bytes() for each in recipe}
    kind = "bytecode" if bytecode.can_compile() else "source"
    made = read_tree(cached(kind, inputs, lambda work: _make(own, wheels, work)))
    return PythonPacks(made["stdlib"], made["kit"], _within("later", made), _within("game", made))


def _make(own: Tree, wheels: list[PackageWheel], work: Path) -> Tree:
    library = _under("stdlib", pyodide.standard_library())
    packages = _under("packages", {name: data for each in wheels for name, data in each.files().items()})
    graph = ImportGraph(packages | library | own)
    if bytecode.can_compile():
        files, first = bytecode.compiled(own, wheels, work)
        files |= {name: data for name, data in own.items() if not name.endswith(".py")}
    else:
        starting = set(filter(_STARTS_PYTHON.fullmatch, modules_in(library)))
        files, first = library | own, graph.needed_by(modules_in(own) | starting)
    likely = graph.needed_by(modules_in(own)) | graph.named_by(first)
    likely |= set(filter(_COMMON_CODECS.fullmatch, modules_in(library)))
    files, later = put_off(files, first | {"main"}, likely)
    packs = {name: packed(_within(name, files)) for name in ("stdlib", "kit")}
    packs |= {f"later/{name}": packed(contents) for name, contents in later.items()}
    return packs | _under("game", _within("game", files))


def _under(folder: str, tree: Tree) -> Tree:
    return {f"{folder}/{name}": data for name, data in tree.items()}


def _within(folder: str, tree: Tree) -> Tree:
    return {name.partition("/")[2]: data for name, data in tree.items() if name.startswith(f"{folder}/")}
