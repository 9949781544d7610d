"""A program written against a release keeps working: each name is there, and takes the calls that it took.

`released-names.txt` has one `module:name(parameters)` a line. A release adds lines; none is ever changed.
"""

import inspect
from importlib import import_module
from pathlib import Path
from pkgutil import resolve_name

RELEASED = Path(__file__).with_name("released-names.txt").read_text(encoding="utf-8").splitlines()


def what_breaks(line):
    name, bracket, parameters = line.partition("(")
    try:
        found = resolve_name(name)
    except (ImportError, AttributeError):
        return "it is gone"
    if not bracket:
        return None
    then = inspect.signature(eval(f"lambda {parameters[:-1]}: None")).parameters.values()
    now = inspect.signature(found)
    in_order = [each.name for each in then if each.kind <= each.POSITIONAL_OR_KEYWORD]
    by_name = [each.name for each in then if each.kind in (each.POSITIONAL_OR_KEYWORD, each.KEYWORD_ONLY)]
    required = [each.name for each in then if each.default is each.empty]
    if list(now.parameters)[: len(in_order)] != in_order:
        return f"its parameters are now {now}"
    try:
        now.bind_partial(*in_order)
        now.bind_partial(**dict.fromkeys(by_name))
        now.bind(
            *(each for each in in_order if each in required),
            **{each: None for each in by_name if each in required and each not in in_order},
        )
    except TypeError as error:
        return str(error)
    return None


def test_every_released_name_takes_the_calls_that_it_took():
    assert {line: fault for line in RELEASED if (fault := what_breaks(line))} == {}


def test_a_lost_name_and_each_kind_of_changed_call_are_noticed():
    assert what_breaks("game.engine:mix(start, end, amount)") is None
    for line in (
        "nothing",
        "mix(end, start, amount)",
        "mix(start, end)",
        "mix(start, end, amount, *, more=...)",
    ):
        assert what_breaks(f"game.engine:{line}")


def test_a_function_named_like_its_moved_module_stays_a_function():
    module = import_module("game.formats.tiled.flatten")
    package = import_module("game.formats.tiled")
    assert package.flatten is module.flatten
    assert package.model is import_module("skykit.tiled.model")
