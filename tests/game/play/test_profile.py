import json

import pytest

from game.formats.replay import Recording, Setup
from game.formats.save import LevelBest, Settings
from game.play.backup import export_profile, import_profile
from game.play.profile import Profile
from skykit import FormatError
from tests.fakes import FakePlatform, stored_levels


class Tab:
    def __init__(self, storage=None, **faults):
        self.platform, self.warnings = FakePlatform(storage), []
        vars(self.platform).update(faults)
        self.profile = Profile(self.platform, self.warnings.append)

    def settle(self):
        while self.platform.answers:
            self.profile.hear(self.platform.answers.pop(0))


def ghost(score, seed=20261225):
    return Recording(Setup("run", seed), 1, (), ((0, 0), (5, 0)), "lost", score)


def test_a_lower_score_never_replaces_the_best():
    storage = {}
    for score in (50, 900, 70):
        Tab(storage).profile.achieve(bests={"run": score})
    assert Tab(storage).profile.save.bests == {"run": 900}


def test_two_tabs_keep_each_others_progress():
    storage = {}
    one, two = Tab(storage), Tab(storage)
    one.profile.achieve(levels={"1-1": LevelBest(900, 5, 0b001)})
    one.settle()
    two.profile.achieve(levels={"1-1": LevelBest(950, 9, 0b100), "1-2": LevelBest(1, 1, 0)})
    two.settle()
    one.profile.achieve(bests={"run": 1})
    save = Tab(storage).profile.save
    assert save.levels == {"1-1": LevelBest(900, 9, 0b101), "1-2": LevelBest(1, 1, 0)}


def test_full_storage_is_said_once_keeps_the_old_save_and_catches_up_later():
    tab = Tab()
    tab.profile.achieve(bests={"run": 10})
    tab.platform.full = True
    for score in (20, 30):
        tab.profile.achieve(bests={"run": score})
        tab.settle()
    assert len(tab.warnings) == 1 and "full" in tab.warnings[0] and "export" in tab.warnings[0]
    assert Tab(tab.platform.storage).profile.save.bests == {"run": 10}
    assert json.loads(export_profile(tab.profile, Settings()))["bests"] == {"run": 30}
    tab.platform.full = False
    tab.profile.achieve()
    assert Tab(tab.platform.storage).profile.save.bests == {"run": 30}


def test_with_no_storage_at_all_progress_lasts_for_the_visit():
    tab = Tab(unavailable=True)
    tab.profile.achieve(bests={"run": 10})
    tab.profile.offer_ghost("daily", ghost(10))
    tab.settle()
    assert (tab.profile.save.bests, tab.profile.ghost("daily").score, len(tab.warnings)) == (
        {"run": 10},
        10,
        1,
    )


@pytest.mark.parametrize(
    "damaged",
    ['{"format":"skyslice-save","vers', "[]", '{"format":"skyslice-save","version":1,"bests":{"run":"x"}}'],
)
def test_a_damaged_save_is_kept_aside(damaged):
    tab = Tab({"save": damaged})
    tab.profile.achieve(bests={"run": 10})
    assert len(tab.warnings) == 1 and "damaged" in tab.warnings[0]
    assert damaged in tab.platform.storage.values()
    assert Tab(tab.platform.storage).profile.save.bests == {"run": 10}


def test_a_damaged_save_is_not_replaced_until_its_copy_is_safe():
    tab = Tab({"save": "{oops"}, full=True)
    tab.platform.full = False
    tab.profile.achieve(bests={"run": 10})
    assert "{oops" in tab.platform.storage.values()


def test_a_newer_save_is_left_untouched():
    storage = {"save": '{"format":"skyslice-save","version":99,"future":1}'}
    tab = Tab(storage.copy())
    tab.profile.achieve(bests={"run": 10})
    tab.profile.offer_ghost("daily", ghost(10))
    assert tab.platform.storage == storage
    assert len(tab.warnings) == 1 and "newer" in tab.warnings[0]


def test_a_ghost_gives_way_to_a_better_one_or_a_later_day():
    profile = Tab().profile
    for recording, kept in ((ghost(50), 50), (ghost(40), 50), (ghost(60), 60), (ghost(5, 20261226), 5)):
        profile.offer_ghost("daily", recording)
        assert profile.ghost("daily").score == kept


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_export_brings_everything_back_and_loses_nothing_already_there(encoding):
    old, new = Tab().profile, Tab()
    old.achieve(bests={"run": 500, "slice": 5}, levels={"1-1": LevelBest(900, 5, 3)})
    settings = Settings(music=20, keys={"a": ("KeyJ",)})
    old.offer_ghost("daily", ghost(77))
    old.store.add("theirs")
    new.profile.achieve(bests={"slice": 80})
    new.profile.store.add("ours")
    assert import_profile(new.profile, export_profile(old, settings).decode().encode(encoding))[1] == settings
    back = Tab(new.platform.storage).profile
    assert (back.save.bests, back.save.levels, back.save.settings) == (
        {"run": 500, "slice": 80},
        old.save.levels,
        Settings(),
    )
    assert back.ghost("daily") == ghost(77)
    assert {level.text for level in back.store.all()} == {
        "ours",
        "theirs",
    }


def test_a_failed_import_changes_nothing():
    tab, exported = Tab(), json.loads(export_profile(Tab().profile, Settings()))
    exported |= {"bests": {"run": 9}, "contents": {"level.a": "fine", "ghost.b": "{"}}
    with pytest.raises(FormatError):
        import_profile(tab.profile, json.dumps(exported).encode())
    assert (tab.platform.storage, tab.profile.save.bests) == ({}, {})


def test_a_damaged_ghost_is_kept_aside_and_a_newer_one_is_left_alone():
    newer = '{"format":"skyslice-replay","version":99}'
    tab = Tab({"ghost.daily": '{"format":"skyslice-replay","ver', "ghost.1-1": newer})
    for slot in ("daily", "1-1"):
        tab.profile.offer_ghost(slot, ghost(10))
    assert (tab.profile.ghost("daily"), tab.platform.storage["ghost.1-1"]) == (ghost(10), newer)
    assert '{"format":"skyslice-replay","ver' in tab.platform.storage.values()


def test_a_document_counts_as_saved_only_once_storage_has_it():
    tab = Tab()
    store = tab.profile.store
    level = store.add("first")
    assert not store.is_saved(level)
    tab.settle()
    assert store.is_saved(level)
    tab.platform.full = True
    store.write(level, "second")
    tab.settle()
    assert not store.is_saved(level)
    assert [each.text for each in store.all() + stored_levels(tab.platform.storage)] == ["second", "first"]
