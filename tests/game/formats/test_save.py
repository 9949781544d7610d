import json

import pytest

from game.formats.document import NewerVersionError
from game.formats.replay import Recording, Setup, write_replay
from game.formats.save import MAX_BYTES, LevelBest, Save, Settings, read_save, write_save
from skykit import FormatError, Rng
from tests.mangle import mangled, resaved

CONTENTS = {"level.mine": '{"name": "Zoë\'s 屋上 🌙"}\r\n'}
SAVE = Save(
    Settings(20, 0, "on", "off", "slower", {"a": ("KeyJ", "Semicolon")}, {"Semicolon": "ö"}),
    {"run": 1200, "slice": 340},
    ("2026-12-25", 77),
    {"1-1": LevelBest(900, 5, 0b101)},
    frozenset({"run"}),
    frozenset(CONTENTS),
    "daily",
)
TEXT = write_save(SAVE, CONTENTS)


def edited(**fields):
    return json.dumps(json.loads(TEXT) | fields)


@pytest.mark.parametrize("data", resaved(TEXT).values(), ids=resaved(TEXT))
def test_a_save_comes_back_whole_however_it_was_saved(data):
    assert read_save(data) == (SAVE, CONTENTS)


def test_missing_parts_take_their_defaults_and_unknown_ones_are_passed_over():
    assert read_save('{"format":"skyslice-save","version":1,"hats":3}') == (Save(), {})


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "is empty"),
        (b" \r\n", "is empty"),
        (b"\x89PNG\r\n\x1a\n\0\0", "not a Skyslice save"),
        ('{"format":"other-game","version":1}', "not a Skyslice save"),
        ("[" * 100_000, "not a Skyslice save"),
        (write_replay(Recording(Setup("run"), 1, ())), "a Skyslice replay, not a save"),
        (TEXT[:-9], "cut off, at line 1"),
        (TEXT.encode().replace(b"KeyJ", b"K\xffyJ"), "damaged"),
        (TEXT.encode("utf-16")[:-1], "damaged"),
        (TEXT.replace("1200", "9" * 5000), "damaged"),
        (edited(last_mode="\ud800"), "damaged"),
        (edited(version="1"), '"version" has the wrong type'),
        (edited(bests={"run": -1}), '"run" in "bests" is not between'),
        (edited(bests={"run": True}), '"run" in "bests" has the wrong type'),
        (edited(daily={"date": "25/12/2026", "score": 1}), '"date" in "daily" is not a date'),
        (edited(settings={"music": 101}), '"music" in "settings" is not between 0 and 100'),
        (edited(settings={"assist": "fly"}), '"assist" in "settings" is not one of off, slower'),
        (edited(levels={"1-1": {"ticks": 5}}), '"gems" in "1-1" is missing'),
        (edited(contents={"save": "{}"}), "not a ghost or a level"),
        (edited(documents=["level./../x"]), "not a ghost or a level"),
    ],
    ids=lambda value: ascii(value[:24]),
)
def test_a_bad_save_is_refused_with_its_cause(data, cause):
    with pytest.raises(FormatError, match=cause) as refusal:
        read_save(data)
    assert not isinstance(refusal.value, NewerVersionError)


def test_a_newer_save_is_told_apart_before_anything_else_in_it_is_read():
    with pytest.raises(NewerVersionError, match="newer Skyslice"):
        read_save(edited(version=2, bests="reshaped"))


def test_the_size_limit_is_exact():
    assert read_save(TEXT.ljust(MAX_BYTES))[0] == SAVE
    with pytest.raises(FormatError, match="the limit is 32 MB"):
        read_save(TEXT.ljust(MAX_BYTES + 1))


def test_a_mangled_save_is_refused_or_is_one_that_can_be_written_again():
    accepted = 0
    for data in mangled(TEXT, seed=1, count=1500):
        try:
            save, contents = read_save(data)
        except FormatError as error:
            assert len(str(error).encode()) < 200
        else:
            accepted += 1
            assert read_save(write_save(save, contents)) == (save, contents)
    assert 50 < accepted < 1000


def test_no_order_of_merging_loses_progress():
    rng = Rng(1)

    def any_save():
        return Save(
            bests={rng.choice("ab"): rng.integer(0, 9)},
            daily=(rng.choice(("2026-12-24", "2026-12-25")), rng.integer(0, 9)),
            levels={rng.choice("ab"): LevelBest(*(rng.integer(0, 7) for _ in range(3)))},
            learnt=frozenset(rng.choice("ab")),
        )

    for _ in range(200):
        one, two, three = any_save(), any_save(), any_save()
        whole = one.merged(two).merged(three)
        assert whole == three.merged(two.merged(one)) == whole.merged(one)
        assert all(whole.bests[name] >= score for name, score in two.bests.items())
        assert all(whole.levels[name].ticks <= best.ticks for name, best in two.levels.items())
