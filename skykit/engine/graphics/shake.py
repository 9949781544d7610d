"""Screen shake. It is only seen, so it stays out of the world and its snapshots."""

from math import cos, sin
from typing import Protocol

from skykit.engine.events import Preferences
from skykit.engine.graphics.viewport import Viewport


class HasPreferences(Protocol):
    """The `Stage`."""

    preferences: Preferences


class Shake:
    """Jolts the view. Call `update` from `Scene.animate`, and draw with `shake.apply(view)`.

    Given the stage, it keeps still for a player who has asked for reduced motion.
    """

    def __init__(self, stage: HasPreferences | None = None) -> None:
        self._stage = stage
        self._distance = self._fading = self._seconds = 0.0

    def start(self, distance: float, ms: float = 250.0) -> None:
        """Shake by up to `distance` units, dying away over `ms`. It never weakens a stronger shake."""
        if distance > self._distance and ms > 0:
            self._distance, self._fading = distance, distance / ms * 1000

    def update(self, seconds: float) -> None:
        """Let time pass."""
        self._seconds += seconds
        self._distance = max(0.0, self._distance - self._fading * seconds)

    @property
    def offset(self) -> tuple[float, float]:
        """How far the view is from its place just now."""
        if self._stage and self._stage.preferences.reduced_motion:
            return 0.0, 0.0
        return self._distance * sin(self._seconds * 90), self._distance * cos(self._seconds * 71)

    def apply(self, view: Viewport) -> Viewport:
        """The view, moved by the offset. Draw with it, and leave `Scene.view` as it was."""
        x, y = self.offset
        return view.at(view.x + x, view.y + y)
