"""The files that a game is made of. Every page and program is built from this one tree."""

from skykit.engine.app.project import DEFAULT_FONT, Project
from skykit.hosts.sdl.painting.picture_files import size_of
from skykit.runtime.assets import KIT, Assets, files_in, project_folder
from skykit.runtime.game_id import PYPROJECT
from skykit.tools.contents.references import References, references
from skykit.tools.contents.selection import PublishedFiles, matching
from skykit.tools.files import Tree

WEB = KIT / "bundled/web" if (KIT / "bundled").is_dir() else KIT.parent / "web"
DEVTOOLS = "skykit/devtools/"  # only for a page that is being edited
_NOT_FOR_PLAYERS = (
    "tools/",
    "examples/",
    "bundled/",
    "devtools/file_watcher.py",
    "testing.py",
    "__main__.py",
)


class TreeAssets(Assets):
    def __init__(self, tree: Tree) -> None:
        super().__init__(name.removeprefix("assets/") for name in tree if name.startswith("assets/"))
        self._tree = tree

    def _read(self, path: str) -> bytes:
        return self._tree[f"assets/{path}"]

    def _size_of(self, path: str) -> tuple[float, float]:
        return size_of(path, self.read(path))


def game_tree(project: Project, host: str = "canvas") -> Tree:
    """Skykit's code and font, what the build takes from the project, and its `pyproject.toml`."""
    files = PublishedFiles(project, host).taken
    if (settings := project_folder(project) / PYPROJECT).is_file():
        files = {PYPROJECT: settings} | files
    return kit_tree(project) | {name: path.read_bytes() for name, path in files.items()}


def kit_tree(project: Project) -> Tree:
    files = {
        f"skykit/{name}": path
        for name, path in files_in(KIT)
        if name.endswith(".py") and not name.startswith(_NOT_FOR_PLAYERS)
    }
    if DEFAULT_FONT in project.font:
        files |= {f"assets/{name}": path for name, path in files_in(KIT / "assets")}
    return {name: path.read_bytes() for name, path in files.items()}


def code_in(tree: Tree) -> Tree:
    return {
        name: data for name, data in tree.items() if name.endswith(".py") and not name.startswith("assets/")
    }


def data_in(project: Project, tree: Tree) -> Tree:
    """What is published besides code and assets."""
    names = [name for name in tree if not name.endswith(".py") and not name.startswith("assets/")]
    return {name: tree[name] for name in names if name != PYPROJECT or name in project.include}


def project_references(tree: Tree) -> dict[str, References]:
    """Of each of the project's own modules, as they run in the page."""
    own = {name: source for name, source in code_in(tree).items() if not name.startswith("skykit/")}
    return {name: references(name, source) for name, source in own.items()}


def read_as_bytes(tree: Tree) -> set[str]:
    """The assets whose own bytes the project's code seems to read, by their paths."""
    paths = TreeAssets(tree).paths
    read: set[str] = set()
    for found in project_references(tree).values():
        if found.calls & {"read_asset", "open", "read_bytes"}:
            read |= paths.intersection(text.removeprefix("assets/") for text in found.strings)
        read |= {path for pattern in found.assets if pattern != "*" for path in matching(pattern, paths)}
    return read


def top_level(tree: Tree) -> set[str]:
    """The names that `import` finds in a tree."""
    return {name.partition("/")[0].partition(".")[0] for name in tree}


def outside_imports(tree: Tree) -> list[str]:
    """Every other module that a tree's code might import, inside functions too."""
    code = code_in(tree)
    imports = {name for path, source in code.items() for name in references(path, source).imports}
    inside = top_level(code)
    return sorted(name for name in imports if name.partition(".")[0] not in inside)
