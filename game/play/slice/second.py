"""The slicer while every nudge scored, so that its recordings still play."""

from game.formats.replay import Setup
from game.play.modes import ReadAsset
from game.play.slice import rules
from game.play.slice.components import ScoreChanged, TargetStruck
from skykit import World

VERSION = 2


def build(setup: Setup, read_asset: ReadAsset) -> World:
    systems = (pay_for_every_hit if each is rules.pay_for_hits else each for each in rules.SYSTEMS)
    return rules.build(setup, read_asset, systems)


def pay_for_every_hit(world: World) -> None:
    for hit in world.events(TargetStruck) if rules.is_scoring(world) else ():
        world.emit(ScoreChanged(rules.CUT_POINTS if hit.cut else rules.NUDGE_POINTS, *hit.target.on_screen))
