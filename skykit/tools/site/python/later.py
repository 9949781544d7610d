"""Divides the page's files into those that it starts with, and packs that it fetches afterwards.

A module that is put off leaves a small file in its place, which names its pack. So Python finds and lists
every module as usual, and web/sitecustomize.py fetches the pack when one is imported. A wrong guess here
costs only time.
"""

import re
from contextlib import suppress
from importlib.util import resolve_name
from itertools import accumulate

from skykit.tools.contents.references import module_name
from skykit.tools.files import Tree

POINTER = b"\0in pack: "  # as in web/sitecustomize.py
LATER = "later"  # the pack that is fetched after the first frame; the others wait until they are needed
MODULES_IN_A_PACK = 32

_IMPORT = re.compile(rb"^[ \t]*(?:from ([\w.]+) )?import (\([^)]*\)|.*)", re.MULTILINE)
_BODY = rb".*\n(?:[ \t\r)#].*\n|\n)*+"  # up to the next statement that is not indented
_SELF_TEST = re.compile(rb"^(?:def _?(?:main|test)\(|if __name__ ==)" + _BODY, re.MULTILINE)
_DEFINITION = re.compile(rb"^(?:def |async def |class |if __name__ ==)" + _BODY, re.MULTILINE)


def put_off(files: Tree, first: set[str], likely: set[str]) -> tuple[Tree, dict[str, Tree]]:
    """The files to start with, and the packs by name. The sets hold names of modules."""
    modules = {path: _module_at(path) for path in sorted(files) if _is_a_module(path)}
    waiting = [path for path, module in modules.items() if module not in first]
    rare = [path for path in waiting if path.startswith("stdlib/") and modules[path] not in likely]
    pack_of = dict.fromkeys(waiting, LATER)
    pack_of |= {path: f"stdlib/{number // MODULES_IN_A_PACK}" for number, path in enumerate(rare)}
    packs: dict[str, Tree] = {}
    for path, pack in pack_of.items():
        packs.setdefault(pack, {})[path] = files[path]
    return files | {path: POINTER + pack.encode() for path, pack in pack_of.items()}, packs


class ImportGraph:
    """By the look of each module's source, which may be too new for this Python to parse."""

    def __init__(self, files: Tree) -> None:
        self._sources = {_module_at(path): (path, data) for path, data in files.items() if _is_a_module(path)}

    def named_by(self, modules: set[str], *, on_loading: bool = False) -> set[str]:
        """What they import themselves: anywhere, or only outside their functions and classes."""
        sources = [self._sources[module] for module in modules if module in self._sources]
        names = [name for path, source in sources for name in _imports(path, source, on_loading)]
        return {each for name in names for each in accumulate(name.split("."), "{}.{}".format)}

    def needed_by(self, modules: set[str]) -> set[str]:
        """Themselves, what they import anywhere, and all that loading those will import."""
        found = new = modules | self.named_by(modules)
        while new := self.named_by(new, on_loading=True) - found:
            found = found | new
        return found


def modules_in(files: Tree) -> set[str]:
    return {_module_at(path) for path in files if _is_a_module(path)}


def _is_a_module(path: str) -> bool:
    return path.endswith((".py", ".pyc")) and not path.startswith("game/assets/")


def _module_at(path: str) -> str:
    return module_name(path.partition("/")[2])


def _imports(path: str, source: bytes, on_loading: bool) -> list[str]:
    package = ".".join(path.split("/")[1:-1])
    found = []
    for module, members in _IMPORT.findall((_DEFINITION if on_loading else _SELF_TEST).sub(b"", source)):
        with suppress(ImportError):
            prefix = f"{resolve_name(module.decode(), package)}." if module else ""
            found += [prefix + name.decode() for name in re.findall(rb"[\w.*]+", members)]
    return found
