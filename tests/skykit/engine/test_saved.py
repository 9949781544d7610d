"""`stage.saved`: whatever was called safe is there at the next start."""

import json
import os
from collections import Counter
from copy import deepcopy
from heapq import heappush
from math import nan
from pathlib import Path
from unittest.mock import patch

import pytest
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from skykit import TICK_MS, Key, LaunchOptions, Preferences, Project, Resized, Scene, Stage, Store
from skykit.devtools import hot_reload
from skykit.hosts.sdl.folder_assets import FolderAssets
from skykit.runtime.session import Session
from skykit.testing import FakePlatform, Player

PROJECT = Project(name="Saves", start=Scene)
PADDING = "x" * 5000  # makes a save large


@pytest.fixture(autouse=True)
def no_collecting(monkeypatch):
    """Each replay collects the last one's garbage, which in pytest's large heap takes most of the time."""
    monkeypatch.setattr("gc.collect", lambda: 0)


def tabs(count=2, **values):
    first = Player(PROJECT)
    first.stage.saved.update(values)
    first.app.flush()
    opened = [Player(PROJECT, platform=FakePlatform(first.platform.storage)) for _ in range(count)]
    assert all(tab.stage.saved == values for tab in opened)
    return opened


def next_start(storage):
    return dict(Stage(FakePlatform(dict(storage)), PROJECT).saved)


SCALARS = st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=4)
KEYS = (
    st.sampled_from(["$tuple", "$pairs", "1", 1, 1.5, True, None, (0, 1), ("a", (2,)), "\ud800"])
    | st.text(max_size=3)
    | st.integers()
)
VALUES = st.recursive(
    SCALARS,
    lambda inner: (
        st.lists(inner, max_size=3) | st.tuples(inner, inner) | st.dictionaries(KEYS, inner, max_size=3)
    ),
    max_leaves=6,
)


@pytest.mark.parametrize("padding", ["", PADDING], ids=["small", "large"])
@pytest.mark.parametrize(
    ("base", "first", "second", "merged"),
    [
        ([], [1, 2, 3, 4], [5], [1, 2, 3, 4, 5]),
        (["egg"], ["egg", "egg"], ["egg", "egg"], ["egg", "egg", "egg"]),
        ([0, 0, 0], [3, 0, 0], [0, 0, 2], [3, 0, 2]),
        (["a", "b", "c"], ["b", "c"], ["a", "b", "c", "d"], ["b", "c", "d"]),
        (["a", "b", "c"], ["b", "c", "d"], ["b", "c", "e"], ["b", "c", "d", "e"]),
        ([[0, 0], [0, 0]], [[1, 0], [0, 0]], [[0, 1], [0, 0]], [[1, 1], [0, 0]]),
        ({}, {1: {"stars": 3}}, {1: {"time": 9}, 2: {}}, {1: {"stars": 3, "time": 9}, 2: {}}),
        ({"a": 1, "b": 1}, {"b": 1}, {"a": 1, "b": 2}, {"b": 2}),
        ({"a": 1}, {"a": 2}, {}, {"a": 2}),
        ([3, 1, 2], [1, 2, 3], [1, 2, 4], [1, 2, 4]),
        ([9, 7, 5], [9, 8, 7], [10, 9, 7], [10, 9, 8, 7]),
        (1, 2, 3, 3),
    ],
)
def test_what_two_tabs_change_in_different_entries_is_all_kept(base, first, second, merged, padding):
    one, other = tabs(won=base, padding=padding)
    for tab, value in (one, first), (other, second):
        tab.stage.saved["won"] = deepcopy(value)
        assert tab.app.flush()
    assert other.stage.saved["won"] == next_start(one.platform.storage)["won"] == merged


def test_a_held_list_stays_live_when_another_tab_changes_or_removes_it():
    one, other = tabs(bag=[{"name": "lamp"}])
    bag = one.stage.saved.setdefault("bag", [])
    lamp = bag[0]
    other.stage.saved["bag"].append("rope")
    other.app.flush()
    one.stage.open(Scene)
    lamp["is_lit"] = True
    assert one.app.flush()
    assert next_start(one.platform.storage)["bag"] == bag == [{"name": "lamp", "is_lit": True}, "rope"]

    other.stage.open(Scene)
    other.stage.saved.clear()
    other.app.flush()
    one.stage.open(Scene)
    assert "bag" not in one.stage.saved
    bag.append("key")
    assert one.app.flush() and next_start(one.platform.storage)["bag"][-1] == "key"


