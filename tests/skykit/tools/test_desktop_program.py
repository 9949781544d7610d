"""Programs made by PyInstaller, played in a real window with no Python on the path."""

import os
import shutil
import subprocess
import sys
import time
import tomllib
from contextlib import ExitStack

import pytest

from skykit.tools.desktop.program import read_program
from skykit.tools.files import write_tree
from skykit.tools.site.output import write_build
from tests import needs
from tests.display import started
from tests.installed import Environment, build_wheel
from tests.projects import main_py, tone

PATIENCE = 180  # s; only a hang takes this long


@pytest.mark.skipif(os.name != "posix", reason="it needs links")
def test_an_application_keeps_its_links_and_programs_through_a_rename(tmp_path):
    write_tree(tmp_path / "made.app", {"MacOS/game": b"program", "Versions/3/Python": b"library"})
    (tmp_path / "made.app/MacOS/game").chmod(0o755)
    (tmp_path / "made.app/Versions/Current").symlink_to("3")
    for name in "Snake.app", "Snake.app", "Adder.app":
        write_build(tmp_path / "dist", *read_program(tmp_path / "made.app", name))
    [app] = (tmp_path / "dist").glob("*.app")
    assert app.name == "Adder.app" and os.access(app / "MacOS/game", os.X_OK)
    assert (app / "Versions/Current").is_symlink()
    assert (app / "Versions/Current/Python").read_bytes() == b"library"


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("installed")
    return Environment(folder / "venv", f"{build_wheel(folder)}[desktop]", "tzdata")


class Program:
    """It is played from a copy, in a new home. SDL writes what it plays into a file."""

    def __init__(self, stack, built, title, home, display):
        home.mkdir(exist_ok=True)
        self.saves, self._sound, self._xdotool = (
            home / ".local/share",
            home / "sound",
            needs.program("xdotool"),
        )
        self._variables = {"PATH": str(home), "HOME": str(home), "DISPLAY": display}
        self._variables |= {"SDL_AUDIODRIVER": "disk", "SDL_DISKAUDIOFILE": str(self._sound)}
        self.process = started(stack, shutil.copy(built, home), cwd=home, env=self._variables)
        self.until(lambda: self.xdotool("getactivewindow", "getwindowname") == title)

    def xdotool(self, *words):
        done = subprocess.run([self._xdotool, *words], env=self._variables, capture_output=True, text=True)
        return done.stdout.strip()

    def until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert self.process.poll() is None and time.monotonic() < deadline
            time.sleep(0.1)

    def has_sounded(self):
        return self._sound.exists() and len(set(self._sound.read_bytes())) > 200

    def lose_focus(self):
        """The game then stores its progress."""
        window = self.xdotool("getactivewindow")
        self.xdotool("windowminimize", "--sync", window, "sleep", "0.3", "windowactivate", "--sync", window)

    def close(self):
        self.xdotool("key", "alt+F4")
        assert self.process.wait(PATIENCE) == 0


@pytest.fixture
def start(display, tmp_path):
    with ExitStack() as stack:
        yield lambda built, title: Program(stack, built, title, tmp_path / "home", display[0])


@pytest.mark.slow
def test_the_shooter_plays_with_its_sound_and_saves(installed, start, tmp_path):
    project = tmp_path / "Star Shot"
    installed.run(tmp_path, "skykit", "new", project.name, "--from", "shooter")
    installed.run(project, "skykit", "build", "--host", "desktop", "--out", tmp_path / "dist")
    settings = tomllib.loads((project / "pyproject.toml").read_text(encoding="utf-8"))
    shutil.rmtree(project)
    assert (tmp_path / "dist/Star Shot").stat().st_size < 60e6

    game = start(tmp_path / "dist/Star Shot", "Star Shot")
    game.until(game.has_sounded)

    def has_scored():
        for key in "Up", "Right", "Down", "Left":
            game.xdotool("keydown", key, "sleep", "0.6", "keyup", key)
        game.lose_focus()
        game.xdotool("key", "Return")  # goes on, or plays again
        return list((game.saves / settings["tool"]["skykit"]["id"]).glob("skykit.saved*"))

    game.until(has_scored)
    game.close()


@pytest.mark.slow
def test_plain_pyinstaller_finds_assets_packages_and_scenes_by_name(installed, start, tmp_path):
    cave = """if True:
        from importlib.resources import files
        from skykit import Scene
        class Cave(Scene):
            def __init__(self, stage):
                super().__init__(stage)
                stage.play_music("deep")
                stage.saved["zone"] = (files("tzdata.zoneinfo.Asia") / "Tokyo").read_bytes()[:4].decode()
    """
    main = main_py(
        "def tick(self, controls): self.stage.open('cave')", settings="scenes={'cave': 'cave:Cave'}"
    )
    files = {
        "main.py": main,
        "cave.py": cave.encode(),
        "assets/sound/deep.wav": tone("WAV", subtype="DOUBLE"),
    }
    write_tree(tmp_path / "game", files | {"pyproject.toml": b'[project]\ndependencies = ["tzdata"]'})
    installed.run(tmp_path / "game", "pyinstaller", "--log-level=ERROR", "--onefile", "main.py")
    game = start(tmp_path / "game/dist/main", "Meadow")
    game.until(game.has_sounded)
    game.close()
    assert any("TZif" in path.read_text() for path in (game.saves / "meadow").iterdir())


def test_without_pyinstaller_the_build_says_what_to_install(maker):
    maker.save({"main.py": main_py("pass")})
    script = (
        "import sys; sys.modules['PyInstaller'] = None; from skykit.tools.cli import main; sys.exit(main())"
    )
    command = [sys.executable, "-c", script, "build", "--host", "desktop", "--out", "dist"]
    done = subprocess.run(command, cwd=maker.folder, capture_output=True, text=True)
    assert done.returncode == 1 and done.stderr.count("\n") == 1 and "pip install pyinstaller" in done.stderr
