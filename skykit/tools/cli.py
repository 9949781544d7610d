"""The `skykit` command.

A command is a module, named in COMMANDS or in a project's `commands`. Its docstring is its help, its
`add_arguments(parser)` declares its options, and its `run(args)` does the work or raises ToolError. Both find
the project in `args.project`, or before parsing in `parser.get_default("project")`.
"""

import os
import sys
from argparse import ArgumentParser
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from typing import NoReturn

from skykit.devtools.hot_reload import load_project
from skykit.devtools.misuse import install_checks
from skykit.engine.app.project import Project
from skykit.engine.errors import FormatError
from skykit.hosts.sdl.files import setting
from skykit.runtime.assets import project_folder
from skykit.runtime.diagnostics import ProjectError, describe
from skykit.tools.errors import ToolError

COMMANDS = {
    name: f"skykit.tools.commands.{name}" for name in ("play", "web", "build", "shot", "replay", "pot")
}
NEW = {"new": "skykit.tools.commands.new"}
DESCRIPTION = "Make a game with `new`. The other commands run in its folder."


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message}\n")


def main(argv: Sequence[str] | None = None, project: Project | None = None) -> int:
    """Given a project, this is that game's own command: it has the game's name, and runs in any folder."""
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    words = list(sys.argv[1:] if argv is None else argv)
    name, folder = (project.slug, project_folder(project)) if project else ("skykit", Path.cwd())
    try:
        if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help")):
            words.insert(0, "play")
        if project:
            parser = _parser(name, f"{project.description} With no command, it plays.", project, {})
        else:
            project = _project_for(words[0], folder)
            parser = _parser(name, DESCRIPTION, project, NEW)
        if project and (cache := setting(project.slug, "CACHE_DIR")):
            os.environ["SKYKIT_CACHE_DIR"] = cache
        args = parser.parse_args(words)
        args.run(args)
    except KeyboardInterrupt:
        return 130
    except Exception as error:
        if setting(name, "TRACEBACK"):
            raise
        line = ". ".join([_explain(error, name, folder), *getattr(error, "__notes__", ())])
        print(f"{name}: {' '.join(line.splitlines())}", file=sys.stderr)
        return 1
    return 0


def _project_for(command: str, folder: Path) -> Project | None:
    if command not in NEW and (folder / "main.py").is_file():
        install_checks()
        return load_project(folder)
    if command in COMMANDS:
        raise ToolError("there is no main.py here: go to a game's folder, or make one with `skykit new DIR`")
    return None


def _parser(name: str, description: str, project: Project | None, more: dict[str, str]) -> ArgumentParser:
    parser = _Parser(prog=name, description=description)
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for word, place in (more | COMMANDS | dict(project.commands if project else {})).items():
        module = import_module(place)
        command = commands.add_parser(word, help=module.__doc__, description=module.__doc__)
        command.set_defaults(run=module.run, project=project, is_own_command=not more)
        module.add_arguments(command)
    return parser


def _explain(error: Exception, name: str, folder: Path) -> str:
    if isinstance(error, ProjectError):
        return str(error)
    described = describe(error, folder)
    is_in_a_game = name == "skykit" and not described.startswith(type(error).__name__)
    if isinstance(error, FormatError) and not is_in_a_game:
        return str(error)
    if isinstance(error, OSError) and not is_in_a_game:
        return f"{error.filename}: {error.strerror}" if error.filename else str(error)
    return f"{described} (set {name.upper().replace('-', '_')}_TRACEBACK=1 to see all)"
