"""Skyslice's own options of `play` and `shot`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from game.formats.tiled.opening import import_level
from game.play.journey.loading import load_level
from game.scenes.game import Game
from game.scenes.launch import Launch
from game.tools.assets import read_asset
from skykit import Event
from skykit.hosts.sdl.files import open_files
from skykit.tools.errors import ToolError


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("--level", metavar="ID or FILE", help="a level of the game's, or a file to open")
    parser.add_argument("--density", metavar="N", help="how finely the field scene is tiled")


def read_options(args: Namespace) -> tuple[dict[str, str], list[Event]]:
    """The page's parameters that these stand for, and the events of the first frame."""
    given = {name: getattr(args, name) for name in ("level", "density") if getattr(args, name) is not None}
    events: list[Event] = []
    if "level" in given and (Path(args.level).is_file() or Path(args.level).suffix):
        opened = open_files([Path(given.pop("level"))], Game.gather)
        if opened.error:
            raise ToolError(opened.error)
        import_level(opened.files)  # the game would only show a message
        events.append(opened)
    launch = Launch.parse(given)
    if launch.level:
        load_level(launch.level, read_asset)
    for name, text in given.items():
        if str(getattr(launch, name)) not in (text, text.lstrip("0")):
            raise ToolError(f"--{name} cannot be {text!r}")
    return given, events
