"""Each game's saves are its own, and on a server each player's are too."""

import sys
from dataclasses import replace
from types import SimpleNamespace

import pytest

from skykit.hosts.sdl.desktop.folders import data_folder
from skykit.hosts.sdl.desktop.host import http
from skykit.runtime.diagnostics import ProjectError
from skykit.runtime.game_id import game_id
from skykit.runtime.stores import BrowserStore, FolderStore, MemoryStore, store_for
from tests.projects import SHOOTER, main_py
from tests.save_server import save_server

WITH_ID = '[tool.skykit]\nid = "meadow-1a2b"\n'


@pytest.fixture
def meadow(maker):
    return lambda settings: maker.project({"main.py": main_py("pass"), "pyproject.toml": settings})


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        (WITH_ID, "meadow-1a2b"),
        (WITH_ID.replace("\n", "\r\n").encode("utf-8-sig"), "meadow-1a2b"),
        ("[project]\nname = 'other'\n[tool.skykit]\n", "meadow"),
    ],
)
def test_saves_go_by_the_id_and_without_one_by_the_slug(meadow, settings, expected):
    assert game_id(meadow(settings)) == expected


@pytest.mark.parametrize("value", ['"../up"', '"Snake"', '"a.b"', '""', "7", "unquoted"])
def test_an_id_that_cannot_name_a_folder_is_refused(meadow, value):
    with pytest.raises(ProjectError, match=r"pyproject\.toml"):
        game_id(meadow(f"[tool.skykit]\nid = {value}"))


@pytest.mark.skipif(sys.platform != "linux", reason="the folders are those of Linux")
def test_the_save_folder_outlasts_a_rename_and_is_where_it_was_without_an_id(meadow, monkeypatch, tmp_path):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    assert data_folder(replace(meadow(WITH_ID), name="Lawn", slug="")) == tmp_path / "data/meadow-1a2b"
    monkeypatch.setattr("skykit.hosts.sdl.desktop.folders.sys", SimpleNamespace(platform="darwin"))
    assert data_folder(SHOOTER) == tmp_path / "Library/Application Support/shooter"
    monkeypatch.setattr("skykit.hosts.sdl.desktop.folders.sys", sys)
    monkeypatch.setenv("XDG_DATA_HOME", "")
    assert data_folder(SHOOTER) == tmp_path / ".local/share/shooter"


@pytest.fixture
def server():
    with save_server() as server:
        project = replace(SHOOTER, store_url=server.address)
        server.open = lambda device, game=SHOOTER.slug: store_for(project, game, device, http)
        yield server


def test_a_server_that_stores_by_path_keeps_games_and_players_apart(server, tmp_path):
    ana, bo = FolderStore(tmp_path / "ana"), FolderStore(tmp_path / "bo")
    places = [(ana, "snake-1"), (bo, "snake-1"), (ana, "snake-2")]
    second_tab = server.open(*places[0])
    for number, place in enumerate(places):
        assert server.open(*place).get("save") is None
        server.open(*place).put("save", str(number))
    assert [server.open(*place).get("save") for place in places] == ["0", "1", "2"]
    assert second_tab.get("save") == "0"


def test_what_an_earlier_release_left_on_the_server_opens_and_is_never_written_over(server):
    before = {"/saves/save": b'"old"', "/saves/doc.1": b'"level"', "/saves/doc.2": b'"other"'}
    server.bodies |= before
    store = server.open(MemoryStore())
    assert store.get("save") == "old"
    store.put("save", "new")
    store.put("doc.2", None)
    assert [store.get(key) for key in ("save", "doc.1", "doc.2")] == ["new", "level", None]
    assert before.items() <= server.bodies.items()
    assert server.open(MemoryStore(), "a-new-game-1a2b").get("save") is None


def test_a_device_that_cannot_keep_its_token_stores_nothing_that_it_could_not_find_again(server):
    blocked = BrowserStore(SimpleNamespace(), "meadow")
    with pytest.raises(OSError, match="does not allow storage"):
        server.open(blocked).put("save", "lost")
    assert server.bodies == {}
