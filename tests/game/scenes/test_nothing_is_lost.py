"""Two devices, each with two tabs, do anything in any order, and nothing shown as saved is lost.

The tabs press the buttons of the Workshop's own cards. One device can list its keys, and also has a tab of
the first release; the other cannot. docs/storage.md has the long run.
"""

import faulthandler
import os
from dataclasses import replace

import pytest
from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from game.formats.level import Level
from game.formats.save import Settings
from game.formats.sky import write_level
from game.play.backup import export_profile
from game.play.profile import Profile
from game.play.run.course.route import daily_setup
from game.play.run.records import best_name
from game.project import PROJECT
from game.scenes.game import Game
from game.scenes.my_levels import import_save
from game.scenes.workshop.editing.draft import Draft
from game.scenes.workshop.menus.level import SizeMenu, StartOver
from game.scenes.workshop.menus.library import Bin, LevelCard, Library
from skykit import AskDate, Documents, Scene, TextEntered, Today
from tests.fakes import FakePlatform, ListingPlatform

RUNS = int(os.environ.get("SKYSLICE_RUNS", "120"))
TABS, DEVICES, PLACES = st.integers(0, 3), st.integers(0, 1), st.integers(0, 3)


def numbered(number, name="Mine"):
    """Each number gives another level, with a gem at the right for Narrower to cut off."""
    mark = f"{number:012b}".translate(str.maketrans("01", ".#"))
    return Level((mark.ljust(24, "."), *("." * 24,) * 8, "@G".ljust(23, ".") + "o"), name)


class Device:
    def __init__(self, kind):
        self.kind, self.storage, self.quota, self.date = kind, {}, None, "2026-12-25"
        self.shown_saved, self.deleted, self.bests = set(), set(), {}
        self.was_short_of_room = False

    def note_shortage(self):
        self.was_short_of_room = True

    def restarted(self):
        return Profile(self.kind(dict(self.storage)), lambda warning: None)


class Tab:
    def __init__(self, device):
        self.device = device
        self.platform = device.kind(device.storage, device.date)
        self.platform.quota = device.quota
        self.platform.on_refusal = device.note_shortage
        self.stage = Game(self.platform, PROJECT)
        self.platform.request(AskDate())
        self.frame()
        self.edit(Draft(self.stage, numbered(0)))
        self.list_levels()

    @property
    def card(self):
        return self.stage.scenes[-1]

    def edit(self, draft):
        self.draft = draft
        self.stage.show(Scene(self.stage))

    def list_levels(self):
        self.edit(self.draft)
        self.stage.push(Library(self.stage, self.draft, self.edit))

    def press(self, text):
        buttons = [button for button in self.card.gui.buttons if button.text == text]
        for button in buttons:
            button.on_tap()
        return bool(buttons)

    def choose(self, place):
        """Press a level in the list, however old that is. Returns the text of the card that opens."""
        gallery = self.card
        tiles = [button for button in gallery.gui.buttons if button.style == "tile"]
        if tiles:
            tiles[place % len(tiles)].on_tap()
        return None if self.card is gallery else self.card._document.text

    def entry(self, place):
        """The card of a level: the one that is open, or else one from the list."""
        if isinstance(self.card, LevelCard):
            return self.card._document.text
        if not isinstance(self.card, Library):
            self.list_levels()
        return self.choose(place)

    def frame(self, ms=17):
        answers, self.platform.answers = self.platform.answers, []
        for answer in answers:
            self.stage.profile.hear(answer)
        self.stage.profile.store.pass_time(ms)
        self.platform.requests.clear()


