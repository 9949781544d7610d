"""The slicer as it was first released, so that its recordings still play."""

from game.formats.replay import Setup
from game.play.modes import ReadAsset
from game.play.slice import second
from game.play.slice.components import Round
from skykit import World

VERSION = 1


def build(setup: Setup, read_asset: ReadAsset) -> World:
    world = second.build(setup, read_asset)
    world.single(Round).judges_once = True
    return world
