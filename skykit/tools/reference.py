"""Writes the reference from the source's own signatures and docstrings.

python -m skykit.tools.reference docs/reference.md
"""

import ast
import inspect
import json
import re
import sys
from collections.abc import Iterator
from functools import cache
from importlib import import_module
from pathlib import Path
from textwrap import indent
from typing import get_args

import skykit
from skykit.engine import Element, events, platform

# A bare name is imported from `skykit`, and any other from `skykit.` and its module.
SECTIONS = {
    "A project": "Project play Theme",
    "Scenes": "Scene Stage engine.saved.Saved Viewport Camera engine.timing.Ticker TICK Rng",
    "Input": "Controls LEFT engine.controls.Stroke Signal Pressed engine.input.Released Tap"
    " engine.pointers.Drag Zone",
    "Drawing": "DrawList Sheet Picture Animation engine.sprites.Pose Aseprite Layer Particles Shake mix",
    "Entities": "World each Position Sprite Look Depth Cyclic draw_sprites EASINGS System Module ClockTicked",
    "Movement and maps": "Body Box engine.collision.Hits sweep_x sweep_y Map MapObject Hero Tuning steer leap"
    " launch travel engine.hero.Contacts",
    "Buttons": "engine.gui.Gui Element Button Slider",
    "Tests": "testing.Player testing.FakePlatform",
    "Requests to the host": " ".join(
        f"engine.platform.{kind.__name__}" for kind in (platform.Platform, *get_args(platform.Request))
    ),
    "Events from the host": " ".join(f"engine.events.{kind.__name__}" for kind in get_args(events.Event)),
}
# These are for the kit's own use.
LEFT_OUT = {
    "Project": "origin bindings scene_maker scene_name",
    "Stage": "resize place_message pass_time notice",
    "Saved": "pass_time",
    "World": "follow derive trails steady_blend",
    "Ticker": "is_due advance take_tick",
    "Controls": "actions",
    "DrawList": "pictures fonts",
    "Layer": "world_x first_x",
    "Gui": "point navigate",
    "Element": "update draw",
    "Button": "growth",
    "Slider": "slide_to",
    "FakePlatform": "assets read_asset load measure_text now_ms request",
    "MapObject": "place",
}
OPENING = """# Reference

Every public name of Skykit, with what is reached through them. Each is imported from `skykit` unless its
entry names another module, and each keeps working from one release to the next. The [guide](guide/README.md)
has examples. A scene makes a request with `stage.platform.request(...)`, and sees events in `intercept`.

y points down, and angles are in radians, clockwise. A `Colour` is `0xRRGGBB`, `"#rrggbb"` or `(r, g, b)`.

This page is written from the docstrings by `python -m skykit.tools.reference docs/reference.md`."""
WIDTH = 100  # of a signature, past which each parameter gets a line


