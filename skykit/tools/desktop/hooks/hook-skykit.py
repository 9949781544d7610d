"""Tells PyInstaller what a game needs that its imports do not show. The files are those that a site gets."""

from importlib.metadata import packages_distributions
from pathlib import Path
from typing import Any

from packaging.utils import canonicalize_name
from PyInstaller.config import CONF
from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

from skykit.devtools.hot_reload import load_project
from skykit.hosts.sdl.painting.fonts.conversion import plain_font
from skykit.runtime.game_id import id_file
from skykit.tools.contents.references import module_name
from skykit.tools.contents.sources import TreeAssets, code_in, game_tree, read_as_bytes
from skykit.tools.desktop.dependencies import dependencies
from skykit.tools.files import Tree, write_tree
from skykit.tools.site.sounds import as_ogg

# Only a maker needs these, which would bring numpy, fontTools and watchfiles.
excludedimports = [
    "skykit.hosts.sdl.painting.fonts.conversion",
    "skykit.hosts.sdl.sound_files",
    "skykit.devtools",
]
hiddenimports = ["backports.zstd", "compression.zstd"]  # one of them reads Tiled's maps
warn_on_missing_hiddenimports = False


def hook(api: Any) -> None:
    folder = next((Path(each) for each in api.analysis.pathex if Path(each, "main.py").is_file()), None)
    if folder is None:
        return
    project = load_project(folder)
    tree = game_tree(project, "desktop")
    files = {name: data for name, data in tree.items() if not name.startswith("skykit/")}
    staged = Path(CONF["workpath"], "skykit-game")
    files |= _converted(files) | id_file(project)
    write_tree(staged, files)
    api.add_datas([(str(staged / name), str(Path(name).parent)) for name in files])
    api.add_imports(*map(module_name, code_in(files)))

    # Packages go in whole, since they may import by name and read their own files and metadata.
    wanted = dependencies(folder)
    for package, distributions in packages_distributions().items():
        if package.isidentifier() and wanted.intersection(map(canonicalize_name, distributions)):
            api.add_imports(*collect_submodules(package, _is_for_players, on_error="ignore"))
            api.add_datas(collect_data_files(package, excludes=["**/tests", "**/*.pyi"]))
    for name in wanted:
        api.add_datas(copy_metadata(name))


def _is_for_players(module: str) -> bool:
    return not any(part in ("tests", "conftest", "__main__", "_pyinstaller") for part in module.split("."))


def _converted(files: Tree) -> Tree:
    """SDL goes by a file's contents, so each keeps its name."""
    assets = TreeAssets(files)
    paths = set(assets.sounds.values()) - read_as_bytes(files)
    converted = {path: as_ogg(path, assets.read(path)) for path in paths}
    converted |= {path: plain_font(path, assets.read(path)) for path in set(assets.fonts.values())}
    return {f"assets/{path}": data for path, data in converted.items()}
