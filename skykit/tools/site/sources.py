"""The files that go to the browser. Both pages are built from this one tree."""

import ast
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

from skykit.engine.project import Project
from skykit.hosts.assets import KIT, Assets, FolderAssets, files_in, project_folder
from skykit.tools.errors import ToolError
from skykit.tools.site.files import Tree

WEB = KIT / "bundled/web" if (KIT / "bundled").is_dir() else KIT.parent / "web"
_NOT_FOR_THE_PAGE = ("tools/", "examples/", "bundled/", "testing.py", "__main__.py")
_EDITORS_FILES = (".ase", ".aseprite", ".psd", ".xcf", ".kra", ".blend", ".aup3", "-session", ".bak", "~")


class TreeAssets(Assets):
    def __init__(self, tree: Tree) -> None:
        super().__init__(name.removeprefix("assets/") for name in tree if name.startswith("assets/"))
        self._tree = tree

    def _read(self, path: str) -> bytes:
        return self._tree[f"assets/{path}"]


def game_tree(project: Project) -> Tree:
    """Skykit's code, the project's code and assets, and its licence and `pyproject.toml`."""
    folder = project_folder(project)
    kit = {
        f"skykit/{name}": path
        for name, path in files_in(KIT)
        if name.endswith(".py") and not name.startswith(_NOT_FOR_THE_PAGE)
    }
    assets = {
        f"assets/{name}": path
        for name, path in FolderAssets(project).files.items()
        if not name.lower().endswith(_EDITORS_FILES)
    }
    papers = {
        path.name: path for path in [*folder.glob("LICENSE*"), folder / "pyproject.toml"] if path.is_file()
    }
    return {name: path.read_bytes() for name, path in (kit | assets | papers).items()} | _code(
        project, folder
    )


def code_in(tree: Tree) -> Tree:
    return {
        name: data for name, data in tree.items() if name.endswith(".py") and not name.startswith("assets/")
    }


def top_level(tree: Tree) -> set[str]:
    """The names that `import` finds in a tree."""
    return {name.partition("/")[0].partition(".")[0] for name in tree}


def _code(project: Project, folder: Path) -> Tree:
    """`main.py`, and the modules and whole packages beside it that it leads to. Tests stay out."""
    if not (folder / "main.py").is_file():
        raise ToolError(f"there is no main.py in {folder}")
    is_installed = folder.name == "bundled"  # then its neighbours are other people's packages
    home = folder.parents[1] if is_installed else folder
    left_out = tuple(name.replace(".", "/") + end for name in project.leave_out for end in ("/", ".py"))
    code = {"main.py": (folder / "main.py").read_bytes()}
    by_name = [maker.partition(":")[0] for maker in project.scenes.values() if isinstance(maker, str)]
    wanted, seen = [*by_name, *imports_of(code)], {"main", "skykit", "assets"}
    for name in wanted:
        top = name.partition(".")[0]
        if top in seen or (is_installed and top != folder.parent.name):
            continue
        seen.add(top)
        files = [
            (f"{top}.py", home / f"{top}.py"),
            *((f"{top}/{n}", path) for n, path in files_in(home / top)),
        ]
        found = {
            name: path.read_bytes()
            for name, path in files
            if name.endswith(".py") and path.is_file() and not name.startswith((*left_out, f"{top}/bundled/"))
        }
        code |= found
        wanted += imports_of(found)
    return code


def imports_of(tree: Tree) -> list[str]:
    """Every module that a tree's code might import, inside functions too."""
    return sorted({name for path, source in code_in(tree).items() for name in _imports(path, source)})


def outside_imports(tree: Tree) -> list[str]:
    inside = top_level(code_in(tree))
    return [name for name in imports_of(tree) if name.partition(".")[0] not in inside]


def parsed(path: str, source: bytes) -> ast.Module:
    try:
        return ast.parse(source, path)
    except (SyntaxError, ValueError) as error:
        line, words = getattr(error, "lineno", None) or 1, getattr(error, "msg", error)
        raise ToolError(f"{path}, line {line}: SyntaxError: {words}") from error


@lru_cache(maxsize=2048)
def _imports(path: str, source: bytes) -> Iterable[str]:
    names, nodes = set(), [*parsed(path, source).body]
    for node in nodes:
        if isinstance(node, ast.Import):
            names |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            names |= {node.module, *(f"{node.module}.{alias.name}" for alias in node.names)}
        nodes += [child for child in ast.iter_child_nodes(node) if not isinstance(child, ast.expr)]  # type: ignore[misc]
    return frozenset(names)
