"""What runs under `skykit web` runs when built: packages, the standard library, and a project's own files."""

import json
import os
import subprocess
import sys
from contextlib import ExitStack

import pytest

from skykit.tools.files import read_tree, zipped
from skykit.tools.site.build import build_site
from tests import needs
from tests.browser.server import packed_names, unpack
from tests.browser.test_publishing import CONTROLLED
from tests.browser.test_quick_start import KEPT
from tests.display import started
from tests.mirror import WASM, wheel
from tests.projects import main_py, tone, with_packages

SKYKIT = sys.executable, "-m", "skykit"

OWN_FILES = {
    "rules/enemies/bat.py": "WINGS = 2",
    "bonus.py": "POINTS = 50",
    "levels/__init__.py": "",
    "levels/cave.py": "NAME = 'Cave'",
    "levels/names.txt": "Ann",
    "words.txt": "kite",
    "upload.py": "KEY = 'hunter2'",
    "assets/pack.zip": "named",
    "assets/invoice.pdf": "hunter2",
    "assets/font/bitmap.fnt": "glyphs",
    "assets/sound/beep.wav": tone("WAV"),
}
USES_ITS_FILES = """
import importlib, importlib.resources, pkgutil
from datetime import datetime as dt
from pathlib import Path

STARTED = dt.now().isoformat()

def own_files(stage):
    import levels
    from rules.enemies import bat
    found = [each.name for each in pkgutil.iter_modules(levels.__path__)]
    read = stage.platform.read_asset
    return [
        bat.WINGS,
        importlib.import_module("bonus").POINTS,
        [importlib.import_module(f"levels.{name}").NAME for name in found],
        (importlib.resources.files(levels) / "names.txt").read_text(),
        open("words.txt").read() + (Path(__file__).parent / "words.txt").read_text(),
        (read("pack.zip") + read("font/bitmap.fnt") + read("sound/beep.wav")[:4]).decode(),
        dt.strptime("3 May 2027", "%d %B %Y").month,
    ]
"""
FROM_ITS_FILES = [2, 50, ["Cave"], "Ann", "kitekite", "namedglyphsRIFF", 5]
INCLUDE = 'include=["levels", "words.txt"], '


def reporting(expression):
    return f"""
    def __init__(self, stage):
        super().__init__(stage)
        self.found = {expression}
    def report(self):
        return {{"found": self.found}}
    """


def contents(site):
    packs = [data for name, pack in site.items() if name.endswith(".pack") for data in unpack(pack).values()]
    return b"".join([*packs, *site.values()])


@pytest.mark.slow
def test_a_projects_files_and_each_kind_of_package_work_when_built(maker, mirror, server, play):
    mirror.add_to_pyodide("libspar", "1", {"libspar-1.zip": zipped({"libspar.txt": b"shared"})})
    spar = wheel("pyyaml", "99", tag=WASM, source="LIBRARY = open('/usr/lib/libspar.txt').read()")
    mirror.add_to_pyodide("pyyaml", "99", spar, ["libspar"])  # PyPI has no wheel of it for the page
    packages = """
def packages():
    import sys, zoneinfo, numpy, docopt, pyyaml
    if sys.platform != "emscripten":
        import PIL
    summer = dt(2027, 7, 1, tzinfo=zoneinfo.ZoneInfo("Europe/Oslo")).tzname()
    return [summer, int(numpy.arange(5).sum()), docopt.docopt("Usage: a <b>", ["c"])["<b>"], pyyaml.LIBRARY]
    """
    listed = 'tzdata; sys_platform == "emscripten"', 'pillow; sys_platform != "emscripten"'
    main = main_py(reporting("own_files(stage) + packages()"), USES_ITS_FILES + packages, INCLUDE)
    # numpy is compiled, and docopt is on PyPI only as source.
    files = OWN_FILES | with_packages(*listed, "numpy", "docopt", "pyyaml>=99") | {"main.py": main}
    site = build_site(maker.project(files))
    server.publish(site)
    assert play().state()["found"] == [*FROM_ITS_FILES, "CEST", 10, "c", "shared"]
    assert b"hunter2" not in contents(site)


