"""The smallest whole game: one component, one system, one scene, and the debug panel."""

from dataclasses import dataclass

from game.scenes.game import Game
from game.scenes.lab.example import Example
from skykit import TICK, Controls, DrawList, Position, Viewport, World, each

RADIUS = 20


@dataclass(slots=True)
class BallVelocity:
    x: float = 400.0  # px/s
    y: float = 400.0


@each(Position, BallVelocity)
def bounce(world: World, entity: int, position: Position, velocity: BallVelocity) -> None:
    view = world.service(Viewport)
    position.x, velocity.x = rebound(position.x + velocity.x * TICK, velocity.x, view.width)
    position.y, velocity.y = rebound(position.y + velocity.y * TICK, velocity.y, view.height)


def rebound(place: float, speed: float, room: float) -> tuple[float, float]:
    if place < RADIUS:
        return RADIUS, abs(speed)
    if place > room - RADIUS:
        return room - RADIUS, -abs(speed)
    return place, speed


class Ball(Example):
    caption = "One component, one system"
    area = (360, 360)
    shows_debug = True

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.world = World([bounce])
        self.world.stopwatch = game.debug.lap
        self.ball = self.world.spawn(Position(100, 100), BallVelocity())

    def tick(self, controls: Controls) -> None:
        position = self.world.get(self.ball, Position)
        self.world.provide(self.view)
        self.world.step(controls)
        self.game.debug.values["ball"] = f"{position.x:.0f}, {position.y:.0f}"

    def draw(self, out: DrawList, blend: float) -> None:
        view = self.view
        view.at(view.width / 2, view.height / 2).enter(out)
        out.gradient(0, 0, view.width, view.height, 0x2D2468, 0x7A4596)
        x, y = self.world.drawn_at(self.ball, blend)
        out.circle(x, y, RADIUS, 0x4499FF)
        out.circle(x - 6, y - 7, 6, 0xFFFFFF, 0.45)
