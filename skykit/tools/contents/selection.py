"""Which of a project's files a build takes: the code that it reaches, its assets, and what it names."""

import glob
import re
import sys
from collections.abc import Iterable, Iterator
from fnmatch import fnmatchcase
from itertools import accumulate
from pathlib import Path, PurePosixPath

from pathspec import GitIgnoreSpec

from skykit.engine.app.project import Project
from skykit.engine.translations import read_catalog
from skykit.runtime.assets import files_in, project_folder
from skykit.tools.contents.private import IGNORED, GitIgnore, is_linked_from_outside, private_kind
from skykit.tools.contents.references import PAGE, References, module_name, references
from skykit.tools.errors import ToolError

_SHORT_NAME = re.compile(r"assets/(?:art|sound|font|maps)/(.*)\.\w+")
_WAYS_OUT = "add it to the project's `include` to publish it, or to `leave_out` if the game can do without"


class PublishedFiles:
    """It fails, with the file and the line, if the code may need something that has not been taken."""

    def __init__(self, project: Project, host: str = "canvas", *, needs_translations: bool = True) -> None:
        self._folder = project_folder(project)
        self._is_installed = self._folder.name == "bundled"
        self._git = GitIgnore(self._folder)
        self._platform = sys.platform if host == "desktop" else PAGE
        files = dict(files_in(self._folder))
        if self._is_installed:  # its package is the folder above
            package = self._folder.parent
            code = {name: path for name, path in files_in(package) if not name.startswith("bundled/")}
            files |= {f"{package.name}/{name}": path for name, path in code.items()}
        if "main.py" not in files:
            raise ToolError(f"there is no main.py in {self._folder}")
        left_out = set(_patterns(project.leave_out).match_files(files))
        self._files = {name: path for name, path in files.items() if name not in left_out}
        self._included = {name for entry in project.include for name in self._named_by(entry)}
        self._code: dict[str, References] = {}

        scenes = [maker.partition(":")[0] for maker in project.scenes.values() if isinstance(maker, str)]
        self._follow(["main", *scenes, *(module_name(name) for name in self._included if _is_code(name))])
        if host != "canvas" or project.pygbag:  # these run it as a script, and the canvas page imports it
            self._follow(references("main.py", self._read("main.py"), self._platform, as_script=True).imports)

        strings = {text for found in self._code.values() for text in found.strings}
        assets = {name: self._why_private(name) for name in self._files if name.startswith("assets/")}
        self.left_out = {
            name: why
            for name, why in assets.items()
            if why and name not in self._included and strings.isdisjoint(_names_of_asset(name))
        }
        """The reason for each asset that is not taken."""
        licences = [name for name in self._files if name.startswith("LICENSE") and "/" not in name]
        names = {*self._code, *self._included, *licences, *(assets.keys() - self.left_out.keys())}
        self.taken: dict[str, Path] = {name: self._files[name] for name in sorted(names)}
        self._check()
        # A player's device chooses among these, so the maker may never have opened one.
        for number, language in enumerate(project.languages if needs_translations else ()):
            read_catalog(self._read_asset, language, is_source=number == 0)

    def _read_asset(self, path: str) -> bytes:
        if f"assets/{path}" not in self.taken:
            raise FileNotFoundError(path)
        return self._read(f"assets/{path}")

    def _check(self) -> None:
        # A path in the code may start from the project's folder, or from that of any of its modules.
        starts = {"", *(f"{each}/" for name in self._code for each in PurePosixPath(name).parents[:-1])}
        for name, found in self._code.items():
            if problems := [*self._missing_modules(found), *self._missing_files(found, sorted(starts))]:
                raise ToolError("{}, line {}: {}".format(name, *min(problems)))

    def _named_by(self, entry: str) -> list[str]:
        """The private files among those that it matches are meant only if it matches no others."""
        names = list(_patterns([entry]).match_files(self._files))
        if not names:
            raise ToolError(f"the project's `include` has {entry!r}, which matches no file in {self._folder}")
        return [name for name in names if not self._why_private(name)] or names

    def _why_private(self, name: str) -> str:
        if self._is_ignored(name):
            return IGNORED
        home = self._folder / "assets" if name.startswith("assets/") else self._folder
        if not self._is_installed and is_linked_from_outside(self._files[name], home):
            return "a link to outside"
        return private_kind(name)

    def _is_ignored(self, name: str) -> bool:
        return not self._is_installed and self._git.ignores(self._files[name])

    def _read(self, name: str) -> bytes:
        return self._files[name].read_bytes()

    def _follow(self, modules: Iterable[str]) -> None:
        waiting = list(modules)
        for module in waiting:
            for name in self._sources_of(module):
                if name in self._code:
                    continue
                if name == "main.py" or name in self._included or not self._is_ignored(name):
                    self._code[name] = references(name, self._read(name), self._platform)
                    waiting += self._code[name].imports

    def _sources_of(self, module: str) -> Iterator[str]:
        """The files that importing it runs. A folder with no `__init__.py` has none of its own."""
        for stem in accumulate(module.split("."), "{}/{}".format) if not _is_the_kits(module) else ():
            yield from [name for name in (f"{stem}/__init__.py", f"{stem}.py") if name in self._files][:1]

    def _missing_modules(self, found: References) -> Iterator[tuple[int, str]]:
        for module, line in found.imports.items():
            for name in self._sources_of(module) if line in found.needed.values() else ():
                if name not in self.taken:
                    yield line, f"{name} is {IGNORED}: add it to the project's `include` to publish it"
        for pattern, line in found.computed_imports.items():
            fitting = [
                name for name in self._files if _is_code(name) and fnmatchcase(module_name(name), pattern)
            ]
            others = [name for name in fitting if name not in self.taken and not private_kind(name)]
            if others and self._included.isdisjoint(fitting):
                problem = "the build cannot tell which modules this imports"
                yield line, f"{problem}: add them to the project's `include` ({others[0]} may be one)"

    def _missing_files(self, found: References, starts: list[str]) -> Iterator[tuple[int, str]]:
        wanted = [(f"assets/{pattern}", line) for pattern, line in found.assets.items() if pattern != "*"]
        for pattern, line in found.paths.items():
            if re.search(r"\w", path := _relative(pattern)):
                wanted += [(glob.escape(start) + path, line) for start in starts]
        for text, line in found.strings.items():  # any string may be a path, if there is such a file
            if "." in (path := _relative(text)) and f"assets/{path}" not in self.taken:
                names = [start + path for start in starts]
                wanted += [(glob.escape(name), line) for name in names if name in self._files]
        for pattern, line in wanted:
            names = matching(pattern, self._files)
            if names and self.taken.keys().isdisjoint(names):
                yield line, f"{names[0]} would be missing from the build: {_WAYS_OUT}"


