"""The import paths of earlier releases, which go on giving the same objects."""

import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType

# Where each module or package is now. What is inside a package has moved with it.
MOVED = {
    "game.engine": "skykit.engine",
    "game.formats.errors": "skykit.engine.errors",
    "game.formats.images": "skykit.tiled.images",
    "game.formats.tiled.cells": "skykit.tiled.cells",
    "game.formats.tiled.files": "skykit.tiled.files",
    "game.formats.tiled.flat": "skykit.tiled.flat",
    "game.formats.tiled.flatten": "skykit.tiled.flatten",
    "game.formats.tiled.geometry": "skykit.tiled.geometry",
    "game.formats.tiled.model": "skykit.tiled.model",
    "game.formats.tiled.properties": "skykit.tiled.properties",
    "game.formats.tiled.reader": "skykit.tiled.reader",
    "game.formats.tiled.syntax": "skykit.tiled.syntax",
    "game.formats.tiled.tmx": "skykit.tiled.tmx",
    "game.formats.tiled.values": "skykit.tiled.values",
    "game.formats.tiled.writer": "skykit.tiled.writer",
    "game.hosts": "skykit.hosts",
    "game.tools.errors": "skykit.tools.errors",
    "game.tools.site": "skykit.tools.site",
    "game.play.cubes": "game.pictures.cubes",
    "game.play.effects": "game.pictures.effects",
    "game.play.figure": "game.pictures.courier",
    "game.play.light": "game.pictures.light",
    "game.play.show": "game.pictures.show",
    "game.play.skyline": "game.pictures.skyline",
    "game.play.journey.order": "game.play.journey.campaign",
    "game.play.journey.traveller": "game.play.journey.courier",
}


class _Aliases:
    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        return ModuleSpec(name, self) if _new_name(name) else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        """The default module will do, since it is replaced."""

    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = import_module(_new_name(module.__name__))


def _new_name(name: str) -> str:
    for old, new in MOVED.items():
        if f"{name}.".startswith(f"{old}."):
            return new + name.removeprefix(old)
    return ""


def import_moved(package: str) -> None:
    """Make the modules that have left a package its attributes again."""
    for old in MOVED:
        if old.rpartition(".")[0] == package:
            import_module(old)


def install() -> None:
    # First, or Python would find a moved package's files by itself and run them a second time.
    sys.meta_path.insert(0, _Aliases())
