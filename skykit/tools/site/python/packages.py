"""The project's dependencies, and theirs, as they are for the page."""

import hashlib
import sys
from collections import defaultdict
from typing import Any
from urllib.parse import quote

from packaging.requirements import InvalidRequirement, Requirement
from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name

from skykit.runtime.diagnostics import NO_PYGAME
from skykit.runtime.game_id import PYPROJECT, parse_pyproject
from skykit.tools.contents.references import PAGE
from skykit.tools.contents.sources import code_in, project_references, top_level
from skykit.tools.errors import ToolError
from skykit.tools.files import Tree
from skykit.tools.site.python import pyodide
from skykit.tools.site.python.wheels import NoWheel, PackageWheel, find_wheel

DISTRIBUTION = "skyslice"  # Skykit is installed under this name
_PROVIDED = (DISTRIBUTION, "pygame-ce", "pygbag")
_MARKERS = {
    "implementation_name": "cpython",
    "implementation_version": pyodide.PYTHON,
    "os_name": "posix",
    "platform_machine": "wasm32",
    "platform_python_implementation": "CPython",
    "platform_release": "5.0.3",
    "platform_system": "Emscripten",
    "platform_version": "#1",
    "python_full_version": pyodide.PYTHON,
    "python_version": pyodide.PYTHON.rpartition(".")[0],
    "sys_platform": PAGE,
}
_IN_THE_PAGE = ("js", "pyodide", "pyodide_js", "annotationlib", "compression")  # this Python may be older
_NOT_IN_THE_PAGE = (
    *("curses", "dbm", "ensurepip", "grp", "idlelib", "msvcrt", "nt", "pwd", "pydoc_data", "readline"),
    *("resource", "syslog", "tkinter", "turtle", "turtledemo", "venv", "winreg", "winsound"),
    # These have left the standard library since 3.11.
    *("aifc", "asynchat", "asyncore", "audioop", "cgi", "cgitb", "chunk", "crypt", "distutils", "imghdr"),
    *("imp", "lib2to3", "mailcap", "msilib", "nis", "nntplib", "ossaudiodev", "pipes", "smtpd", "sndhdr"),
    *("spwd", "sunau", "telnetlib", "uu", "xdrlib"),
)
_ONLY_ELSEWHERE = f'sys_platform != "{PAGE}"'


def wheels_for(tree: Tree) -> list[PackageWheel]:
    """It fails unless every import of the project's can then be met."""
    wheels = _resolve(requirements(tree))
    there = top_level(code_in(tree)) | {*_IN_THE_PAGE, *sys.stdlib_module_names}.difference(_NOT_IN_THE_PAGE)
    there |= {name for wheel in wheels for name in wheel.modules()}
    if "tzdata" not in there:
        there.remove("zoneinfo")
    for path, found in project_references(tree).items():
        for module, line in sorted(found.needed.items(), key=lambda each: each[1]):
            if (top := module.partition(".")[0]) not in there:
                raise ToolError(f"{path}, line {line}: {_why_not(top)}")
    return wheels


def requirements(tree: Tree) -> list[Requirement]:
    """Those of the project's `dependencies` that the page needs."""
    listed = parse_pyproject(tree.get(PYPROJECT, b"")).get("project", {}).get("dependencies", [])
    if not isinstance(listed, list) or not all(isinstance(each, str) for each in listed):
        raise ToolError(f'`dependencies` in {PYPROJECT} must be a list of names, such as ["numpy"]')
    return _for_the_page([_parse(line) for line in listed])


def lock_file(wheels: list[PackageWheel]) -> dict[str, Any]:
    """What Pyodide reads in order to install them."""
    packages = {
        wheel.name: {
            "name": wheel.name,
            "file_name": quote(wheel.file_name),
            "sha256": hashlib.sha256(wheel.data).hexdigest(),
            "install_dir": "dynlib" if wheel.is_shared_library else "site",
            "depends": [name for name in map(canonicalize_name, wheel.depends) if name not in _PROVIDED],
            "imports": [],
        }
        for wheel in wheels
    }
    return pyodide.lock_file() | {"packages": packages}


def _parse(line: str) -> Requirement:
    try:
        return Requirement(line)
    except InvalidRequirement as error:
        raise ToolError(f"{line!r} in {PYPROJECT} is no requirement: {str(error).splitlines()[0]}") from None


def _for_the_page(listed: list[Requirement], extra: str = "") -> list[Requirement]:
    holding = [
        each for each in listed if not each.marker or each.marker.evaluate(_MARKERS | {"extra": extra})
    ]
    return [each for each in holding if canonicalize_name(each.name) not in _PROVIDED]


def _resolve(listed: list[Requirement]) -> list[PackageWheel]:
    """It starts again whenever a requirement rules out a version that it has already chosen."""
    allowed: dict[str, SpecifierSet] = defaultdict(SpecifierSet)
    while True:
        chosen: dict[str, PackageWheel] = {}
        extras: dict[str, set[str]] = defaultdict(set)
        waiting = [(requirement, requirement.name) for requirement in listed]
        for requirement, root in waiting:
            name = canonicalize_name(requirement.name)
            allowed[name] &= requirement.specifier
            if name not in chosen:
                chosen[name] = _wheel(name, allowed[name], requirement.url or "", root)
            elif not allowed[name].contains(chosen[name].version, prereleases=True):
                break
            for extra in sorted({"", *requirement.extras} - extras[name]):
                extras[name].add(extra)
                waiting += [(each, root) for each in _for_the_page(chosen[name].requirements(), extra)]
        else:
            return sorted(chosen.values(), key=lambda wheel: wheel.name)


def _wheel(name: str, allowed: SpecifierSet, url: str, root: str) -> PackageWheel:
    """`root` is the dependency of the project's that leads to it."""
    try:
        wheel = find_wheel(name, allowed, url)
        if allowed.contains(wheel.version, prereleases=True):
            return wheel
        instead = f"{url} is version {wheel.version}"
    except NoWheel as error:
        instead = str(error)
    whose = "" if canonicalize_name(root) == name else f", which {root} needs,"
    raise ToolError(
        f"{name}{allowed}{whose} cannot go into the page: there is no wheel of it that is pure Python or"
        f" built for WebAssembly{instead and f' ({instead})'}. If the game can do without {root} there,"
        f" write '{root}; {_ONLY_ELSEWHERE}' in {PYPROJECT}"
    )


def _why_not(module: str) -> str:
    if module == "pygame":
        return NO_PYGAME
    if module == "zoneinfo":
        return f'the page has no time zones for zoneinfo: add "tzdata" to `dependencies` in {PYPROJECT}'
    if module in _NOT_IN_THE_PAGE:
        return f"the page's Python has no {module}"
    return (
        f"{module} would be missing from the page: add its package to `dependencies` in {PYPROJECT},"
        f' or import it only `if sys.platform != "{PAGE}"`'
    )
