"""The test player itself."""

import pygame

from skykit import Project, Scene
from skykit.testing import Player


class Sign(Scene):
    area, background, words = (640, 360), "#000000", ""

    def draw(self, out, blend):
        out.text(self.words, -300, 0, 30, "#ffffff")


def test_text_measures_as_wide_as_it_is_painted():
    player = Player(Project(name="Signs", start=Sign), size=(640, 360))
    for player.scene.words in "i" * 20, "W" * 12, "山田川口日本大小":
        player.frame()
        letters = pygame.mask.from_threshold(player.picture(), "white", (200, 200, 200)).get_bounding_rects()
        assert abs(letters[0].unionall(letters).width - player.stage.measure(player.scene.words, 30)) < 8
