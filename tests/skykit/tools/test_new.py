"""What `skykit new` writes, so that a project is its own and can be installed on another computer."""

import json
import subprocess
import tomllib
import zipfile
from importlib.metadata import PathDistribution
from io import BytesIO

import pytest

from skykit.tools import requirement
from skykit.tools.cli import main
from skykit.tools.files import write_tree
from tests import needs

PUBLIC = "https://example.org/ana/skyslice.git"
WHEEL = "vendor/skyslice-1-py3-none-any.whl"


def test_two_games_of_one_name_get_ids_of_their_own_and_neither_is_written_over(tmp_path, capsys):
    folders = [tmp_path / "ana/Snake", tmp_path / "bo/Snake"]
    assert [main(["new", str(folder)]) for folder in (*folders, folders[0])] == [0, 0, 1]
    assert "is already there" in capsys.readouterr().err
    settings = [tomllib.loads((folder / "pyproject.toml").read_text(encoding="utf-8")) for folder in folders]
    ids = {each["tool"]["skykit"]["id"] for each in settings}
    assert len(ids) == 2 and all(each.startswith("snake-") for each in ids)


class Clone:
    """A clone that has been pushed, with Skykit installed from it."""

    def __init__(self, folder):
        self.folder, self.packages = folder / "clone", folder / "packages"
        code = {"skykit/__init__.py": b"kit"}
        write_tree(self.folder, code)
        about = {"METADATA": b"Name: skyslice\nVersion: 1\n", "INSTALLER": b"pip", "direct_url.json": b""}
        files = code | {f"skyslice-1.dist-info/{name}": data for name, data in about.items()}
        files |= {"../bin/skykit": b"script", "skykit/__pycache__/a.pyc": b"cache"}
        write_tree(self.packages, files | {"skyslice-1.dist-info/RECORD": "\n".join(files).encode()})
        self.installed_from(url=self.folder.as_uri(), dir_info={})
        self.git("init")
        self.commit = self.commit_all()
        self.git("remote", "add", "origin", PUBLIC)
        self.git("update-ref", "refs/remotes/origin/main", "HEAD")

    def installed_from(self, **origin):
        (self.packages / "skyslice-1.dist-info/direct_url.json").write_text(json.dumps(origin))

    def commit_all(self):
        self.git("add", ".")
        self.git("-c", "user.name=A", "-c", "user.email=a@", "commit", "--allow-empty", "-m", "Work")
        return self.git("rev-parse", "HEAD")

    def git(self, *words):
        return subprocess.check_output([needs.program("git"), *words], cwd=self.folder, text=True).strip()


@pytest.fixture
def clone(tmp_path, monkeypatch):
    clone = Clone(tmp_path)
    monkeypatch.setattr(requirement, "KIT", clone.packages / "skykit")
    installed = PathDistribution(clone.packages / "skyslice-1.dist-info")
    monkeypatch.setattr(requirement, "distribution", lambda name: installed)
    return clone


def is_vendored():
    source, files = requirement.skykit_source()
    return source == f"{{root:uri}}/{WHEEL}" and list(files) == [WHEEL]


@pytest.mark.parametrize(
    ("remote", "public"),
    [
        (PUBLIC, PUBLIC),
        ("git@github.com:ana/skyslice.git", "https://github.com/ana/skyslice.git"),
        ("ssh://git@github.com/ana/skyslice", "https://github.com/ana/skyslice"),
    ],
)
def test_a_local_clone_is_named_by_its_remote_and_commit(clone, remote, public):
    clone.git("remote", "set-url", "origin", remote)
    assert requirement.skykit_source() == (f"git+{public}@{clone.commit}", {})


@pytest.mark.parametrize(
    "remote",
    [
        "/home/ana/skyslice",
        "C:\\skyslice",
        "http://localhost:3000/skyslice",
        "https://ana:secret@example.org/skyslice",
        "git@work:skyslice.git",
    ],
)
def test_a_remote_that_others_cannot_fetch_gives_a_wheel(clone, remote):
    clone.git("remote", "set-url", "origin", remote)
    assert is_vendored()


def test_a_clone_that_is_not_what_was_pushed_or_not_what_was_installed_gives_a_wheel(clone):
    (clone.folder / "skykit/__init__.py").write_text("edited")
    assert is_vendored()
    clone.commit_all()
    clone.git("update-ref", "refs/remotes/origin/main", "HEAD")
    assert is_vendored()
    (clone.packages / "skykit/__init__.py").write_text("edited")
    assert not is_vendored()
    clone.commit_all()
    assert is_vendored()


@pytest.mark.parametrize("is_local", [False, True])
def test_a_git_install_is_named_by_its_commit(clone, is_local):
    url = clone.folder.as_uri() if is_local else PUBLIC
    clone.installed_from(url=url, vcs_info={"vcs": "git", "commit_id": clone.commit})
    clone.commit_all()
    assert requirement.skykit_source() == (f"git+{PUBLIC}@{clone.commit}", {})


def test_the_wheel_is_made_from_what_is_installed_and_says_nothing_of_this_computer(clone):
    clone.installed_from(url="file:///gone/skyslice.whl", archive_info={})
    names = zipfile.ZipFile(BytesIO(requirement.skykit_source()[1][WHEEL])).namelist()
    assert names == ["skykit/__init__.py", "skyslice-1.dist-info/METADATA", "skyslice-1.dist-info/RECORD"]
