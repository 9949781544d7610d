"""The playground's two scripts, bundled by esbuild."""

import shutil
from pathlib import Path

from skykit.tools.cache import cached
from skykit.tools.contents.sources import WEB
from skykit.tools.errors import ToolError
from skykit.tools.files import Tree, read_tree, write_tree
from skykit.tools.programs import run_tool

ENTRIES = ("editor=playground/editor/main.js", "player=playground/player/player.js")


def bundles() -> Tree:
    """editor.js, player.js, and the licences of the packages in them as licences.txt."""
    npm = shutil.which("npm")
    if not npm:
        raise ToolError("the playground's editor comes from npm: install Node.js")
    sources = read_tree(WEB / "js", "js/")
    for folder in "editor", "player":
        sources |= read_tree(WEB / "playground" / folder, f"playground/{folder}/")
    sources |= {f"playground/{path.name}": path.read_bytes() for path in WEB.glob("playground/package*.json")}

    def bundle(work: Path) -> Tree:
        write_tree(work, sources)
        home, options = work / "playground", ("--bundle", "--minify", "--format=esm", "--outdir=out")
        run_tool("npm ci", [npm, "ci", "--omit=dev", "--ignore-scripts", "--no-audit", "--no-fund"], home)
        run_tool("esbuild", ["node", home / "node_modules/esbuild/bin/esbuild", *ENTRIES, *options], work)
        licences = sorted(
            path for path in home.glob("node_modules/**/LICENSE*") if "esbuild" not in path.parts
        )
        notices = [f"{path.parent.name}\n\n".encode() + path.read_bytes() for path in licences]
        return read_tree(work / "out") | {"licences.txt": b"\n\n".join(notices)}

    return read_tree(cached("playground", sources, bundle))
