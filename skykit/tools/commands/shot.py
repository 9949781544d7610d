"""Save one frame as a PNG, with no display."""

import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path

import pygame

from skykit.devtools.misuse import CheckedDrawList
from skykit.engine.events import Preferences, Resized
from skykit.engine.timing import TICK_MS
from skykit.hosts.sdl.painting.surfaces import snap
from skykit.hosts.sdl.platform import headless_platform
from skykit.runtime.session import Session
from skykit.tools.errors import ToolError
from skykit.tools.options import add_launch_options, launch_options_from, whole_number

MOST_PIXELS = 8192 * 8192


def add_arguments(parser: ArgumentParser) -> None:
    add_launch_options(parser)
    parser.add_argument("--ticks", type=whole_number(0, 10**6), default=0, metavar="N", help="run this long")
    parser.add_argument("--size", type=_size, default=(1280, 720), metavar="WxH", help="in CSS pixels")
    parser.add_argument("--dpr", type=float, default=1.0, metavar="R", help="device pixels to a CSS pixel")
    parser.add_argument("--out", type=Path, required=True, metavar="F.png")


def run(args: Namespace) -> None:
    width, height = args.size
    if not 0.25 <= args.dpr <= 8:
        raise ToolError("--dpr must be from 0.25 to 8")
    pixels = snap(width * args.dpr), snap(height * args.dpr)
    if not 0 < pixels[0] * pixels[1] <= MOST_PIXELS:
        raise ToolError(f"a picture of {pixels[0]}x{pixels[1]} is outside the limit of 1 to 8192x8192 pixels")
    if args.out.suffix.lower() != ".png":
        raise ToolError(f"{args.out} does not end in .png")
    options, events = launch_options_from(args, entropy=0)

    platform = headless_platform(args.project)
    screen = pygame.display.set_mode(pixels)
    session = Session(args.project, platform, platform.assets, options)
    session.run(0, [Resized(width, height, args.dpr), Preferences(), *events])
    out = session.draw(CheckedDrawList())
    for _ in range(args.ticks):
        session.run(TICK_MS, platform.take_answers())
        session.draw(out)
    try:
        platform.painter.paint(screen, out)
    except Exception as error:
        session.painting_failed(error)
    with args.out.open("wb") as file:
        pygame.image.save(screen, file, "png")


def _size(text: str) -> tuple[int, int]:
    if not (match := re.fullmatch(r"(\d{1,5})x(\d{1,5})", text)):
        raise ArgumentTypeError(f"{text!r} is not a size such as 1280x720")
    return int(match[1]), int(match[2])