def test_a_default_never_undoes_another_tabs_value():
    one, other = tabs()
    one.stage.saved["gems"] = 5
    one.stage.saved.setdefault("won", [0, 0, 0])[0] = 1
    other.stage.saved.setdefault("gems", 0)
    other.stage.saved.setdefault("won", [0, 0, 0])[2] = 1
    assert one.app.flush() and other.app.flush()
    assert next_start(one.platform.storage) == {"gems": 5, "won": [1, 0, 1]}


@pytest.mark.parametrize("size", [3, 3000])
def test_a_change_in_place_is_noticed_however_it_was_made(size):
    (tab,) = tabs(1)
    scores = tab.stage.saved["scores"] = [1] * size
    tab.wait(70)
    scores[-1] = True
    tab.wait(130)
    assert next_start(tab.platform.storage)["scores"][-1] is True
    heappush(scores, 0)
    tab.wait(130)
    assert next_start(tab.platform.storage)["scores"][0] == 0


def test_what_is_paid_and_what_is_bought_are_stored_in_one_write():
    (tab,) = tabs(1, coins=10, bag=[], padding=PADDING)
    saved = tab.stage.saved
    saved["coins"] -= 7
    saved["bag"].append("sword")
    tab.wait(31)
    (write,) = tab.platform.asked(Store)
    assert json.loads(write.text)["values"] == {"coins": 3, "bag": ["sword"]}


def test_small_changes_beside_a_large_value_stay_small_writes():
    (tab,) = tabs(1, world=list(range(20_000)))
    for number in range(1000):
        tab.stage.saved[f"key {number}"] = number
        tab.stage.saved.flush()
    sizes = [len(write.text or "") for write in tab.platform.asked(Store)]
    assert sum(size > 3000 for size in sizes) < 10
    assert len(next_start(tab.platform.storage)) == 1001


def test_a_large_save_can_shrink_in_full_storage():
    (tab,) = tabs(1, world=PADDING, junk="junk")
    tab.platform.quota = tab.platform.used
    del tab.stage.saved["junk"]
    assert tab.app.flush() and next_start(tab.platform.storage) == {"world": PADDING}


@pytest.mark.parametrize("padding", ["", PADDING], ids=["small", "large"])
def test_a_write_whose_answer_is_lost_is_not_made_twice(padding):
    (tab,) = tabs(1, bag=[], padding=padding)
    platform, request = tab.platform, tab.platform.request

    def store_and_drop_the_line(asked):
        request(asked)
        platform.unavailable = True

    tab.stage.saved["bag"].append("egg")
    with patch.object(platform, "request", store_and_drop_the_line):
        assert not tab.app.flush()
    platform.unavailable = False
    tab.stage.saved["bag"].append("ham")
    assert tab.app.flush() and next_start(platform.storage)["bag"] == ["egg", "ham"]


def test_storage_that_the_browser_will_forget_is_never_called_safe_and_is_not_tried_again():
    tab = Player(PROJECT)
    tab.frame(Preferences(temporary_storage=True))
    assert tab.stage.flush()  # there is nothing to lose yet
    tab.stage.saved["coins"], store = 3, tab.stage.store
    poem = store.add("Dusk")
    assert not tab.stage.flush()
    writes = len(tab.platform.asked(Store))
    tab.wait(200)
    assert store.has_unsaved and not (store.is_saved(poem) or store.has_failures or tab.stage.flush())
    assert len(tab.platform.asked(Store)) == writes and not tab.stage.message

    reloaded = tab.restart()
    reloaded.frame(Preferences(temporary_storage=True))
    assert reloaded.stage.saved["coins"] == 3 and not reloaded.stage.flush()


def test_damaged_recent_changes_are_set_aside_and_the_rest_opens():
    (tab,) = tabs(1, world=PADDING)
    tab.platform.storage["skykit.saved.recent"] = '{"saved":2,"rev'
    tab = tab.restart()
    tab.stage.saved["level"] = 2
    assert dict(tab.restart().stage.saved) == {"world": PADDING, "level": 2}
    assert '{"saved":2,"rev' in tab.platform.storage.values()


def test_a_save_of_version_1_opens_whole():
    old = {"best": 3, "odd": {"$tuple": [1]}, "stars": {"1": [2]}, "broken": nan}
    tab = Player(PROJECT, platform=FakePlatform({"skykit.saved": json.dumps({"saved": 1, "values": old})}))
    assert tab.stage.saved.keep_best("broken", 1)
    assert dict(tab.restart().stage.saved) == old | {"broken": 1}