@pytest.mark.parametrize("has_node", [False, pytest.param(True, marks=pytest.mark.slow)])
def test_with_no_npm_a_site_is_built_from_a_mirror_and_runs_its_modules_at_each_start(
    maker, mirror, server, play, tmp_path, has_node
):
    maker.save(
        OWN_FILES | {"main.py": main_py(reporting("[STARTED, own_files(stage)]"), USES_ITS_FILES, INCLUDE)}
    )
    (tmp_path / "bin").mkdir()
    if has_node:
        (tmp_path / "bin/node").symlink_to(needs.program("node"))
    environment = os.environ | {"PATH": str(tmp_path / "bin"), "SKYKIT_CACHE_DIR": str(tmp_path / "cache")}
    command = [*SKYKIT, "build", "--out", "site", "--list"]
    done = subprocess.run(command, cwd=maker.folder, env=environment, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    assert "kB  rules/enemies/bat.py\n" in done.stdout and "assets/invoice.pdf (a document)" in done.stdout
    site = read_tree(maker.folder / "site")
    assert ("main.pyc" if has_node else "main.py") in packed_names(site, "game")

    server.publish(site)
    tab = play(worker=True)
    first, found = tab.state()["found"]
    assert found == FROM_ITS_FILES
    tab.wait_for(f"{CONTROLLED} && {KEPT}.length === 1")
    server.publish({})
    tab.page.context.set_offline(True)
    second, found = tab.reload().state()["found"]
    assert found == FROM_ITS_FILES and second > first


# Each reads data, imports by name, looks for plug-ins, reads source or has no wheel. By package: a use of it,
# which gives the same in the page as on this computer.
HARD_PACKAGES = {
    "Babel": "import babel.dates; r = babel.dates.format_date(date(2027, 5, 3), 'full', locale='pl')",
    "Faker": "import faker; f = faker.Faker('de_DE'); f.seed_instance(4); r = f.name()",
    "Markdown": "import markdown; r = markdown.markdown('# A\\n\\n<b>b</b>', extensions=['toc', 'tables'])",
    "Pint": "import pint; r = str(pint.UnitRegistry()('3 miles').to('km'))",
    "Pygments": "import pygments.lexers as x; r = str(list(x.get_lexer_by_name('lua').get_tokens('a=1')))",
    "docopt": "import docopt; r = dict(docopt.docopt('Usage: go <to> [--fast]', ['home', '--fast']))",
    "lark": "import lark; r = str(lark.Lark('start: INT\\n%import common.INT').parse('42'))",
    "networkx": "import networkx as x; r = x.astar_path(x.path_graph(4), 0, 3), len(x.graph_atlas(99))",
    "pyfiglet": "import pyfiglet; r = pyfiglet.figlet_format('Hi', font='slant')",
    "python-dateutil": "import dateutil.parser as p, dateutil.tz as z;"
    " r = p.parse('3 May 2027').replace(tzinfo=z.gettz('Asia/Tokyo')).isoformat()",
    "rich": "import rich.console as c, rich.markdown as m; o = c.Console(width=9, color_system=None);"
    " r = [each.text for each in o.render(m.Markdown('* a'))]",
    "sympy": "import sympy; r = str(sympy.integrate(sympy.sympify('x*sin(x)'))), str(sympy.N(sympy.pi, 30))",
    "typeguard": "import checked; r = checked.is_refused()",
}
CHECKED = """
import typeguard

@typeguard.typechecked
def double(number: int):
    return 2 * number

def is_refused():
    try:
        double("a")
    except typeguard.TypeCheckError:
        return True
"""


@pytest.mark.slow
def test_packages_that_are_not_easy_do_the_same_under_web_and_when_built(
    maker, mirror, server, play, tmp_path
):
    subprocess.run(
        [sys.executable, "-m", "pip", "install", "-qt", tmp_path / "env", *HARD_PACKAGES], check=True
    )
    uses = "".join(f"    {use}\n    found[{name!r}] = r\n" for name, use in HARD_PACKAGES.items())
    above = f"from datetime import date\ndef use_all():\n    found = {{}}\n{uses}    return found\n"
    main = main_py(reporting("use_all()"), above)
    maker.save({"main.py": main, "checked.py": CHECKED} | with_packages(*HARD_PACKAGES))
    options = {"cwd": maker.folder, "env": os.environ | {"PYTHONPATH": str(tmp_path / "env")}}
    here = "import json, main; print(json.dumps(main.use_all()))"
    expected = json.loads(subprocess.check_output([sys.executable, "-c", here], **options))
    assert all(expected.values())

    subprocess.run([*SKYKIT, "build", "--out", "site"], check=True, **options)
    server.publish(read_tree(maker.folder / "site"))
    assert play().state()["found"] == expected
    with ExitStack() as stack:
        web = started(stack, *SKYKIT, "web", "--port", "0", "--no-open", stdout=subprocess.PIPE, **options)
        server.home = next(line for line in web.stdout if line.startswith("Playing at")).split()[2]
        assert play().state()["found"] == expected
