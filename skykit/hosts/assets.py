"""Where the game's files are: beside the package in a checkout or an archive, inside it once installed."""

from pathlib import Path
from typing import Any

PACKAGE = Path(__file__).parents[2] / "game"
ROOT = PACKAGE / "bundled" if (PACKAGE / "bundled").is_dir() else PACKAGE.parent
ASSETS = ROOT / "assets"

_LOADER: Any = __spec__.loader  # it reads from a folder and from the canvas page's zip alike


def asset_path(path: str) -> Path:
    """Where `assets/<path>` would be. No path leads out of that folder."""
    file = ASSETS / path
    if not file.is_relative_to(ASSETS) or ".." in Path(path).parts:
        raise FileNotFoundError(f"there is no assets/{path}")
    return file


def read_asset(path: str) -> bytes:
    try:
        return bytes(_LOADER.get_data(str(asset_path(path))))
    except OSError:
        raise FileNotFoundError(f"there is no assets/{path}") from None
