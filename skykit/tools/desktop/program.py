"""Runs PyInstaller, for the system that this is."""

import os
import stat
import sys
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from skykit.engine.app.project import Project
from skykit.hosts.sdl.files import safe_name
from skykit.hosts.sdl.icon import icon
from skykit.runtime.assets import project_folder
from skykit.runtime.diagnostics import refuse_pygame
from skykit.runtime.game_id import game_id
from skykit.tools.contents.sources import TreeAssets, outside_imports
from skykit.tools.desktop.dependencies import dependencies
from skykit.tools.errors import ToolError
from skykit.tools.files import Modes, Tree, write_tree
from skykit.tools.programs import run_tool
from skykit.tools.site import pictures
from skykit.tools.site.shell import notices

NOTICE = """This program contains CPython, under the Python Software Foundation License:
https://docs.python.org/3/license.html
It contains pygame-ce, unchanged, under the GNU LGPL 2.1, with SDL and the other libraries of its wheels.
Their source and licences are at https://github.com/pygame-community/pygame-ce
It contains resvg-py and resvg, under the MIT licence: https://github.com/baseplate-admin/resvg-py
"""
_SCRIPT = b"import sys\nfrom skykit.hosts.sdl.desktop.program import main\nsys.exit(main())\n"
# pygame would bring the first two, which are large, and Python the last, which is under the GPL.
_ONLY_IF_USED = {"numpy", "OpenGL", "readline"}


def desktop_program(project: Project, game: Tree) -> tuple[Tree, Modes]:
    """One file, or on macOS an application's folder, and the notices."""
    folder = project_folder(project)
    needs = ["PyInstaller", *(["PIL"] if sys.platform in ("win32", "darwin") else [])]
    if not all(map(find_spec, needs)):
        raise ToolError("a desktop program needs PyInstaller: run `pip install pyinstaller pillow`")
    refuse_pygame(folder, project.leave_out)
    picture = pictures.png(icon(project, TreeAssets(game), 512))

    options = ["--name", project.slug, "--paths", str(folder), "--noupx", "--log-level", "ERROR"]
    own = {name: data for name, data in game.items() if not name.startswith("skykit/")}
    used = dependencies(folder) | {name.partition(".")[0] for name in outside_imports(own)}
    options += [f"--exclude-module={module}" for module in (*(_ONLY_IF_USED - used), *project.leave_out)]
    options += {
        "win32": ["--onefile", "--windowed", "--icon", "icon.png"],
        "darwin": ["--windowed", "--icon", "icon.png", f"--osx-bundle-identifier=skykit.{game_id(project)}"],
    }.get(sys.platform, ["--onefile"])  # where a file has no icon, and only the window shows it
    suffix = {"win32": ".exe", "darwin": ".app"}.get(sys.platform, "")

    with TemporaryDirectory() as work:
        write_tree(Path(work), {"_launch.py": _SCRIPT, "icon.png": picture})
        run_tool("PyInstaller", [sys.executable, "-m", "PyInstaller", *options, "_launch.py"], Path(work))
        files, modes = read_program(
            Path(work, "dist", project.slug + suffix), safe_name(project.name) + suffix
        )
    return files | {"notices.txt": notices(project, game, NOTICE)}, modes


def read_program(program: Path, name: str) -> tuple[Tree, Modes]:
    """Under a new name. An application on macOS is a folder with links in it, which its signature covers."""
    files, modes = {}, {}
    for path in [program, *sorted(program.rglob("*"))]:
        place, mode = (name / path.relative_to(program)).as_posix(), path.lstat().st_mode
        if not stat.S_ISDIR(mode):
            files[place] = os.fsencode(path.readlink()) if stat.S_ISLNK(mode) else path.read_bytes()
            modes[place] = mode
    return files, modes
