"""The second half of a double click, which must not land on the screen that the first half opened.

A quick one is ignored wherever it lands. A slow one may be meant, so it is ignored only if it would destroy
something, and the player is asked to press again.
"""

from math import dist

from skykit.engine.app.scene import Scene
from skykit.engine.app.stage import Stage
from skykit.engine.events import Pointer

REPEAT_MS, REPEAT_DISTANCE = 400.0, 24.0  # CSS px
SLOW_REPEAT_MS = 3000.0

_Target = tuple[type[Scene], str]  # a destructive element, named so that it outlasts a new layout


class DoubleTapGuard:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._place = (0.0, 0.0)  # of the last press
        self._target: _Target | None = None  # that it landed on
        self._quick_left_ms = self._slow_left_ms = 0.0
        self._ignored: set[int] = set()

    @property
    def place(self) -> tuple[float, float] | None:
        """Where a press may be ignored just now."""
        is_guarded = self._quick_left_ms > 0 or (self._slow_left_ms > 0 and self._is_near_a_new_target())
        return self._place if is_guarded else None

    def expect(self, x: float, y: float) -> None:
        """A press here has just changed the screen."""
        self._place, self._quick_left_ms = (x, y), REPEAT_MS

    def pass_time(self, ms: float) -> None:
        self._quick_left_ms -= ms
        self._slow_left_ms -= ms

    def note(self, event: Pointer) -> None:
        """This reaches the scene, and so may be the first half of a double click."""
        if event.phase == "down":
            self._place, self._target = (event.x, event.y), self._target_under(event)
            self._quick_left_ms, self._slow_left_ms = 0.0, SLOW_REPEAT_MS

    def ignores(self, event: Pointer) -> bool:
        """Whether this is part of such a press, up to its release."""
        if event.phase == "down":
            self._ignored.discard(event.id)
            is_near = dist(self._place, (event.x, event.y)) < REPEAT_DISTANCE
            if is_near and (self._quick_left_ms > 0 or self._asks_again(event)):
                self._ignored.add(event.id)
        ignored = event.id in self._ignored
        if event.phase in ("up", "cancel"):
            self._ignored.discard(event.id)
        return ignored

    def _asks_again(self, event: Pointer) -> bool:
        if self._slow_left_ms <= 0 or event.button or self._target_under(event) in (None, self._target):
            return False
        self.note(event)
        self.expect(event.x, event.y)
        _ = self._stage.gettext
        if event.touch:
            self._stage.say(_("That looked like a double tap. Tap again if you meant it."))
        else:
            self._stage.say(_("That looked like a double click. Click again if you meant it."))
        return True

    def _target_under(self, event: Pointer) -> _Target | None:
        scene, point = self._stage.scenes[-1], self._stage.ui.to_scene(event.x, event.y)
        buttons = scene.gui.buttons
        for element in reversed(scene.gui.elements):
            if element.contains(*point) and (element.destructive or element in buttons):
                return (type(scene), element.text) if element.destructive else None
        return None

    def _is_near_a_new_target(self) -> bool:
        scene, ui = self._stage.scenes[-1], self._stage.ui
        (x, y), reach = ui.to_scene(*self._place), REPEAT_DISTANCE / ui.scale
        return any(
            each.destructive
            and (type(scene), each.text) != self._target
            and -reach < x - each.x < each.width + reach
            and -reach < y - each.y < each.height + reach
            for each in scene.gui.elements
        )