class Players(RuleBasedStateMachine):
    def __init__(self, released=None):
        super().__init__()
        self.devices = [Device(ListingPlatform), Device(FakePlatform)]
        self.made_from = {}  # for each text, the one that the player saw and changed into it
        self.count, self.files = 0, []
        self.tabs = [Tab(device) for device in self.devices]
        for tab in self.tabs:
            self.change(tab)
        self.tabs += [Tab(device) for device in self.devices]
        self.old_tab = released and released(self.devices[0].storage)

    def next_number(self):
        self.count += 1
        return self.count

    def change(self, tab):
        draft = tab.draft
        tab.edit(draft)
        changed = numbered(self.next_number(), draft.level.name)
        self.made_from[write_level(changed)] = write_level(draft.level)
        draft.commit(changed)
        draft.save()
        self.look(tab)

    def look(self, tab, ms=17):
        """Let storage answer, and note what the editor then calls saved."""
        tab.frame(ms)
        tab.frame()
        level = tab.draft.document
        if tab.draft.is_saved and tab.stage.profile.store.latest(level) is level and not level.binned:
            tab.device.shown_saved.add(write_level(tab.draft.level))

    def with_sources(self, texts):
        found = set()
        for text in texts:
            while text and text not in found:
                found.add(text)
                text = self.made_from.get(text)
        return found

    @rule(tab=TABS)
    def paint(self, tab):
        self.change(self.tabs[tab])

    @rule(tab=TABS)
    def make_a_level(self, tab):
        tab = self.tabs[tab]
        tab.edit(Draft(tab.stage, numbered(0)))
        self.change(tab)

    @rule(tab=TABS)
    def list_levels(self, tab):
        tab = self.tabs[tab]
        tab.list_levels()
        self.look(tab)
        store = tab.stage.profile.store
        levels = store.all()
        tab.device.shown_saved |= {level.text for level in levels if not store.has_failed(level)}
        labels = [level.label for level in levels if store.is_saved(level)]
        assert len(set(labels)) == len(labels), "two levels cannot be told apart"

    @rule(tab=TABS, place=PLACES)
    def look_at_a_level(self, tab, place):
        self.tabs[tab].entry(place)

    @rule(tab=TABS, place=PLACES)
    def open_and_paint(self, tab, place):
        tab = self.tabs[tab]
        if tab.entry(place) and tab.press("Edit"):
            self.change(tab)

    @rule(tab=TABS, place=PLACES)
    def rename(self, tab, place):
        tab = self.tabs[tab]
        if tab.entry(place) and tab.press("Rename"):
            card = tab.card
            before = card._catch_up()
            name = f"Name {self.next_number()}"
            self.made_from[write_level(replace(before, name=name))] = write_level(before)
            card.intercept(TextEntered(name))
            self.look(tab)

    @rule(tab=TABS, place=PLACES)
    def duplicate(self, tab, place):
        tab = self.tabs[tab]
        if tab.entry(place) and tab.press("Duplicate"):
            self.look(tab)

    @rule(tab=TABS, place=PLACES)
    def delete(self, tab, place):
        tab = self.tabs[tab]
        if text := tab.entry(place):
            tab.device.deleted.add(text)
            tab.press("Delete")
            self.look(tab)

    @rule(tab=TABS, place=PLACES)
    def restore(self, tab, place):
        tab = self.tabs[tab]
        tab.list_levels()
        tab.press("Bin")
        assert isinstance(tab.card, Bin)
        if text := tab.choose(place):
            level = tab.card._document
            tab.press("Restore")
            self.look(tab)
            if tab.stage.profile.store.is_saved(level):
                tab.device.shown_saved.add(text)

    @rule(tab=TABS, card=st.sampled_from([(SizeMenu, "Narrower"), (StartOver, "Start over")]))
    def cut_work_away(self, tab, card):
        tab = self.tabs[tab]
        tab.list_levels()
        tab.stage.push(card[0](tab.stage, tab.draft))
        before = tab.draft.level
        tab.press(card[1])
        after = tab.draft.level
        if len(after.rows[0]) < len(before.rows[0]) and "o" not in before.rows[-1]:  # only sky has gone
            self.made_from[write_level(after)] = write_level(before)
        elif after != before:
            tab.device.deleted.add(write_level(before))
        tab.edit(tab.draft)
        self.look(tab)

    @rule(tab=TABS)
    def export(self, tab):
        profile = self.tabs[tab].stage.profile
        self.files.append(
            (export_profile(profile, Settings()), {level.text for level in profile.store.all()})
        )

    @rule(tab=TABS, age=st.integers(0, 2))
    def import_(self, tab, age):
        """A file of any age, or one that the other device exports now."""
        if age == 0 or not self.files:
            self.export((tab + 1) % 2)
        data, texts = self.files[-min(len(self.files), max(1, age))]
        tab = self.tabs[tab]
        import_save(tab.stage, data)
        self.look(tab)
        if tab.stage.message.text.startswith("Imported"):
            tab.device.shown_saved |= texts

    @rule(tab=TABS, score=st.integers(1, 9))
    def play_the_daily(self, tab, score):
        tab = self.tabs[tab]
        date, profile = tab.device.date, tab.stage.profile
        profile.achieve(bests={best_name(daily_setup(date)): score}, times={date: 10 - score})
        self.look(tab)
        if not profile.store.has_unsaved:
            tab.device.bests[date] = max(score, tab.device.bests.get(date, 0))

    @rule(tab=TABS, warned=st.booleans())
    def reload(self, tab, warned):
        """With a last chance to save, or killed. If it is not warned, nothing at all may go."""
        store, device = self.tabs[tab].stage.profile.store, self.tabs[tab].device
        if warned:
            store.flush()
            self.look(self.tabs[tab])
            if not store.has_unsaved:
                device.shown_saved |= {level.text for level in store.all()}
        self.tabs[tab] = Tab(device)

    @rule(tab=TABS)
    def wait(self, tab):
        self.look(self.tabs[tab], ms=60_000)

    @rule(device=DEVICES, room=st.sampled_from([0, 100, 400, 1000, None]))
    def fill_storage(self, device, room):
        tabs, device = self.tabs[device::2], self.devices[device]
        device.quota = None if room is None else tabs[0].platform.used + room
        for tab in tabs:
            tab.platform.quota = device.quota

    @rule(device=DEVICES, remains=st.sampled_from([None, "", '{"format":"skyslice-save","docu']))
    def lose_the_index(self, device, remains):
        storage = self.devices[device].storage
        storage.pop("save", None)
        if remains is not None:
            storage["save"] = remains

    @rule(device=DEVICES, date=st.sampled_from(["1970-01-01", "2026-12-25", "2036-12-25"]))
    def change_the_clock(self, device, date):
        self.devices[device].date = date
        for tab in self.tabs[device::2]:
            tab.stage.profile.hear(Today(date))

    @precondition(lambda self: self.old_tab)
    @rule(deed=st.sampled_from(["make", "overwrite all", "delete all", "import", "score"]))
    def use_the_first_release(self, deed):
        """It does its worst to every level that it can see. Only those of its own are then forfeit."""
        device, profile = self.devices[0], self.old_tab
        profile.reload()
        keys = [key for key in sorted(profile.save.documents) if key.startswith("level.")]
        own = {text for key, text in device.storage.items() if key.startswith("level.")}
        if deed == "make":
            text = write_level(numbered(self.next_number()))
            profile.put_document(f"level.{self.count:05}-000000", text)
            device.shown_saved.add(text)
        elif deed == "score":
            profile.achieve(daily=("2040-01-01", 1))
        elif deed == "import" and self.files:
            profile.import_(self.files[-1][0])
        elif deed != "import":
            device.shown_saved -= self.with_sources(own)
            for key in keys:
                profile.put_document(key, write_level(numbered(0)) if deed == "overwrite all" else None)

    @invariant()
    def nothing_is_lost(self):
        """A text may give way only to one that the player made of it."""
        for device in self.devices:
            profile = device.restarted()
            kept = self.with_sources(level.text for level in profile.store.all())
            if missing := device.shown_saved - kept:
                assert missing <= self.with_sources(device.deleted), "a level is lost"
                gone = missing - self.with_sources(level.text for level in profile.store.all(binned=True))
                assert not gone or device.was_short_of_room, "a deleted level is not in the bin"
                device.shown_saved -= gone
            device.was_short_of_room = False
            for date, score in device.bests.items():
                assert profile.save.bests.get(best_name(daily_setup(date)), 0) >= score, "a best is lost"
                assert profile.save.times[date] <= 10 - score, "a time is lost"


