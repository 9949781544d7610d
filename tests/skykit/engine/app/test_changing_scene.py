"""What happens to held keys, sticks and fingers when one scene gives way to another."""

import pytest

from skykit import Button, Gamepad, Key, Pointer, Project, Scene
from skykit.testing import Player


class Hall(Scene):
    touch = ("left", "right")

    def __init__(self, stage):
        super().__init__(stage)
        self.inputs = []

    def tick(self, controls):
        self.inputs.append(controls)
        if type(self) is Hall and sum(each.is_held("right") for each in self.inputs) == 5:
            self.stage.open(Cellar)


class Cellar(Hall):
    pass


class Deaf(Scene):
    def layout(self):
        self.gui.add(Button(0, 0, 5000, 5000, "Everywhere"))

    def intercept(self, event):
        return True


def holding_right(device):
    """A player who has begun to hold "right", and the event that lets it go."""
    player = Player(Project(name="Doors", start=Hall), touch_screen=device == "finger")
    if device == "finger":
        x, y, width, height = player.state["touch"]["right"]
        down, up = (Pointer(phase, 1, x + width / 2, y + height / 2, True) for phase in ("down", "up"))
    elif device == "pad":
        down, up = Gamepad(0, (), 1, 0), Gamepad(0)
    else:
        down, up = Key("ArrowRight", True), Key("ArrowRight", False)
    player.frame(down)
    return player, up


@pytest.mark.parametrize("device", ["key", "pad", "finger"])
def test_what_is_held_through_a_door_stays_held_and_is_not_pressed_anew(device):
    player, up = holding_right(device)
    player.wait(10)
    assert type(player.scene) is Cellar
    assert {(each.move, each.was_pressed("right")) for each in player.scene.inputs} == {((1, 0), False)}
    player.frame(up)
    assert player.scene.inputs[-1].move == (0, 0)


@pytest.mark.parametrize("device", ["key", "finger"])
def test_letting_go_counts_even_under_a_menu_that_takes_every_event(device):
    player, up = holding_right(device)
    player.stage.push(Deaf(player.stage))
    player.frame(up)
    player.stage.pop()
    player.frame()
    assert player.scene.inputs[-1].move == (0, 0)
