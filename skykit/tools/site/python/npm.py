"""Packages from npm, installed once for each lock file."""

import shutil
from collections.abc import Sequence
from pathlib import Path

from skykit.tools.cache import cached
from skykit.tools.files import Tree, read_tree, write_tree
from skykit.tools.programs import run_tool


def installed(project: Path, packages: Sequence[str]) -> Path:
    """A folder that holds these packages by name, as `project`'s lock file pins them."""
    manifests = {name: (project / name).read_bytes() for name in ("package.json", "package-lock.json")}

    def install(work: Path) -> Tree:
        write_tree(work, manifests)
        npm = shutil.which("npm") or "npm"
        run_tool("npm ci", [npm, "ci", "--omit=dev", "--ignore-scripts", "--no-audit", "--no-fund"], work)
        tree: Tree = {}
        for name in packages:
            tree |= read_tree(work / "node_modules" / name, f"{name}/")
        return tree

    return cached("npm", manifests | dict.fromkeys(packages, b""), install)
