"""Input and time as the whole frame function handles them."""

from dataclasses import dataclass

import pytest

from skykit import (
    A,
    Body,
    Box,
    Button,
    Controls,
    FocusLost,
    Gamepad,
    Hero,
    Key,
    Pointer,
    Project,
    Resized,
    Scene,
    TouchButton,
    Tuning,
    World,
    leap,
    steer,
    travel,
)
from skykit.engine.app.stage import MESSAGE_MS
from skykit.testing import Player


@dataclass(frozen=True)
class Rang:
    pass


class Yard(Scene):
    """A hero on a thin floor, with a touch button, an ordinary one and a timer."""

    def __init__(self, stage):
        super().__init__(stage)
        self.world, self.hero, self.body = World(), Hero(grounded=True), Body(0, -32, 32, 32)
        self.world.after(1000, Rang())
        self.taps, self.heard, self.inputs, self.rang_at = 0, [], [], None

    def layout(self):
        self.zones = [TouchButton("right", 160, 450).zone(self.stage.ui)]
        self.gui.add(Button(100, 100, 50, 50, "Count", on_tap=self.count))

    def count(self):
        self.taps += 1

    def hear(self, signal):
        self.heard.append(signal)

    def tick(self, controls):
        self.inputs.append(controls)
        self.world.step(controls)
        self.rang_at = self.world.tick if self.world.events(Rang) else self.rang_at
        steer(self.hero, self.body, Tuning(), controls.direction, False)
        leap(self.hero, self.body, Tuning(), bool(controls.pressed & A), bool(controls.held & A))
        travel(self.hero, self.body, Tuning(), [Box(-1e5, 0, 1e5, 1)])


def in_the_yard(size=(800, 500)):
    player = Player(Project(name="Yard", start=Scene, pause_menu=False), size=size)
    player.stage.show(Yard(player.stage))
    return player, player.scene


def click(x, y, number=1, touch=False):
    return Pointer("down", number, x, y, touch), Pointer("up", number, x, y, touch)


@pytest.mark.parametrize("echo_after_frames", [0, 1, 18])
def test_a_touch_and_its_mouse_echo_are_one_tap_and_a_later_click_is_another(echo_after_frames):
    player, yard = in_the_yard()
    player.frame(*click(120, 120, 7, touch=True), ms=0)
    player.wait(echo_after_frames)
    player.frame(Pointer("move", 1, 121, 120), *click(121, 120))
    assert (yard.taps, player.stage.device) == (1, "touch")
    player.wait(60)
    player.frame(*click(121, 120))
    assert (yard.taps, player.stage.device) == (2, "mouse")


def test_a_button_takes_every_tap_however_quick_and_its_press_is_never_a_swipe():
    player, yard = in_the_yard()
    player.frame(*click(120, 120), *click(120, 120), *click(120, 120))
    player.frame(Pointer("down", 1, 120, 120), Pointer("move", 1, 400, 200))
    player.frame(Pointer("up", 1, 400, 200))
    assert (yard.taps, yard.heard, set(yard.inputs)) == (3, [], {Controls()})


def test_a_cancelled_touch_ends_its_swipe():
    player, yard = in_the_yard()
    player.frame(Pointer("down", 3, 300, 50, True), Pointer("move", 3, 400, 50, True))
    player.frame(Pointer("cancel", 3, 0, 0, True))
    player.frame(Pointer("move", 3, 500, 50, True))
    moving, cancelled, after = (controls.strokes for controls in yard.inputs)
    assert cancelled[0].points == moving[0].points[-2:] and after == ()


@pytest.mark.parametrize(
    "hold", [Key("ArrowRight", True), Gamepad(0, (), 1, 0), Pointer("down", 5, 160, 450, True)]
)
def test_losing_the_focus_lets_go_of_everything_though_no_release_comes(hold):
    player, yard = in_the_yard()
    player.frame(hold)
    player.wait(30)
    assert player.state["held"] == ["right"] and yard.body.vx > 0
    player.frame(FocusLost())
    player.wait(60)
    assert (player.state["held"], yard.body.vx) == ([], 0)


