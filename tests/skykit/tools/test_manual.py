"""Every program that the manual's site gives a Run link."""

import pytest

from skykit.testing import Player
from skykit.tools.files import read_tree
from skykit.tools.playground.manual import DOCS
from skykit.tools.playground.programs import programs_in

ASSETS = read_tree(DOCS / "guide/assets", "assets/")
PROGRAMS = {
    f"{page.stem}-{number}": project
    for page in [DOCS / "tutorial.md", *sorted(DOCS.glob("guide/*.md"))]
    for number, (_, project) in enumerate(programs_in(page.read_text(encoding="utf-8"), "Manual", ASSETS), 1)
}


@pytest.mark.parametrize("name", PROGRAMS)
def test_it_plays_with_the_manuals_own_assets(maker, name):
    player = Player(maker.project(PROGRAMS[name]), size=(320, 240))
    player.hold("ArrowRight", "Space", frames=20)
    assert player.state["frames"] > 20 and player.out.numbers


def test_a_block_that_builds_on_an_earlier_one_starts_in_its_own_scene(maker):
    assert Player(maker.project(PROGRAMS["pictures-2"])).state["scene"] == "road"
    assert "assets/art/hills.png" in PROGRAMS["pictures-2"].keys() - PROGRAMS["pictures-1"].keys()
