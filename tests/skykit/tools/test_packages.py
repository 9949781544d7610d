"""Which wheels the page gets, and fetching Pyodide."""

import json
import socket
import sysconfig
from contextlib import suppress

import pytest

from skykit.tools.contents.sources import WEB
from skykit.tools.errors import ToolError
from skykit.tools.files import write_tree, zipped
from skykit.tools.site.python import pyodide
from skykit.tools.site.python.packages import wheels_for
from skykit.tools.site.report import package_lines
from tests.mirror import WASM, Index, wheel
from tests.projects import with_packages

NATIVE = "py3-none-" + sysconfig.get_platform().replace("-", "_").replace(".", "_")


@pytest.fixture
def index(mirror, tmp_path, monkeypatch):
    monkeypatch.setenv("SKYKIT_CACHE_DIR", str(tmp_path / "cache"))
    return Index(tmp_path / "index", monkeypatch)


def tree(*listed, code=""):
    return {"main.py": code.encode()} | {name: text.encode() for name, text in with_packages(*listed).items()}


def versions(*listed):
    return {each.name: each.version for each in wheels_for(tree(*listed))}


def test_markers_are_judged_for_the_page_at_every_depth(index):
    index.publish(
        wheel(
            "kite", "1", 'twine; sys_platform == "emscripten"', 'tail; extra == "long"', 'no; extra == "x"'
        ),
        wheel("twine", "1", 'no; python_version < "3.14"', 'no; platform_machine != "wasm32"', "kite"),
        wheel("tail", "1"),
    )
    listed = 'Kite[long]; platform_system == "Emscripten"', 'pillow; sys_platform != "emscripten"'
    assert versions(*listed) == {"kite": "1", "twine": "1", "tail": "1"}
    assert versions('colorama; sys_platform == "win32"', "pygame_ce") == {}


def test_the_page_has_the_version_that_is_installed_and_follows_an_upgrade(index):
    index.publish(*(wheel("kite", version) for version in "123"))
    for version in "12":
        index.install(f"kite=={version}")
        assert versions("kite") == {"kite": version}


def test_a_package_installed_from_a_file_is_not_mistaken_for_its_namesake_on_pypi(index, tmp_path):
    own = wheel("kite", "1", source="# our own")
    write_tree(tmp_path, own)
    index.publish(wheel("kite", "1"))
    index.install(tmp_path / next(iter(own)))
    assert b"our own" in wheels_for(tree("kite"))[0].files()["kite.py"]


def test_a_later_requirement_can_rule_out_an_earlier_choice(index):
    index.publish(wheel("twine", "1"), wheel("twine", "2"), wheel("kite", "1", "twine<2"))
    assert versions("twine", "kite") == {"kite": "1", "twine": "1"}


@pytest.mark.slow
def test_what_pypi_has_no_wheel_of_comes_from_pyodide_and_a_change_of_version_is_said(index, mirror):
    index.publish(wheel("kite", "1", "spar>=2"), wheel("spar", "2"), wheel("spar", "5", tag=NATIVE))
    index.install("kite")
    mirror.add_to_pyodide("libspar", "1", {"libspar-1.zip": zipped({"libspar.txt": b""})})
    mirror.add_to_pyodide("spar", "4", wheel("spar", "4", tag=WASM), ["libspar"])
    assert versions("kite") == {"kite": "1", "spar": "4", "libspar": "1"}
    assert "spar 4 (in place of the 5 that is installed)" in package_lines(wheels_for(tree("kite")))[-1]


@pytest.mark.slow
def test_a_package_that_cannot_be_had_is_named_with_what_needs_it(index):
    index.publish(wheel("kite", "1", "cffi>=9"), wheel("glider", "1", "cffi"))
    with pytest.raises(ToolError, match=r"^cffi>=9, which kite needs, cannot go .* \(Pyodide has cffi 2\.0"):
        versions("kite")
    with pytest.raises(
        ToolError, match=r"/cffi-2.0.0-\S+\.whl could not be fetched: the server answered 404"
    ):
        versions("glider")


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("import PIL", "line 1: PIL would be missing from the page: add its package"),
        ("def later():\n    import turtle", "line 2: the page's Python has no turtle"),
        ("from zoneinfo import ZoneInfo", 'line 1: .* add "tzdata"'),
        ("import sys\nif sys.platform == 'linux':\n    import a\nelse:\n    import b", "line 5: b would"),
        ("import sys\nWEB = sys.platform == 'emscripten'\nif not WEB:\n    import a\nimport b", "line 5: b"),
        ("try:\n    import a\nexcept ImportError:\n    a = None\nimport b", "line 5: b would"),
    ],
)
def test_an_import_that_the_page_cannot_meet_fails_the_build_at_its_line(code, words):
    with pytest.raises(ToolError, match=rf"^main\.py, {words}"):
        wheels_for(tree(code=code))


def test_a_line_that_is_no_requirement_is_quoted():
    with pytest.raises(ToolError, match=r"^'numpy=2' in pyproject\.toml is no requirement: [^\n]+$"):
        versions("numpy=2")


def test_the_pinned_release_is_the_one_that_npm_installs(mirror, index):
    assert json.loads((WEB / "package.json").read_bytes())["dependencies"]["pyodide"] == pyodide.VERSION
    info = pyodide.lock_file()["info"]  # it has come from the mirror, so every hash is right
    assert info["python"] == pyodide.PYTHON and info["abi_version"] in pyodide.PLATFORM


@pytest.mark.parametrize(
    ("length", "words"),
    [(None, "what came does not have the pinned hash"), (999_999, "the download was cut short")],
)
def test_a_bad_download_is_one_line_and_leaves_nothing_in_the_cache(mirror, index, tmp_path, length, words):
    class Failing(mirror.RequestHandlerClass):
        def do_GET(self):
            if not self.path.endswith(".wasm"):
                return super().do_GET()
            with suppress(ConnectionError):
                header = f"Content-Length: {length}\r\n" if length else ""
                self.wfile.write(f"HTTP/1.0 200 OK\r\n{header}\r\n".encode() + b"\0asm")
            return None

    working, mirror.RequestHandlerClass = mirror.RequestHandlerClass, Failing
    with pytest.raises(
        ToolError, match=rf"^http\S+/pyodide.asm.wasm could not be fetched: {words}\. [^\n]+$"
    ):
        pyodide.folder()
    assert list((tmp_path / "cache").iterdir()) == []
    mirror.RequestHandlerClass = working
    assert len(pyodide.runtime_files()) == 3


def test_a_mirror_that_is_not_there_is_named_without_its_password(index, monkeypatch):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        monkeypatch.setenv(pyodide.MIRROR, f"http://me:secret@127.0.0.1:{closed.getsockname()[1]}")
        with pytest.raises(
            ToolError, match=r"^http://127\S+ could not be fetched: the server did not answer"
        ):
            pyodide.folder()
