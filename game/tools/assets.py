"""Skyslice's files, for its own tools: beside the package in a checkout, and inside it once installed."""

from pathlib import Path

from game.project import PROJECT
from skykit.hosts.assets import FolderAssets, project_folder

PACKAGE = Path(__file__).parents[1]
ROOT = project_folder(PROJECT)
ASSETS = ROOT / "assets"

read_asset = FolderAssets(PROJECT).read
