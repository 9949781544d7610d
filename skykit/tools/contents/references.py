"""The modules and files that a source file refers to, found without running it."""

import ast
import glob
import re
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from importlib.util import resolve_name
from types import SimpleNamespace

from skykit.runtime.diagnostics import needed_imports
from skykit.tools.errors import ToolError

PAGE = "emscripten"  # `sys.platform` in both pages

_IMPORTS_BY_NAME = {"import_module", "__import__", "run_module"}
_LISTS_MODULES = {"iter_modules", "walk_packages"}
_TAKES_PATHS = {"Path", "join", "joinpath", "with_name", "files", "get_data", "run_path"}
_TAKES_PATHS |= {"glob", "rglob", "listdir", "scandir", "walk", "read_text", "read_binary"}
_PLACEHOLDER = re.compile(r"%[\d.]*[a-z]|\{.*?\}")

Lines = dict[str, int]  # the line where each is found


@dataclass
class References:
    """A pattern is as for `glob`, with a `*` for each part that is computed."""

    imports: Lines = field(default_factory=dict)  # with what `from` takes, which may be a module too
    needed: Lines = field(default_factory=dict)  # the imports that it cannot do without
    computed_imports: Lines = field(default_factory=dict)  # patterns of modules' names
    paths: Lines = field(default_factory=dict)  # patterns of paths, or of their parts
    assets: Lines = field(default_factory=dict)  # patterns that are given to `read_asset`
    strings: Lines = field(default_factory=dict)
    calls: set[str] = field(default_factory=set)  # the last word of each function's name


def module_name(path: str) -> str:
    return path.rpartition(".")[0].removesuffix("/__init__").replace("/", ".")


@lru_cache(maxsize=2048)
def references(path: str, source: bytes, platform: str = PAGE, *, as_script: bool = False) -> References:
    """Of the code that can run on this platform. `path` is from the project's folder."""
    module = _DeadBranches("__main__" if as_script else module_name(path), platform).visit(
        _parse(path, source)
    )
    finder = _Finder(path)
    finder.visit(module)
    finder.found.needed = dict(reversed(list(needed_imports(module))))
    return finder.found


def _parse(path: str, source: bytes) -> ast.Module:
    try:
        return ast.parse(source, path)
    except (SyntaxError, ValueError) as error:
        line, words = getattr(error, "lineno", None) or 1, getattr(error, "msg", error)
        raise ToolError(f"{path}, line {line}: SyntaxError: {words}") from error


class _DeadBranches(ast.NodeTransformer):
    """Removes each branch that `sys.platform`, `__name__` or `TYPE_CHECKING` rules out."""

    def __init__(self, name: str, platform: str) -> None:
        self._known = {
            "__name__": name,
            "sys": SimpleNamespace(platform=platform),
            "typing": SimpleNamespace(TYPE_CHECKING=False),
            "TYPE_CHECKING": False,
        }

    def visit_Assign(self, node: ast.Assign) -> ast.AST:
        match node:
            case ast.Assign([ast.Name(name)], value, col_offset=0):  # such as IS_WEB = sys.platform == ...
                self._known.pop(name, None)
                if isinstance(known := self._value(value), bool):
                    self._known[name] = known
        return node

    def visit_If(self, node: ast.If) -> ast.AST | list[ast.stmt]:
        self.generic_visit(node)
        value = self._value(node.test)
        return node if value is None else node.body if value else node.orelse

    def _value(self, node: ast.expr) -> object:
        names = {each.id for each in ast.walk(node) if isinstance(each, ast.Name)}
        with suppress(Exception):
            if names and names <= self._known.keys():
                return eval(ast.unparse(node), dict(self._known))
        return None


class _Finder(ast.NodeVisitor):
    def __init__(self, path: str) -> None:
        self.found = References()
        self._package = path.rpartition("/")[0].replace("/", ".")
        self._own_names = {"__name__": module_name(path), "__package__": self._package}
        self._aliases: dict[str, str] = {}

    def visit_Import(self, node: ast.Import) -> None:
        self.found.imports |= {alias.name: node.lineno for alias in node.names}

    def visit_ImportFrom(self, node: ast.ImportFrom) -> None:
        self._aliases |= {alias.asname: alias.name for alias in node.names if alias.asname}
        with suppress(ImportError):  # it goes above the project
            node.module, node.level = resolve_name("." * node.level + (node.module or ""), self._package), 0
            members = [f"{node.module}.{alias.name}" for alias in node.names]
            self.found.imports |= dict.fromkeys([node.module, *members], node.lineno)

    def visit_Assign(self, node: ast.Assign) -> None:
        match node:
            case ast.Assign([ast.Name("__all__")], ast.List(names) | ast.Tuple(names)):  # for `import *`
                module = self._own_names["__name__"]
                self.found.imports |= {f"{module}.{self._pattern(name)}": node.lineno for name in names}
        self.generic_visit(node)

    def visit_Constant(self, node: ast.Constant) -> None:
        if isinstance(node.value, str):
            self.found.strings.setdefault(node.value, node.lineno)

    def visit_BinOp(self, node: ast.BinOp) -> None:
        if isinstance(node.op, ast.Div):
            self.found.paths.setdefault(self._pattern(node.right), node.lineno)
        self.generic_visit(node)

    def visit_Call(self, node: ast.Call) -> None:
        word = getattr(node.func, "attr", None) or getattr(node.func, "id", "")
        function = self._aliases.get(word, word)
        given = [*node.args, *(keyword.value for keyword in node.keywords)]
        self.found.calls.add(function)
        if function in _IMPORTS_BY_NAME and given:
            self._import_by_name(*map(self._pattern, given[:2]), line=node.lineno)
        elif function in _LISTS_MODULES:
            self.found.computed_imports.setdefault("*", node.lineno)
        elif function == "read_asset":
            self.found.assets |= dict.fromkeys(map(self._pattern, given), node.lineno)
        elif function in _TAKES_PATHS or getattr(node.func, "id", "") == "open":  # and not `stage.open`
            self.found.paths |= dict.fromkeys(map(self._pattern, node.args), node.lineno)
        self.generic_visit(node)

    def _import_by_name(self, name: str, package: str = "*", *, line: int) -> None:
        with suppress(ImportError):
            name = resolve_name(name, package)
            (self.found.computed_imports if "*" in name else self.found.imports).setdefault(name, line)

    def _pattern(self, node: ast.expr) -> str:
        match node:
            case ast.Constant(str(text)):
                return glob.escape(text)
            case ast.Name(name):
                return self._own_names.get(name, "*")
            case ast.FormattedValue(value):
                return self._pattern(value)
            case ast.JoinedStr(parts):
                return "".join(map(self._pattern, parts))
            case ast.BinOp(left, ast.Add(), right):
                return self._pattern(left) + self._pattern(right)
            case ast.BinOp(template, ast.Mod()) | ast.Call(ast.Attribute(template, "format")):
                return _PLACEHOLDER.sub("*", self._pattern(template))
        return "*"
