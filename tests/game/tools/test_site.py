"""Building and serving the site."""

import errno
import gzip
import io
import json
import re
import shutil
import socket
import subprocess
import sys
import threading
import zipfile
from types import SimpleNamespace
from urllib.error import HTTPError
from urllib.request import urlopen

import pygame
import pytest

from game.identity import SLUG
from game.project import PROJECT
from game.tools.assets import ROOT
from skykit.tools.contents.sources import game_tree
from skykit.tools.errors import ToolError
from skykit.tools.files import read_tree, write_tree, zipped
from skykit.tools.site.build import build_site
from skykit.tools.site.output import write_build
from skykit.tools.site.python import bytecode
from skykit.tools.site.serve import SiteServer
from tests.browser.server import packed_names, path_of, plain


@pytest.mark.slow
def test_a_second_build_with_nothing_cached_is_the_same_bytes(site, tmp_path, monkeypatch):
    monkeypatch.setenv(f"{SLUG.upper()}_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.setenv("PYTHONHASHSEED", "random")
    command = [
        sys.executable,
        "-m",
        "game.tools.cli",
        "build",
        "--out",
        tmp_path / "site",
        "--zip",
        tmp_path / "a.zip",
    ]
    subprocess.run(command, cwd=ROOT, check=True, timeout=300)
    again = read_tree(tmp_path / "site")
    assert [name for name in site | again if site.get(name) != again.get(name)] == []
    assert (tmp_path / "a.zip").read_bytes() == zipped(site)


def test_the_download_is_within_its_budget_and_holds_no_tools(site):
    def size(names):
        return sum(len(gzip.compress(site[name], 6)) for name in names)

    sounds = [name for name in site if name.startswith("sound/")]
    afterwards = ("sound/", "pygbag/", "preview", "later.", "stdlib/", "icon-512", "worker.js")
    assert size(name for name in site if not name.startswith(afterwards)) < 5_200_000
    assert 0 < size(sounds) < 2_000_000
    names = zipfile.ZipFile(io.BytesIO(site[path_of(site, f"pygbag/{SLUG}.apk")])).namelist()
    names += packed_names(site, "game", "kit")
    assert not [name for name in names if "/tools/" in name or "/examples/" in name or name.endswith(".mp3")]


@pytest.mark.parametrize("folder", ["", "pygbag/"])
def test_each_page_has_its_icons_preview_and_notices(site, folder):
    for icon in json.loads(site[f"{folder}manifest.json"])["icons"]:
        assert (
            "{}x{}".format(*pygame.image.load(io.BytesIO(site[folder + icon["src"]])).size) == icon["sizes"]
        )
    linked = re.findall(r'<link [^>]*href="([^"]+)"', site[f"{folder}index.html"].decode())
    assert "notices.txt" in linked and all(folder + name in site for name in linked)
    notices = site[f"{folder}notices.txt"].decode()
    assert "MIT License" in notices and "SIL OPEN FONT LICENSE" in notices
    assert ("pygbag" if folder else "Mozilla Public License") in notices
    assert pygame.image.load(io.BytesIO(site["preview.png"])).size == (1200, 630)


def test_a_pygbag_site_needs_no_npm_and_names_its_preview_in_full(monkeypatch):
    monkeypatch.setattr(shutil, "which", lambda _: None)
    site = build_site(PROJECT, host="pygbag", address="https://example.org/a&b/")
    assert f"{SLUG}.apk" in map(plain, site) and not [name for name in site if "pyodide" in name]
    assert b'"og:image" content="https://example.org/a&amp;b/preview.png"' in site["index.html"]


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"game/project.py": b"x = 1\ndef broken(:"}, "game/project.py, line 2"),
        ({"assets/art/icon.svg": b"not a picture"}, "assets/art/icon.svg is not an SVG"),
        ({"assets/art/poster.svg": None}, "there is no picture 'art/poster.svg'"),
        ({"assets/levels/today.log": b""}, "pygbag left out assets/levels/today.log"),
    ],
    ids=["syntax", "icon", "poster", "skipped"],
)
def test_a_tree_that_cannot_be_built_names_the_file(site, change, words):
    game = {name: data for name, data in (game_tree(PROJECT) | change).items() if data is not None}
    with pytest.raises(ToolError, match=words):
        build_site(PROJECT, game)


