"""The surface that a pen paints on, with its present space, clip and blending."""

from math import ceil, cos, degrees, hypot, sin

import pygame
from pygame import Rect, Surface

from skykit.hosts.sdl.painting.blending import CLEAR, clear_ground, lay
from skykit.hosts.sdl.painting.cache import LINGERING, SurfaceCache
from skykit.hosts.sdl.painting.surfaces import pixel
from skykit.hosts.sdl.painting.text_overlay import AnyRect, TextOverlay

_MARGIN = 3  # px round a shape, for its soft edge


class RenderTarget:
    """pygame can turn and blend only whole surfaces.

    So under a turn or a blending, each shape is painted upright on a scratch surface, and is laid on the real
    one when the next shape begins. Call `touch` and then paint on `surface`, whichever of the two that is.
    """

    def __init__(self, real: Surface, cache: SurfaceCache, overlay: TextOverlay, *, sharp: bool) -> None:
        self.real = self.surface = real
        self.bounds = self._whole = real.get_clip()  # of `surface`
        self.overlay = overlay
        self.painted: Rect | None = None  # for a layer: a box round all that is on it
        self.scale = self.art_scale = 1.0
        self.left = self.top = self.angle = 0.0
        self.blending = 0
        self._origin = 0j
        self._cache, self._sharp = cache, sharp
        self._waiting = Rect()  # on the scratch surface

    @property
    def is_watched(self) -> bool:
        """Whether `touch` does anything."""
        return self.surface is not self.real or self.painted is not None or bool(self.overlay.lines)

    def enter(self, scale: float, left: float, top: float) -> None:
        self.flush()
        self.scale, self.art_scale, self._origin, self.angle = scale, scale, complex(left, top), 0.0
        self._choose_surface()

    def transform(self, stretch: float, angle: float) -> None:
        self.scale, self.angle = self.art_scale * stretch, angle
        self._choose_surface()

    def blend(self, blending: int) -> None:
        self.flush()
        self.blending = blending
        self._choose_surface()

    def clip(self, box: Rect | None) -> None:
        self.flush()
        self.real.set_clip(self._whole if box is None else self._on_real(box).clip(self._whole))

    def box(self, x: float, y: float, width: float, height: float) -> Rect:
        scale = self.scale
        left, top = pixel(x * scale + self.left), pixel(y * scale + self.top)
        right, bottom = pixel((x + width) * scale + self.left), pixel((y + height) * scale + self.top)
        return Rect(left, top, max(0, right - left), max(0, bottom - top))

    def touch(self, box: AnyRect, hole: Rect | None = None) -> None:
        """Something is about to be painted in this box of `surface`."""
        if self.surface is self.real:
            self.cover(box, hole)
        else:
            self.flush()
            self._waiting = Rect(box).inflate(2 * _MARGIN, 2 * _MARGIN).clip(self.bounds)

    def cover(self, box: AnyRect, hole: Rect | None = None) -> None:
        """The same, for a box of the real surface."""
        if self.overlay.lines:
            self.overlay.cover(box.clip(self.real.get_clip()), hole)
        if self.painted is not None:
            seen = Rect(box).inflate(2 * _MARGIN, 2 * _MARGIN).clip(self._whole)
            self.painted = self.painted.union(seen) if self.painted and seen else self.painted or seen

    def flush(self) -> None:
        """Lay on the last shape, if it was painted apart."""
        box, self._waiting = self._waiting, Rect()
        if not box:
            return
        part, turn = self.surface.subsurface(box), -degrees(self.angle)
        if turn and (self._sharp or round(turn, 6) % 90 == 0):
            part = pygame.transform.rotate(part, round(turn, 6))
        elif turn:
            part = pygame.transform.rotozoom(part, turn, 1)
        middle = self._to_real(complex(box.x + box.width / 2, box.y + box.height / 2))
        corner = pixel(middle.real - part.width / 2), pixel(middle.imag - part.height / 2)
        self.cover(Rect(corner, part.size))
        lay(part, self.real, corner, self.blending)
        self.surface.fill(CLEAR, box)

    def _choose_surface(self) -> None:
        self.surface, self.bounds, origin = self.real, self._whole, self._origin
        if self.angle or self.blending:
            side = ceil(hypot(*self.real.size)) + 2 * _MARGIN  # it holds the real one at any angle
            self.surface = self._cache.get((self.real, side), lambda: clear_ground(side, side), LINGERING)
            self.bounds = self.surface.get_rect()
            if not self.angle:
                self.bounds = self._whole.move(
                    side // 2 - self.real.width // 2, side // 2 - self.real.height // 2
                )
            self.surface.set_clip(self.bounds)
            origin = (origin - _middle(self.real)) * _turn(-self.angle) + _middle(self.surface)
        self.left, self.top = origin.real, origin.imag

    def _to_real(self, point: complex) -> complex:
        return (point - _middle(self.surface)) * _turn(self.angle) + _middle(self.real)

    def _on_real(self, box: Rect) -> Rect:
        corners = box.topleft, box.topright, box.bottomleft, box.bottomright
        points = [self._to_real(complex(*corner)) for corner in corners]
        xs, ys = [pixel(point.real) for point in points], [pixel(point.imag) for point in points]
        return Rect(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))


def _middle(surface: Surface) -> complex:
    return complex(surface.width // 2, surface.height // 2)


def _turn(angle: float) -> complex:
    return complex(cos(angle), sin(angle))
