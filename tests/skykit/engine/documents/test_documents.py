"""The store by itself, with texts that are no game's."""

import pytest

from skykit import Documents, Rng, Store, Today
from skykit.engine.documents.store import aside_key
from skykit.testing import FakePlatform


class ServerPlatform(FakePlatform):
    """Like a save server, it cannot list its keys."""

    def list_keys(self):
        return []


class Tab:
    def __init__(self, storage=None, kind=ServerPlatform, **options):
        self.platform, self.failures, self.copies = kind(storage), [], []
        self.storage = self.platform.storage
        self.store = Documents(
            self.platform,
            title_of=lambda text: text.split()[0],
            on_failure=self.failures.append,
            on_copy=self.copies.append,
            **options,
        )

    def frame(self, ms=17):
        while self.platform.answers:
            self.store.hear(self.platform.answers.pop(0))
        self.store.pass_time(ms)

    def fill(self, room=0):
        self.platform.quota = self.platform.used + room

    def texts(self, binned=False):
        """As a restart would find them."""
        return [each.text for each in Tab(dict(self.storage)).store.all(binned=binned)]


def noise(title, length):
    rng = Rng(length)
    return f"{title} " + "".join(rng.choice("0123456789abcdef") for _ in range(length))


def test_any_text_comes_back_with_its_date_and_the_last_changed_is_first_whatever_the_clock_says():
    tab = Tab()
    tab.store.hear(Today("2036-01-01", "2036-01-01 09:30"))
    first = tab.store.add("żółw 🐢 \0\r\n\ud800")
    tab.store.add("second")
    tab.store.hear(Today("2026-12-25"))
    tab.store.write(first, first.text + "!")
    assert [(each.text, each.date) for each in Tab(tab.storage).store.all()] == [
        ("żółw 🐢 \0\r\n\ud800!", "2026-12-25"),
        ("second", "2036-01-01 09:30"),
    ]


def test_a_write_from_an_old_version_becomes_a_copy_with_a_label_of_its_own():
    one = Tab()
    mine = one.store.add("Poem")
    two = Tab(one.storage)
    [theirs] = two.store.all()
    two.store.write(theirs, "Poem by two")
    for text in "Poem by one", "Poem by one, again":
        one.store.write(mine, text)
    one.frame()
    assert [(each.label, each.text) for each in two.store.all()] == [
        ("Poem (2)", "Poem by one, again"),
        ("Poem", "Poem by two"),
    ]
    assert (one.copies, two.copies) == ([mine], [])


def test_a_version_that_was_never_seen_is_not_deleted_and_an_edit_brings_back_what_was():
    one = Tab()
    mine = one.store.add("Poem")
    two = Tab(one.storage)
    [theirs] = two.store.all()
    one.store.write(mine, "Poem revised")
    assert not two.store.delete(theirs)
    assert two.store.delete(two.store.latest(theirs))
    one.store.write(mine, "Poem revised twice")
    assert (one.texts(), one.texts(binned=True)) == (["Poem revised twice"], [])


def test_two_tabs_that_take_one_slot_in_the_same_instant_both_keep_their_texts():
    """A browser tells each tab of the other's writes a moment late."""
    one, two = Tab(), Tab()
    one.store.add("first"), two.store.add("second")
    one.storage.update(two.storage)
    one.frame(), one.frame(ms=1000)
    assert sorted(one.texts()) == ["first", "second"]


def test_the_bin_gives_way_oldest_first_after_the_spares_and_only_as_far_as_is_needed():
    tab = Tab()
    tab.store.keep_spare("replay", noise("spare", 1000))
    levels = [tab.store.add(noise(title, 1000)) for title in ("a", "b", "c", "kept")]
    tab.fill()
    for level in levels[:3]:
        assert tab.store.delete(level)
    assert len(tab.texts(binned=True)) == 3
    tab.store.add(noise("new", 1500))
    tab.frame()
    assert [text.split()[0] for text in tab.texts() + tab.texts(binned=True)] == ["new", "kept", "c", "b"]
    assert (tab.store.spare("replay"), tab.failures) == (None, [])


def test_the_bin_is_not_emptied_for_what_could_never_fit():
    tab = Tab()
    tab.store.delete(tab.store.add(noise("old", 1000)))
    tab.fill(room=500)
    tab.platform.requests.clear()
    large = tab.store.add(noise("large", 9000))
    tab.frame()
    assert (len(tab.texts(binned=True)), tab.store.has_failed(large)) == (1, True)
    assert Store("doc.1", "") not in tab.platform.requests


