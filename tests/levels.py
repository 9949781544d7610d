"""Small levels written in a test, and a way to play them."""

from game.formats.level import Level
from game.play.journey import rules
from game.play.journey.components import Happened, Progress, Vitals
from game.play.journey.robot_components import STATES, Robot
from game.play.journey.terrain import Terrain
from game.play.modes import Result
from skykit import Body, Controls, Hero


def level_of(picture, *things, **more):
    rows = picture.split()
    return Level(tuple(row.ljust(max(map(len, rows)), ".") for row in rows), things=things, **more)


class Trial:
    def __init__(self, picture, *things, **options):
        self.world = rules.enter(Terrain(level_of(picture, *things)), **options)
        self.happened, self._held = [], 0
        self.world.subscribe(Happened, lambda event: self.happened.append(event.what))

    body = property(lambda self: self.world.get(self.world.named("courier"), Body))
    courier = property(lambda self: self.world.single(Hero))
    vitals = property(lambda self: self.world.single(Vitals))
    progress = property(lambda self: self.world.single(Progress))
    outcome = property(lambda self: self.world.single(Result).outcome)
    robots = property(lambda self: [robot for _, robot in self.world.query(Robot)])

    @property
    def state(self):
        """Of the first robot."""
        entity = self.world.query(Robot)[0][0]
        [state] = [each for each in STATES if self.world.has(entity, each)]
        return state

    def hold(self, buttons, ticks):
        for _ in range(ticks):
            self.world.step(Controls(buttons, buttons & ~self._held))
            self._held = buttons
        return self

    def until(self, what, buttons=0, ticks=900):
        """Hold some buttons until something has happened, or a condition is true."""
        seen = len(self.happened)
        for _ in range(ticks):
            self.hold(buttons, 1)
            if what() if callable(what) else what in self.happened[seen:]:
                return self
        raise AssertionError(f"still waiting at {self.body.feet()}, after {self.happened}")

    def drop_on_robot(self):
        _, _, robot = self.world.query(Robot, Body)[0]
        self.body.x, self.body.y, self.body.vx, self.body.vy = robot.x + 3, robot.y - 50, 0.0, 300.0
        self.courier.grounded = False
        return self.hold(0, 5)
