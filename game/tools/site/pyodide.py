"""The site's own copy of Pyodide, and bytecode compiled by it. Each step is cached by its inputs."""

import json
import shutil
from pathlib import Path

from game.tools.site.cache import cached
from game.tools.site.files import Tree, read_tree, write_tree, zipped
from game.tools.site.npm import installed
from game.tools.site.programs import run_tool
from game.tools.site.sources import WEB, outside_imports

SHIPPED = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json")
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


class Pyodide:
    def __init__(self) -> None:
        self._folder = installed(WEB, ["pyodide"]) / "pyodide"
        self._compiler = {
            "pyodide": version().encode(),
            **{name: (WEB / name).read_bytes() for name in ("precompile.mjs", "precompile.py")},
        }

    def files(self) -> Tree:
        """Its scripts end in .js here, since many servers give .mjs a type that no browser will run."""
        files = {name.replace(".mjs", ".js"): (self._folder / name).read_bytes() for name in SHIPPED}
        lock = json.loads(files["pyodide-lock.json"]) | {"packages": {}}  # the site holds none of them
        return files | {"pyodide-lock.json": json.dumps(lock).encode()}

    def precompile(self, code: Tree) -> tuple[bytes, Tree]:
        """A zip of the part of the standard library that this code needs, and the code as bytecode."""
        code = code | {"sitecustomize.py": (WEB / "sitecustomize.py").read_bytes()}
        imports = {"imports.txt": "\n".join(outside_imports(code)).encode()}

        def trim(work: Path) -> Tree:
            write_tree(work, imports)
            self._run("trimming the standard library", work, "trim_stdlib")
            return {"stdlib.zip": zipped(read_tree(work / "out"))}

        stdlib = cached("stdlib", self._compiler | imports, trim) / "stdlib.zip"

        def compile_game(work: Path) -> Tree:
            write_tree(work / "in", code)
            self._run("compiling and importing the game", work, "compile_game", stdlib)
            return {name: data for name, data in read_tree(work / "in").items() if name not in code}

        return stdlib.read_bytes(), read_tree(cached("bytecode", self._compiler | code, compile_game))

    def _run(self, what: str, work: Path, job: str, *stdlib: Path) -> None:
        run_tool(what, ["node", WEB / "precompile.mjs", self._folder, work, job, *stdlib], work, PATIENCE)
