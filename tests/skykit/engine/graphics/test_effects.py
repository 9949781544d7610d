"""Transforms, zoom, blending and batches, as the window paints them."""

from contextlib import ExitStack
from math import cos, sin
from random import Random

import numpy as np
import pytest

from skykit import Camera, DrawList, Picture, Project, Resized, Scene, Viewport
from skykit.engine.graphics.draw_list import SPACE
from skykit.testing import Player
from tests.drawn import commands

DOT = Picture("dot", 0, 0, 4, 4)


def painted(draw, background="#000000"):
    members = {"area": (100, 100), "background": background, "draw": lambda self, out, blend: draw(self, out)}
    return Player(Project(name="Test", start=type("Test", (Scene,), members)), size=(100, 100)).picture()


@pytest.mark.parametrize("seed", range(8))
def test_nested_transforms_scale_then_turn_then_move_whatever_space_is_entered_within(seed):
    between = Random(seed).uniform
    steps = [(between(-9, 9), between(-9, 9), between(-3, 3), between(0.8, 1.2)) for _ in range(3)]

    def draw(scene, out):
        with ExitStack() as stack:
            for step in steps:
                stack.enter_context(out.transform(*step))
            scene.view.at(-5, 0).enter(out)
            out.circle(5, 0, 4, "#ffffff")
        out.rect(-50, -50, 3, 3, "#ff0000")

    x, y = 10, 0
    for left, top, angle, scale in reversed(steps):
        x, y = (
            left + scale * (x * cos(angle) - y * sin(angle)),
            top + scale * (x * sin(angle) + y * cos(angle)),
        )
    picture = painted(draw)
    assert min(picture.get_at((round(50 + x), round(50 + y)))[:3]) > 240
    assert picture.get_at((1, 1))[:3] == (255, 0, 0)


@pytest.mark.parametrize(
    ("blending", "right"),
    [
        ("add", (255, 192, 64)),
        ("multiply", (100, 32, 0)),
        ("screen", (228, 160, 64)),
        ("normal", (128, 64, 0)),
    ],
)
def test_each_blending_is_the_same_on_a_shape_and_on_a_layer(blending, right):
    def draw(scene, out):
        with out.blending(blending):
            out.rect(-50, -50, 50, 100, (128, 64, 0))
        with out.layer(blending):
            out.rect(0, -50, 50, 100, (128, 64, 0))

    picture = painted(draw, background=(200, 128, 64))
    assert [picture.get_at((x, 50))[:3] for x in (25, 75)] == [pytest.approx(right, abs=2)] * 2


def test_a_layer_fades_as_one_picture_and_a_scale_of_nothing_draws_nothing():
    def draw(scene, out):
        with out.layer(alpha=0.5):
            out.rect(-20, -20, 40, 40, "#ff0000")
            out.rect(-10, -10, 20, 20, "#0000ff")
        with out.transform(scale=0):
            out.circle(0, 0, 30, "#ffffff")
            out.glow(0, 0, 30, "#ffffff")
            out.text("a", 0, 0, 30, "#ffffff")

    assert painted(draw).get_at((50, 50))[:3] == pytest.approx((0, 0, 128), abs=2)


def test_a_batch_is_the_same_from_lists_and_from_numpy_of_any_type_or_stride():
    table = np.arange(12).reshape(4, 3)
    lists, arrays = DrawList(), DrawList()
    frames = [DOT, Picture("dot", 4, 0, 4, 4)]
    lists.batch(frames, [0, 3, 6, 9], [1, 4, 7, 10], scales=[2, 5, 8, 11], frames=[1, 0, 0, 1])
    arrays.batch(
        frames, table[:, 0], table[:, 1].astype("f4"), scales=table[:, 2], frames=np.array([1, 0, 0, 1])
    )
    assert commands(lists) == commands(arrays) and commands(lists)[1] == [0, 3, 4, 5, 5, 0, 1, 0, 0]


def test_a_changing_zoom_keeps_its_point_still_and_reuses_the_same_pictures():
    view, scales = Viewport.fit(Resized(844, 390, 3), 320, 180).at(50, 20), set()
    still = view.to_css(80, 0)
    for step in range(1, 100):
        view = view.zoomed(1 + step / 100, about=(80, 0))
        view.enter(out := DrawList())
        scales.add(commands(out, SPACE)[0][0])
    assert view.to_css(80, 0) == pytest.approx(still) and view.height == pytest.approx(180 / 1.99)
    assert len(scales) == 1


def test_under_a_zoomed_camera_a_click_lands_on_what_is_drawn_there():
    class Close(Scene):
        area, background, pointer = (100, 100), "#000000", (0, 0)
        camera = Camera(margins=None, zoom=2.5)

        def tick(self, controls):
            self.pointer = controls.pointer

        def draw(self, out, blend):
            self.view = self.camera.follow(self.view, 300, 40)
            self.view.enter(out)
            out.rect(307, 43, 2, 2, "#ff0000")

    player = Player(Project(name="Close", start=Close), size=(100, 100))
    player.click(70, 60)
    assert player.scene.pointer == pytest.approx((308, 44))
    assert player.picture().get_at((70, 60))[:3] == (255, 0, 0)


@pytest.mark.parametrize("careful", [True, False])
@pytest.mark.parametrize(("name", "given"), [("transform", 5), ("blending", "add"), ("layer", "multiply")])
def test_a_block_with_no_with_is_a_mistake(name, given, careful):
    class Forgetful(Scene):
        def draw(self, out, blend):
            getattr(out, name)(given)

    with pytest.raises(TypeError, match=f"with out.{name}"):
        Player(Project(name="Forgetful", start=Forgetful), careful=careful).frame()
