"""Every store keeps any text, and a failed write leaves the one before."""

import os
from types import SimpleNamespace

import pytest

from skykit import Store, Stored
from skykit.hosts.sdl.browser.bridge import WholeText
from skykit.hosts.sdl.desktop.host import http
from skykit.hosts.sdl.files import save_file
from skykit.hosts.sdl.folder_assets import FolderAssets
from skykit.runtime.base_platform import BasePlatform
from skykit.runtime.stores import BrowserStore, FolderStore, MemoryStore, RestStore
from tests.projects import SHOOTER
from tests.pygbag_window import LocalStorage, as_window
from tests.save_server import save_server


def disk_is_full(_):
    raise OSError(28, "No space left on device")


@pytest.fixture(params=["folder", "browser", "server"])
def store_and_fill(request, tmp_path, monkeypatch):
    if request.param == "folder":
        yield FolderStore(tmp_path / "new/saves"), lambda: monkeypatch.setattr(os, "fsync", disk_is_full)
    elif request.param == "browser":
        storage = LocalStorage()
        yield (
            BrowserStore(WholeText(as_window(SimpleNamespace(localStorage=storage))), "meadow"),
            lambda: setattr(storage, "full", True),
        )
    else:
        with save_server() as server:
            yield (
                RestStore(server.address.rstrip("/"), http, MemoryStore()),
                lambda: setattr(server, "full", True),
            )


def test_texts_come_back_as_they_went_in(store_and_fill):
    platform = BasePlatform(store_and_fill[0], FolderAssets(SHOOTER))
    assert platform.load("save") is None
    for text in 'żółw 🐢 "quoted"\r\n\0', "", "null", None:
        platform.request(Store("save", text))
        assert (platform.take_answers(), platform.load("save")) == ([Stored("save")], text)


def test_a_failed_write_is_reported_and_leaves_the_earlier_text(store_and_fill):
    store, fill = store_and_fill
    platform = BasePlatform(store, FolderAssets(SHOOTER))
    platform.request(Store("save", "earlier"))
    fill()
    platform.request(Store("save", "later"))
    assert [bool(answer.error) for answer in platform.take_answers()] == [False, True]
    assert platform.load("save") == "earlier"


def test_a_server_that_answers_nonsense_or_hangs_up_is_an_error():
    with save_server() as server:
        store = RestStore(server.address, http, MemoryStore(), earlier=server.address.rstrip("/"))
        for body in b"<html>Sign in</html>", b"{}":
            server.bodies["/saves/save"] = body
            with pytest.raises(OSError, match="is not"):
                store.get("save")
        server.process_request = lambda request, _: server.shutdown_request(request)
        with pytest.raises(OSError, match="cannot be reached"):
            store.get("save")


def test_names_never_lead_out_of_their_folder_or_over_another_file(tmp_path):
    platform = BasePlatform(FolderStore(tmp_path / "saves"), FolderAssets(SHOOTER))
    keys = ["../outside", "High Score", "high score", "high_20score", "żółw/🐢", ".", ".."]
    for key in keys:
        platform.request(Store(key, key))
    assert [platform.load(key) for key in keys] == keys and sorted(platform.list_keys()) == sorted(keys)
    assert len({path.name.lower() for path in (tmp_path / "saves").iterdir()}) == len(keys)
    with pytest.raises(FileNotFoundError):
        platform.read_asset("../main.py")

    for data in b"first", b"second":
        save_file(tmp_path, "../a:b.sky", data)
    assert {path.name: path.read_bytes() for path in tmp_path.glob("*.*")} == {
        "_a_b.sky": b"first",
        "_a_b (2).sky": b"second",
    }
