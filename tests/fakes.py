"""Skyslice for `skykit.testing.Player`."""

from dataclasses import replace

from game.play.backup import export_profile
from game.play.profile import Profile
from game.play.settings import settings_of
from game.project import PROJECT
from game.scenes.game import Game
from game.scenes.launch import Launch
from game.tools.assets import ASSETS, read_asset
from skykit import testing
from skykit.hosts.sdl.folder_assets import FolderAssets
from skykit.testing import Player, is_too_soon

__all__ = [
    "ASSETS",
    "FakePlatform",
    "ListingPlatform",
    "is_too_soon",
    "launching",
    "read_asset",
    "skyslice",
    "stored_levels",
]


class FakePlatform(testing.FakePlatform):
    """Like a save server, it cannot list its keys."""

    assets = FolderAssets(PROJECT)

    def list_keys(self):
        return []


class ListingPlatform(FakePlatform):
    list_keys = testing.FakePlatform.list_keys


def stored_levels(storage, binned=False):
    """What a game started now would find, oldest first. The storage is left as it is."""
    return Profile(ListingPlatform(dict(storage)), lambda warning: None).store.all(binned=binned)[::-1]


def export_of(stage):
    return export_profile(stage.profile, settings_of(stage))


def launching(scene=None, **launch):
    """Skyslice, starting as a `Launch` says, which can hold more than a page's address."""

    class Launched(Game):
        def start(self):
            self.launch = Launch(scene, **launch)
            super().start()

    return replace(PROJECT, stage=Launched)


def skyslice(scene=None, *, size=(1280, 720), ratio=1, platform=None, **launch):
    project = launching(scene, **launch)
    return Player(project, size=size, ratio=ratio, platform=platform or FakePlatform(), careful=False)
