"""A pale courier that follows a recording's track."""

from game.formats.replay import Recording
from game.pictures.courier import GHOST, CourierSprite
from game.play.replays import place_on_track
from skykit import DrawList


class Ghost:
    def __init__(self, recording: Recording, name: str = "Ghost") -> None:
        self.recording, self.name = recording, name
        self.sprite = CourierSprite()
        self.alpha = 0.5

    def follow(self, tick: float, seconds: float) -> None:
        place = place_on_track(self.recording, tick)
        if place is None:
            self.alpha = max(0.0, self.alpha - seconds)
            return
        x, y, vx, vy = place
        if vx:
            self.sprite.facing = 1 if vx > 0 else -1
        earlier = place_on_track(self.recording, tick - 4) or place
        self.sprite.follow(x, y, vx, vy, not vy and abs(earlier[1] - y) < 0.5, seconds)

    def draw(self, out: DrawList) -> None:
        if self.alpha:
            self.sprite.draw(out, ghost=True, alpha=self.alpha)
            out.text(self.name, self.sprite.x, self.sprite.y - 74, 13, GHOST, 1.6 * self.alpha, 0.5)