LOOP = []
LOOP.append(LOOP)


@pytest.mark.parametrize("value", [{1}, [object()], {frozenset(): 1}, Counter(), b"", LOOP])
def test_what_would_not_come_back_is_refused_and_the_rest_is_stored(value):
    (tab,) = tabs(1, bag=[])
    saved = tab.stage.saved
    with pytest.raises(TypeError, match=r"saved\['odd'\]"):
        saved["odd"] = value
    saved["bag"].append(value)
    saved["level"] = 2
    with pytest.raises(TypeError, match=r"saved\['bag'\]"):
        tab.wait(40)
    assert next_start(tab.platform.storage) == {"bag": [], "level": 2}


def test_a_best_that_is_not_a_number_is_refused():
    (tab,) = tabs(1)
    with pytest.raises(ValueError, match="NaN"):
        tab.stage.saved.keep_best("best", nan)
    assert tab.stage.saved.keep_best("best", 1)


class Tab:
    """A game that is being edited. Its input is a list of deeds, each of which a key sets off."""

    def __init__(self, storage):
        self.platform, self.deeds, self.defaults = FakePlatform(storage), [], []
        project = self.project()
        self.platform.assets = FolderAssets(project)
        session = Session(project, self.platform, self.platform.assets, LaunchOptions())
        self.editing = hot_reload.HotReload(session, Path(), lambda project: None, self.fail)
        self.frame(Resized(160, 120))
        self.frame(Key("F3", True))

    def project(self):
        deeds, defaults = self.deeds, list(self.defaults)

        class Shop(Scene):
            def attach(self):
                saved = self.stage.saved
                self.bag, self.stars = saved.setdefault("bag", []), saved.setdefault("stars", {})
                for key in defaults:
                    saved.setdefault(key, 0)

            def tick(self, controls):
                assert all(key in self.stage.saved for key in defaults)

            def intercept(self, event):
                if isinstance(event, Key) and event.code == "KeyB":
                    deeds[int(event.label)](self)
                return False

        return Project(name="Saves", start=Shop)

    def fail(self, error):
        raise error

    @property
    def scene(self):
        return self.editing.session.app.stage.scenes[0]

    def frame(self, *events, ms=TICK_MS):
        answers, self.platform.answers = self.platform.answers, []
        self.editing.frame(ms, [*answers, *events])

    def do(self, deed):
        self.deeds.append(deed)
        self.frame(Key("KeyB", True, str(len(self.deeds) - 1)))

    def hot_reload(self):
        with patch.object(hot_reload, "load_project", lambda folder: self.project()):
            self.editing.edited()

    def step_back_to(self, tick):
        """Or to the last tick before it that was drawn, which it returns."""
        while self.editing.timeline[0] > tick:
            self.frame(Key("Comma", True))
        reached = self.editing.timeline[0]
        self.frame(Key("KeyQ", True), ms=0)
        return reached


def test_a_default_that_an_edit_adds_stays_and_a_purchase_that_is_stepped_back_goes():
    tab = Tab({})
    tab.do(lambda shop: shop.stage.saved.update(coins=10))
    tab.editing.session.flush()
    tab.defaults.append("gems")
    tab.hot_reload()
    before = tab.editing.session.ticks
    tab.do(lambda shop: (shop.stage.saved.update(coins=3), shop.bag.append("sword")))
    tab.editing.session.flush()
    tab.step_back_to(before)
    tab.do(lambda shop: shop.stage.saved.reload())
    assert tab.editing.session.flush()
    assert next_start(tab.platform.storage) == {"bag": [], "stars": {}, "coins": 10, "gems": 0}


def test_a_recording_made_after_an_edit_plays_to_the_same_save(tmp_path):
    tab = Tab({})
    for count in range(3):
        tab.do(lambda shop: shop.bag.append(len(shop.bag)))
        tab.editing.session.flush()
        tab.defaults.append(f"new {count}")
        tab.hot_reload()
    (tmp_path / "a.replay").write_text(tab.editing.session.crash_report().text)
    assert Player.replay(tab.project(), tmp_path / "a.replay").scene.bag == tab.scene.bag == [0, 1, 2]


TAB = st.integers(0, 1)


