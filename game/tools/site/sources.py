"""The files that go to the browser. Both pages are built from this one tree."""

import ast

from game.tools.errors import ToolError
from game.tools.site.files import Tree, read_tree
from skykit.hosts.assets import ASSETS, PACKAGE, ROOT

WEB = ROOT / "web"


def game_tree() -> Tree:
    code = {
        name: data
        for name, data in (
            read_tree(PACKAGE, "game/") | read_tree(PACKAGE.parent / "skykit", "skykit/")
        ).items()
        if name.endswith(".py") and not name.startswith(("game/tools/", "game/bundled/"))
    }
    return {"main.py": (ROOT / "main.py").read_bytes(), **code, **read_tree(ASSETS, "assets/")}


def outside_imports(tree: Tree) -> list[str]:
    """The modules that a tree's code imports from elsewhere, inside functions too."""
    names = set()
    for path, source in tree.items():
        if not path.endswith(".py"):
            continue
        try:
            nodes = list(ast.walk(ast.parse(source)))
        except SyntaxError as error:
            raise ToolError(f"{path}, line {error.lineno}: {error.msg}") from error
        for node in nodes:
            if isinstance(node, ast.Import):
                names |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
                names |= {node.module, *(f"{node.module}.{alias.name}" for alias in node.names)}
    return sorted(name for name in names if name.partition(".")[0] not in ("game", "skykit"))
