"""The `skyslice` command.

A command is a module in `game.tools.commands`, named in COMMANDS. Its docstring is its help, its
`add_arguments(parser)` declares its options, and its `run(args)` does the work or raises ToolError.
"""

import os
import sys
from argparse import ArgumentParser
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from game.identity import DESCRIPTION, SLUG
from game.tools.errors import ToolError
from skykit.engine.errors import FormatError

COMMANDS = ("play", "web", "build", "shot", "replay", "solve", "check", "convert", "bench")


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message}\n")


def main(argv: Sequence[str] | None = None) -> int:
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    words = list(sys.argv[1:] if argv is None else argv)
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help")):
        words.insert(0, "play")
    parser = _Parser(prog=SLUG, description=f"{DESCRIPTION} With no command, it plays.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name in COMMANDS:
        module = import_module(f"game.tools.commands.{name}")
        command = commands.add_parser(name, help=module.__doc__, description=module.__doc__)
        module.add_arguments(command)
        command.set_defaults(run=module.run)
    args = parser.parse_args(words)
    try:
        args.run(args)
    except KeyboardInterrupt:
        return 130
    except Exception as error:
        if os.environ.get(f"{SLUG.upper()}_TRACEBACK"):
            raise
        line = ". ".join([_explain(error), *getattr(error, "__notes__", ())])
        print(f"{SLUG}: {' '.join(line.splitlines())}", file=sys.stderr)
        return 1
    return 0


def _explain(error: Exception) -> str:
    if isinstance(error, ToolError | FormatError):
        return str(error)
    if isinstance(error, OSError):
        return f"{error.filename}: {error.strerror}" if error.filename else str(error)
    return f"{type(error).__name__}: {error} (set {SLUG.upper()}_TRACEBACK=1 to see where)"


if __name__ == "__main__":
    sys.exit(main())
