"""Skyslice's files, for its own tools: beside the package in a checkout, and inside it once installed."""

from game.project import PROJECT
from skykit.hosts.sdl.folder_assets import FolderAssets
from skykit.runtime.assets import project_folder

ROOT = project_folder(PROJECT)
ASSETS = ROOT / "assets"

read_asset = FolderAssets(PROJECT).read
