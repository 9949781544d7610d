"""Finds a wheel of one package that the page can run: on PyPI, or else among Pyodide's own."""

import io
import json
import sys
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

from packaging.metadata import parse_email
from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet
from packaging.utils import parse_wheel_filename

from skykit.devtools.file_watcher import source_version
from skykit.tools.cache import cached
from skykit.tools.errors import ToolError
from skykit.tools.files import Tree, read_tree, unzipped
from skykit.tools.programs import run_tool
from skykit.tools.site.python import pyodide

_KEPT = 400
_PURE = "-none-any.whl"


class NoWheel(Exception):
    """The message says what there is instead, if anything."""


@dataclass(frozen=True)
class PackageWheel:
    name: str
    version: str
    file_name: str
    data: bytes
    depends: tuple[str, ...] = ()  # of one of Pyodide's own: the others that must be installed first

    @property
    def is_pure(self) -> bool:
        return self.file_name.endswith(_PURE)

    @property
    def is_shared_library(self) -> bool:
        """Pyodide has a few, as plain zips."""
        return self.file_name.endswith(".zip")

    def archive(self) -> zipfile.ZipFile:
        return zipfile.ZipFile(io.BytesIO(self.data))

    def files(self) -> Tree:
        return unzipped(self.data)

    def modules(self) -> list[str]:
        """The names that `import` finds in it, the public ones first."""
        tops = {name.partition("/")[0] for name in self.archive().namelist()}
        names = {top.partition(".")[0] for top in tops if top.isidentifier() or top.endswith((".py", ".so"))}
        return sorted(names, key=lambda name: (name.startswith("_"), name))

    def requirements(self) -> list[Requirement]:
        archive, lines = self.archive(), list(self.depends)
        for name in archive.namelist():
            if name.endswith(".dist-info/METADATA") and name.count("/") == 1:
                lines += parse_email(archive.read(name))[0].get("requires_dist", [])
        return [Requirement(line) for line in lines]


def installed_version(name: str) -> str:
    return next((each.version for each in metadata.distributions(name=name)), "")


def find_wheel(name: str, allowed: SpecifierSet, url: str = "") -> PackageWheel:
    """Of the version that is installed, if the page can run that."""
    installed = next(iter(metadata.distributions(name=name)), None)
    if installed and not allowed.contains(installed.version, prereleases=True):
        installed = None
    url = (_origin(installed) if installed else "") or url

    def first_found(work: Path) -> Tree:
        for found in [_from_url(url, work)] if url else _from_indexes(name, allowed, installed, work):
            if found:
                return found
        own = pyodide.lock_file()["packages"].get(name)
        raise NoWheel(f"Pyodide has {name} {own['version']}" if own else "")

    source = Path(url2pathname(urlsplit(url).path))
    edits = source_version(source) if url.startswith("file:") and source.is_dir() else ""
    record = installed and installed.read_text("RECORD")  # it changes with each upgrade
    key = [pyodide.VERSION, name, str(allowed), url, edits, installed and installed.version, record]
    [path] = cached("wheels", {"key": json.dumps(key).encode()}, first_found, _KEPT).iterdir()

    own = {} if path.name.endswith(_PURE) else pyodide.lock_file()["packages"].get(name, {})
    if own.get("file_name") == path.name:
        return PackageWheel(name, own["version"], path.name, path.read_bytes(), tuple(own["depends"]))
    return PackageWheel(name, str(parse_wheel_filename(path.name)[1]), path.name, path.read_bytes())


def _origin(installed: metadata.Distribution) -> str:
    """The URL that it was installed from. Then a package of the same name on PyPI is someone else's."""
    origin = json.loads(installed.read_text("direct_url.json") or "{}")
    url = str(origin.get("url", ""))
    if vcs := origin.get("vcs_info"):
        url = f"{vcs['vcs']}+{url}@{vcs['commit_id']}"
    return f"{url}#subdirectory={origin['subdirectory']}" if "subdirectory" in origin else url


def _from_url(url: str, work: Path) -> Tree:
    return _download(url, work) if urlsplit(url).path.endswith(".whl") else _build(url, work)


def _from_indexes(
    name: str, allowed: SpecifierSet, installed: metadata.Distribution | None, work: Path
) -> Iterator[Tree]:
    """Each try in turn, the best first. One that finds nothing gives no files."""
    if installed:
        yield _download(f"{name}=={installed.version}", work)
        if "-none-any" in (installed.read_text("WHEEL") or ""):
            yield _build(f"{name}=={installed.version}", work)
    own = pyodide.lock_file()["packages"].get(name)
    if own and allowed.contains(own["version"], prereleases=True):
        # A compiled package often has a pure release in its distant past.
        yield _download(f"{name}{allowed & SpecifierSet('>=' + own['version'])}", work)
        yield {own["file_name"]: pyodide.download(own["file_name"], own["sha256"], work)}
    yield _download(f"{name}{allowed}", work)
    if not installed:
        yield _build(f"{name}{allowed}", work)


def _download(requirement: str, work: Path) -> Tree:
    target = ["--only-binary=:all:", "--python-version", pyodide.PYTHON, "--platform", pyodide.PLATFORM]
    return _pip(["download", *target, "--dest", "."], requirement, work)


def _build(requirement: str, work: Path) -> Tree:
    """From its source. That serves only if it turns out to be pure Python."""
    built = _pip(["wheel", "--wheel-dir", "."], requirement, work)
    return {name: data for name, data in built.items() if name.endswith(_PURE)}


def _pip(command: list[str], requirement: str, work: Path) -> Tree:
    # pip would judge the markers of a package's dependencies for this computer.
    options = ["--no-deps", "--quiet", "--disable-pip-version-check", "--", requirement]
    try:
        run_tool(f"fetching {requirement}", [sys.executable, "-m", "pip", *command, *options], work)
    except ToolError as error:
        if "Retrying" in str(error):
            raise ToolError(f"{requirement} could not be fetched: pip cannot reach its index") from None
        if not any(words in str(error) for words in ("No matching distribution", "not a supported wheel")):
            raise
    return read_tree(work)
