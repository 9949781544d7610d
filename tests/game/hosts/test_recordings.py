"""What Skyslice's crash recordings hold, and what they leave out."""

import pytest

from game.formats.link import write_link
from game.formats.sky import write_level
from game.play import replays
from game.project import PROJECT
from skykit import (
    TICK_MS,
    FilesOpened,
    LinkOpened,
)
from skykit.engine import events
from tests.game.scenes.test_workshop import FLAT
from tests.maps import map_files, tile_layer
from tests.skykit.runtime.test_journal import (
    SECRET,
    again,
    check_that_secrets_stay_out,
    everything_in,
    play,
    started,
)


def test_nothing_that_it_left_unread_or_refused_is_in_its_recording():
    check_that_secrets_stay_out(PROJECT)


@pytest.mark.parametrize("folder", ["", "/home/secret/maps/", "C:/Users/secret/"])
def test_skyslice_records_a_map_and_its_picture_without_their_folder_or_a_file_beside_them(folder):
    files = [(folder + name, data) for name, data in [*map_files(tile_layer(*[[1] * 4] * 3)), SECRET]]
    session = started(PROJECT, {"skykit.settings": '{"saved":1,"values":{}}'}, scene="workshop")
    play(session, FilesOpened(tuple(files)), events.FocusLost())
    held, note = everything_in(session)
    assert "secret" not in held and "what this game has saved for you" in note
    assert '"map.tmx"' in note and '"sheet.png"' in note
    levels = [each.app.stage.scenes[0].draft.level for each in (session, again(session))]
    assert levels[0] == levels[1] and levels[0].images


def test_skyslice_records_a_link_that_it_followed():
    session = started(PROJECT)
    play(session, LinkOpened(write_link(FLAT, None)), events.Key("KeyE", True))
    assert write_level(again(session).app.stage.scenes[0].draft.level) == write_level(FLAT)


def test_once_skyslices_own_replay_is_full_the_player_is_told_and_a_crash_hands_over_the_journal(monkeypatch):
    monkeypatch.setattr(replays, "MAX_TICKS", 5)
    session = started(PROJECT, scene="slice")
    assert "your moves" in session.crash_report().note
    for _ in range(8):
        session.frame(TICK_MS, [])
    assert "replay is full" in session.app.state()["message"]
    assert again(session).ticks == session.ticks > 5