def explore(runs, released=None):
    if "SKYSLICE_RUNS" in os.environ:
        faulthandler.cancel_dump_traceback_later()  # or pytest would take a long run for a hang
    limits = settings(
        max_examples=runs,
        stateful_step_count=30,
        deadline=None,
        database=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
        report_multiple_bugs=False,
    )
    run_state_machine_as_test(seed(1)(lambda: Players(released)), settings=limits)


def test_nothing_is_lost_in_any_order():
    explore(RUNS)


def test_nothing_is_lost_in_any_order_beside_the_first_release(first_release):
    with first_release.running() as module:
        old_profile, old_platform = module("game.play.profile").Profile, module("tests.fakes").FakePlatform
    explore(RUNS, lambda storage: old_profile(old_platform(storage), lambda warning: None))


def test_it_finds_the_loss_if_a_list_opens_the_text_that_it_read_long_ago(monkeypatch):
    def as_it_was_listed(store, level):
        level.version = store.read(level.key) if level.key else None
        return level

    monkeypatch.setattr(Documents, "latest", as_it_was_listed)
    with pytest.raises(AssertionError, match="a level is lost"):
        explore(2000)


def test_it_finds_the_loss_if_an_import_always_puts_a_text_in_the_same_place(monkeypatch):
    def by_checksum(store, texts):
        places = vars(store).setdefault("places", {})
        for text, _ in texts:
            if text in places and (there := store.latest(places[text])):
                store.write(there, text)
            else:
                places[text] = store.add(text)
        return []

    monkeypatch.setattr(Documents, "take_in", by_checksum)
    with pytest.raises(AssertionError, match="a level is lost"):
        explore(2000)
