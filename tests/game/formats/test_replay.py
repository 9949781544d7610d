import json
import zlib
from base64 import b64decode, b64encode
from contextlib import suppress
from dataclasses import replace

import pytest

from game.formats.document import NewerVersionError
from game.formats.packed_input import pack_rows
from game.formats.replay import MAX_BYTES, MAX_TICKS, Recording, Setup, read_replay, write_replay
from game.formats.save import Save, write_save
from game.play.replays import Recorder, place_on_track, run_replay
from game.play.run import rules
from game.play.run.pilot import Pilot
from skykit import LEFT, A, Controls, FormatError, Rng, Stroke
from tests.fakes import read_asset
from tests.mangle import mangled, resaved

SWIPE = Controls(LEFT, A, (Stroke(3, (-400, 20, 35, -7), 16),), (1778, 1000))
RECORDING = Recording(
    Setup("run", 42, "Zoë's 屋上", "casual"),
    1,
    ((5, Controls()), (1, SWIPE)),
    ((0, -3), (12, -40)),
    "won",
    90,
)
TEXT = write_replay(RECORDING)
PACKED = pack_rows([(2, SWIPE)])
BARE = zlib.decompress(b64decode(PACKED))


def packed(data):
    return b64encode(zlib.compress(data)).decode()


def edited(**fields):
    return json.dumps(json.loads(TEXT) | fields)


def piloted(ticks):
    setup, pilot = Setup("run", 5), Pilot()
    world = rules.build(setup, read_asset)
    recorder = Recorder(setup, world)
    for _ in range(ticks):
        recorder.step(pilot.controls(world))
    return recorder.recording(), world


@pytest.mark.parametrize("data", resaved(TEXT).values(), ids=resaved(TEXT))
def test_a_recording_comes_back_whole_however_it_was_saved(data):
    assert read_replay(data) == RECORDING


def test_any_recording_survives_its_file():
    rng = Rng(1)

    def numbers(count):
        return tuple(rng.integer(-(10**7), 10**7) for _ in range(count))

    def any_input():
        strokes = tuple(Stroke(n, numbers(2 * rng.integer(1, 3))) for n in range(rng.integer(0, 2)))
        return rng.integer(1, 99), Controls(rng.integer(0, 15), rng.integer(0, 15), strokes)

    for length in range(40):
        played, track = [any_input() for _ in range(length)], [numbers(2) for _ in range(length)]
        recording = Recording(Setup("slice", *numbers(1)), 1, tuple(played), tuple(track))
        assert read_replay(write_replay(recording)) == recording
        assert len(list(recording.controls())) == recording.ticks
        if text := pack_rows(played):
            shorter = read_replay(write_replay(replace(recording, input=((recording.ticks, text),))))
            assert list(shorter.controls()) == list(recording.controls())


def test_two_minutes_of_play_make_a_small_file_that_plays_the_same_game():
    recording, world = piloted(7200)
    text = write_replay(recording)
    result = run_replay(read_replay(text), read_asset)
    assert (result["ticks"], result["digest"], result["score"]) == (7200, world.digest(), recording.score)
    assert len(text) < 40_000


def test_a_recording_of_other_rules_keeps_its_result_and_its_track():
    recording, _ = piloted(300)
    old = read_replay(write_replay(replace(recording, rules=recording.rules + 1, score=7)))
    assert run_replay(old, read_asset) == {"ticks": 300, "outcome": "open", "score": 7, "digest": None}
    assert place_on_track(old, 150)[:2] == recording.track[50]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "is empty"),
        (b"PK\x03\x04\xff\xfe", "not a Skyslice replay"),
        ("<!doctype html><title>404</title>", "not a Skyslice replay"),
        (write_save(Save()), "a Skyslice save, not a replay"),
        (TEXT[: len(TEXT) // 2], "cut off"),
        (TEXT.replace('"seed"', '"sead"'), '"seed" is missing'),
        (edited(outcome="drawn"), '"outcome" is not one of open, won, lost'),
        (edited(track=[1, 2, 3]), '"track" is not a list of points'),
        (edited(track=[1.5, 2]), '"track" holds a value of the wrong type'),
        (edited(input=[[0, 0, 0, [], None]]), "no count of ticks"),
        (edited(input=[[1, 0, 0]]), "not input"),
        (edited(input=[[3, PACKED]]), "not input"),
        (edited(input=[[2, PACKED[:-12]]]), "not input"),
        (edited(input=[[2, "é"]]), "not input"),
        (edited(input=[[2, packed(b" " * 10**7 + BARE)]]), "not input"),
        (edited(input=[[1, 0.5, 0, [], None]]), "not input"),
        (edited(input=[[1, 0, 0, [[1, [5], 17]], None]]), "not input"),
        (edited(input=[[1, 0, 0, [[1, [5, 5], 0]], None]]), "not input"),
        (edited(input=[[1, 0, 0, [], [0, 1000]]]), "not input"),
    ],
    ids=lambda value: ascii(value[:24]),
)
def test_a_bad_replay_is_refused_with_its_cause(data, cause):
    with pytest.raises(FormatError, match=cause):
        read_replay(data)


def test_only_a_replay_with_packed_input_needs_version_2():
    texts = TEXT, write_replay(replace(RECORDING, input=((2, PACKED),)))
    assert [json.loads(text)["version"] for text in texts] == [1, 2]


def test_mangled_packed_input_is_refused_or_is_input():
    accepted = 0
    for data in mangled(BARE.decode(), seed=3, count=1500):
        text = packed(data if isinstance(data, bytes) else data.encode(errors="replace"))
        with suppress(FormatError):
            assert len(list(read_replay(edited(input=[[2, text]])).controls())) == 2
            accepted += 1
    assert 0 < accepted < 1000


def test_a_newer_replay_is_told_apart():
    with pytest.raises(NewerVersionError, match="newer Skyslice"):
        read_replay(edited(version=3, input="reshaped"))


def test_the_limits_are_exact():
    assert read_replay(edited(input=[[MAX_TICKS, 0, 0, [], None]])).ticks == MAX_TICKS
    with pytest.raises(FormatError, match="the limit is one hour"):
        read_replay(edited(input=[[MAX_TICKS, 0, 0, [], None], [1, 0, 0, [], None]]))
    assert read_replay(TEXT.ljust(MAX_BYTES)) == RECORDING
    with pytest.raises(FormatError, match="the limit is 16 MB"):
        read_replay(TEXT.ljust(MAX_BYTES + 1))


def test_a_mangled_replay_is_refused_or_plays_and_can_be_written_again():
    accepted = 0
    for data in mangled(write_replay(replace(RECORDING, rules=rules.VERSION)), seed=2, count=1500):
        try:
            recording = read_replay(data)
            result = run_replay(recording, read_asset)
        except FormatError as error:
            assert len(str(error).encode()) < 200
        else:
            accepted += 1
            assert result["ticks"] == recording.ticks
            assert read_replay(write_replay(recording)) == recording
    assert 50 < accepted < 1000
