"""The id that a game's saves are kept under: `id` in the `[tool.skykit]` table of its pyproject.toml."""

import re
import tomllib
from pathlib import Path
from typing import Any

from skykit.engine.app.project import Project
from skykit.engine.text import decode_text
from skykit.runtime.assets import project_folder
from skykit.runtime.diagnostics import ProjectError

PYPROJECT = "pyproject.toml"


def parse_pyproject(data: bytes) -> dict[str, Any]:
    try:
        return tomllib.loads(decode_text(data))
    except ValueError as error:
        raise ProjectError(f"{PYPROJECT} cannot be read: {error}") from error


def read_pyproject(folder: Path) -> dict[str, Any]:
    """Empty if there is none."""
    return parse_pyproject((folder / PYPROJECT).read_bytes()) if (folder / PYPROJECT).is_file() else {}


def game_id(project: Project) -> str:
    """The project's slug, if it has no id."""
    match read_pyproject(project_folder(project)):
        case {"tool": {"skykit": {"id": str(given)}}} if re.fullmatch(r"[a-z0-9][a-z0-9-]{0,99}", given):
            return given
        case {"tool": {"skykit": {"id": given}}}:
            rule = "must be a string of up to 100 lower-case letters, digits and dashes"
            raise ProjectError(f"{PYPROJECT}: the id {given!r} {rule}")
    return project.slug


def id_file(project: Project) -> dict[str, bytes]:
    """What a build puts beside `main.py` for `game_id` to read. The rest of the file stays private."""
    return {PYPROJECT: f'[tool.skykit]\nid = "{game_id(project)}"\n'.encode()}