def test_the_bin_is_put_back_if_room_was_not_the_trouble():
    tab = Tab()
    tab.store.delete(tab.store.add(noise("old", 1000)))
    tab.platform._fits = lambda key, text: key != "doc.2"
    tab.store.add("refused")
    assert len(tab.texts(binned=True)) == 1


def test_what_is_refused_is_tried_again_by_itself_less_and_less_often():
    tab = Tab()
    tab.platform.full = True
    level = tab.store.add("Poem")
    for _ in range(600):
        tab.frame(ms=1000)
    assert tab.store.has_unsaved and tab.store.all() == [level]
    assert 20 < len(tab.platform.requests) < 60
    tab.platform.full = False
    tab.frame(ms=30_000), tab.frame()
    assert (tab.texts(), tab.store.has_unsaved, tab.store.is_saved(level)) == (["Poem"], False, True)


def test_deleting_a_document_whose_last_change_is_too_large_still_makes_room():
    tab = Tab()
    level = tab.store.add(noise("a", 2000))
    tab.fill()
    tab.store.write(level, noise("a", 9000))
    tab.store.delete(level)
    tab.store.add(noise("b", 1000))
    assert (tab.texts(), tab.store.has_unsaved) == ([noise("b", 1000)], False)


@pytest.mark.parametrize("kind", [ServerPlatform, FakePlatform])
def test_documents_are_found_past_many_that_were_let_go(kind):
    tab = Tab(kind=kind)
    levels = [tab.store.add(f"small {number}") for number in range(40)]
    large = tab.store.add("large")
    for level in levels:
        tab.store.delete(level)
    tab.fill()
    tab.store.write(large, noise("large", 6000))
    assert len(tab.texts(binned=True)) < 15
    assert tab.texts() == [noise("large", 6000)]


def test_where_keys_can_be_listed_documents_are_found_past_files_that_were_removed():
    tab = Tab(kind=FakePlatform)
    tab.store.take_in((f"text {number}", "") for number in range(30))
    for number in range(1, 30):
        del tab.storage[f"doc.{number}"]
    assert [each.text for each in tab.store.all()] == ["text 29"]


def test_damage_loses_as_little_as_it_can_and_a_later_versions_document_is_left_alone():
    tab = Tab()
    tab.store.take_in([("head hurt", ""), ("body hurt", "")])
    later = '{"document":2}\nwho knows'
    tab.storage |= {"doc.1": tab.storage["doc.1"][9:], "doc.2": tab.storage["doc.2"][:-5], "doc.3": later}
    tab.store.add("new")
    assert tab.texts() == ["new", tab.storage["doc.2"].partition("\n")[2], "head hurt"]
    assert tab.storage["doc.3"] == later


def test_plain_texts_become_documents_and_with_no_room_are_listed_and_can_be_deleted():
    plain = {f"old.{name}": f"{name} " + "." * 5000 for name in "abc"}
    tab = Tab(dict(plain), plain_keys=lambda: plain)
    tab.fill()
    assert [each.key for each in tab.store.all()] == ["old.c", "old.b", "old.a"]
    assert tab.storage == plain
    tab.store.delete(tab.store.all()[0])
    assert [each.text for each in tab.store.all()] == [plain["old.b"], plain["old.a"]]
    assert (tab.texts(binned=True), plain.keys() & tab.storage.keys()) == ([plain["old.c"]], set())


def test_a_merge_is_asked_afresh_at_each_try_and_what_it_cannot_read_is_set_aside():
    tab = Tab({"best": "seven"})
    tab.platform.full = True
    tab.store.merge("best", lambda stored: str(max(5, int(stored or 0))))
    assert tab.storage == {"best": "seven"}
    tab.platform.full = False
    tab.frame(ms=1000)
    assert tab.storage == {"best": "5", aside_key("seven"): "seven"}


def test_storage_that_cannot_be_read_is_never_written_blind():
    tab = Tab({"best": "9"})
    tab.platform.load = lambda key: (_ for _ in ()).throw(OSError("no answer"))
    tab.store.merge("best", lambda stored: stored or "1")
    level = tab.store.add("Poem")
    assert (tab.storage, tab.store.all(), set(tab.failures)) == ({"best": "9"}, [level], {"no answer"})


def test_a_server_that_does_not_answer_is_waited_for_once_a_frame_at_most():
    tab, asked = Tab(), []

    def time_out(key):
        asked.append(key)
        raise OSError("no answer")

    tab.platform.load = time_out
    tab.store.add("Poem"), tab.store.all(), tab.store.read("best")
    assert len(asked) == 1
    del tab.platform.load
    tab.store.flush()
    assert tab.texts() == ["Poem"]
