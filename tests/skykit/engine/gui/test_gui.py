import pytest

from skykit import EASINGS, Button, DrawList, Element, Gui, Pointer, Slider, Theme
from skykit.engine.graphics.draw_list import TEXT
from skykit.engine.gui.elements import wrap_text
from tests.drawn import commands
from tests.reference import cases, near


def measure(text, size):
    return len(text) * size / 2


@cases("easings")
def test_easings(given, right):
    ease = EASINGS[given["name"]]
    assert [ease(t) for t in given["t"]] == near(right["values"])
    assert (ease(-1), ease(2)) == (0, 1)


def test_an_animation_ends_on_its_target_and_calls_back_once():
    element, calls = Element(), []
    element.move_to(0.3, 70, 400, "easeInOutQuad", lambda: calls.append(element.x))
    element.update(100)
    assert element.y == pytest.approx(70 * 0.125)
    for _ in range(5):
        element.update(130)
    assert (calls, element.y) == ([0.3], 70)


def test_a_new_animation_replaces_the_running_one():
    element, calls = Element(), []
    element.move_to(100, 0, then=lambda: calls.append("moved"))
    element.update(500)
    element.fade_out(then=lambda: calls.append("faded"))
    element.update(1000)
    assert (element.x, element.opacity, calls) == (50, 0, ["faded"])


def test_text_wraps_and_aligns():
    out = DrawList()
    Element(10, 10, 110, 100, "one two three\nfour", align=1, valign=1, padding=5).draw(out, measure, Theme())
    assert out.texts == ["one two", "three", "four"]
    assert [command[1:3] for command in commands(out, TEXT)] == [[115, 30], [115, 60], [115, 90]]
    assert max(map(len, wrap_text("x" * 50, 100, 20, measure))) <= 10


@pytest.fixture
def panel():
    gui, taps = Gui(lambda sound: None), []
    for name, x, y in (("a", 0, 0), ("b", 110, 0), ("c", 0, 60), ("d", 110, 60)):
        gui.add(Button(x, y, 100, 50, name, on_tap=lambda name=name: taps.append(name)))
    return gui, taps


def point(gui, phase, x, y, number=1):
    return gui.point(Pointer(phase, number, x, y, True), x, y)


def test_a_button_grows_while_pressed_and_taps_at_once_on_a_release_inside(panel):
    gui, taps = panel
    point(gui, "down", 10, 10)
    gui.update(200)
    assert gui.buttons[0].growth == pytest.approx(1.1)
    point(gui, "up", 20, 20)
    assert taps == ["a"]
    gui.update(200)
    assert gui.buttons[0].growth == 1


def test_a_release_outside_a_cancel_or_a_vanished_button_is_no_tap(panel):
    gui, taps = panel
    for phase, x in (("up", 150), ("cancel", 10)):
        point(gui, "down", 10, 10)
        point(gui, phase, x, 10)
    point(gui, "down", 10, 10)
    gui.remove(gui.buttons[0])
    point(gui, "up", 10, 10)
    gui.buttons[0].visible = False
    assert not point(gui, "down", 150, 10)
    assert taps == []


def test_the_focus_moves_in_space_and_stops_at_the_edge(panel):
    gui, taps = panel
    gui.focus = gui.buttons[0]
    for action in ("menu_right", "confirm", "menu_down", "menu_down", "confirm", "menu_left", "confirm"):
        gui.navigate(frozenset({action}))
    assert taps == ["b", "d", "c"]


def test_a_slider_goes_to_a_tap_and_follows_a_drag_that_strays_off_it():
    gui, changes = Gui(lambda sound: None), []
    slider = gui.add(Slider(0, 0, 240, 50, "Music", amount=20, on_change=changes.append))
    point(gui, "down", 161, 10)
    point(gui, "up", 161, 10)
    assert (changes, slider.label) == ([70], "Music: 70%")
    for phase, x, y in (("down", 160, 40), ("move", 62, 90), ("move", 900, 300), ("cancel", 0, 0)):
        point(gui, phase, x, y)
    assert not point(gui, "move", 100, 10)
    assert changes == [70, 20, 100]


def test_keys_step_a_slider_and_a_press_takes_it_round():
    gui, changes = Gui(lambda sound: None), []
    gui.focus = gui.add(Slider(0, 0, 240, 50, "Music", amount=80, on_change=changes.append))
    for action in ("menu_left", "confirm", "menu_right", "menu_right", "menu_right", "confirm", "menu_left"):
        gui.navigate(frozenset({action}))
    assert changes == [70, 80, 90, 100, 0]
