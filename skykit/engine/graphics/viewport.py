"""The three spaces (CSS pixels, device pixels and a scene's own units) and the way between them."""

from dataclasses import dataclass
from math import floor, inf

from skykit.engine.events import Resized
from skykit.engine.graphics.draw_list import DrawList
from skykit.engine.graphics.transform import art_zoom


@dataclass(frozen=True, slots=True)
class Viewport:
    """The window as a scene sees it: `width` by `height` units, centred on (x, y)."""

    screen: Resized
    scale: float  # CSS px per unit
    width: float
    height: float
    x: float = 0.0
    y: float = 0.0
    zoom: float = 1.0  # from `zoomed`; the scale and the size already include it

    @classmethod
    def fit(
        cls, screen: Resized, width: float = 0, height: float = 0, *, grid: int = 0, widest: float = 0
    ) -> "Viewport":
        """Show at least this area; a window of another shape sees more, up to `widest` units across.

        With a `grid`, that many units are a whole number of device pixels, so tiles meet exactly.
        """
        scale = min(size / need for size, need in ((screen.width, width), (screen.height, height)) if need)
        if widest:
            scale = max(scale, screen.width / widest)
        if grid:
            step = grid * screen.pixel_ratio
            scale = max(1, floor(scale * step + 1e-9)) / step
        return cls(screen, scale, screen.width / scale, screen.height / scale)

    @classmethod
    def for_interface(cls, screen: Resized) -> "Viewport":
        """(0, 0) at the top left. It is at least 320 units each way, and on any phone 44 suit a finger."""
        shorter = min(screen.width, screen.height)
        scale = max(min(1.0, shorter / 320), shorter / 500)
        width, height = screen.width / scale, screen.height / scale
        return cls(screen, scale, width, height, width / 2, height / 2)

    def at(self, x: float, y: float) -> "Viewport":
        """The same view, centred on another point."""
        return Viewport(self.screen, self.scale, self.width, self.height, x, y, self.zoom)

    def zoomed(self, zoom: float, about: tuple[float, float] | None = None) -> "Viewport":
        """The view at this zoom, where 1 is as it was fitted. The point `about`, or the middle, stays still.

        Keep the result as `Scene.view`, and pointers arrive in its units.
        """
        if not 0 < zoom < inf:
            raise ValueError(f"a zoom must be above 0, not {zoom}")
        if zoom == self.zoom:
            return self
        (x, y), shrink = about or (self.x, self.y), self.zoom / zoom
        middle = x + (self.x - x) * shrink, y + (self.y - y) * shrink
        return Viewport(
            self.screen, self.scale / shrink, self.width * shrink, self.height * shrink, *middle, zoom
        )

    @property
    def pixel_scale(self) -> float:
        """Device pixels per unit."""
        return self.scale * self.screen.pixel_ratio

    @property
    def art_scale(self) -> float:
        # What pictures are rasterised at. It is rounded, so that zooming leaves no trace in it.
        return self.pixel_scale if self.zoom == 1 else round(self.pixel_scale / self.stretch, 9)

    @property
    def stretch(self) -> float:
        return 1.0 if self.zoom == 1 else self.zoom / art_zoom(self.zoom)

    @property
    def left(self) -> float:
        """The x at the window's left edge."""
        return self.x - self.width / 2

    @property
    def top(self) -> float:
        """The y at the window's top edge."""
        return self.y - self.height / 2

    @property
    def safe(self) -> tuple[float, float, float, float]:
        """The left, top, right and bottom of what no notch or rounded corner hides."""
        left, top, right, bottom = (inset / self.scale for inset in self.screen.insets)
        return (
            self.left + left,
            self.top + top,
            self.left + self.width - right,
            self.top + self.height - bottom,
        )

    def to_scene(self, css_x: float, css_y: float) -> tuple[float, float]:
        """From CSS pixels in the window to the scene's units."""
        return css_x / self.scale + self.left, css_y / self.scale + self.top

    def to_css(self, x: float, y: float) -> tuple[float, float]:
        """From the scene's units to CSS pixels in the window."""
        return (x - self.left) * self.scale, (y - self.top) * self.scale

    def sees(self, x: float, y: float, margin: float = 0.0) -> bool:
        """Whether a point is in view, or within `margin` of it."""
        return abs(x - self.x) <= self.width / 2 + margin and abs(y - self.y) <= self.height / 2 + margin

    def enter(self, out: DrawList) -> None:
        """Draw in this view's units from here on. A whole-pixel origin keeps still things in step."""
        scale = self.art_scale
        out.space(scale, floor(0.5 - self.left * scale), floor(0.5 - self.top * scale), stretch=self.stretch)
