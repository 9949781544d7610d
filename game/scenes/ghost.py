"""A pale courier that follows a recording's track."""

from collections.abc import Callable

from game.formats.replay import Recording
from game.graphics.courier import GHOST, CourierSprite
from game.play.replays import place_on_track
from game.scenes.style import legible, shadowed_text
from skykit import DrawList, Stage, Viewport


class Ghost:
    def __init__(self, recording: Recording, name: str = "Ghost") -> None:
        self.recording, self.name = recording, name
        self.sprite = CourierSprite()
        self.alpha = 0.5

    def follow(self, tick: float, seconds: float, shown_x: Callable[[float], float] = float) -> None:
        """`shown_x` says where in the view an x of the world is drawn."""
        place = place_on_track(self.recording, tick)
        if place is None:
            self.alpha = max(0.0, self.alpha - seconds)
            return
        x, y, vx, vy = place
        if vx:
            self.sprite.facing = 1 if vx > 0 else -1
        earlier = place_on_track(self.recording, tick - 4) or place
        self.sprite.follow(shown_x(x), y, vx, vy, not vy and abs(earlier[1] - y) < 0.5, seconds)

    def draw(self, out: DrawList, stage: Stage, view: Viewport) -> None:
        if self.alpha:
            self.sprite.draw(out, ghost=True, alpha=self.alpha)
            size = legible(14, stage, view)
            x = self.sprite.x
            if view.sees(x, view.y):  # it may be at the very edge
                x = max(x, view.left + 4 + stage.measure(self.name, 14) * size / 28)
            shadowed_text(out, self.name, x, self.sprite.y - 66 - size / 2, size, GHOST, 1.8 * self.alpha)
