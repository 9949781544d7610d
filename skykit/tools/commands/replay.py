"""Run a recording again with no display, and print its result as JSON."""

import json
from argparse import ArgumentParser, Namespace
from pathlib import Path

from skykit.engine.app.launch_options import LaunchOptions
from skykit.engine.errors import FormatError
from skykit.hosts.sdl.files import open_files
from skykit.hosts.sdl.platform import headless_platform
from skykit.runtime.journal import LARGEST_FILE
from skykit.runtime.session import Session
from skykit.tools.errors import ToolError


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE")


def run(args: Namespace) -> None:
    opened = open_files([args.file], limit=LARGEST_FILE)
    if opened.error:
        raise ToolError(opened.error)
    platform = headless_platform(args.project)
    try:
        result = Session(args.project, platform, platform.assets, LaunchOptions()).replay(opened.files[0][1])
    except FormatError as error:
        raise ToolError(f"{args.file}: {error}") from error
    print(json.dumps(result))
