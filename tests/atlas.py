"""Maps and sheets opened from files that a test lays out, and painted by pygame."""

import posixpath

import pygame

from skykit import ComposeImage, DrawList, Map, Project, RegisterImage, Resized, Scene, Stage, Viewport
from skykit.hosts.sdl.platform import PygamePlatform
from skykit.runtime.stores import MemoryStore
from skykit.testing import FakePlatform
from tests.maps import map_files
from tests.projects import SHOOTER

GROUND = (255, 0, 255)


def stage_with(files):
    """`files` is a dictionary by path under assets, or the folder that stands for assets/maps."""

    def read_asset(path):
        if not isinstance(files, dict):
            return (files / posixpath.relpath(path, "maps")).read_bytes()
        if path not in files:
            raise FileNotFoundError(f"there is no assets/{path}")
        return files[path]

    platform = FakePlatform()
    platform.read_asset = read_asset
    return Stage(platform, Project(name="Atlas", start=Scene))


def opened(body, solid=(), **options):
    stage = stage_with({f"maps/{name}": data for name, data in map_files(body, **options)})
    return Map(stage, "map", solid=solid), stage


def view_from(left, top, width, height, scale=1):
    screen = Resized(width * scale, height * scale)
    return Viewport(screen, scale, width, height, left + width / 2, top + height / 2)


class Easel:
    def __init__(self, stage):
        pygame.display.set_mode((1, 1))
        self.platform, self.host = stage.platform, PygamePlatform(SHOOTER, MemoryStore(), serve=None)
        self.out, self._served, self._known = DrawList(), 0, set()

    def paint(self, level, view, *arguments, ground=GROUND, **options):
        self.out.clear()
        view.enter(self.out)
        self.out.rect(view.left - 9, view.top - 9, view.width + 18, view.height + 18, ground)
        level.draw(self.out, view, *arguments, **options)
        drawings = [self.out, *(each.drawing for each in self.platform.asked(ComposeImage))]
        for image in {each.image for drawing in drawings for each in drawing.pictures} - self._known:
            self._known.add(image)
            if image.endswith(".png"):  # the host's own assets are the example's, and not this test's
                self.host.request(RegisterImage(image, self.platform.read_asset(image)))
        for request in self.platform.requests[self._served :]:
            self.host.request(request)
        self._served = len(self.platform.requests)
        surface = pygame.Surface((round(view.screen.width), round(view.screen.height)))
        self.host.painter.paint(surface, self.out)
        return surface
