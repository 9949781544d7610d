"""A recording holds an hour of any input, and of the player's own things only what the game accepted."""

import json
import math
import random
import zlib
from base64 import b64decode, b64encode
from contextlib import nullcontext

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from skykit import (
    TICK_MS,
    Accept,
    FileSaved,
    FilesOpened,
    FormatError,
    Gamepad,
    LaunchOptions,
    LinkCopied,
    LinkOpened,
    Pointer,
    Project,
    Resized,
    Scene,
    Stage,
)
from skykit.engine import events
from skykit.hosts.sdl.folder_assets import FolderAssets
from skykit.runtime import journal as journals
from skykit.runtime.journal import Journal
from skykit.runtime.journal_chunks import rounded
from skykit.runtime.session import Session, replayed
from skykit.testing import FakePlatform

SECRET = ("secret-invoice.pdf", b"%PDF secret")


def started(project, storage=None, **parameters):
    platform = FakePlatform(storage)
    platform.assets = FolderAssets(project)
    session = Session(project, platform, platform.assets, LaunchOptions(parameters))
    session.frame(0, [Resized(1280, 720)])
    return session


def play(session, *happened):
    for event in happened:
        answers, session.host.answers = session.host.answers, []
        session.frame(TICK_MS, [*answers, event])


def project_with(scene=None, **stage):
    return Project(
        name="Meadow", start=type("Meadow", (Scene,), scene or {}), stage=type("Own", (Stage,), stage)
    )


def everything_in(session):
    """All that its recording holds, unpacked, and what the player is told."""
    recording = session.crash_report()
    return recording.text + repr(list(Journal.read(recording.text).frames())), recording.note


def again(session, storage=None):
    platform = FakePlatform(storage)
    platform.assets = session.assets
    journal = Journal.read(session.crash_report().text)
    with pytest.warns(UserWarning, match="did not `Accept`") if journal.has_blanks else nullcontext():
        return replayed(session.project, platform, session.assets, journal)


def looks_and_says_no(stage, files_or_link):
    stage.say(f"{files_or_link[0][0]} is no level")


@pytest.mark.parametrize(
    "project",
    [
        project_with(),
        project_with({"intercept": lambda self, event: False}, open_files=lambda self, files: self.say("No")),
        project_with(open_files=looks_and_says_no, open_link=looks_and_says_no),
    ],
    ids=["plain", "with hooks", "that looks"],
)
def test_nothing_that_the_game_left_unread_or_refused_is_in_its_recording(project):
    check_that_secrets_stay_out(project)


def check_that_secrets_stay_out(project):
    session = started(project, {"other.key": "secret"}, seed="3", token="secret")
    play(
        session,
        FilesOpened((SECRET,)),
        FilesOpened((("secret.sky", b'{"format": "skyslice-level", secret'),)),
        FilesOpened((), "secret.mov is too large"),
        LinkOpened("access_token=secret"),
        FileSaved("/home/secret/Downloads/level.sky"),
        LinkCopied("https://secret.example/draft/#level=1", "the clipboard is shut"),
    )
    held, note = everything_in(session)
    assert "secret" not in held + note and "token" not in held
    assert note.endswith('the link that you shared, and the start-up option "seed".')
    assert again(session).ticks == session.ticks


def test_a_file_that_makes_the_game_raise_is_not_in_the_recording_of_that_crash():
    session = started(project_with(open_files=lambda self, files: json.loads(files[0][1])))
    with pytest.raises(json.JSONDecodeError):
        play(session, FilesOpened((SECRET,)))
    assert "secret" not in "".join(everything_in(session))


def test_the_player_is_told_the_whole_name_of_every_file_that_is_held():
    files = (*((f"{number}-{'long' * 12}.txt", b"a") for number in range(5)), ("empty.txt", b""))
    session = started(project_with(open_files=lambda self, files: self.platform.request(Accept(files))))
    play(session, FilesOpened(files))
    held, note = everything_in(session)
    assert all(name in held and f'"{name}"' in note for name, _ in files)


def test_what_the_game_accepted_is_recorded_and_named_even_if_it_did_so_later():
    def intercept(self, event):
        if isinstance(event, FilesOpened):
            self.files = event.files
        elif isinstance(event, events.Key):
            self.read.append(self.files[1])
            self.stage.platform.request(Accept(self.files[1:], "door=2"))
        elif event == LinkOpened("door=2"):
            self.read.append(self.stage.opening.parameters["hero"])
        return False

    project = project_with({"intercept": intercept, "attach": lambda self: vars(self).update(read=[])})
    session = started(project, hero="frog", token="secret")
    play(session, FilesOpened((SECRET, ("hat.png", b"hat"))), LinkOpened("door=2"), events.TextEntered("Zoë"))
    play(session, *[events.FocusLost()] * journals.CHUNK, events.Key("KeyA", True))
    assert again(session).app.stage.scenes[0].read == ["frog", ("hat.png", b"hat")]
    held, note = everything_in(session)
    assert "secret" not in held
    assert note.endswith(
        "It holds your keys, taps and clicks, your screen's size and language, the date and time, "
        'the text that you typed in, the link that you followed, the start-up option "hero", '
        'and your file "hat.png".'
    )


