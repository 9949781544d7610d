"""Bytecode for the canvas page. Runs inside Pyodide (see precompile.mjs), on the folder mounted at /job."""

import ast
import dataclasses
import dis
import marshal
import re
import sys
import zipfile
from importlib import import_module
from importlib.machinery import FrozenImporter
from importlib.util import MAGIC_NUMBER, resolve_name
from pathlib import Path

JOB = Path("/job")

# Imported by C code or by name, where no import statement shows it.
UNSEEN = ["_pylong", "_strptime", "compression.zstd", "copyreg", "traceback", "warnings", "zipfile"]
# Pyodide starts with these if they are there, and sooner if they are not.
UNNEEDED = ("bz2", "lzma", "ssl")
# The standard library reaches for these only in its self-tests, command lines, help and rare corners. Unless
# the game imports one itself, or a module needs it in order to load, it stays out.
OPTIONAL = (
    *("_pydatetime", "_pydecimal", "_pyio", "_pyrepl", "argparse", "doctest", "email", "http", "logging"),
    *("multiprocessing", "pdb", "pydoc", "tarfile", "test", "unittest", "webbrowser"),
    *("difflib", "ftplib", "gettext", "ipaddress", "mimetypes", "pickle", "statistics", "tracemalloc"),
    *("asyncio.windows_events", "asyncio.windows_utils", "concurrent.futures.process"),
    *("concurrent.futures.interpreter", "importlib.metadata", "importlib.readers", "urllib", *UNNEEDED),
)
TYPES_ARE_READ = ("skykit/engine/drawlist.py",)  # by skykit/hosts/checks.py
# Codecs are imported by name. The code pages of DOS, IBM and the old Mac stay out, but for the one in zips.
CODECS = re.compile(r"encodings\.(cp437|cp125.|(?!cp|mac_).*)")


def pyc(code):
    """Marked as based on a hash that is not checked, so that it holds no time."""
    return MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8) + marshal.dumps(code)


def compile_game():
    for path in sorted((JOB / "in").rglob("*.py")):
        name = path.relative_to(JOB / "in").as_posix()
        if name.startswith("skykit/") and name not in TYPES_ARE_READ:
            code = compile(without_signature_types(path.read_bytes()), name, "exec", optimize=2)
        else:
            code = compile(path.read_bytes(), name, "exec")
        write(JOB / "out" / f"{name}c", pyc(code))
    write(JOB / "out/dataclasses.marshal", marshal.dumps(compile_dataclasses()))
    write(JOB / "out/imported.txt", "\n".join(name for name in sys.modules if is_real(name)).encode())


def without_signature_types(source):
    """Python keeps a second function for each annotated one, which adds to the download."""
    tree = ast.parse(source)
    for node in ast.walk(tree):
        if isinstance(node, ast.arg):
            node.annotation = None
        elif isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            node.returns = None
    return tree


def write(path, data):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)


def is_real(name):
    return type(sys.modules[name]).__name__ != "_UntilUsed"  # see sitecustomize.py


def import_what_comes_first():
    import_module("skykit.hosts.canvas").import_ahead()
    # A game that names Map will load one, though not by being imported.
    own = [module for name, module in sys.modules.items() if not is_within(name, ["skykit"])]
    if any(getattr(module, "__dict__", {}).get("Map") is sys.modules["skykit"].Map for module in own):
        for path in (JOB / "in/skykit/maps").glob("[!_]*.py"):
            import_module(f"skykit.maps.{path.stem}")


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


def trim_stdlib():
    """Compile what Pyodide starts with, what imports.txt names, the codecs, and whatever those import."""
    library = zipfile.ZipFile(next(entry for entry in sys.path if entry.endswith(".zip")))
    paths = {
        path.removesuffix(".py").removesuffix("/__init__").replace("/", "."): path
        for path in library.namelist()
        if path.endswith(".py")
    }
    wanted = [*UNSEEN, *(JOB / "imports.txt").read_text().split()]
    for name in [name for name in sys.modules if is_within(name, UNNEEDED)]:
        del sys.modules[name]
    for name in wanted:
        try:
            __import__(name)
        except ImportError:
            continue  # a name inside a module, or a module of the desktop's
    wanted += [*sys.modules, *(name for name in paths if CODECS.fullmatch(name))]
    done = set()
    for name in wanted:
        if name in done or name not in paths:
            continue
        done.add(name)
        path = paths[name]
        keep_docstrings = "pyodide" in name  # it reads its own
        code = compile(library.read(path), path, "exec", optimize=0 if keep_docstrings else 2)
        is_built_in = FrozenImporter.find_spec(name) or name.startswith("importlib._bootstrap")
        if not is_built_in:
            write(JOB / "out" / f"{path}c", pyc(code))
        wanted.append(name.rpartition(".")[0])
        package = path.rpartition("/")[0].replace("/", ".")
        wanted += [found for found in imports(code, package) if not is_within(found, OPTIONAL)]


def is_within(name, modules):
    return any(f"{name}.".startswith(f"{module}.") for module in modules)


def imports(code, package):
    """Every module that this code might import, inside its functions too."""
    if dis.opmap["IMPORT_NAME"] in code.co_code[::2]:
        values = [(step.opname, step.argval) for step in dis.get_instructions(code)]
        values = [step for step in values if step[0] != "EXTENDED_ARG"]
        for at, (operation, name) in enumerate(values):
            if operation == "IMPORT_NAME":
                level, members = values[at - 2][1], values[at - 1][1]
                module = resolve_name("." * level + name, package)
                yield module
                yield from (f"{module}.{member}" for member in members or ())
    for constant in code.co_consts:
        if isinstance(constant, type(code)):
            yield from imports(constant, package)
