"""The Journey as it was first released, so that its recordings still play."""

from game.formats.replay import Setup
from game.play.journey import rules
from game.play.journey.touching import heal_at_lanterns
from game.play.modes import ReadAsset
from skykit import World

VERSION = 1
CHANGED_LEVELS = ("2-1", "2-2", "2-3", "2-4")  # each is kept as it was, in `assets/levels/ID-first.sky`


def build(setup: Setup, read_asset: ReadAsset) -> World:
    if setup.level in CHANGED_LEVELS:
        setup = setup._replace(level=f"{setup.level}-first")
    world = rules.build(setup, read_asset)
    world.detach(heal_at_lanterns)
    return world
