"""Which of a project's files are published."""

import random
import subprocess

import pytest

from skykit.devtools.file_watcher import source_version
from skykit.tools.contents.private import GitIgnore
from skykit.tools.contents.selection import PublishedFiles
from skykit.tools.errors import ToolError
from skykit.tools.site.report import left_out_lines, taken_lines
from tests import needs
from tests.projects import line_of, main_py


@pytest.fixture
def select(maker):
    """`code` is the body of a function in main.py. A name alone is an empty file."""

    def select(code="pass", *names, settings="", host="canvas", **files):
        body = "".join(f"    {line}\n" for line in code.splitlines())
        main = main_py("pass", f"def later():\n{body}", settings)
        return PublishedFiles(maker.project(dict.fromkeys(names, "") | files | {"main.py": main}), host)

    return select


def taken(selection):
    return set(selection.taken) - {"main.py"}


def test_only_the_code_that_is_reached_is_taken(select):
    files = {
        "town/__init__.py": "from . import shop\n__all__ = ['inn']",
        "town/shop.py": "from .goods.tools import saw\nif __name__ == '__main__':\n    from . import upload",
        "town/goods/tools.py": "import typing\nif typing.TYPE_CHECKING:\n    import town.stubs\nsaw = 1",
        "town/inn.py": "from importlib import import_module as load\nload('.cellar', __package__)",
        "town/cellar.py": "",
    }
    unreached = "town/upload.py", "town/stubs.py", "town/test_shop.py", "town/goods/notes.txt", "tool.py"
    assert taken(select("import town", *unreached, **files)) == set(files)


def test_code_for_another_host_goes_only_to_that_host(select):
    code = "import sys\nif sys.platform != 'emscripten':\n    import steam\n"
    code += "if __name__ == '__main__':\n    import cli"
    assert taken(select(code, "steam.py", "cli.py")) == set()
    assert taken(select(code, host="pygbag")) == {"cli.py"}
    assert taken(select(code, host="desktop")) == {"cli.py", "steam.py"}


PRIVATE = {
    "assets/invoice.PDF": "a document",
    "assets/pack.zip": "an archive",
    "assets/art/hero.procreate": "an editor's file",
    "assets/sound/theme.logicx/take.wav": "an editor's file",
    "assets/maps/cave.tmx~": "a backup",
    "assets/art/draw.py": "a program",
    "assets/drafts/boss.png": "ignored by git",
    "assets/art/bought.png": "ignored by git",
}
IGNORES = {".gitignore": "\ufeffdrafts/\r\n*.png\r\n", "assets/art/.gitignore": "!hero.png"}
PUBLIC = "assets/art/hero.png", "assets/words.txt", "LICENSE"


def test_private_assets_stay_out_and_the_build_says_why(select, maker, tmp_path):
    maker.save({"assets/words.txt": "twelve bytes", ".env": "KEY=1", "../photos/me.jpg": ""})
    links = {
        "photos": tmp_path / "photos",
        "key.txt": "../.env",
        "up": "..",
        "gone": "no",
        "also.txt": "words.txt",
    }
    for name, target in links.items():
        (maker.folder / "assets" / name).symlink_to(target)
    selection = select("pass", *PRIVATE, "LICENSE", "assets/art/hero.png", **IGNORES)
    assert taken(selection) == {*PUBLIC, "assets/also.txt"}
    outside = dict.fromkeys(["assets/photos/me.jpg", "assets/key.txt"], "a link to outside")
    assert selection.left_out == PRIVATE | outside
    assert taken_lines(selection)[2:4] == [
        "    0.0 kB  assets/ (2 files)",
        "    0.0 kB  assets/art/ (1 file)",
    ]
    assert "    0.0 kB  assets/art/hero.png" in taken_lines(selection, every_file=True)
    assert "2 more" in left_out_lines(selection)[-1]
    assert "  assets/pack.zip (an archive)" in left_out_lines(selection, every_file=True)


def test_the_project_can_name_a_private_asset_in_its_code_or_in_include(select):
    code = 'stage.platform.read_asset("pack.zip"), Sheet("bought", 8, 8), "invoice", "theme"'
    settings = 'include=["assets/drafts", "assets/art"], leave_out=["assets/words.txt"]'
    named = {"assets/pack.zip", "assets/art/bought.png", "assets/drafts/boss.png"}
    found = taken(select(code, *PRIVATE, *PUBLIC, settings=settings, **IGNORES))
    assert found == {*PUBLIC, *named} - {"assets/words.txt"}


