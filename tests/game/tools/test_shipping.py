"""Skyslice's own dependencies, and its desktop program."""

import pytest

from game.formats.save import read_save
from game.project import PROJECT
from skykit.tools.contents.sources import game_tree
from skykit.tools.site.python.packages import requirements
from tests.skykit.tools.test_desktop_program import installed, start  # noqa: F401  fixtures


def test_skyslices_own_dependencies_are_all_marked_as_not_for_the_page():
    assert requirements(game_tree(PROJECT)) == []


@pytest.mark.slow
def test_skyslice_plays_with_its_sound_and_saves(installed, start, tmp_path):  # noqa: F811
    installed.run(tmp_path, "skyslice", "build", "--host", "desktop", "--out", "dist")
    assert (tmp_path / "dist/Skyslice").stat().st_size < 60e6
    game = start(tmp_path / "dist/Skyslice", "Skyslice")
    game.until(game.has_sounded)
    save = game.saves / "skyslice/save.txt"

    def has_run():
        game.xdotool("key", "Return", "sleep", "1")
        return save.exists() and read_save(save.read_text(encoding="utf-8"))[0].bests

    game.until(has_run)
    game.close()
