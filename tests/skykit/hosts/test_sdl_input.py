"""SDL's events, through the host's translation, to the game."""

from itertools import permutations

import pygame
import pytest
from pygame import Event

from skykit import Button, FilesOpened, Project, Scene, Zone
from skykit.engine.platform import MAX_FILE_BYTES
from skykit.hosts.sdl.input.sdl_input import SdlInput
from skykit.testing import Player


class Pads(Scene):
    def attach(self):
        self.swipes, self.taps = set(), 0

    def layout(self):
        self.zones = [Zone("right", 20, 200, 80, 80), Zone("a", 300, 200, 80, 80)]
        self.gui.add(Button(20, 20, 90, 60, "Count", on_tap=self.count))

    def count(self):
        self.taps += 1

    def tick(self, controls):
        self.swipes |= {stroke.swipe for stroke in controls.strokes}


PADS = Project(name="Pads", start=Pads)


@pytest.fixture
def sdl():
    pygame.display.init()
    sdl = SdlInput()
    sdl.size = (640, 360)
    return sdl


def finger(kind, number, x, y):
    return Event(kind, touch_id=1, finger_id=number, x=x / 640, y=y / 360)


def click(x, y, touch):
    return [
        Event(kind, pos=(x, y), button=1, touch=touch)
        for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)
    ]


@pytest.mark.parametrize("order", list(permutations([0, -5, 2147483647])))
def test_fingers_with_any_ids_keep_their_jobs(sdl, order):
    player = Player(PADS, size=(640, 360))
    places = {0: (60, 240), -5: (340, 240), 2147483647: (200, 100)}
    jobs = {0: {"right"}, -5: {"a"}, 2147483647: set()}
    player.frame(*sdl.translate([finger(pygame.FINGERDOWN, number, *at) for number, at in places.items()]))
    for lifted, number in enumerate(order, 1):
        player.frame(*sdl.translate([finger(pygame.FINGERUP, number, *places[number])]))
        assert set(player.state["held"]) == set().union(*(jobs[other] for other in order[lifted:]))
    assert len(player.scene.swipes) == 1


@pytest.mark.parametrize("flagged", [True, False])
def test_a_taps_mouse_echo_is_dropped_flagged_or_not_and_a_later_click_counts(sdl, flagged):
    player = Player(PADS, size=(640, 360))
    button = next(each for each in player.state["buttons"] if each["label"] == "Count")
    x, y = button["x"] + 20, button["y"] + 20
    tap = [finger(pygame.FINGERDOWN, 3, x, y), finger(pygame.FINGERUP, 3, x, y)]
    player.frame(*sdl.translate([*tap, *click(x + 1, y, touch=flagged)]))
    assert player.scene.taps == 1
    player.wait(60)
    player.frame(*sdl.translate(click(x, y, touch=False)))
    assert player.scene.taps == 2


def test_keys_go_by_position_never_repeat_and_work_again_after_a_lost_release(sdl):
    azerty_q = Event(pygame.KEYDOWN, scancode=pygame.KSCAN_A, key=pygame.K_q)
    assert [(key.code, key.label) for key in sdl.translate([azerty_q, azerty_q])] == [("KeyA", "q")]
    assert sdl.translate([Event(pygame.WINDOWFOCUSLOST), azerty_q])[-1].down


def test_dropped_files_arrive_together_or_with_the_reason_why_not(sdl, tmp_path):
    def drop(*names):
        events = [Event(pygame.DROPFILE, file=str(tmp_path / name)) for name in names]
        return sdl.translate([*events, Event(pygame.DROPCOMPLETE)])[0]

    (tmp_path / "a.tmx").write_bytes(b"map")
    (tmp_path / "b.tsx").write_bytes(b"tiles")
    with (tmp_path / "huge").open("wb") as file:
        file.truncate(MAX_FILE_BYTES + 1)
    assert drop("a.tmx", "b.tsx") == FilesOpened((("a.tmx", b"map"), ("b.tsx", b"tiles")))
    assert "huge is too large" in drop("a.tmx", "huge").error
    assert "gone cannot be read" in drop("gone").error
    assert "is not a file" in drop(".").error