@pytest.mark.parametrize(
    ("line", "missing", "entry"),
    [
        ("open('words.txt')", "words.txt", "words.txt"),
        ("load('./data/words.txt')", "data/words.txt", "data"),
        ("Path(__file__).parent / 'data' / name", "data/words.txt", "data/"),
        ("os.path.join(HERE, 'data', name)", "data/words.txt", "data/*.txt"),
        ("open(f'{HERE}/levels/{n}.json')", "levels/1.json", "levels"),
        ("open('levels/%d.json' % n)", "levels/1.json", "levels"),
        ("import town; files(town) / 'names.csv'", "town/names.csv", "town/names.csv"),
        ("read_asset(f'packs/{n}.zip')", "assets/packs/1.zip", "assets/packs"),
        ("import_module(f'levels.{name}')", "levels/one.py", "levels"),
        ("import_module(name)", "bonus.py", "bonus"),
        ("pkgutil.iter_modules(levels.__path__)", "levels/one.py", "levels.one"),
        ("import keys", "keys.py", "keys"),
    ],
)
def test_what_the_code_may_need_is_named_at_its_line_until_it_is_included(select, line, missing, entry):
    others = {".gitignore": "keys.py", "town/__init__.py": "", "levels/test_levels.py": ""}
    number = line_of(main_py("pass", "def later():"), "def later") + 1
    with pytest.raises(ToolError, match=rf"^main\.py, line {number}: (?=.*`include`).*{missing}"):
        select(
            line,
            missing,
            **{name: text for name, text in others.items() if "town" not in name or "town" in line},
        )
    assert taken(select(line, settings=f"include=[{entry!r}]")) - {"town/__init__.py"} == {missing}


@pytest.mark.parametrize(
    "code",
    [
        "stage.open('data'), out.text('data'), ', '.join(names)",
        "read_asset('words.txt'), SaveFile(f'{name}.txt')",
        "try:\n    import keys\nexcept ImportError:\n    pass",
        "import_module(f'encodings.{name}')",
    ],
)
def test_code_that_needs_nothing_more_builds_and_publishes_nothing_more(select, code):
    names = "data/a.txt", "words.txt", "assets/words.txt", "keys.py"
    assert taken(select(code, *names, **{".gitignore": "keys.py"})) == {"assets/words.txt"}


def test_an_entry_of_include_that_matches_nothing_is_an_error(select):
    with pytest.raises(ToolError, match="`include` has 'levles', which matches no file"):
        select("pass", "levels/1.json", settings="include=['levles']")


def test_a_change_to_an_included_file_is_an_edit(maker):
    maker.save({"levels/1.json": "[]"})
    before = source_version(maker.folder, ["levels"])
    maker.save({"levels/1.json": "[1]"})
    assert source_version(maker.folder, ["levels"]) != before


def test_a_project_in_a_folder_that_an_outer_repository_ignores_keeps_its_files(select, maker):
    maker.save({"../.git/HEAD": "", "../.gitignore": "*.txt"})
    assert taken(select("pass", "assets/words.txt")) == set()
    maker.save({"../.gitignore": "*"})
    assert taken(select()) == {"assets/words.txt"}


def test_it_ignores_what_git_does(maker):
    git = needs.program("git")
    names = [f"{a}{b}{c}" for a in ("", "a/", "b/") for b in ("", "a/", "c/") for c in ("x.png", "y z.txt")]
    maker.save(dict.fromkeys(names, ""))
    subprocess.run([git, "init", "-q"], cwd=maker.folder, check=True)
    rules = [
        "*",
        "*/",
        "a",
        "a/",
        "/a",
        "a/*",
        "a/**",
        "**/c",
        "*.png",
        "/x.png",
        "a/x.png",
        "y z.*",
        "[z-a]",
        "",
    ]
    for seed in range(60):
        chance = random.Random(seed)
        for file in ".gitignore", "a/.gitignore", ".git/info/exclude":
            maker.save({file: "\n".join(chance.choice(["", "!"]) + each for each in chance.sample(rules, 2))})
        ask = [git, "-c", "core.excludesFile=", "check-ignore", *names]
        ignored = subprocess.run(ask, cwd=maker.folder, capture_output=True, text=True).stdout.splitlines()
        ours = GitIgnore(maker.folder)
        assert [name for name in names if ours.ignores(maker.folder / name)] == ignored, seed
