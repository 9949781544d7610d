"""Play in a desktop window."""

import asyncio
from argparse import ArgumentParser, Namespace

import pygame

from skykit.hosts.sdl.desktop.window import play_in_window
from skykit.runtime.base_platform import fresh_entropy
from skykit.tools.errors import ToolError
from skykit.tools.options import add_launch_options, launch_options_from


def add_arguments(parser: ArgumentParser) -> None:
    add_launch_options(parser)


def run(args: Namespace) -> None:
    options, events = launch_options_from(args, fresh_entropy())
    try:
        # A game's own command is for its players, who have nothing to edit.
        asyncio.run(play_in_window(args.project, options, events, is_edited=not args.is_own_command))
    except pygame.error as error:
        notes = getattr(error, "__notes__", ())
        raise ToolError(". ".join([f"the window failed: {error}", *notes])) from error
