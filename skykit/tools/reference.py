"""Writes the reference from the source's own signatures and docstrings.

python -m skykit.tools.reference docs/reference.md
"""

import re
import sys
from collections.abc import Iterator
from functools import cache
from importlib import import_module
from pathlib import Path
from textwrap import indent
from typing import Any, get_args

import griffe
from griffe import Attribute, Class, Function, ParameterKind

import skykit
from skykit.maps import tiled

SECTIONS = {
    "A project": "Project play Theme",
    "Scenes": "Scene Stage LaunchOptions Viewport Camera Ticker TICK TICK_MS Rng Script Fade Wipe",
    "Sound effects": "Sound",
    "Saving": "Saved Documents Document aside_key FormatError",
    "Input": "Controls LEFT RIGHT A B IDLE Stroke Signal Pressed Released Tap Drag Zone TouchButton"
    " TouchPad Bindings",
    "Drawing": "DrawList Sheet Picture Animation Pose Playhead Aseprite Layer Chunks CHUNK Piece"
    " PiecePainter Particles"
    " Shake mix",
    "Atlases, pixels and masks": "Atlas Pixels Mask",
    "Entities": "World each Position Sprite Look Depth Cyclic draw_sprites EASINGS System Module ClockTicked"
    " Snapshot CircleShape RectangleShape PointLight draw_lights",
    "Movement and maps": "Body Box Hits sweep_x sweep_y Map MapObject PathFollower RayHit Hero Tuning"
    " steer leap launch travel Contacts Squash TileMap SpatialIndex IndexedBox",
    "Checking files": "decode_text Limit MapLimits image_format image_size",
    "Buttons": "Gui Element Button Slider wrap_text",
    "Layout": "Row Column GridLayout ScrollList Label Icon NineSlice",
    "Menus": "Card PauseMenu KeysMenu LanguageMenu display_buttons",
    "Languages": "N_",
    "Tests": "testing.Player testing.FakePlatform",
    "Requests to the host": "Platform Request " + " ".join(k.__name__ for k in get_args(skykit.Request)),
    "Events from the host": "Event " + " ".join(kind.__name__ for kind in get_args(skykit.Event)),
    "Reading and writing Tiled files": " ".join(f"maps.tiled.{name}" for name in tiled.__all__),
}
# These are for the kit's own use. So is any member with no docstring or comment.
LEFT_OUT = {
    "Project": "origin scene_maker",
    "Stage": "resize place_message pass_time",
    "Saved": "pass_time",
    "World": "cache_for previous_positions steady_blend",
    "Ticker": "advance take_tick",
    "Controls": "held_names pressed_names released_names actions players",
    "DrawList": "pictures fonts mixes",
    "Viewport": "art_scale stretch",
    "Layer": "world_x first_x",
    "Gui": "navigate",
    "Element": "update draw area",
    "Button": "growth",
    "Slider": "slide_to",
    "FakePlatform": "assets read_asset load list_keys measure_text now_ms request",
    "MapObject": "place",
    "Snapshot": "stores digest",
}
# A part names what lies above it by a protocol. The reference shows what a maker passes.
SHOWN_AS = {
    "Container": "Row | Column",
    "HasPlatform": "Stage",
    "HasPreferences": "Stage",
    "Strip": "Sheet",
    "Animated": "Animation",
}
# A class that offers methods of its parts as its own is shown with them.
PARTS = {"World": "entities.EntityStore systems.Schedule spatial_queries.SpatialQueries"}
MADE_BY_THE_KIT = (
    "Script",
    "Sound",
    "Snapshot",
    "Saved",
    "Gui",
    "Document",
)  # so their constructors are not shown
INTRODUCTION = """# Reference

Every public name of Skykit, with what is reached through them. Each is imported from `skykit` unless its
entry names another module, and each keeps working from one release to the next. The [guide](guide/README.md)
has examples. A scene makes a request with `stage.platform.request(...)`, and sees events in `intercept`.

y points down, and angles are in radians, clockwise. A `Colour` is `0xRRGGBB`, `"#rrggbb"` or `(r, g, b)`.

This page is written from the docstrings by `python -m skykit.tools.reference docs/reference.md`."""
WIDTH = 100  # of a signature, past which each parameter gets a line

_STARS: dict[object, str] = {ParameterKind.var_positional: "*", ParameterKind.var_keyword: "**"}

Definition = Attribute | Class | Function


@cache
def _package() -> Any:
    return griffe.load("skykit", search_paths=[Path(skykit.__file__).parents[1]], allow_inspection=False)


def definition(name: str) -> Definition:
    found: Definition = getattr(_package()[name], "final_target", _package()[name])
    return found


@cache
def page() -> str:
    sections = {title: names.split() for title, names in SECTIONS.items()}
    rows = (
        f"| {title} | {', '.join(_link(name.rpartition('.')[2]) for name in names)} |"
        for title, names in sections.items()
    )
    parts = [INTRODUCTION, "\n".join(["| Section | Names |", "|---|---|", *rows])]
    for title, names in sections.items():
        parts.append(f"## {title}")
        for name in names:
            parts += _entry(name)
    return "\n\n".join(filter(None, parts)) + "\n"


def _link(name: str) -> str:
    return f"[{name}](#{name.lower()})"