class Source:
    """One module's text."""

    def __init__(self, name: str) -> None:
        self.module = import_module(name)
        self.text = inspect.getsource(self.module)
        self.body = ast.parse(self.text).body

    def code(self, node: ast.expr) -> str:
        """As it is written, so that a colour stays in hexadecimal."""
        text = " ".join((ast.get_source_segment(self.text, node) or "").split())
        value = getattr(self.module, text, None) if text.isupper() and text not in skykit.__all__ else None
        if isinstance(value, float):  # a constant that is not public
            return f"{value:.4g}"
        return json.dumps(value) if isinstance(value, str) else text

    def kind(self, node: ast.expr) -> str:
        """A type, without the quotes of a name that is defined later."""
        text = self.code(node)
        return text if "Literal" in text else text.replace('"', "")

    def note(self, body: list[ast.stmt], node: ast.stmt) -> str:
        """A value's docstring, or else the comment at the end of its line."""
        match body[body.index(node) + 1 :]:
            case [ast.Expr(ast.Constant(str(words))), *_]:
                return inspect.cleandoc(words)
        comment = self.text.splitlines()[node.lineno - 1].partition("  # ")[2]
        return "" if comment.startswith(("type:", "noqa")) else comment

    def parameter(self, name: str, kind: ast.expr | None, default: ast.expr | None) -> str:
        typed = f"{name}: {self.kind(kind)}" if kind else name
        match default:
            case None:
                return typed
            case ast.Call(ast.Name("field"), _, options):
                given = {option.arg: self.code(option.value) for option in options}
                return f"{typed} = {given.get('default') or given['default_factory'] + '()'}"
        return f"{typed} = {self.code(default)}"

    def parameters(self, function: ast.FunctionDef | ast.AsyncFunctionDef) -> list[str]:
        given = function.args
        plain = [*given.posonlyargs, *given.args]
        defaults = [None] * (len(plain) - len(given.defaults)) + given.defaults
        words = [self.parameter(a.arg, a.annotation, d) for a, d in zip(plain, defaults, strict=True)]
        if given.vararg:
            words.append(self.parameter(f"*{given.vararg.arg}", given.vararg.annotation, None))
        elif given.kwonlyargs:
            words.append("*")
        for each, default in zip(given.kwonlyargs, given.kw_defaults, strict=True):
            words.append(self.parameter(each.arg, each.annotation, default))
        if given.kwarg:
            words.append(self.parameter(f"**{given.kwarg.arg}", given.kwarg.annotation, None))
        return [word for word in words if word not in ("self", "cls")]

    def result(self, function: ast.FunctionDef | ast.AsyncFunctionDef) -> str:
        kind = self.kind(function.returns) if function.returns else "None"
        return "" if kind == "None" else f" -> {kind}"


source = cache(Source)


@cache
def page() -> str:
    sections = {title: [_located(name) for name in names.split()] for title, names in SECTIONS.items()}
    listed = {each for names in sections.values() for home, name in names for each in _names(home, name)}
    if others := [_located(name) for name in skykit.__all__ if name not in listed]:
        sections["Other names"] = others
    rows = (
        f"| {title} | {', '.join(f'[{name}](#{name.lower()})' for _, name in names)} |"
        for title, names in sections.items()
    )
    parts = [OPENING, "\n".join(["| Part | Names |", "|---|---|", *rows])]
    for title, names in sections.items():
        parts.append(f"## {title}")
        for home, name in names:
            parts += [f"### {name}", *_entry(home, name, listed)]
    return "\n\n".join(filter(None, parts)) + "\n"


def _located(name: str) -> tuple[Source, str]:
    """The module that defines it, and its name there."""
    module, _, name = name.rpartition(".")
    if module:
        return source(f"skykit.{module}"), name
    home = source("skykit.engine" if name in skykit.engine.__all__ else "skykit")
    while origins := [
        node.module
        for node in home.body
        if isinstance(node, ast.ImportFrom) and name in (alias.name for alias in node.names)
    ]:
        home = source(origins[0])
    return home, name


def _defined_by(node: ast.stmt) -> list[str]:
    match node:
        case ast.ClassDef(name) | ast.FunctionDef(name) | ast.AsyncFunctionDef(name):
            return [name]
        case ast.AnnAssign(target) | ast.Assign([target, *_]):
            targets = target.elts if isinstance(target, ast.Tuple) else [target]
            return [ast.unparse(each).removeprefix("self.") for each in targets]
    return []


def _node(home: Source, name: str) -> ast.stmt:
    return [node for node in home.body if name in _defined_by(node)][-1]  # after any overloads


def _names(home: Source, name: str) -> list[str]:
    return _defined_by(_node(home, name))


def _entry(home: Source, name: str, listed: set[str]) -> Iterator[str]:
    node = _node(home, name)
    if name not in skykit.__all__:
        yield f"In `{home.module.__name__}`."
    if isinstance(node, ast.ClassDef):
        yield from _class_entry(getattr(home.module, name), listed)
    elif isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
        start = f"async {name}" if isinstance(node, ast.AsyncFunctionDef) else name
        yield _signature(start, home.parameters(node), home.result(node))
        yield ast.get_docstring(node) or ""
    else:
        is_union = isinstance(node, ast.Assign) and isinstance(node.value, ast.BinOp) and not name.isupper()
        yield f"`{ast.unparse(node) if is_union else ', '.join(_defined_by(node))}`"
        yield home.note(home.body, node)


