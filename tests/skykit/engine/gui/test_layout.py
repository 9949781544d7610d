"""Rows, columns, lists, panels and text."""

import random
from itertools import combinations

import pytest
from PIL import Image

from skykit import (
    Button,
    Card,
    Column,
    DrawList,
    Element,
    GridLayout,
    Label,
    Project,
    Row,
    Scene,
    ScrollList,
    Slider,
    Theme,
    wrap_text,
)
from skykit.engine.graphics.draw_list import TEXT
from skykit.testing import Player
from tests.projects import BLUE, GREEN, RED, colours_in, main_py, picture_file

SIZES = [(320, 568), (568, 320), (844, 390), (3840, 1080)]


def showing(make, size=(390, 500)):
    class Form(Scene):
        def layout(self):
            self.arrange(make())
            self.gui.focus = next(iter(self.gui.buttons), None)

    return Player(Project(name="Form", start=Form), size=size)


def random_layout(rng, depth=0):
    if depth == 3 or (depth and rng.random() < 0.4):
        words = "some words " * rng.randint(1, 4)
        return rng.choice([Label(words), Button(text=words), Button(text="A", width=rng.randint(44, 400))])
    kind = rng.choice([Row, Column, ScrollList])
    return kind(*[random_layout(rng, depth + 1) for _ in range(rng.randint(1, 2 if kind is Row else 5))])


@pytest.mark.parametrize("seed", range(12))
def test_nothing_overlaps_or_leaves_the_window(seed):
    player = showing(lambda: Column(random_layout(random.Random(seed)), panel=True), SIZES[seed % 4])
    ui, elements = player.stage.ui, [each for each in player.scene.gui.elements if each.text]
    for each in elements:
        assert 0 <= each.x < each.x + each.width <= ui.width
        assert each.area or 0 <= each.y < each.y + each.height <= ui.height
    for a, b in combinations(elements, 2):
        across = min(a.x + a.width, b.x + b.width) - max(a.x, b.x)
        assert a.area is not b.area or min(across, min(a.y + a.height, b.y + b.height) - max(a.y, b.y)) < 0.01


@pytest.fixture
def shop():
    bought = []

    def make():
        wares = [Button(text=f"Item {n}", on_tap=lambda n=n: bought.append(n)) for n in range(40)]
        return Column(
            ScrollList(*wares), Button(text="Leave", on_tap=lambda: bought.append("left")), width=300
        )

    return showing(make), bought


def test_the_wheel_scrolls_a_list_which_keeps_its_place_and_hides_what_is_outside_it(shop):
    player, bought = shop
    player.click(5, 5)
    player.wheel(195, 200, 620)
    player.scene.refresh()
    player.click(195, 30)
    player.click(195, 470)  # where a row of the list would be, if it were not clipped
    assert bought == [10, "left"] and "Item 0" not in player.texts and len(player.labels) == 41


def test_a_finger_flicks_a_list_without_pressing_and_a_touch_stops_it(shop):
    player, bought = shop
    player.drag(*[(195, y) for y in range(400, 200, -25)])
    first = player.scene.gui.buttons[0]
    let_go = first.y
    player.wait(5)
    player.touch(195, 100)
    stopped = first.y
    player.wait(5)
    assert first.y == stopped < let_go - 50 < -200 and bought == []


def test_keys_go_through_the_whole_list_and_then_leave_it(shop):
    player, bought = shop
    for number in range(1, 40):
        player.key("ArrowDown")
        assert f"Item {number}" in player.texts
    player.key("Enter", "ArrowDown", "Enter", "ArrowUp", "Enter")
    assert bought == [39, "left", 39]


def test_dragging_a_list_by_a_slider_leaves_its_amount():
    player = showing(lambda: ScrollList(*[Slider(text=f"S{n}", amount=10) for n in range(20)], width=300))
    player.drag((250, 230), (250, 200), (250, 170))
    assert {each.amount for each in player.scene.gui.buttons} == {10}
    player.wait(120)
    player.tap("S9")
    assert "S9: 50%" in player.labels