class TwoTabs(RuleBasedStateMachine):
    """Each deed sets a place that only its tab changes. Once that is called safe, it is kept."""

    @initialize(is_large=st.booleans())
    def start(self, is_large):
        self.storage = tabs(1, padding=PADDING * is_large)[0].platform.storage
        self.tabs = [Tab(self.storage), Tab(self.storage)]
        self.done = [[], []]  # by each tab: the tick before, the place, and its value or `...` for none
        self.places = [set(), set()]  # those of deeds that were stepped back too
        self.safe = [{}, {}]
        self.things = 0

    def do(self, tab, place, value, deed):
        self.done[tab].append((self.tabs[tab].editing.session.ticks, place, value))
        self.places[tab].add(place)
        self.safe[tab].pop(place, None)  # the next start may have either value
        self.tabs[tab].do(deed)

    def on_screen(self, tab):
        return dict.fromkeys(self.places[tab], ...) | {place: value for _, place, value in self.done[tab]}

    @rule(tab=TAB, key=st.sampled_from(["", "a", "$tuple", "é\n"]), value=VALUES | st.just(PADDING))
    def set_a_key(self, tab, key, value):
        key += str(tab)
        self.do(tab, (key,), value, lambda shop: shop.stage.saved.update({key: deepcopy(value)}))

    @rule(tab=TAB, key=st.sampled_from(["", "a"]))
    def remove_a_key(self, tab, key):
        key += str(tab)
        self.do(tab, (key,), ..., lambda shop: shop.stage.saved.pop(key, None))

    @rule(tab=TAB)
    def add_to_the_held_list(self, tab):
        thing = self.things = self.things + 1
        self.do(tab, ("bag", thing), thing, lambda shop: shop.bag.append(thing))

    @rule(tab=TAB)
    def take_from_the_held_list(self, tab):
        for thing in [each for each in self.tabs[tab].scene.bag if ("bag", each) in self.places[tab]][:1]:
            self.do(tab, ("bag", thing), ..., lambda shop, thing=thing: shop.bag.remove(thing))

    @rule(tab=TAB, world=KEYS, value=VALUES)
    def set_deep_in_the_held_dictionary(self, tab, world, value):
        def deed(shop):
            shop.stars.setdefault(world, {})[tab] = deepcopy(value)

        self.do(tab, ("stars", world, tab), value, deed)

    @rule(tab=TAB)
    def take_in_the_other_tabs_changes(self, tab):
        self.tabs[tab].do(lambda shop: shop.stage.saved.reload())

    @rule(tab=TAB, frames=st.sampled_from([1, 9, 17]))
    def wait(self, tab, frames):
        for _ in range(frames):
            self.tabs[tab].frame(ms=66)

    @rule(is_full=st.booleans())
    def fill_or_free_the_storage(self, is_full):
        for tab in self.tabs:
            tab.platform.full = is_full

    @precondition(lambda self: not self.tabs[0].platform.full)
    @rule(tab=TAB, adds_a_default=st.booleans())
    def hot_reload(self, tab, adds_a_default):
        if adds_a_default:
            self.tabs[tab].defaults.append(f"new {tab} {self.tabs[tab].editing.session.ticks}")
        self.tabs[tab].hot_reload()

    @precondition(lambda self: not self.tabs[0].platform.full)
    @rule(tab=TAB, ticks=st.integers(1, 4))
    def step_back(self, tab, ticks):
        if (tick := self.tabs[tab].editing.session.ticks - ticks) >= 2:
            tick = self.tabs[tab].step_back_to(tick)
            self.done[tab] = [each for each in self.done[tab] if each[0] < tick]
            self.hide(tab)

    @rule(tab=TAB)
    def hide(self, tab):
        if self.tabs[tab].editing.session.flush():
            self.safe[tab] = self.on_screen(tab)

    @precondition(lambda self: not self.tabs[0].platform.full)
    @rule(tab=TAB)
    def restart(self, tab):
        self.hide(tab)
        self.done[tab] = [(0, place, value) for _, place, value in self.done[tab]]
        self.tabs[tab] = Tab(self.storage)

    @invariant()
    def whatever_was_called_safe_is_there_at_the_next_start(self):
        saved = next_start(self.storage)
        bag = saved.get("bag", [])
        assert len(bag) == len(set(bag))
        saved["bag"] = {thing: thing for thing in bag}
        for place, value in (self.safe[0] | self.safe[1]).items():
            if value is ... and place[0] == "stars":
                continue  # a dictionary that one tab changes while the other takes it back is kept whole
            found = saved
            for step in place:
                found = found.get(step, ...) if found is not ... else ...
            assert repr(found) == repr(value), place


TestTwoTabs = TwoTabs.TestCase
TestTwoTabs.settings = settings(
    max_examples=int(os.environ.get("SKYSLICE_RUNS", 80)),
    stateful_step_count=30,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