def test_ten_minutes_in_one_frame_are_four_ticks_and_the_floor_holds():
    player, yard = in_the_yard()
    player.frame(Key("Space", True))
    for frame in range(1, 25):
        player.frame(ms=600_000)
        assert yard.world.tick == 1 + int(frame * 68 * 0.06)
    assert (yard.hero.grounded, yard.body.y) == (True, -32)


def test_timers_stand_still_under_another_scene_which_alone_hears_input():
    player, yard = in_the_yard()
    player.wait(30)
    player.stage.push(Yard(player.stage))
    player.key("Space")
    player.wait(100)
    player.stage.pop()
    assert (yard.world.tick, yard.rang_at, yard.heard) == (30, None, [])
    player.wait(30)
    assert yard.rang_at == 60


@pytest.mark.parametrize("rate", [30, 120, 144, 165])
def test_play_is_the_same_at_any_refresh_rate(rate):
    def ten_seconds(rate):
        player, yard = in_the_yard()
        places = {}
        for frame in range(10 * rate):
            second, part = divmod(frame, rate)
            keys = [Key("ArrowRight", second % 3 < 2), Key("Space", second % 2 == 0)]
            player.frame(*keys * (not part), ms=1000 / rate)
            places[yard.world.tick] = (yard.body.x, yard.body.y)
        return places

    usual, other = ten_seconds(60), ten_seconds(rate)
    assert max(usual) == max(other) == 600 and usual[600][0] > 500
    assert all(other[tick] == usual[tick] for tick in other if tick)


@pytest.mark.parametrize("rate", [30, 60, 120, 144])
def test_a_swipes_measured_speed_does_not_depend_on_the_refresh_rate(rate):
    player, yard = in_the_yard()
    player.frame(Pointer("down", 1, 0, 50), ms=0)
    for frame in range(1, rate + 1):
        player.frame(Pointer("move", 1, 750 * frame / rate, 50), ms=1000 / rate)
    strokes = [stroke for controls in yard.inputs for stroke in controls.strokes if len(stroke.points) > 2]
    speeds = [(stroke.points[-2] - stroke.points[0]) / stroke.ms * yard.view.scale for stroke in strokes]
    assert speeds == pytest.approx([0.75] * min(rate, 60), rel=0.12)


def test_each_resize_reads_the_pixel_ratio_and_a_window_with_no_area_changes_nothing():
    player, yard = in_the_yard()
    player.frame(Resized(480, 960, 3))
    assert (yard.view.width, yard.view.pixel_scale) == (640, 2.25)
    view = yard.view
    player.frame(Resized(480, 0, 3))
    assert yard.view == view
    player.frame(Resized(640, 480, 0))
    assert yard.view.pixel_scale == 1


def test_a_message_shows_for_five_seconds():
    player, _ = in_the_yard()
    player.stage.say("Saved")
    player.wait(round(MESSAGE_MS * 0.06) - 2)
    assert player.state["message"] == "Saved"
    player.wait(4)
    assert player.state["message"] == ""


def test_the_debug_key_freezes_the_loop_and_the_panel_changes_no_play():
    plain, watched = in_the_yard()[0], in_the_yard()[0]
    watched.frame(Key("F3", True), Key("F4", True))
    watched.wait(10)
    assert watched.scene.world.tick == 0 and any(text.startswith("fps") for text in watched.out.texts)
    watched.frame(Key("F4", True), ms=0)
    for player in (plain, watched):
        player.frame(Key("ArrowLeft", True), Key("Space", True))
        player.wait(20)
    assert watched.scene.body == plain.scene.body


def test_a_scene_that_leaves_in_its_tick_is_not_animated_afterwards():
    calls = []

    class Brief(Scene):
        def tick(self, controls):
            self.stage.pop()

        def detach(self):
            calls.append("detach")

        def animate(self, seconds):
            calls.append("animate")

    player, _ = in_the_yard()
    player.stage.push(Brief(player.stage))
    player.wait(3)
    assert calls[-1] == "detach"
