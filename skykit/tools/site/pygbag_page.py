"""The page that pygbag packs, with our template."""

import json
import sys
from pathlib import Path

from skykit.engine.app.project import Project
from skykit.hosts.sdl.painting.fonts.conversion import plain_font
from skykit.runtime.game_id import id_file
from skykit.tools.cache import cached
from skykit.tools.contents.sources import DEVTOOLS, TreeAssets, code_in, data_in, read_as_bytes
from skykit.tools.errors import ToolError
from skykit.tools.files import Tree, put_file, unzipped, write_tree, zipped
from skykit.tools.programs import run_tool
from skykit.tools.site import pictures
from skykit.tools.site.python.packages import wheels_for
from skykit.tools.site.shell import Shell
from skykit.tools.site.sounds import as_ogg

_ARCHIVE_MARK = "(name of the archive)"  # where the page names it, which it can only once it is packed
NOTICE = """This page loads pygbag's runtime, with CPython and pygame-ce, from pygbag's own server.
None of it is part of this site. Its source and licences are at https://github.com/pygame-web/pygbag
"""
# These go at the end, so that the maker's lines keep their numbers.
_STARTS = b"""

if __name__ == "__main__":
    import asyncio

    import skykit

    asyncio.run(skykit.play(PROJECT))
"""
_INSTALLS = """

# /// script
# dependencies = {packages}
# ///
def _for_pygbag():  # it installs only what this file imports
    import {modules}
"""


def pygbag_folder(project: Project, game: Tree) -> Tree:
    """The game, with Skykit and its packages, as a folder that pygbag can pack and run."""
    wheels, assets = wheels_for(game), TreeAssets(game)
    pure = {name: data for wheel in wheels if wheel.is_pure for name, data in wheel.files().items()}
    folder = {name: data for name, data in code_in(game).items() if not name.startswith(DEVTOOLS)}
    folder |= {name: data for name, data in pure.items() if not name.endswith(".pyi")}
    if b"__main__" not in folder["main.py"]:  # other hosts need only its PROJECT, but pygbag runs the file
        folder["main.py"] += _STARTS
    if b"# /// script" not in folder["main.py"]:
        # pygbag installs its own builds of the compiled ones.
        compiled = [each for each in wheels if not each.is_pure and not each.is_shared_library]
        packages = json.dumps(["pygame-ce", *(wheel.name for wheel in compiled)])
        modules = ", ".join(["pygame", *(name for wheel in compiled for name in wheel.modules()[:1])])
        folder["main.py"] += _INSTALLS.format(packages=packages, modules=modules).encode()

    converted = set(assets.sounds.values()) - read_as_bytes(game)
    files = {path: assets.read(path) for path in assets.paths - converted}
    files |= {
        f"sound/{name}.ogg": as_ogg(path, assets.read(path)) for name, path in assets.sounds.short.items()
    }
    files |= {path: pictures.for_pygbag(path, files[path]) for path in set(assets.pictures.values())}
    files |= {path: plain_font(path, files[path], in_colour=False) for path in set(assets.fonts.values())}
    folder |= id_file(project) | data_in(project, game)
    return folder | {f"assets/{path}": data for path, data in files.items()}


def pygbag_page(project: Project, game: Tree, address: str) -> Tree:
    slug, apk = project.slug, f"{project.slug}.apk"
    shell = Shell(project, game, modules=("pygbag.js",), notice=NOTICE)
    packed = pygbag_folder(project, game)
    # pygbag edits what it packs, so it gets a copy. Without a local template and icon it would ask its CDN.
    stage = {f"{slug}/{name}": data for name, data in packed.items()}
    stage["page.tmpl"] = shell.page("pygbag.tmpl", address, archive=_ARCHIVE_MARK)
    stage["icon.png"] = shell.files[shell.icons[192]]

    def pack(work: Path) -> Tree:
        write_tree(work, stage)
        options = ["--build", "--no_opt", "--template", "page.tmpl", "--icon", "icon.png"]
        run_tool("pygbag", [sys.executable, "-m", "pygbag", *options, slug], work)
        web = work / slug / "build/web"
        if not (web / apk).is_file():  # it can give up and still report success
            raise ToolError("pygbag wrote no archive")
        contents = unzipped((web / apk).read_bytes())
        needed = [
            name for name in packed if name in game or name.startswith("assets/") or name.endswith(".py")
        ]
        if left_out := [name for name in needed if f"assets/{name}" not in contents]:
            raise ToolError(f"pygbag left out {left_out[0]}: give it another name")
        page = (web / "index.html").read_text(encoding="utf-8")
        return {"index.html": page.encode(), apk: zipped(contents)}  # again, sorted and with no times

    folder = cached("pygbag", stage, pack)
    archive = put_file(shell.files, apk, (folder / apk).read_bytes())
    page = (folder / "index.html").read_bytes().replace(_ARCHIVE_MARK.encode(), archive.encode())
    return shell.files | {"index.html": page}
