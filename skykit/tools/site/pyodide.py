"""The site's own copy of Pyodide, and bytecode compiled by it. Each step is cached by its inputs."""

import json
import marshal
import re
import shutil
import zipfile
import zlib
from pathlib import Path
from typing import NamedTuple

from skykit.tools.site.cache import cached
from skykit.tools.site.files import Tree, packed, read_tree, unpack, write_tree
from skykit.tools.site.npm import installed
from skykit.tools.site.programs import run_tool
from skykit.tools.site.sources import WEB, outside_imports

SHIPPED = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json")
HELPERS = ("sitecustomize.", "dataclasses.marshal", "later.marshal")  # what compiling adds to the code
_INSTALLER = ("importlib.metadata", "shutil", "tarfile")  # what Pyodide needs in order to unpack a wheel
PATIENCE = 120  # s; a module that loops as it is imported would hold the build for ever

NOTICE = """Pyodide {version} is under the Mozilla Public License 2.0: https://mozilla.org/MPL/2.0/
Its source is at https://github.com/pyodide/pyodide/tree/{version}
It contains CPython, under the Python Software Foundation License: https://docs.python.org/3/license.html
The standard library on this site is a precompiled part of Pyodide's, with no change to its source.
"""


def version() -> str:
    return str(json.loads((WEB / "package.json").read_bytes())["dependencies"]["pyodide"])


def can_install() -> bool:
    return bool(shutil.which("npm") and shutil.which("node"))


def _imports_of_packages(packages: Tree) -> set[str]:
    """By their look alone, since a package may be written in a newer Python than the one that builds."""
    statement = re.compile(rb"^[ \t]*(?:from ([\w.]+) )?import ([\w., ]*)", re.MULTILINE)
    names = set()
    for source in (data for name, data in packages.items() if name.endswith(".py")):
        for module, members in statement.findall(source):
            names.add(module)
            names |= {
                b"%s.%s" % (module, each) if module else each for each in members.replace(b",", b" ").split()
            }
    return {name.decode() for name in names}


class Compiled(NamedTuple):
    library: bytes  # a pack of the part of the standard library that may be needed
    code: Tree
    imported: set[str]  # the modules that were, on the way to the first frame


class Pyodide:
    def __init__(self) -> None:
        self._folder = installed(WEB, ["pyodide"]) / "pyodide"
        self._compiler = {
            "pyodide": version().encode(),
            "pack": packed({}),  # so that no cached pack is of another format
            **{name: (WEB / name).read_bytes() for name in ("precompile.mjs", "precompile.py")},
        }

    def files(self) -> Tree:
        """Its scripts end in .js here, since many servers give .mjs a type that no browser will run."""
        files = {name.replace(".mjs", ".js"): (self._folder / name).read_bytes() for name in SHIPPED}
        lock = json.loads(files["pyodide-lock.json"]) | {"packages": {}}  # the site holds none of them
        return files | {"pyodide-lock.json": json.dumps(lock).encode()}

    def precompile(self, code: Tree, packages: Tree | None = None) -> Compiled:
        """The code as bytecode, and the standard library that it and the packages need."""
        code = code | {"sitecustomize.py": (WEB / "sitecustomize.py").read_bytes()}
        used = {name: data for name, data in (packages or {}).items() if "/tests/" not in name}
        with zipfile.ZipFile(self._folder / "python_stdlib.zip") as library:
            modules = {path.removesuffix(".py").removesuffix("/__init__") for path in library.namelist()}
        wanted = {
            "asyncio",
            *outside_imports(code),
            *_imports_of_packages(used),
            *(_INSTALLER if used else ()),
        }
        imports = {
            "imports.txt": "\n".join(sorted(n for n in wanted if n.replace(".", "/") in modules)).encode()
        }

        def trim(work: Path) -> Tree:
            write_tree(work, imports)
            self._run("trimming the standard library", work, "trim_stdlib")
            return {"stdlib.pack": packed(read_tree(work / "out"))}

        stdlib = (cached("stdlib", self._compiler | imports, trim) / "stdlib.pack").read_bytes()

        def compile_game(work: Path) -> Tree:
            empty = dict.fromkeys(("dataclasses.marshal", "later.marshal"), marshal.dumps({}))
            write_tree(work / "in", code | empty)
            (work / "stdlib.zip").write_bytes(zlib.decompress(stdlib))
            self._run("compiling and importing the game", work, "compile_game", work / "stdlib.zip")
            return empty | read_tree(work / "out")

        compiled = read_tree(cached("bytecode", self._compiler | code, compile_game))
        imported = set(compiled.pop("imported.txt").decode().split())
        return Compiled(stdlib, compiled, imported)

    def whole_library(self, trimmed: bytes) -> bytes:
        """With the source of every other module, for code that may import anything at its next save."""

        def fill(work: Path) -> Tree:
            compiled = unpack(trimmed)
            with zipfile.ZipFile(self._folder / "python_stdlib.zip") as library:
                rest = {name: library.read(name) for name in library.namelist() if f"{name}c" not in compiled}
            return {"stdlib.pack": packed(compiled | rest)}

        return (cached("whole-stdlib", {"trimmed": trimmed}, fill) / "stdlib.pack").read_bytes()

    def _run(self, what: str, work: Path, job: str, *stdlib: Path) -> None:
        run_tool(what, ["node", WEB / "precompile.mjs", self._folder, work, job, *stdlib], work, PATIENCE)
