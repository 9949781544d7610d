"""Where the desktop keeps a game's saves, and the files that it hands to the player."""

import sys
from pathlib import Path

import platformdirs

from skykit.engine.app.project import Project
from skykit.hosts.sdl.files import setting
from skykit.runtime.game_id import game_id


def data_folder(project: Project) -> Path:
    if chosen := setting(project.slug, "DATA_DIR"):
        return Path(chosen)
    if sys.platform == "darwin":  # platformdirs would follow XDG_DATA_HOME there, away from the saves
        return Path.home() / "Library/Application Support" / game_id(project)
    return platformdirs.user_data_path(game_id(project), appauthor=False, roaming=True)


def downloads_folder() -> Path:
    downloads = platformdirs.user_downloads_path()
    return downloads if downloads.is_dir() else Path.home()