def test_a_game_accepts_one_file_of_two_and_new_code_still_gets_both():
    def open_files(self, files):
        self.platform.request(Accept(tuple(file for file in files if file[0].endswith(".txt"))))

    session, dropped = started(project_with(open_files=open_files)), FilesOpened((SECRET, ("a.txt", b"a")))
    play(session, dropped)
    held, _ = everything_in(session)
    assert "secret" not in held and "a.txt" in held
    assert dropped in list(session.journal.frames())[-1][1]


def test_a_recording_is_not_played_with_the_saves_of_the_device_that_plays_it():
    def attach(self):
        self.found = self.stage.platform.load("new") if hasattr(self.stage, "is_new") else None

    session = started(project_with({"attach": attach}))
    session.project.stage.is_new = True
    assert again(session, {"new": "this device's"}).app.stage.scenes[0].found is None


def busy_second(rng, second, fingers, mouse_rate, pads):
    """At 120 frames a second, with fingers sampled twice a frame, as a real host would round it."""

    def wave(time, number):
        return math.sin(time * (3 + number)) + rng.random() / 100

    for frame in range(120):
        now = second + frame / 120
        happened = [
            Pointer("move", id, 400 + 300 * wave(time, id), 400 + 300 * wave(time, id + 0.5), id > 0)
            for id, count in [*((finger + 1, 2) for finger in range(fingers)), (0, mouse_rate // 120)]
            for time in (now + sample / count / 120 for sample in range(count))
        ]
        happened += [Gamepad(pad, (), *(wave(now, axis) for axis in range(4))) for pad in range(pads)]
        yield rng.gauss(1000 / 120, 0.3), list(map(rounded, happened))


@pytest.mark.parametrize(
    ("fingers", "mouse_rate", "pads", "most"),
    [(2, 0, 0, 12e6), (10, 1000, 4, journals.MOST_BYTES)],
    ids=["two thumbs", "everything at once"],
)
@pytest.mark.parametrize("seconds", [5, pytest.param(3600, marks=pytest.mark.slow)])
def test_an_hour_of_input_fits(monkeypatch, fingers, mouse_rate, pads, most, seconds):
    monkeypatch.setattr(journals, "MOST_BYTES", most * seconds / 3600)
    journal, rng = Journal("meadow", LaunchOptions()), random.Random(1)
    for second in range(seconds):
        for frame in busy_second(rng, second, fingers, mouse_rate, pads):
            journal.add_frame(*frame)
    assert journal.is_whole


def test_unaccepted_files_give_way_and_a_journal_that_is_dropped_says_so(monkeypatch):
    monkeypatch.setattr(journals, "MOST_BYTES", 10_000)
    films = [FilesOpened((("film.mov", bytes(6000)),))] * 3
    ignoring, reading = (
        started(project_with(open_files=lambda self, files: [*files])),
        started(project_with(open_files=lambda self, files: self.platform.request(Accept(files)))),
    )
    play(ignoring, *films)
    play(reading, *films)
    assert again(ignoring).ticks == 3
    assert reading.crash_report() == (
        "",
        "There is no recording, since this game went on for too long to keep one.",
    )


NUMBERS = st.floats(allow_nan=False) | st.integers(-9, 9)
EVENTS = st.one_of(
    st.builds(Pointer, st.sampled_from(["down", "move"]), st.integers(0, 3), NUMBERS, NUMBERS, st.booleans()),
    st.builds(Gamepad, st.just(0), st.tuples(st.integers(0, 16)), st.floats(-1, 1)),
    st.builds(Resized, NUMBERS, NUMBERS),
    st.builds(events.Key, st.text(), st.booleans()),
    st.builds(events.TextEntered, st.none() | st.text()),
    st.just(events.FocusLost()),
)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.none() | st.floats(0, 1e9), st.lists(EVENTS, max_size=4)), min_size=1))
def test_every_value_comes_back_exactly_and_of_its_own_type(frames):
    journal = Journal("meadow", LaunchOptions())
    for number, frame in enumerate(frames):
        journal.add_frame(*frame)
        if number % 3 == 2:
            journal.write()  # which ends a chunk
    assert repr(list(Journal.read(journal.write()).frames())) == repr(frames)


def test_a_chunk_that_is_cut_or_changed_anywhere_is_played_or_called_damaged():
    session = started(project_with())
    play(session, Pointer("down", 1, 2.5, 3.5), LinkOpened("a"), Gamepad(0, (1,), 0.5), events.FocusLost())
    fields = json.loads(session.crash_report().text)
    data, refused = zlib.decompress(b64decode(fields["frames"][0])), 0
    for at in range(len(data)):
        for changed in data[:at], *(data[:at] + byte + data[at + 1 :] for byte in (b"9", b"-", b"")):
            try:
                Journal.read(json.dumps(fields | {"frames": [b64encode(zlib.compress(changed)).decode()]}))
            except FormatError as error:
                refused += "damaged" in str(error)
    assert refused > len(data)