def matching(pattern: str, names: Iterable[str]) -> list[str]:
    """The files that a pattern names, or else the data in the folders that it names."""
    depth = pattern.rstrip("/").count("/") + 1
    found = [name for name in names if fnmatchcase("/".join(name.split("/")[:depth]), pattern.rstrip("/"))]
    return [name for name in found if pattern.endswith(".py") or not name.endswith(".py")]


def _patterns(entries: Iterable[str]) -> GitIgnoreSpec:
    """Each entry is a path from the project's folder, with any wildcards, or the name of a module."""
    lines = []
    for entry in entries:
        stem = entry.replace(".", "/")
        is_a_name = all(map(str.isidentifier, entry.split(".")))
        lines += [f"/{stem}/", f"/{stem}.py"] if is_a_name else []
        lines += ["/" + entry.replace("\\", "/").removeprefix("./").removeprefix("/")]
    return GitIgnoreSpec.from_lines(lines)


def _names_of_asset(name: str) -> list[str]:
    """All that code can call it. Only what Skykit itself can read has a short name, such as "hero"."""
    short = None if private_kind(name) else _SHORT_NAME.fullmatch(name)
    return [name, name.removeprefix("assets/"), *(short.groups() if short else ())]


def _relative(path: str) -> str:
    """Without what only leads to a folder, as in "../words.txt" and f"{HERE}/words.txt"."""
    return re.sub(r"^([.*]*/)+", "", path.replace("\\", "/"))


def _is_code(name: str) -> bool:
    return name.endswith(".py") and not name.startswith(("assets/", "skykit/"))


def _is_the_kits(module: str) -> bool:
    """Skykit's checkout is a project too."""
    return module.partition(".")[0] == "skykit"
