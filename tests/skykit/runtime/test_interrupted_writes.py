"""The desktop's files when a write fails or the game is killed, and the store on each kind of storage."""

import subprocess
import sys
from types import SimpleNamespace

import pytest

from skykit import Documents
from skykit.hosts.sdl.desktop.host import http
from skykit.hosts.sdl.files import save_file
from skykit.hosts.sdl.folder_assets import FolderAssets
from skykit.runtime.base_platform import BasePlatform
from skykit.runtime.stores import BrowserStore, FolderStore, MemoryStore, RestStore
from tests.projects import SHOOTER
from tests.pygbag_window import LocalStorage, Proxy
from tests.save_server import save_server

DIE_WHILE_WRITING = """
import os, pathlib, sys
from skykit.hosts.sdl.files import save_file
from skykit.runtime.stores import FolderStore
os.fsync = lambda _: os._exit(9)
folder = pathlib.Path(sys.argv[1])
if sys.argv[2] == "store":
    FolderStore(folder).put("save", "later")
else:
    save_file(folder, "save.json", b"later")
"""


def test_an_export_that_fails_leaves_no_file(tmp_path):
    resource = pytest.importorskip("resource")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (1 << 20, limits[1]))
    try:
        answer = save_file(tmp_path, "save.json", bytes(2 << 20))
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert (answer.error, list(tmp_path.iterdir())) == ("File too large", [])


def test_kills_leave_the_earlier_text_and_their_drafts_do_not_pile_up(tmp_path):
    FolderStore(tmp_path).put("save", "earlier")
    (tmp_path / "Someone else's.tmp").touch()
    for what in "store", "store", "export", "export":
        assert subprocess.run([sys.executable, "-c", DIE_WHILE_WRITING, tmp_path, what]).returncode == 9
    assert FolderStore(tmp_path).get("save") == "earlier"
    assert save_file(tmp_path, "save.json", b"whole").place == str(tmp_path / "save.json")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["Someone else's.tmp", "save.json", "save.txt"]


def test_new_files_do_not_wait_for_the_disk_until_something_is_replaced(tmp_path, monkeypatch):
    synced, store = [], FolderStore(tmp_path)
    monkeypatch.setattr("os.fsync", synced.append)
    for key in "abc":
        store.put(key, "new")
    assert not synced
    store.put("a", "replaced")
    assert len(synced) == 4


@pytest.fixture(params=["folder", "browser", "server"])
def text_store(request, tmp_path):
    if request.param == "folder":
        yield FolderStore(tmp_path / "saves")
    elif request.param == "browser":
        storage = LocalStorage({"other-game.doc.90": "theirs"})
        yield BrowserStore(Proxy(SimpleNamespace(localStorage=storage)), "meadow")
    else:
        with save_server() as server:
            yield RestStore(server.address.rstrip("/"), http, MemoryStore())


def test_documents_are_listed_binned_and_restored_on_every_store(text_store):
    def restart():
        return Documents(BasePlatform(text_store, FolderAssets(SHOOTER)))

    assert restart().all() == []
    restart().take_in([("one", ""), ("two", "")])
    store = restart()
    store.delete(store.all()[1])
    store = restart()
    store.restore(store.all(binned=True)[0])
    assert [each.text for each in restart().all()] == ["one", "two"]
    listed = [] if isinstance(text_store, RestStore) else ["doc.1", "doc.2"]
    assert sorted(BasePlatform(text_store, FolderAssets(SHOOTER)).list_keys()) == listed
