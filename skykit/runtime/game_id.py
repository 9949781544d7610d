"""The id that a game's saves are kept under: `id` in the `[tool.skykit]` table of its pyproject.toml."""

import re
import tomllib

from skykit.engine.app.project import Project
from skykit.runtime.assets import project_folder
from skykit.runtime.diagnostics import ProjectError

PYPROJECT = "pyproject.toml"


def game_id(project: Project) -> str:
    """The project's slug, if it has no id."""
    path = project_folder(project) / PYPROJECT
    try:
        settings = tomllib.loads(path.read_text(encoding="utf-8-sig")) if path.is_file() else {}
    except ValueError as error:
        raise ProjectError(f"{PYPROJECT} cannot be read: {error}") from error
    match settings:
        case {"tool": {"skykit": {"id": str(given)}}} if re.fullmatch(r"[a-z0-9][a-z0-9-]{0,99}", given):
            return given
        case {"tool": {"skykit": {"id": given}}}:
            rule = "must be a string of up to 100 lower-case letters, digits and dashes"
            raise ProjectError(f"{PYPROJECT}: the id {given!r} {rule}")
    return project.slug


def id_file(project: Project) -> dict[str, bytes]:
    """What a build puts beside `main.py` for `game_id` to read. The rest of the file stays private."""
    return {PYPROJECT: f'[tool.skykit]\nid = "{game_id(project)}"\n'.encode()}
