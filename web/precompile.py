"""Bytecode for the canvas page. Runs inside Pyodide (see precompile.mjs), on the folder mounted at /job."""

import ast
import dataclasses
import marshal
import os
import sys
import zipfile
from contextlib import suppress
from importlib import import_module
from importlib.machinery import FrozenImporter
from importlib.util import MAGIC_NUMBER
from pathlib import Path

JOB = Path("/job")
TYPES_ARE_READ = ("skykit/engine/graphics/draw_list.py",)  # by skykit/runtime/draw_checks.py


def compile_stdlib():
    library = zipfile.ZipFile(next(entry for entry in sys.path if entry.endswith(".zip")))
    for name in library.namelist():
        module = name.removesuffix(".py").replace("/", ".")
        is_built_in = FrozenImporter.find_spec(module) or module.startswith("importlib._bootstrap")
        if name.endswith(".py") and not is_built_in:
            keep_docstrings = "pyodide" in name  # it reads its own
            write_pyc(name, compile(library.read(name), name, "exec", optimize=0 if keep_docstrings else 2))


def compile_game():
    for folder in "kit", "game":
        for path in sorted((JOB / folder).rglob("*.py")):
            name = path.relative_to(JOB / folder).as_posix()
            if folder == "kit" and name not in TYPES_ARE_READ:
                code = compile(without_signature_types(path.read_bytes()), name, "exec", optimize=2)
            else:
                code = compile(path.read_bytes(), name, "exec")
            write_pyc(f"{folder}/{name}", code)
    (JOB / "out/kit/dataclasses.marshal").write_bytes(marshal.dumps(compile_dataclasses()))
    specs = [vars(module).get("__spec__") for module in sys.modules.values() if type(module) is type(sys)]
    names = [spec.name for spec in specs if spec and spec.has_location]
    (JOB / "out/imported.txt").write_text("\n".join(names), encoding="utf-8")


def without_signature_types(source):
    """Python keeps a second function for each annotated one, which adds to the download."""
    tree = ast.parse(source)
    for node in ast.walk(tree):
        if isinstance(node, ast.arg):
            node.annotation = None
        elif isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            node.returns = None
    return tree


def write_pyc(name, code):
    """Marked as based on a hash that is not checked, so that it holds no time."""
    path = JOB / "out" / f"{name}c"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8) + marshal.dumps(code))


def compile_dataclasses():
    """The methods that `dataclasses` writes on the way to the first frame, by their text."""
    compiled = {}

    def keep(source, *scopes):
        exec(compiled.setdefault(source, compile(source, "<string>", "exec")), *scopes)

    dataclasses.exec = keep
    if sys.modules.pop("_colorize", None):  # Pyodide starts with it, and it is nearly all dataclasses
        import_module("_colorize")
    import_what_comes_first()
    return compiled


def import_what_comes_first():
    with suppress(FileNotFoundError):
        os.chdir(JOB / "game")
    import_module("skykit.hosts.canvas").import_ahead()
    # A game that names Map will load one, though not by being imported.
    own = [module for module in sys.modules.values() if "/job/game/" in str(getattr(module, "__file__", ""))]
    if any(vars(module).get("Map") is sys.modules["skykit"].Map for module in own):
        for path in (JOB / "kit/skykit/maps").glob("[!_]*.py"):
            import_module(f"skykit.maps.{path.stem}")