def _entry(path: str) -> Iterator[str]:
    found, (module, _, name) = definition(path), path.rpartition(".")
    yield f"### {name}"
    yield f"In `skykit.{module}`." if module else ""
    if isinstance(found, Attribute):
        yield from (f"`{signature(found)}`", description(found))
        return
    if (
        module == "maps.tiled" and isinstance(found, Class) and "dataclass" in found.labels
    ):  # with many fields
        inherited = parent.parameters if (parent := _public_parent(found)) else ["self", "extra"]
        yield "Fields: " + ", ".join(
            f"`{each.name}`" for each in found.parameters if each.name not in inherited
        )
    elif name not in MADE_BY_THE_KIT and (line := signature(found)) != f"{name}()":
        yield f"```python\n{line if len(line) <= WIDTH else signature(found, wrapped=True)}\n```"
    yield description(found)
    if isinstance(found, Class):
        yield description(found.functions["__init__"]) if "__init__" in found.functions else ""
        if parent := _public_parent(found):
            yield f"It also has all that {_link(parent.name)} has."
        yield "\n".join(
            f"- `{signature(member)}`<br>\n" + indent(re.sub(r"\n+", "\n", description(member)), "  ")
            for member in members(found)
        )


def _public_parent(kind: Class) -> Class | None:
    return next((parent for parent in kind.mro() if parent.name in skykit.__all__ + tiled.__all__), None)


def members(kind: Class) -> Iterator[Definition]:
    """Those that the source explains, with those of any parent that has no entry of its own."""
    seen, parent = set(LEFT_OUT.get(kind.name, "").split()), _public_parent(kind)
    for owner in [kind, *kind.mro()]:
        if owner is parent:
            break
        for name, member in owner.members.items():
            if isinstance(member, Definition) and name[0] != "_" and name not in seen and description(member):
                seen.add(name)
                yield member
    for part in PARTS.get(kind.name, "").split():
        for member in _package()[f"engine.ecs.{part}"].functions.values():
            if member.name in vars(getattr(skykit, kind.name)()) and member.name not in seen:
                yield member


def description(found: Definition) -> str:
    """Its docstring, or for a value the comment at the end of its line."""
    if found.docstring:
        return found.docstring.value
    comment = found.lines[0].partition("  # ")[2] if isinstance(found, Attribute) and found.lines else ""
    return "" if comment.startswith(("type:", "noqa")) else comment


def signature(found: Definition, *, wrapped: bool = False) -> str:
    if isinstance(found, Attribute):
        is_set_later = "property" in found.labels or "".join(found.lines).lstrip().startswith("self.")
        return _parameter(found, found.name, found.annotation, None if is_set_later else found.value)
    parameters = _parameters(found)
    inside = "".join(["\n", *(f"    {each},\n" for each in parameters)]) if wrapped else ", ".join(parameters)
    returns = _code(found, found.returns) if isinstance(found, Function) and found.returns else "None"
    prefix = "async " if "async" in found.labels else ""
    if found.parent and found.labels & {"classmethod", "staticmethod"}:
        prefix += f"{found.parent.name}."
    return f"{prefix}{found.name}({inside})" + ("" if returns == "None" else f" -> {returns}")


def _parameters(found: Class | Function) -> list[str]:
    if isinstance(found, Class) and not found.parameters:  # a named tuple's are its fields
        tuples = [each for each in (found, *found.mro()) if "NamedTuple" in map(str, each.bases)]
        fields = [a for kind in tuples for a in kind.attributes.values() if "property" not in a.labels]
        return [_parameter(found, each.name, each.annotation, each.value) for each in fields]
    hidden, words = {"self", "cls", *LEFT_OUT.get(found.name, "").split()}, []
    if isinstance(found, Class) and found.decorators and "Element" in [parent.name for parent in found.mro()]:
        words = ["x", "y", "width", "height", "text", "..."]  # its parent's long list is not repeated
        hidden |= {each.name for each in found.mro()[0].parameters}
    for each in found.parameters:
        if each.name not in hidden and each.name[0] != "_":
            if each.kind is ParameterKind.keyword_only and not any(word[0] == "*" for word in words):
                words.append("*")
            stars = _STARS.get(each.kind, "")
            words.append(
                _parameter(found, f"{stars}{each.name}", each.annotation, None if stars else each.default)
            )
    return words


def _parameter(owner: Definition, name: str, annotation: object, default: object) -> str:
    typed = f"{name}: {_code(owner, annotation)}" if annotation else name
    value = _code(owner, default) if default is not None else ""
    if made := re.match(r"field\((default|default_factory)=([^,]*).*\)", value):
        value = made[2] + ("()" if made[1] == "default_factory" else "")
    return f"{typed} = {value}" if value and len(value) < WIDTH / 2 else typed


def _code(owner: Definition, expression: object) -> str:
    """With colours in hexadecimal, and the value of any constant that is not public."""
    text = re.sub(r"\w+", lambda word: SHOWN_AS.get(word[0], word[0]), str(expression))
    if text.isupper() and text not in skykit.__all__:
        value = getattr(import_module(owner.module.path), text, None)
        text = f"{value:.4g}" if isinstance(value, float) else repr(value) if isinstance(value, str) else text
    text = re.sub(r"'([^'\"]*)'", r'"\1"', text)
    return re.sub(r"(?<![\d.])\d{7,8}\b", lambda colour: f"0x{int(colour[0]):06X}", text)


if __name__ == "__main__":
    Path(sys.argv[1]).write_text(page(), encoding="utf-8", newline="\n")
