"""Two ways to show a painted frame in a window, at any number of pixels: with a GPU, and without."""

import os
import time
from collections.abc import Sequence

import pygame
from pygame import Surface, Window
from pygame._sdl2.video import Renderer, Texture
from pygame._sdl2.video import error as RendererError  # type: ignore[attr-defined]

from skykit.hosts.sdl.painting.surfaces import Placed, opacity

EMULATED_MS = 1.5  # of the processor's time to fill a window, which only an imitation of a GPU needs


class PlainScreen:
    def __init__(self, window: Window, *, sharp: bool) -> None:
        self._window = window
        self._smaller = Surface((1, 1), 0, window.get_surface())

    @property
    def size(self) -> tuple[int, int]:
        """The window's own pixels."""
        return self._window.get_surface().size

    def canvas(self, size: tuple[int, int]) -> Surface:
        """What to paint the next frame on."""
        if size == self.size:
            return self._window.get_surface()
        if size != self._smaller.size:
            self._smaller = Surface(size, 0, self._smaller)
        return self._smaller

    def show(self, canvas: Surface, over: Sequence[Placed] = ()) -> None:
        """Stretch it to the window. What goes `over` it has the window's own pixels."""
        whole = self._window.get_surface()
        if canvas is self._smaller:
            pygame.transform.scale(canvas, whole.size, whole)
        for placed in over:
            placed.blit_on(whole)
        self._window.flip()


class GpuScreen:
    def __init__(self, window: Window, *, sharp: bool) -> None:
        os.environ["SDL_RENDER_SCALE_QUALITY"] = "nearest" if sharp else "linear"
        self._renderer = Renderer(window, accelerated=1)
        self._canvas = Surface((1, 1), depth=32)
        self._textures: dict[Surface, Texture] = {}  # of what was over the last frame
        self._texture = Texture.from_surface(self._renderer, self._canvas)

    @property
    def size(self) -> tuple[int, int]:
        return self._renderer.get_viewport().size

    def canvas(self, size: tuple[int, int]) -> Surface:
        if size != self._canvas.size:
            self._canvas = Surface(size, depth=32)
            self._texture = Texture.from_surface(self._renderer, self._canvas)
        return self._canvas

    def show(self, canvas: Surface, over: Sequence[Placed] = ()) -> None:
        self._texture.update(canvas)
        self._texture.draw()
        last, self._textures = self._textures, {}
        for surface, box, alpha in over:
            if box:
                texture = last.get(surface) or Texture.from_surface(self._renderer, surface)
                self._textures[surface] = texture
                texture.alpha = opacity(alpha)
                texture.draw(dstrect=box)
        self._renderer.present()


def best_screen() -> type[PlainScreen] | type[GpuScreen]:
    """SKYKIT_SCREEN=gpu or plain decides. Otherwise a hidden window is timed: no driver says what it is."""
    if pygame.display.get_driver() in ("x11", "windows"):
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")  # or a plain one would use OpenGL too
    chosen = os.environ.get("SKYKIT_SCREEN")
    if chosen == "plain" or (chosen != "gpu" and not _has_gpu()):
        return PlainScreen
    window = Window(hidden=True)
    window.get_surface()  # pygame converts pictures to the format of the first such surface
    window.destroy()
    return GpuScreen


def _has_gpu() -> bool:
    window = Window(size=(1280, 720), hidden=True)
    try:
        screen = GpuScreen(window, sharp=False)
        costs = []
        for _ in range(4):
            began = time.process_time()
            screen.show(screen.canvas((64, 36)))
            costs.append((time.process_time() - began) * 1000)
        del screen
        return min(costs) < EMULATED_MS
    except (pygame.error, RendererError):
        return False
    finally:
        window.destroy()
