"""The page that pygbag packs, with our template."""

import sys
import zipfile
from pathlib import Path

from game.identity import SLUG
from game.tools.errors import ToolError
from game.tools.site.cache import cached
from game.tools.site.files import Tree, put_file, write_tree, zipped
from game.tools.site.programs import run_tool
from game.tools.site.shell import Shell

ARCHIVE = f"{SLUG}.apk"
_ARCHIVE_MARK = "(name of the archive)"  # where the page names it, which it can only once it is packed
NOTICE = """This page loads pygbag's runtime, with CPython and pygame-ce, from pygbag's own server.
None of it is part of this site. Its source and licences are at https://github.com/pygame-web/pygbag
"""


def pygbag_page(game: Tree, address: str) -> Tree:
    shell = Shell(game, without=("main.js", "canvas/"), notice=NOTICE)
    packed = {name: data for name, data in game.items() if not name.endswith(".mp3")}
    # pygbag edits what it packs, so it gets a copy. Without a local template and icon it would ask its CDN.
    stage = {f"{SLUG}/{name}": data for name, data in packed.items()}
    stage["page.tmpl"] = shell.page("pygbag.tmpl", address, archive=_ARCHIVE_MARK)
    stage["icon.png"] = shell.files[shell.icons[192]]

    def pack(work: Path) -> Tree:
        write_tree(work, stage)
        options = ["--build", "--no_opt", "--template", "page.tmpl", "--icon", "icon.png"]
        run_tool("pygbag", [sys.executable, "-m", "pygbag", *options, SLUG], work)
        web = work / SLUG / "build/web"
        if not (web / ARCHIVE).is_file():  # it can give up and still report success
            raise ToolError("pygbag wrote no archive")
        with zipfile.ZipFile(web / ARCHIVE) as archive:
            contents = {name: archive.read(name) for name in archive.namelist()}
        if left_out := [name for name in packed if f"assets/{name}" not in contents]:
            raise ToolError(f"pygbag left out {left_out[0]}: give it another name")
        page = (web / "index.html").read_text(encoding="utf-8")
        return {"index.html": page.encode(), ARCHIVE: zipped(contents)}  # again, sorted and with no times

    folder = cached("pygbag", stage, pack)
    archive = put_file(shell.files, ARCHIVE, (folder / ARCHIVE).read_bytes())
    page = (folder / "index.html").read_bytes().replace(_ARCHIVE_MARK.encode(), archive.encode())
    return shell.files | {"index.html": page}