@pytest.mark.parametrize("size", SIZES)
def test_a_card_of_text_scrolls_by_keys_and_keeps_its_rows_in_view(size):
    class Credits(Card):
        def content(self):
            return ScrollList(*[Label(f"Name {n}") for n in range(30)])

        def rows(self):
            return [[Button(text="Done")]]

    player = Player(Project(name="Credits", start=Credits), size=size)
    assert "Name 29" not in player.texts
    player.key(*["ArrowDown"] * 20)
    assert "Name 29" in player.texts
    assert all(0 <= each["y"] <= size[1] - each["h"] for each in player.state["buttons"])


@pytest.mark.parametrize("ratio", [1, 1.3, 3])
def test_a_nine_slice_has_square_corners_and_no_seams(maker, ratio):
    art = Image.new("RGB", (6, 6), BLUE)
    art.paste(GREEN, (2, 2, 4, 4))
    art.paste(RED, (0, 0, 2, 2))
    scene = """
    def draw(self, out, blend):
        NineSlice(Sheet("p", 6, 6)[0], 2, 3).draw(out, -70.3, -50.6, 131.7, 93.2)
    """
    files = {"main.py": main_py(scene, settings="pixel_art=True"), "assets/art/p.png": picture_file(art)}
    picture = Player(maker.project(files), size=(160, 120), ratio=ratio).picture()
    picture.set_colorkey("black")
    panel = picture.subsurface(picture.get_bounding_rect())
    assert colours_in(panel) == {RED, GREEN, BLUE}
    side = 2 * round(3 * ratio)
    assert colours_in(panel.subsurface(0, 0, side, side)) == {RED}
    assert [panel.get_at(at)[:3] for at in ((side, 0), (0, side), (side, side))] == [BLUE, BLUE, GREEN]


def by_count(text, size):
    return len(text) * size


@pytest.mark.parametrize("width", range(3, 14))
def test_japanese_wraps_with_its_punctuation(width):
    text = "むかし、「谷の灯り」が消えた。ずっと待っていたよ、Ada。"
    lines = wrap_text(text, width + 1, 1, by_count)
    assert "".join(lines) == text and max(map(len, lines)) <= width + 1
    assert not any(line[0] in "、。」っ" or line[-1] == "「" for line in lines)
    assert min(map(len, lines[:-1])) >= width - 2


def test_revealed_letters_are_where_they_will_stay():
    words = Element(0, 0, 80, 60, "one two three", 10)
    words.reveal(10)
    words.update(950)
    out = DrawList()
    words.draw(out, by_count, Theme())
    assert out.texts == ["one two", "th"] and out.numbers[8:11] == [TEXT, 1, 15]


@pytest.mark.parametrize("size", SIZES)
def test_a_grid_lines_up_and_a_long_cell_does_not_break_its_neighbours_words(size):
    words = ["Driver", "Laps", "The fastest lap that was driven all night", "Ada", "2", "6.62", "Bo"]
    cells = [Label(each) for each in words]
    player = showing(lambda: GridLayout(*cells, columns=3), size)
    assert {"Driver", "Laps"} < set(player.texts)
    assert [cell.x for cell in cells[3:]] == [cell.x for cell in cells[:3]] + [cells[0].x]
    assert cells[0].y < cells[3].y < cells[6].y and cells[2].x + cells[2].width <= player.stage.ui.width


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        (lambda scene: Button("Race"), r"write Button\(text='Race'\)"),
        (lambda scene: Label("Race", align="center"), "0.5 for the middle"),
        (lambda scene: GridLayout("Race", columns=2), "a GridLayout cannot hold 'Race'"),
        (lambda scene: GridLayout(columns=0), "at least one column"),
        (lambda scene: scene.arrange(Label("Race")), "put the Label in one"),
        (lambda scene: scene.arrange(Row(), at=(100, 20)), r"to \(1, 1\)"),
        (lambda scene: scene.gui.add(Row()), "use self.arrange"),
    ],
)
def test_a_newcomers_mistake_is_raised_at_once_with_its_cure(mistake, words):
    scene = showing(Row).scene
    with pytest.raises((TypeError, ValueError), match=words):
        mistake(scene)
