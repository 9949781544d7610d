"""The first release's whole game, on the same storage as today's."""

from dataclasses import replace

from game.formats.sky import read_level, write_level
from tests.fakes import FakePlatform, export_of, skyslice, stored_levels
from tests.game.scenes.test_lost_work import my_levels, tap, win
from tests.game.scenes.test_workshop import FLAT, Builder


def paint(old, column):
    grid = old.state["editing"]
    old.touch(grid["x"] + (column + 0.5) * grid["tile"], grid["y"] + 5.5 * grid["tile"])
    old.wait(40)


def test_what_it_stored_opens_whole_and_whatever_it_does_later_harms_nothing_newer(first_release):
    storage = {}
    with first_release.running() as module:
        fakes = module("tests.fakes")
        editing = fakes.Player("workshop", level=write_level(FLAT), platform=fakes.FakePlatform(storage))
        paint(editing, 5)
        editing.game.profile.achieve(bests={"run": 70})
        listing = fakes.Player("workshop", variant="menu", platform=fakes.FakePlatform(storage))
        listing.tap("Flat")

    new = my_levels(storage)
    tap(new, "Flat", "Edit")
    assert (new.level.rows[5].count("#"), new.stage.profile.save.bests) == (1, {"run": 70})
    new.poke(7, 5)
    newer = new.level
    new.tap("Play")
    ticks = win(new)

    with first_release.running():
        listing.tap("Edit")
        paint(listing, 9)
        paint(editing, 11)
        editing.game.profile.achieve(bests={"slice": 30})
        listing.game.profile.achieve(bests={"run": 80})

    later = my_levels(storage)
    rows = {level.label: read_level(level.text).rows[5] for level in stored_levels(storage)}
    assert rows.pop("Flat") == newer.rows[5]
    assert sorted(rows.values()) == [".....#...#..........", ".....#.....#........"]
    tap(later, "Flat", "Edit")
    assert (later.scene.draft.author_ticks, later.stage.profile.save.bests) == (
        ticks,
        {"run": 80, "slice": 30},
    )


def test_each_imports_what_the_other_exports(first_release):
    new = Builder(replace(FLAT, name="New"))
    new.poke(5, 5)
    exported = export_of(new.stage)
    with first_release.running() as module:
        old = module("tests.fakes").Player()
        old.drop("save.json", exported)
        exported_again = old.game.profile.export()
    back = skyslice(platform=FakePlatform())
    back.drop("save.json", exported_again)
    assert [read_level(level.text) for level in back.stage.profile.store.all()] == [new.level]