def _class_entry(kind: type, listed: set[str]) -> Iterator[str]:
    family = [each for each in kind.__mro__ if each.__module__.startswith("skykit")]
    nodes = [(source(each.__module__), _class_node(each)) for each in family]
    home, own = nodes[0]
    left_out = LEFT_OUT.get(kind.__name__, "").split()
    starts = [each for each in own.body if isinstance(each, ast.FunctionDef) and each.name == "__init__"]
    if starts and kind.__name__ in (*skykit.__all__, "Player", "FakePlatform"):
        yield _signature(kind.__name__, home.parameters(starts[0]))
    elif fields := _fields(kind, nodes, left_out):
        yield _signature(kind.__name__, fields)
    yield ast.get_docstring(own) or ""
    yield ast.get_docstring(starts[0]) or "" if starts else ""

    members: dict[str, str] = {}
    for home, node in nodes:
        if node is not own and node.name in listed:
            yield f"It also has all that [{node.name}](#{node.name.lower()}) has."
            break
        members |= {name: text for name, text in _members(home, node) if name not in members}
    yield "\n".join(text for name, text in members.items() if name not in left_out and name[0] != "_")


def _class_node(kind: type) -> ast.ClassDef:
    node = _node(source(kind.__module__), kind.__name__)
    assert isinstance(node, ast.ClassDef)
    return node


def _fields(kind: type, nodes: list[tuple[Source, ast.ClassDef]], left_out: list[str]) -> list[str]:
    """The parameters of a dataclass or a named tuple."""
    written = {
        ast.unparse(line.target): home.parameter(ast.unparse(line.target), line.annotation, line.value)
        for home, node in reversed(nodes)
        for line in node.body
        if isinstance(line, ast.AnnAssign)
    }
    words: list[str] = []
    parameters = list(inspect.signature(kind).parameters.items())
    if kind is not Element and issubclass(kind, Element):  # its parent's long list is not repeated
        words = ["x", "y", "width", "height", "text", "..."]
        parameters = parameters[len(inspect.signature(kind.__mro__[1]).parameters) :]
    for name, parameter in parameters:
        if name in written and name not in left_out and name[0] != "_":
            if parameter.kind is parameter.KEYWORD_ONLY and "*" not in words:
                words.append("*")
            words.append(written[name])
    return words


def _members(home: Source, node: ast.ClassDef) -> Iterator[tuple[str, str]]:
    """Each one that the source explains."""
    for line in node.body:
        if not isinstance(line, ast.FunctionDef):
            if _defined_by(line) and (words := home.note(node.body, line)):
                yield _defined_by(line)[0], _item(_value(home, line), words)
        elif line.name == "__init__":
            for step in line.body:
                if _defined_by(step) and (words := home.note(line.body, step)):
                    yield _defined_by(step)[0], _item(_defined_by(step)[0], words)
        elif words := ast.get_docstring(line) or "":
            marks = " ".join(map(ast.unparse, line.decorator_list))
            name = f"{node.name}.{line.name}" if "method" in marks else line.name
            if "property" in marks:
                yield line.name, _item(name + home.result(line).replace(" ->", ":"), words)
            else:
                yield (
                    line.name,
                    _item(f"{name}({', '.join(home.parameters(line))}){home.result(line)}", words),
                )


def _value(home: Source, line: ast.stmt) -> str:
    if isinstance(line, ast.AnnAssign):
        return home.parameter(ast.unparse(line.target), line.annotation, line.value)
    assert isinstance(line, ast.Assign)
    return home.parameter(_defined_by(line)[0], None, line.value)


def _item(code: str, words: str) -> str:
    return f"- `{code}`<br>\n" + indent(re.sub(r"\n+", "\n", words), "  ")


def _signature(name: str, parameters: list[str], result: str = "") -> str:
    line = f"{name}({', '.join(parameters)}){result}"
    if len(line) > WIDTH:
        line = "".join([f"{name}(\n", *(f"    {each},\n" for each in parameters), f"){result}"])
    return f"```python\n{line}\n```"


if __name__ == "__main__":
    Path(sys.argv[1]).write_text(page(), encoding="utf-8", newline="\n")
