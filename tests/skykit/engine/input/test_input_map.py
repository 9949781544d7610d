import json
import pickle
from copy import copy, deepcopy
from dataclasses import fields, replace
from itertools import permutations
from math import atan2, cos, degrees, radians, sin

import pytest

from skykit import LEFT, RIGHT, A, B, Controls, Drag, Gamepad, Key, Pointer, Pressed, Released, Tap, Zone
from skykit.engine.input.input_map import Input

ZONES = [
    Zone("left", 0, 500, 100, 100),
    Zone("right", 100, 500, 100, 100),
    Zone("b", 600, 500, 100, 100),
    Zone("a", 700, 500, 100, 100),
]


class Hands(Input):
    def do(self, *events):
        return [
            signal for event in events if self.notice(event) for signal in self.feed(event, ZONES, to_world)
        ]

    def tick(self, ms=17):
        self.pass_time(ms)
        return self.take(to_world)


def to_world(x, y):
    return x + 1000, y


def finger(phase, number, x, y):
    return Pointer(phase, number, x, y, touch=True)


def test_keys_count_by_position_and_hints_show_the_layouts_letter():
    hands = Hands()
    hands.do(Key("KeyX", True, "q"), Key("KeyA", True, "x"))  # as on a Dvorak or AZERTY keyboard
    assert hands.tick().held == B | LEFT
    assert hands.bindings.name("b") == "Q"
    assert hands.bindings.name("b", "gamepad") == "B"


def test_the_briefest_press_counts_for_exactly_one_tick():
    hands = Hands()
    hands.do(Key("Space", True), Key("Space", False))
    first = hands.tick()
    assert (first.held, first.pressed, hands.tick()) == (0, A, Controls())


def test_a_state_is_held_while_anything_holds_it():
    hands = Hands()
    hands.do(Key("ArrowRight", True), finger("down", 1, 150, 550), Gamepad(0, (15,)))
    hands.do(Key("ArrowRight", False), Gamepad(0))
    assert hands.tick().held == RIGHT
    assert hands.do(finger("cancel", 1, 0, 0)) == [Released(frozenset({"right"}))]


def test_a_finger_slides_between_zones_and_is_never_a_swipe():
    hands = Hands()
    hands.do(finger("down", 1, 50, 550), finger("move", 1, 150, 550))
    assert hands.tick().held == RIGHT
    hands.do(finger("move", 1, 400, 100))
    assert hands.tick() == Controls(released_names=frozenset({"right"}))


@pytest.mark.parametrize("order", list(permutations((0, -5, 2147483647))))
def test_each_finger_keeps_its_job_whatever_its_id_and_the_order_of_lifting(order):
    hands, jobs = Hands(), {0: B, -5: A, 2147483647: 0}
    places = {0: (650, 550), -5: (750, 550), 2147483647: (300, 100)}
    hands.do(*(finger("down", number, *place) for number, place in places.items()))
    for lifted in order:
        controls = hands.tick()
        assert controls.held == sum(jobs.values())
        assert {stroke.points for stroke in controls.strokes} <= {(1300, 100)}
        hands.do(finger("up", lifted, *places[lifted]))
        del jobs[lifted]
    assert hands.tick().held == 0


def test_two_swipes_are_never_joined_and_every_sample_is_kept():
    hands = Hands()
    hands.do(
        finger("down", 1, 0, 0),
        finger("move", 1, 10, 30),
        finger("up", 1, 20, 0),
        finger("down", 1, 300, 300),
    )
    first, second = hands.tick(33).strokes
    assert (first.points, first.ms) == ((1000, 0, 1010, 30, 1020, 0), 33)
    hands.do(finger("move", 1, 310, 300))
    assert hands.tick().strokes == ((second.swipe, (1300, 300, 1310, 300), 17),)
    assert first.swipe != second.swipe


def test_twenty_pixels_part_a_tap_from_a_drag():
    hands = Hands()
    assert hands.do(finger("down", 1, 100, 100), finger("up", 1, 120, 80)) == [Tap(120, 80, 1120, 80)]
    moves = [finger("move", 1, x, 100) for x in (110, 121, 100)]
    assert hands.do(finger("down", 1, 100, 100), *moves, finger("up", 1, 100, 100)) == [
        Drag("start", 1, 121, 100, 21, 0),
        Drag("move", 1, 100, 100, 0, 0),
        Drag("end", 1, 100, 100, 0, 0),
    ]
    assert hands.do(finger("down", 1, 5, 5), finger("cancel", 1, 5, 5), Pointer("move", 9, 50, 50)) == []


def test_pads_can_come_go_and_come_back_in_another_slot():
    hands = Hands()
    hands.do(Gamepad(0, (), 1, 0))
    assert (hands.tick().held, hands.device) == (RIGHT, "gamepad")
    hands.do(Gamepad(0))
    assert hands.tick().held == 0
    assert hands.do(Gamepad(3, (0,))) == [Pressed(frozenset({"a", "confirm"}))]


def test_the_dead_zone_is_round():
    hands = Hands()
    hands.do(Gamepad(0, (), 0.1, 0.1))
    assert (hands.stick, hands.tick()) == ((0, 0), Controls())
    hands.do(Gamepad(0, (), cos(radians(5)), sin(radians(5))))
    assert degrees(atan2(hands.stick[1], hands.stick[0])) == pytest.approx(5)


def test_rebinding_never_leaves_an_action_without_a_key():
    bindings = Input().bindings
    bindings.assign("a", ("KeyJ",))
    bindings.assign("b", ("KeyJ",))
    assert bindings.actions("KeyJ") == {"b"}
    assert "a" in bindings.actions("KeyX")


def test_a_ticks_input_is_one_value_whether_compared_copied_or_stored():
    hands = Hands()
    hands.do(Key("KeyZ", True), Key("KeyQ", True), Key("KeyQ", False), finger("down", 1, 3, 4))
    hands.do(Gamepad(0, (), 0.5, 0.25, -1, 0))
    controls = replace(hands.tick(), view=(1778, 1000))
    controls = replace(controls, players=(controls,), device="keyboard")
    stored = Controls.from_data(json.loads(json.dumps(controls.to_data())))
    assert {controls, stored, copy(controls), deepcopy(controls), pickle.loads(pickle.dumps(controls))} == {
        stored
    }
    assert (stored.pointer, stored.aim, stored.was_released("KeyQ")) == ((1003, 4), (-1, 0), True)
    for name in {each.name for each in fields(Controls)} - {"actions"}:
        assert replace(controls, **{name: getattr(Controls(), name)}) != controls


@pytest.mark.parametrize("rest", [{"stick": [1]}, {"aim": ["a", 1]}, {"held_names": [3]}, {"actions": []}, 7])
def test_stored_input_that_is_damaged_is_refused(rest):
    with pytest.raises((TypeError, ValueError)):
        Controls.from_data([0, 0, [], None, rest])
