"""Catches arguments that are of the right type and in the wrong unit, such as seconds for milliseconds.

The checks are wrapped round Skykit's methods only while a game is being developed or tested. A built game
never imports this module.
"""

import ast
import linecache
import sys
from collections.abc import Callable
from functools import cache, lru_cache, wraps
from inspect import signature
from typing import Any, NamedTuple, get_args

from skykit.engine.app.scene import Scene
from skykit.engine.app.sounds import Sound
from skykit.engine.app.stage import Stage
from skykit.engine.app.transitions import Fade, SceneChange, Wipe
from skykit.engine.collision.shapes import RectangleShape
from skykit.engine.ecs.world import World
from skykit.engine.graphics.camera import Camera
from skykit.engine.graphics.draw_list import DrawList
from skykit.engine.graphics.particles import Particles
from skykit.engine.graphics.shake import Shake
from skykit.engine.gui.elements import Button, Element, Slider
from skykit.engine.rng import Rng
from skykit.engine.sprites.animation import Animation
from skykit.engine.sprites.components import Look
from skykit.engine.timing import Ticker

SHORTEST_MS = 10  # less than a tick, and more than a game would wait in seconds
LARGEST_SHARE = 10  # a sum may overshoot 1 a little, and is clamped
STYLES = get_args(Button.__dataclass_fields__["style"].type)


class Rule(NamedTuple):
    is_broken_by: Callable[[Any], bool]
    says: str  # after the parameter's name, with {} for the value
    needs_a_literal: bool = True  # a value that was computed may be anything by chance, and passes


def _numbers(test: Callable[[float], bool]) -> Callable[[Any], bool]:
    return lambda value: isinstance(value, int | float) and test(value)


def _is_a_colour_in_another_form(colour: Any) -> bool:
    if isinstance(colour, tuple):
        return any(type(part) is float and part for part in colour) and max(colour) <= 1
    return type(colour) is int and colour > 0xFFFFFF


_IN_MS = "is in milliseconds, and {} looks like seconds"
_TO_ONE = "goes from 0 to 1, and cannot be {}"
MILLISECONDS = Rule(_numbers(lambda ms: 0 < ms <= SHORTEST_MS), _IN_MS)
# For timers and the like, where a small whole number is a way to say "on the next tick".
WHOLE_MILLISECONDS = Rule(_numbers(lambda ms: isinstance(ms, float) and 0 < ms <= SHORTEST_MS), _IN_MS)
SECONDS = Rule(_numbers(lambda seconds: seconds >= 50), "is in seconds, and {} looks like milliseconds")
RADIANS = Rule(
    _numbers(lambda turn: turn != 0 and turn % 45 == 0), "is in radians, and {} looks like degrees"
)
SHARE = Rule(_numbers(lambda share: share > LARGEST_SHARE), _TO_ONE, needs_a_literal=False)
PROBABILITY = Rule(_numbers(lambda share: share > 1), _TO_ONE)
COLOUR = Rule(_is_a_colour_in_another_form, "is 0xRRGGBB or three numbers up to 255, with any alpha apart")
STYLE = Rule(lambda style: style not in STYLES, f"is one of {', '.join(STYLES)}, and not {{!r}}", False)
POINTS = Rule(
    lambda points: len(points) % 2 == 1 and not hasattr(points[0], "__len__"), "lacks its last y", False
)
# These two are for what was made or changed out of the other rules' sight.
TRANSITION = Rule(
    lambda fade: isinstance(fade, Fade) and fade.ms <= SHORTEST_MS, _IN_MS.format("{0.ms}"), False
)
BATCH = Rule(
    lambda batch: max(batch.columns.get("alpha", ()), default=0) > LARGEST_SHARE,
    "has an alpha, or a Look's, that is not from 0 to 1",
    False,
)

_BY_PARAMETER = {
    **dict.fromkeys(["ms", "delay_ms", "interval_ms", "life_ms"], WHOLE_MILLISECONDS),
    **dict.fromkeys(["lag_x", "lag_y"], SECONDS),
    **dict.fromkeys(["angle", "spread"], RADIANS),
    **dict.fromkeys(["alpha", "opacity", "fill_alpha", "wash_amount", "volume"], SHARE),
    **dict.fromkeys(["colour", "fill", "tint", "wash"], COLOUR),
    "fade_ms": MILLISECONDS,
    "probability": PROBABILITY,
    "style": STYLE,
    "points": POINTS,
    "transition": TRANSITION,
    "batch": BATCH,
}


class CheckedDrawList(DrawList):
    """Apart from `DrawList`, so that only the frames of a game under development pay for the checks."""


@cache
def install_checks() -> None:
    """From now on, in this process. Call it before the project is imported, to check its constants too."""
    _check(CheckedDrawList, "rect circle polygon line picture text glow pixels layer transform add_batch")
    for kind in Animation, Button, Camera, Element, Look, RectangleShape, SceneChange, Slider:
        _check(kind, "__init__")
    _check(Fade, "__init__", ms=MILLISECONDS)
    _check(Wipe, "__init__", ms=MILLISECONDS)
    _check(Element, "animate move_to fade_in fade_out wait")
    _check(Particles, "burst")
    _check(Rng, "chance")
    _check(Scene, "wait tween", ms=MILLISECONDS)
    _check(Shake, "start")
    _check(Sound, "stop")
    _check(Stage, "sound play_music")
    _check(Ticker, "freeze")
    _check(World, "after despawn_after tween clock")


def _check(kind: type, methods: str, **own_rules: Rule) -> None:
    for name in methods.split():
        called = kind.__name__ if name == "__init__" else name
        setattr(kind, name, _with_checks(getattr(kind, name), called, _BY_PARAMETER | own_rules))


def _with_checks(method: Callable[..., Any], called: str, rules: dict[str, Rule]) -> Callable[..., Any]:
    watched = [
        (at, name, rules[name]) for at, name in enumerate(signature(method).parameters) if name in rules
    ]

    @wraps(method)
    def check_and_call(*given: Any, **named: Any) -> Any:
        for at, name, rule in watched:
            value = given[at] if at < len(given) else named.get(name)
            is_suspect = value is not None and rule.is_broken_by(value)
            if is_suspect and (not rule.needs_a_literal or _is_written(called, at - 1, name)):
                raise ValueError(f"`{name}` {rule.says.format(value)}")
        return method(*given, **named)

    return check_and_call


def _is_written(called: str, place: int, keyword: str) -> bool:
    """Whether the maker's call spells this argument out, or gives it as a constant in capitals."""
    frame = sys._getframe()
    while frame.f_back and frame.f_globals.get("__name__", "").startswith("skykit."):
        frame = frame.f_back
    source = "".join(linecache.getlines(frame.f_code.co_filename))
    arguments: list[ast.expr] = []
    for call in _calls_at(source, frame.f_lineno):
        if ast.unparse(call.func).rpartition(".")[2] == called:
            named = [each.value for each in call.keywords if each.arg == keyword]
            arguments += named or call.args[place : place + 1]
    return bool(arguments) and all(map(_is_constant, arguments))  # a line may have several such calls


@lru_cache(maxsize=256)
def _calls_at(source: str, line: int) -> list[ast.Call]:
    calls = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call))
    return [call for call in calls if call.lineno <= line <= (call.end_lineno or line)]


def _is_constant(argument: ast.expr) -> bool:
    match argument:
        case ast.Name(name) | ast.Attribute(_, name):
            return name.isupper()
        case ast.UnaryOp(_, operand):
            return _is_constant(operand)
        case ast.Tuple(parts):
            return all(map(_is_constant, parts))
    return isinstance(argument, ast.Constant)