def test_a_module_that_never_finishes_importing_stops_the_build(site, monkeypatch):
    monkeypatch.setattr(bytecode, "PATIENCE", 6)
    game = game_tree(PROJECT)
    game["game/scenes/title.py"] += b"while True: pass"
    with pytest.raises(ToolError, match="importing the game did not end within 6 s"):
        build_site(PROJECT, game)


def test_a_build_replaces_its_own_files_and_no_others(tmp_path):
    write_tree(tmp_path, {"CNAME": b"mine", "old/mine.txt": b"mine", ".my-files": b"CNAME"})
    write_build(tmp_path, {"index.html": b"1", "old/a.js": b"1", "gone/deep/b.js": b"1", "x/y": b"1"})
    write_build(tmp_path, {"index.html": b"2", "x": b"2"})
    assert read_tree(tmp_path) == {"CNAME": b"mine", "index.html": b"2", "old/mine.txt": b"mine", "x": b"2"}
    assert not (tmp_path / "gone").exists() and (tmp_path / ".my-files").exists()
    with pytest.raises(ToolError, match="CNAME was not made by a build"):
        write_build(tmp_path, {"index.html": b"3", "CNAME": b"3"})
    assert (tmp_path / "index.html").read_bytes() == b"2"


def test_a_build_replaces_one_that_was_recorded_under_the_games_earlier_name(tmp_path):
    record = b"snake site 1\nnotices.txt\nsnake.apk\n"
    write_tree(tmp_path, {".snake-files": record, "notices.txt": b"old", "snake.apk": b"old"})
    write_build(tmp_path, {"notices.txt": b"new"})
    assert sorted(path.name for path in tmp_path.iterdir()) == [".skykit-files", "notices.txt"]


def test_a_record_that_leads_out_of_the_folder_deletes_nothing(tmp_path):
    write_tree(tmp_path, {"precious": b"", "site/.skykit-files": b"skykit site 1\n../precious\n"})
    with pytest.raises(ToolError, match="choose another folder"):
        write_build(tmp_path / "site", {"index.html": b""})
    assert (tmp_path / "precious").exists()


@pytest.mark.parametrize(("system", "may_reuse"), [("win32", False), ("darwin", True)])
def test_a_second_server_cannot_have_the_port(monkeypatch, system, may_reuse):
    """Windows gives a port that is in use to any socket that has SO_REUSEADDR."""
    monkeypatch.setattr("skykit.tools.site.serve.sys", SimpleNamespace(platform=system))
    with SiteServer(0, {}) as first:
        assert bool(first.socket.getsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR)) == may_reuse
        with pytest.raises(OSError) as refused:
            SiteServer(first.server_port, {})
    assert refused.value.errno == errno.EADDRINUSE


def test_the_local_server_rebuilds_for_each_page_and_reports_a_failed_build():
    edits = [b"first", b"second"]

    def rebuild():
        if not edits:
            raise ToolError("game/project.py, line 2: invalid syntax")
        return {"index.html": b"page", "game.zip": edits.pop(0), "a.mjs": b""}

    with SiteServer(0, {}, rebuild) as server:
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        for expected in b"first", b"second":
            urlopen(server.address + "?scene=run").close()
            with urlopen(server.address + "game.zip") as answer:
                assert (answer.read(), answer.headers["Cache-Control"]) == (expected, "no-store")
        with urlopen(server.address + "a.mjs") as answer:
            assert answer.headers["Content-Type"] == "text/javascript"
        for path, words in ("../pyproject.toml", b"Not found"), ("", b"line 2"):
            with pytest.raises(HTTPError) as refused:
                urlopen(server.address + path)
            assert words in refused.value.read()
        server.shutdown()
