"""A camera that follows a subject. It is only for drawing: rules never read it."""

from dataclasses import dataclass, field
from math import exp

from skykit.engine.graphics.viewport import Viewport
from skykit.engine.old_journals import IS_VERSION_1

_LEAD_LAG = 0.6  # s; slow, so that a quick turn does not swing the view


@dataclass(slots=True)
class Camera:
    """Moves a view after a subject. Call `follow` from `Scene.animate` or `Scene.draw`.

    The subject is kept at least `margins` from the view's left, top, right and bottom or, with None, in its
    middle. Margins that do not fit the view shrink in proportion. The view stays within `bounds`, such as a
    map's. It starts on its subject, unless given a `left` or a `top`. It then takes `lag_x` and `lag_y`
    seconds to close two thirds of the way, and leads by `look_ahead` in the direction that the subject faces.
    Set `zoom`, in any frame, to zoom about the subject; the margins keep their size on the screen.
    """

    margins: tuple[float, float, float, float] | None = (200, 100, 400, 100)
    bounds: tuple[float, float, float, float] | None = None  # left, top, right, bottom
    lag_x: float = 0.0
    lag_y: float = 0.0
    look_ahead: float = 0.0
    lead: float = 0.0
    left: float = 0.0
    top: float = 0.0
    zoom: float | None = field(default=None, kw_only=True)
    _has_started: bool = field(default=False, init=False, repr=False, compare=False)

    def follow(
        self, view: Viewport, x: float, y: float, seconds: float | None = None, facing: int = 0
    ) -> Viewport:
        """The view, moved just enough to keep (x, y) in the margins. With no `seconds`, it does not lag."""
        if self.zoom is not None and self.zoom != view.zoom:
            if self._has_started:
                view = view.at(self.left + view.width / 2, self.top + view.height / 2)
            view = view.zoomed(self.zoom, (x, y))
            if self._has_started:
                self.left, self.top = view.left, view.top
        margins = self.margins and [margin / view.zoom for margin in self.margins]
        left, top, right, bottom = margins or (view.width / 2, view.height / 2) * 2
        if not IS_VERSION_1.get():
            (left, right), (top, bottom) = _fitted(left, right, view.width), _fitted(top, bottom, view.height)
            if not (self._has_started or self.left or self.top):
                seconds = None
        self._has_started = True
        self.lead = _ease(self.lead, facing * self.look_ahead, _LEAD_LAG, seconds)
        x += self.lead
        wanted_left = min(max(self.left, x - (view.width - right)), x - left)
        wanted_top = min(max(self.top, y - (view.height - bottom)), y - top)
        if self.bounds:
            left, top, right, bottom = self.bounds
            wanted_left = max(left, min(wanted_left, right - view.width))
            wanted_top = max(top, min(wanted_top, bottom - view.height))
            if not self.margins:  # a world that is smaller than the view goes in its middle too
                wanted_left -= max(0, view.width - (right - left)) / 2
                wanted_top -= max(0, view.height - (bottom - top)) / 2
        self.left = _ease(self.left, wanted_left, self.lag_x, seconds)
        self.top = _ease(self.top, wanted_top, self.lag_y, seconds)
        return view.at(self.left + view.width / 2, self.top + view.height / 2)


def _fitted(near: float, far: float, length: float) -> tuple[float, float]:
    share = length / (near + far) if near + far > length else 1.0
    return near * share, far * share


def _ease(now: float, wanted: float, lag: float, seconds: float | None) -> float:
    return wanted + (now - wanted) * exp(-seconds / lag) if lag and seconds is not None else wanted
