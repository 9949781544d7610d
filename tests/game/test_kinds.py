"""Every row of the table of kinds is fully wired. A failure names the kind, and what it lacks."""

from collections import Counter

import pytest

from game.formats.kinds import (
    BLOCK,
    BURIED_ROOF_ID,
    CUBE,
    KINDS,
    MARK,
    OPEN,
    PLATFORM,
    ROBOT,
    SOLID,
    TOUCHED,
    WALL,
    names_in,
)
from game.formats.level import EMPTY, LEGEND, Thing
from game.formats.sky import read_level, write_level
from game.formats.tiled.exporter import export_level
from game.formats.tiled.opening import import_level
from game.play.journey.blocks import BLOCKS
from game.play.journey.robots.traits import TRAITS
from game.play.journey.touching import TOUCHES
from game.play.journey.waking import CARGO_OF
from game.scenes.journey.drawing.appearance import APPEARANCES
from game.scenes.journey.drawing.sheets import WALKS
from game.tools.art import robots, things
from skykit import Key
from tests.fakes import ASSETS, read_asset, skyslice
from tests.levels import level_of

RULES = {
    CUBE: (CARGO_OF, "CARGO_OF in game/play/journey/waking.py"),
    BLOCK: (BLOCKS, "BLOCKS in game/play/journey/blocks.py"),
    TOUCHED: (TOUCHES, "TOUCHES in game/play/journey/touching.py"),
    ROBOT: (TRAITS, "TRAITS in game/play/journey/robots/traits.py"),
}
every_kind = pytest.mark.parametrize("kind", KINDS.values(), ids=KINDS)


def level_with(kind):
    letter, placed = kind.letters[-1:] or EMPTY, Thing(kind.name, 160, 64)
    return level_of(f". . . .@{letter}......G ##########", *([] if kind.name == "start" else [placed]))


@every_kind
def test_it_has_rules(kind):
    if kind.family in RULES:
        table, place = RULES[kind.family]
        assert kind.name in table, f"{kind.name} needs an entry in {place}"
    if kind.family is TOUCHED and TOUCHES[kind.name].once and kind.name != "gem":
        assert (ASSETS / f"sound/{kind.name}.ogg").exists(), f"{kind.name} needs a sound of that name"


@every_kind
def test_its_row_suits_its_family(kind):
    assert len(kind.letters) in ((2,) if kind.family is ROBOT else (0, 1))
    assert kind.is_scenery or kind.family is not WALL, "a wall is scenery"
    if kind.family is BLOCK:
        assert kind.solidity is SOLID
    elif kind.family not in (WALL, PLATFORM):
        assert kind.solidity is OPEN, "only walls, blocks and platforms can be stood on"


@every_kind
def test_it_has_pictures(kind):
    assert kind.name in APPEARANCES, f"{kind.name} needs an entry in APPEARANCES"
    if kind.family not in (CUBE, ROBOT, PLATFORM, MARK):
        assert APPEARANCES[kind.name].draw, f"{kind.name} needs a `draw` in its appearance"
    if kind.family is ROBOT:
        frames = {f"{kind.name}-{frame}" for frame in WALKS[kind.name].steps}
        assert frames <= robots.frames().keys(), f"{kind.name} needs frames in game/tools/art/robots.py"
    assert kind.name in things.frames(), f"{kind.name} needs an icon in game/tools/art/things.py"


@every_kind
def test_it_can_be_stored_exported_edited_and_played(kind):
    level = level_with(kind)
    assert read_level(write_level(level)) == level
    assert import_level(list(export_level(level, ".tmj", read_asset).items()))[0] == level
    player = skyslice("workshop", level=write_level(level))
    player.tap(kind.name.replace("-", " ").capitalize())
    player.tap("Play")
    player.frame(Key("ArrowRight", True))
    player.wait(20)
    assert player.state["hero"]["x"] != 48


def test_no_two_kinds_share_a_letter_or_a_tiled_id():
    letters = Counter(letter for kind in KINDS.values() for letter in kind.letters)
    ids = Counter([BURIED_ROOF_ID, *(tile_id for kind in KINDS.values() for tile_id in kind.tile_ids)])
    assert [each for counts in (letters, ids) for each, count in counts.items() if count > 1] == []
    assert not {EMPTY, " "} & LEGEND.keys()


def test_no_rule_or_picture_is_left_over_from_a_kind_that_is_gone():
    assert APPEARANCES.keys() <= KINDS.keys()
    for family, (table, place) in RULES.items():
        assert table.keys() <= set(names_in(family)), place
