import pytest
from grid import DISCOVERIES, OIL, SAND, WATER, Grid

from main import BRUSHES, PROJECT
from skykit.testing import Player

# Each is a brush, and where to hold it as parts of the width and the height.
RECIPE = [("Water", 0.76, 0.4), ("Lava", 0.9, 0.7), ("Water", 0.52, 0.5), ("Oil", 0.08, 0.7)]
RECIPE += [("Lava", 0.08, 0.7), ("Wood", 0.38, 0.5), ("Fire", 0.38, 0.53), ("Oil", 0.9, 0.7)]


def by_touch(player, brush, x, y):
    player.tap(brush)
    player.touch(*player.place(x, y), frames=60)


def by_keys(player, brush, x, y):
    while player.state["brush"] != brush:
        player.key("KeyX")
    for axis, target, codes in (0, x, ("ArrowLeft", "ArrowRight")), (1, y, ("ArrowUp", "ArrowDown")):
        gap = target - player.scene.cursor[axis]
        player.hold(codes[gap > 0], frames=round(abs(gap) / 1.5))
    player.hold("Space", frames=60)


def by_pad(player, brush, x, y):
    while player.state["brush"] != brush:
        player.pad("PadRB")
        player.pad()
    for _ in range(200):
        gaps = (x - player.scene.cursor[0], y - player.scene.cursor[1])
        if max(map(abs, gaps)) > 2:
            player.pad(stick=tuple(max(-1, min(1, gap)) for gap in gaps))
    player.pad("PadA")
    player.wait(60)
    player.pad()


@pytest.mark.parametrize("pour", [by_touch, by_keys, by_pad])
def test_every_reaction_can_be_found_and_is_remembered(pour):
    player = Player(PROJECT, size=(844, 390), touch_screen=pour is by_touch)
    grid = player.scene.grid
    assert set(BRUSHES) <= set(player.labels)
    for brush, x, y in RECIPE:
        pour(player, brush, x * grid.width, y * grid.height)
    player.wait(200)
    assert sorted(player.restart().scene.found) == sorted(DISCOVERIES)


def test_the_pour_is_heard_where_it_is_and_while_it_lasts():
    player = Player(PROJECT)
    player.pad("PadA", stick=(-1, 0))
    player.wait(30)
    [sand] = player.loops
    player.pad("PadA", "PadRB")
    [water] = player.loops
    assert sand.pan < -0.2 and water.pitch > sand.pitch and player.sounds.count("pour") == 1
    player.pad()
    assert player.loops == []


def test_nothing_is_found_until_the_player_does_something():
    player = Player(PROJECT, size=(390, 844))
    player.wait(300)
    assert player.state["score"] == 0


def test_sand_sinks_and_oil_floats_and_nothing_is_lost():
    grid = Grid(20, 40, seed=1)
    for y, material in (6, SAND), (19, WATER), (32, OIL):
        grid.paint(10, y, 6, material)
    counts = [grid.count(material) for material in (SAND, WATER, OIL)]
    for _ in range(400):
        grid.step()
    sand, water, oil = ((grid.cells >> 4 == material).nonzero()[0].mean() for material in (SAND, WATER, OIL))
    assert sand > water > oil and [grid.count(material) for material in (SAND, WATER, OIL)] == counts
