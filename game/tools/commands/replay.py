"""Run a recording again with no display, and print its result as JSON."""

import json
from argparse import ArgumentParser, Namespace
from pathlib import Path

from game.formats.replay import read_replay
from game.play.replays import run_replay
from game.tools.errors import ToolError
from skykit.engine.errors import FormatError
from skykit.hosts.assets import read_asset
from skykit.hosts.sdl.files import open_files


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE")


def run(args: Namespace) -> None:
    opened = open_files([args.file])
    if opened.error:
        raise ToolError(opened.error)
    try:
        print(json.dumps(run_replay(read_replay(opened.files[0][1]), read_asset)))
    except FormatError as error:
        raise ToolError(f"{args.file}: {error}") from error
