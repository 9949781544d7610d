"""Skykit's test player, for Skyslice: it can open any `Launch`, through the released `game.app.App`."""

from game.app import App, Launch
from game.play.profile import Profile
from game.project import PROJECT
from game.tools.assets import ASSETS, read_asset
from skykit import testing
from skykit.engine import events
from skykit.hosts.sdl.folder_assets import FolderAssets
from skykit.runtime.draw_checks import DrawChecks
from skykit.testing import is_too_soon

__all__ = [
    "ASSETS",
    "FakePlatform",
    "ListingPlatform",
    "Player",
    "is_too_soon",
    "read_asset",
    "stored_levels",
]


class FakePlatform(testing.FakePlatform):
    """It has only what the first release asked of a platform."""

    assets = FolderAssets(PROJECT)


class ListingPlatform(FakePlatform):
    def list_keys(self):
        if self.unavailable:
            raise OSError("storage is switched off")
        return list(self.storage)


def stored_levels(storage, binned=False):
    """What a game started now would find, oldest first. The storage is left as it is."""
    return Profile(ListingPlatform(dict(storage)), lambda warning: None).store.all(binned=binned)[::-1]


class Player(testing.Player):
    def __init__(
        self, scene=None, *, size=(1280, 720), ratio=1, insets=(0, 0, 0, 0), platform=None, **launch
    ):
        self.platform = platform or FakePlatform()
        self._checks, self._checked = DrawChecks(FakePlatform.assets), 0
        self.app = App(self.platform, Launch(scene, **launch))
        self.game = self.app.game
        self.frame(events.Resized(*size, ratio, insets), ms=0)

    def _frame(self, ms, happened):
        """Every test thereby finds any sound or picture that a host would stop at."""
        out, requests = self.app.frame(ms, happened), self.platform.requests
        for request in requests[self._checked if self._checked <= len(requests) else 0 :]:
            self._checks.request(request)
        self._checked = len(requests)
        self._checks.drawing(out)
        return out
