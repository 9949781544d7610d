"""Play in a desktop window."""

import asyncio
from argparse import ArgumentParser, Namespace

import pygame

from game.tools.errors import ToolError
from game.tools.options import add_launch_options, launch_from
from skykit.hosts.base import fresh_entropy
from skykit.hosts.sdl.desktop import play_in_window


def add_arguments(parser: ArgumentParser) -> None:
    add_launch_options(parser)


def run(args: Namespace) -> None:
    launch, opening = launch_from(args, fresh_entropy())
    try:
        asyncio.run(play_in_window(launch, opening))
    except pygame.error as error:
        notes = getattr(error, "__notes__", ())
        raise ToolError(". ".join([f"the window failed: {error}", *notes])) from error
