"""Bytecode for the page. Only Pyodide's own Python can write it, and that needs Node."""

import json
import shutil
import zipfile
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from skykit.tools.cache import cached
from skykit.tools.contents.sources import WEB
from skykit.tools.files import Tree, read_tree, unzipped, write_tree, zipped
from skykit.tools.programs import run_tool
from skykit.tools.site.python import pyodide
from skykit.tools.site.python.packages import lock_file
from skykit.tools.site.python.wheels import PackageWheel

PATIENCE = 120  # s; a module that loops as it is imported would hold the build for ever


class Compiled(NamedTuple):
    files: Tree  # a .pyc for each .py, under stdlib/, kit/ and game/
    imported: set[str]  # the modules that were, on the way to the first frame


def can_compile() -> bool:
    return bool(shutil.which("node"))


def compiled(sources: Tree, wheels: list[PackageWheel], work: Path) -> Compiled:
    """Of the standard library, and of these files under kit/ and game/. `work` is an empty folder."""
    compiler = {name: (WEB / name).read_bytes() for name in ("precompile.mjs", "precompile.py")}
    compiler["pyodide"] = pyodide.VERSION.encode()
    packages = {f"packages/{quote(wheel.file_name)}": wheel.data for wheel in wheels}

    def compile_stdlib(work: Path) -> Tree:
        _run("compiling the standard library", work, "compile_stdlib", pyodide.folder() / "python_stdlib.zip")
        return {"stdlib.zip": zipped(read_tree(work / "out"), zipfile.ZIP_STORED)}

    stdlib = cached("stdlib", compiler, compile_stdlib) / "stdlib.zip"
    write_tree(work, sources | packages)
    _run("compiling and importing the game", work, "compile_game", stdlib, wheels)
    files = read_tree(work / "out")
    imported = set(files.pop("imported.txt").decode().splitlines())
    library = {f"stdlib/{name}": data for name, data in unzipped(stdlib.read_bytes()).items()}
    return Compiled(files | library, imported)


def _run(what: str, work: Path, job: str, stdlib: Path, wheels: list[PackageWheel] | None = None) -> None:
    (work / "lock.json").write_text(json.dumps(lock_file(wheels or [])), encoding="utf-8")
    run_tool(what, ["node", WEB / "precompile.mjs", pyodide.folder(), stdlib, work, job], work, PATIENCE)
