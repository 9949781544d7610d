"""Options that several commands share."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from game.app import Launch
from game.formats.tiled import import_level
from game.play.journey.loading import load_level
from game.scenes import SCENES
from game.tools.errors import ToolError
from skykit.engine.events import Event
from skykit.hosts.assets import read_asset
from skykit.hosts.sdl.files import open_files


def whole_number(least: int, most: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not text.isdecimal() or not least <= int(text) <= most:
            raise ArgumentTypeError(f"{text!r} is not a whole number from {least} to {most}")
        return int(text)

    return parse


def add_launch_options(parser: ArgumentParser) -> None:
    parser.add_argument("--scene", choices=list(SCENES), help="start in this scene, with no menu")
    parser.add_argument("--level", metavar="ID or FILE", help="a level of the game's, or a file to open")
    parser.add_argument("--seed", metavar="N", help="the same seed gives the same course")
    parser.add_argument("--density", metavar="N", help="how finely the field scene is tiled")


def launch_from(args: Namespace, entropy: int) -> tuple[Launch, list[Event]]:
    """How to start, and the events of the first frame. What the page would ignore is an error here."""
    given = {name: getattr(args, name) for name in ("scene", "level", "seed", "density")}
    launch = Launch.parse({name: text for name, text in given.items() if text is not None}, entropy)
    events: list[Event] = []
    if args.level is not None and (Path(args.level).is_file() or Path(args.level).suffix):
        opened = open_files([Path(given.pop("level"))])
        if opened.error:
            raise ToolError(opened.error)
        import_level(opened.files)  # the game would only show a message
        events.append(opened)
        launch = replace(launch, scene=args.scene, level=None)
    elif launch.level:
        load_level(launch.level, read_asset)
    for name, text in given.items():
        if text is not None and str(getattr(launch, name)) not in (text, text.lstrip("0")):
            raise ToolError(f"--{name} cannot be {text!r}")
    return launch, events
