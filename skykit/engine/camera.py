"""A camera that follows a subject. It belongs to the picture: rules never read it."""

from dataclasses import dataclass
from math import exp

from skykit.engine.viewport import Viewport

_LEAD_LAG = 0.6  # s; slow, so that a quick turn does not swing the view


@dataclass(slots=True)
class Camera:
    margins: tuple[float, float, float, float] = (200, 100, 400, 100)  # left, top, right, bottom
    bounds: tuple[float, float, float, float] | None = None  # the world's left, top, right, bottom
    lag_x: float = 0.0  # s for the view to close two thirds of the way to where it should be
    lag_y: float = 0.0
    look_ahead: float = 0.0  # how far the subject is led in the direction that it faces
    lead: float = 0.0
    left: float = 0.0
    top: float = 0.0

    def follow(
        self, view: Viewport, x: float, y: float, seconds: float | None = None, facing: int = 0
    ) -> Viewport:
        """Move just enough to keep (x, y) inside the margins. With no `seconds`, catch up at once."""
        self.lead = _ease(self.lead, facing * self.look_ahead, _LEAD_LAG, seconds)
        x += self.lead
        left, top, right, bottom = self.margins
        wanted_left = min(max(self.left, x - (view.width - right)), x - left)
        wanted_top = min(max(self.top, y - (view.height - bottom)), y - top)
        if self.bounds:
            left, top, right, bottom = self.bounds
            wanted_left = max(left, min(wanted_left, right - view.width))
            wanted_top = max(top, min(wanted_top, bottom - view.height))
        self.left = _ease(self.left, wanted_left, self.lag_x, seconds)
        self.top = _ease(self.top, wanted_top, self.lag_y, seconds)
        return view.at(self.left + view.width / 2, self.top + view.height / 2)


def _ease(now: float, wanted: float, lag: float, seconds: float | None) -> float:
    return wanted + (now - wanted) * exp(-seconds / lag) if lag and seconds is not None else wanted
