"""A value in the wrong unit is reported at the maker's line while developing, and costs a build nothing."""

import subprocess
import sys

import pytest

from skykit.runtime.diagnostics import describe
from skykit.testing import Player
from skykit.tools.contents.sources import game_tree
from skykit.tools.site.pygbag_page import pygbag_folder
from tests.projects import chequers, line_of, main_py, picture_file, tone
from tests.skykit.devtools.test_hot_reload import Desk

ASSETS = {"assets/art/hero.png": picture_file(chequers()), "assets/sound/jump.wav": tone("WAV")}
HEAD = "PAUSE, HERO, world = 1.5, Sheet('hero', 16, 16), World()\nhero = world.spawn(Position())"
WRONG = {
    "Fade(0.5)": "`ms` is in milliseconds, and 0.5 looks like seconds",
    "Wipe(ms=1)": "1 looks like seconds",
    "self.stage.open(Scene, transition=Fade(1 / 2 + blend))": "looks like seconds",
    "self.wait(2)": "2 looks like seconds",
    "world.after(PAUSE, None)": "1.5 looks like seconds",
    "world.tween(hero, 300, delay_ms=0.25, x=9)": "`delay_ms` is in milliseconds",
    "Animation(HERO, (0,), 0.1)": "`delay_ms` is in milliseconds",
    "Element().fade_in(0.3)": "0.3 looks like seconds",
    "self.stage.sound('jump').stop(fade_ms=2)": "`fade_ms` is in milliseconds",
    "Camera(lag_x=200)": "200 looks like milliseconds",
    "out.picture(HERO[0], 0, 0, angle=-90)": "`angle` is in radians, and -90 looks like degrees",
    "world.spawn(Look(angle=45))": "45 looks like degrees",
    "world.rng.chance(25)": "`probability` goes from 0 to 1",
    "out.circle(0, 0, 9, (1.0, 0.5, 0.0))": "three numbers up to 255",
    "out.text('a', 0, 0, 9, 0xFF000080)": "with any alpha apart",
    "out.rect(0, 0, 9, 9, 0, int(255 * (1 - blend / 2)))": "`alpha` goes from 0 to 1",
    "out.batch(HERO[0], [0], [0], alphas=[128])": "not from 0 to 1",
    "Label('a', opacity=128)": "`opacity` goes from 0 to 1, and cannot be 128",
    "self.stage.play_music('jump', 80)": "`volume` goes from 0 to 1",
    "Button(text='Quit', style='danger')": "is one of plain, primary, icon, tile, and not 'danger'",
    "out.line([0, 0, 9], 2, 0)": "`points` lacks its last y",
}
RIGHT = [
    "world.after(1, None); world.tween(hero, 0, x=9); Animation(HERO, (0,), 10)",
    "world.after(max(0.5, blend), None); world.after(PAUSE / 3, None)",
    "for turn in range(100): out.picture(HERO[0], 90, 45, angle=turn)",
    "out.picture(HERO[0], 0, 0, angle=float(90), alpha=1.1); world.rng.chance(1)",
    "out.rect(0, 0, 9, 9, (255 * 0.001, 0, 0)); out.rect(0, 0, 9, 9, (1, 1, 1))",
    "out.line([(0, 0), (9, 9), (0, 9)], 2, 0)",
]


def drawing(line):
    return main_py(f"def draw(self, out, blend):\n    {line}", HEAD)


@pytest.mark.parametrize("line", WRONG)
def test_a_test_and_a_game_being_edited_name_the_line(maker, line):
    desk, source = Desk(maker), drawing(line)
    with pytest.raises(ValueError, match=r".") as raised:
        Player(maker.project({"main.py": source} | ASSETS))
    words = describe(raised.value, maker.folder)
    assert words.startswith(f"main.py, line {line_of(source, line)}: ") and WRONG[line] in words
    desk.editing.edited()
    desk.frame(ms=0)
    assert desk.editing.error == words


@pytest.mark.parametrize("line", RIGHT)
def test_what_may_be_meant_passes(maker, line):
    player = Player(maker.project({"main.py": drawing(line)} | ASSETS))
    player.wait(2)
    assert player.state["tick"] == 2


def test_a_built_game_has_no_checks(maker):
    project = maker.project({"main.py": drawing("Fade(0.5)")})
    assert not [name for name in pygbag_folder(project, game_tree(project)) if "devtools" in name]
    plays = "import sys, skykit.hosts.sdl.desktop.window; skykit.Fade(0.5); print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", plays], capture_output=True, text=True, check=True).stdout
    assert "skykit.runtime.session" in modules and "devtools" not in modules
