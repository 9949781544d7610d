"""The project's dependencies, as wheels that the page can run."""

import io
import re
import sys
import tomllib
import zipfile
from functools import lru_cache
from pathlib import Path

from skykit.hosts.mistakes import NO_PYGAME, needed_imports
from skykit.tools.errors import ToolError
from skykit.tools.site.cache import cached
from skykit.tools.site.files import Tree, read_tree
from skykit.tools.site.programs import run_tool
from skykit.tools.site.sources import code_in, parsed, top_level

DISTRIBUTION = "skyslice"  # Skykit is installed under this name
PYTHON, PLATFORM = "3.14", "pyemscripten_2026_0_wasm32"  # of the Pyodide in web/package.json
_FOR_THE_DESKTOP = (
    DISTRIBUTION,
    "pygame-ce",
    "pygbag",
    "backports-zstd",
    "soundfile",
    "pip",
    "platformdirs",
    "hatchling",
)
_IN_THE_PAGE = ("js", "pyodide", "annotationlib", "compression")  # the Python that builds may be older
_NOT_IN_THE_PAGE = (
    *("curses", "dbm", "ensurepip", "fcntl", "grp", "idlelib", "msvcrt", "pwd", "resource", "syslog"),
    *("termios", "tkinter", "turtle", "venv", "winreg", "winsound"),
    # These have left the standard library since 3.11.
    *("aifc", "asynchat", "asyncore", "audioop", "cgi", "cgitb", "chunk", "crypt", "distutils", "imghdr"),
    *("imp", "lib2to3", "mailcap", "msilib", "nis", "nntplib", "ossaudiodev", "pipes", "smtpd", "sndhdr"),
    *("spwd", "sunau", "telnetlib", "uu", "xdrlib"),
)


def wheels_for(tree: Tree) -> Tree:
    """By their file names. It fails unless every import of the project's can then be met."""
    wheels = _download(_requirements(tree))
    there = top_level(code_in(tree)) | {*_IN_THE_PAGE, *sys.stdlib_module_names}.difference(_NOT_IN_THE_PAGE)
    for wheel in wheels.values():
        there |= top_level(dict.fromkeys(zipfile.ZipFile(io.BytesIO(wheel)).namelist(), b""))
    for path, source in code_in(tree).items():
        for name, line in () if path.startswith("skykit/") else _needed(path, source):
            if name not in there:
                raise ToolError(f"{path}, line {line}: {_why_not(name)}")
    return wheels


def unpacked(wheels: Tree) -> Tree:
    archives = [zipfile.ZipFile(io.BytesIO(wheel)) for wheel in wheels.values()]
    return {name: each.read(name) for each in archives for name in each.namelist() if not name.endswith("/")}


def is_pure(wheel: str) -> bool:
    return wheel.endswith("-none-any.whl")


@lru_cache(maxsize=2048)
def _needed(path: str, source: bytes) -> list[tuple[str, int]]:
    return [(name.partition(".")[0], line) for name, line in needed_imports(parsed(path, source))]


def _why_not(module: str) -> str:
    if module == "pygame":
        return NO_PYGAME
    if module in _NOT_IN_THE_PAGE:
        return f"the page's Python has no {module}"
    return f"{module} would be missing from the page: add its package to `dependencies` in pyproject.toml"


def _requirements(tree: Tree) -> list[str]:
    try:
        settings = tomllib.loads(tree.get("pyproject.toml", b"").decode("utf-8-sig"))
    except ValueError as error:
        raise ToolError(f"pyproject.toml cannot be read: {error}") from error
    listed = settings.get("project", {}).get("dependencies", [])
    if not isinstance(listed, list) or not all(isinstance(each, str) for each in listed):
        raise ToolError('`dependencies` in pyproject.toml must be a list of names, such as ["numpy"]')
    return [each for each in listed if _name_of(each) not in _FOR_THE_DESKTOP]


def _name_of(requirement: str) -> str:
    return re.sub(r"[-_.]+", "-", re.split(r"[^\w.-]", requirement.strip())[0]).lower()


def _download(requirements: list[str]) -> Tree:
    def download(work: Path) -> Tree:
        target = ["--only-binary=:all:", "--python-version", PYTHON, "--platform", PLATFORM, "--dest", "."]
        pip = [sys.executable, "-m", "pip", "download", "--quiet", "--disable-pip-version-check"]
        try:
            run_tool("pip", [*pip, *target, "--", *requirements], work)
        except ToolError as error:
            if lacking := re.search(r"No matching distribution found for (\S+)", str(error)):
                raise ToolError(
                    f"{lacking[1]} cannot go into the page: pip found no wheel of it that is pure Python or"
                    " built for WebAssembly. Take it out of `dependencies` in pyproject.toml"
                ) from None
            raise
        return read_tree(work)

    asked = {"requirements": "\n".join([PLATFORM, *requirements]).encode()}
    return read_tree(cached("wheels", asked, download)) if requirements else {}
