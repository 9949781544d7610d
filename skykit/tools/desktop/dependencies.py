"""The packages that a project needs on this computer."""

from importlib.metadata import PackageNotFoundError, requires
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from skykit.runtime.game_id import read_pyproject
from skykit.tools.site.python.packages import DISTRIBUTION


def dependencies(folder: Path) -> set[str]:
    """The installed distributions that the project lists, and those that they need, apart from Skykit's."""
    settings = read_pyproject(folder)
    kits = {DISTRIBUTION, *_names(requires(DISTRIBUTION))}
    names = [name for name in _names(settings.get("project", {}).get("dependencies")) if name not in kits]
    found = set()
    for name in names:
        try:
            names += [each for each in _names(requires(name)) if each not in names]
            found.add(name)
        except PackageNotFoundError:
            continue  # the game has been played on this computer without it
    return found


def _names(requirements: list[str] | None) -> list[str]:
    parsed = map(Requirement, requirements or ())
    needed = (each for each in parsed if not each.marker or each.marker.evaluate({"extra": ""}))
    return [canonicalize_name(each.name) for each in needed]
