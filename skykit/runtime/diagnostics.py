"""Says where in the maker's own files something went wrong."""

import ast
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from traceback import walk_tb
from types import ModuleType

from skykit.runtime.assets import KIT

NO_PYGAME = "pygame cannot run in the page: draw with `out`, read `controls`, and play sounds with `stage`"


class ProjectError(Exception):
    """A fault in a project that is found without running it. The message names the file and the line."""


def describe(error: BaseException, folder: Path) -> str:
    """One line, such as "main.py, line 12: NameError: name 'x' is not defined"."""
    if isinstance(error, ProjectError):
        return str(error)
    place, words = "", f"{type(error).__name__}: {error}"
    for frame, line in walk_tb(error.__traceback__):
        is_entry = frame.f_globals.get("__name__") == "__main__"  # pygbag gives it no file
        if name := own_name(frame.f_globals.get("__file__", folder / "main.py" if is_entry else ""), folder):
            place = f"{name}, line {line}: "
    if isinstance(error, SyntaxError) and (name := own_name(error.filename, folder)):
        place, words = f"{name}, line {error.lineno}: ", f"{type(error).__name__}: {error.msg}"
    return place + " ".join(words.splitlines())


def own_name(file: str | Path | None, folder: Path) -> str:
    """A source file's path in the project, or "" if it is Skykit's, Python's or a package's."""
    path = Path(file or "/").absolute()
    is_kit = path.is_relative_to(KIT) and not folder.is_relative_to(KIT)
    if is_kit or not path.is_relative_to(folder):
        return ""
    inside = path.relative_to(folder)
    is_installed = "site-packages" in inside.parts or inside.suffix not in (".py", ".pyc")
    return "" if is_installed else inside.with_suffix(".py").as_posix()


def own_modules(folder: Path) -> dict[str, ModuleType]:
    """Those of the project that have been imported."""
    home = str(folder)
    return {
        name: module
        for name, module in list(sys.modules.items())
        if (file := str(getattr(module, "__file__", ""))).startswith(home) and own_name(file, folder)
    }


def forget_modules(folder: Path) -> None:
    """Have the project's modules imported afresh, and its packages that have no `__init__.py` too."""
    names = set(own_modules(folder))
    for name, module in list(sys.modules.items()):
        spec = getattr(module, "__spec__", None)
        places = spec.submodule_search_locations or () if spec and spec.origin is None else ()
        if any(own_name(Path(place, "__init__.py"), folder) for place in places):
            names.add(name)
    for name in names - {"__main__"}:
        del sys.modules[name]


def refuse_pygame(folder: Path, leave_out: Sequence[str]) -> None:
    """It would work in the window, and only there."""
    for module in own_modules(folder).values():
        dotted = own_name(module.__file__, folder).replace("/", ".")
        if dotted.startswith(tuple(f"{name}." for name in (*leave_out, "tests"))):
            continue
        source = Path(module.__file__ or "").read_bytes()
        for name, line in needed_imports(ast.parse(source)) if b"pygame" in source else ():
            if name.partition(".")[0] == "pygame":
                raise ProjectError(f"{own_name(module.__file__, folder)}, line {line}: {NO_PYGAME}")


def needed_imports(node: ast.AST) -> Iterator[tuple[str, int]]:
    """Each module and its line, but for those that the code can do without, or that a page never reaches."""
    if isinstance(node, ast.Import):
        yield from ((alias.name, node.lineno) for alias in node.names)
    elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
        yield node.module, node.lineno
    elif not _is_optional(node):
        for child in ast.iter_child_nodes(node):
            if not isinstance(child, ast.expr):
                yield from needed_imports(child)


def _is_optional(node: ast.AST) -> bool:
    if isinstance(node, ast.If):
        return ast.unparse(node.test).endswith(("TYPE_CHECKING", "__name__ == '__main__'"))
    caught = (
        [ast.unparse(each.type) for each in node.handlers if each.type] if isinstance(node, ast.Try) else []
    )
    return any("ImportError" in kinds or "ModuleNotFoundError" in kinds for kinds in caught)
