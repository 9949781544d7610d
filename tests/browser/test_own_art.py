"""A level's own art, at any size and angle, in the page's painter."""

from game.formats.sky import write_level
from skykit import ComposeImage, RegisterImage
from tests.browser.test_painters import easel, unlike  # noqa: F401 - a fixture
from tests.extremes import extreme
from tests.fakes import skyslice


def test_extreme_art_looks_the_same_in_both_painters(easel):  # noqa: F811
    for name, count in {
        "huge_art": 1,
        "turned_art": 4,
        "stacked_art": 20,
        "tiled_art": 1200,
        "shrunken_art": 300,
    }.items():
        player = skyslice("journey", level=write_level(extreme(name, 2, count)), size=(480, 270), ratio=1.5)
        player.wait(5)
        mean, share = unlike(
            *easel.paint((720, 405), player.out, player.platform.asked(RegisterImage | ComposeImage))
        )
        assert mean < 3 and share < 0.005, name
