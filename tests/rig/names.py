"""The names in pygame that the code sent to pygbag uses."""

import ast
import re
from pathlib import Path

from game.project import PROJECT
from skykit.tools.contents.sources import code_in, game_tree, outside_imports

# Each of these is in pygbag's wheel, as the rig checks. Add a name here once the rig has seen it.
CHECKED = Path(__file__).with_name("pygame-names.txt").read_text(encoding="utf-8").split()
GUARDED = ("pygame._sdl2", "pygame._sdl2.controller")  # imported inside a `try`


def sent_to_pygbag():
    """The desktop's own files are in the archive too, but nothing there imports them."""
    parts = "desktop/", "icon.py", "sound_files.py", "cache_folder.py", "painting/fonts/conversion.py"
    desktop = tuple(f"skykit/hosts/sdl/{part}" for part in parts)
    return {name: code for name, code in code_in(game_tree(PROJECT)).items() if not name.startswith(desktop)}


def pygame_names(tree):
    names = set(outside_imports(tree))
    for source in tree.values():
        names |= {
            ast.unparse(node) for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Attribute)
        }
    return {name for name in names if re.fullmatch(r"pygame(\.\w+)+", name)} - set(GUARDED)
