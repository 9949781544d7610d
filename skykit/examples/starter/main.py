"""Roll about, and collect the stars. Change a number and save, and the game carries on with it."""

import asyncio
from math import cos, dist, pi, sin

from skykit import TICK, Controls, DrawList, Project, Rng, Scene, Stage, play

PUSH, DRAG = 1400.0, 3.5  # units a second, each second; and the share of speed lost each second
RADIUS, EDGE = 18.0, 170.0


class Field(Scene):
    area = (400, 440)  # the least that the window shows, with (0, 0) in the middle
    touch = ("move",)  # a stick under the thumb, on a phone

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self.rng = Rng(stage.new_seed())
        self.x = self.y = self.speed_x = self.speed_y = 0.0
        self.star = (110.0, 0.0)
        self.score = self.ticks = 0

    def tick(self, controls: Controls) -> None:
        """The rules, sixty times a second."""
        self.ticks += 1
        steer_x, steer_y = controls.move
        self.speed_x += (steer_x * PUSH - self.speed_x * DRAG) * TICK
        self.speed_y += (steer_y * PUSH - self.speed_y * DRAG) * TICK
        self.x = max(-EDGE, min(EDGE, self.x + self.speed_x * TICK))
        self.y = max(-EDGE, min(EDGE, self.y + self.speed_y * TICK))
        if dist((self.x, self.y), self.star) < RADIUS + 14:
            self.score += 1
            self.stage.saved.keep_best("best", self.score)
            while dist((self.x, self.y), self.star) < 150:
                self.star = (self.rng.uniform(-150, 150), self.rng.uniform(-150, 150))

    def draw(self, out: DrawList, blend: float) -> None:
        """The picture, once for each frame of the display."""
        side = 2 * (EDGE + RADIUS)
        out.rect(-side / 2, -side / 2, side, side, "#2f2566", radius=RADIUS)
        out.polygon(star_points(*self.star, turn=self.ticks / 40), "#ffcf8a")
        out.circle(self.x, self.y, RADIUS, "#35e0c8")
        for eye in -6, 6:
            out.circle(self.x + eye + self.speed_x / 70, self.y - 3 + self.speed_y / 70, 3, "#1d1640")
        best = self.stage.saved.get("best", 0)
        out.text(f"Stars {self.score}    Best {best}", 0, -side / 2 - 16, 20, "#ffffff", align=0.5)


def star_points(x: float, y: float, turn: float) -> list[float]:
    points: list[float] = []
    for corner in range(10):
        reach, angle = (8 if corner % 2 else 17), turn + corner * pi / 5
        points += (x + reach * cos(angle), y + reach * sin(angle))
    return points


PROJECT = Project(name="Starter", start=Field)

if __name__ == "__main__":
    asyncio.run(play(PROJECT))
