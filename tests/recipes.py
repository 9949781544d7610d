"""What the recipes of docs/contributing.md promise. tests/test_docs.py runs these in a copy that has them."""

import pygame

from game.play.journey.robot_components import Flattened, Walking
from skykit import B, Project, Scene
from skykit.testing import Player
from tests.levels import Trial

SKY = ". " * 8


def test_the_guard_turns_the_blade_aside_and_a_stomp_flattens_it():
    walker, guard = (Trial(SKY + f".@{letter}..... ########").hold(B, 4) for letter in "wu")
    assert walker.state is not Walking and guard.state is Walking
    assert Trial(SKY + ".@...u.. ########").hold(0, 2).drop_on_robot().state is Flattened


def test_glass_breaks_underfoot():
    brick, glass = (Trial(SKY + f".@. #{letter}# . ###").hold(0, 60) for letter in "B+")
    assert glass.body.y == brick.body.y + 64


def test_an_ellipse_is_painted():
    class Egg(Scene):
        area, background = (100, 100), "#000000"

        def draw(self, out, blend):
            out.ellipse(-40, -20, 80, 40, "#ff0000")

    picture = Player(Project(name="Egg", start=Egg), size=(100, 100)).picture()
    assert [picture.get_at(at) == pygame.Color("red") for at in ((12, 50), (12, 32))] == [True, False]
