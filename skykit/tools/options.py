"""Options that several commands share."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from importlib import import_module

from skykit.engine.app.launch_options import LaunchOptions
from skykit.engine.events import Event
from skykit.tools.errors import ToolError


def whole_number(least: int, most: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not text.isdecimal() or not least <= int(text) <= most:
            raise ArgumentTypeError(f"{text!r} is not a whole number from {least} to {most}")
        return int(text)

    return parse


def add_launch_options(parser: ArgumentParser) -> None:
    project = parser.get_default("project")
    scenes = list(project.scenes) if project else []
    parser.add_argument("--scene", choices=scenes, help="start in this one of the project's `scenes`")
    parser.add_argument("--seed", metavar="N", help="the same seed gives the same game")
    if project and project.languages:
        parser.add_argument("--language", choices=list(project.languages), help="in place of the device's")
    if project and project.options:
        import_module(project.options).add_options(parser)


def launch_options_from(args: Namespace, entropy: int) -> tuple[LaunchOptions, list[Event]]:
    """How to start, and the events of the first frame. What the page would ignore is an error here."""
    given = {name: getattr(args, name) for name in ("scene", "seed") if getattr(args, name) is not None}
    if args.project.languages and args.language:
        given["language"] = args.language
    if "seed" in given and LaunchOptions(given).seed is None:
        raise ToolError(f"--seed cannot be {args.seed!r}")
    more, events = (
        import_module(args.project.options).read_options(args) if args.project.options else ({}, [])
    )
    return LaunchOptions(given | more, entropy), events
