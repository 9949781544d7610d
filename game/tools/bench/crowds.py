"""A maker's kinds of work, through public calls only. The benchmark builds this as a project's `main.py`."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from skykit import (
    Animation,
    Body,
    Camera,
    Controls,
    Depth,
    DrawList,
    Look,
    Map,
    Particles,
    Position,
    Project,
    Scene,
    Sheet,
    Sprite,
    Stage,
    World,
    draw_sprites,
    each,
)

WIDTH, HEIGHT, SIDE = 640, 480, 16
BALLS = Sheet("balls", SIDE, SIDE, 4)
FLASH = Animation(BALLS, (0, 1, 2, 3), 100)


@dataclass(slots=True)
class Drift:
    x: float  # units a tick
    y: float


@dataclass(frozen=True)
class Bullet:
    pass


@dataclass(frozen=True)
class Enemy:
    pass


def ball(number: int) -> tuple[float, float, float, float]:
    """Where one starts, and its speed. The peers' programs have the same sum."""
    return number * 37 % 624, number * 91 % 464, number % 7 * 0.5 - 1.75, number % 5 * 0.75 - 1.25


def bounce(world: World) -> None:
    for _, position, velocity in world.query(Position, Drift):
        position.x += velocity.x
        position.y += velocity.y
        if not 0 <= position.x <= WIDTH - SIDE:
            velocity.x = -velocity.x
        if not 0 <= position.y <= HEIGHT - SIDE:
            velocity.y = -velocity.y


@each(Body)
def fly(world: World, entity: int, body: Body) -> None:
    body.move()
    if not (0 <= body.x < WIDTH and 0 <= body.y < HEIGHT):
        world.teleport(entity, body.x % WIDTH, body.y % HEIGHT)


class Crowd(Scene):
    area = (WIDTH, HEIGHT)
    count = 2000

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self.view = self.view.at(WIDTH / 2, HEIGHT / 2)
        self.world = World()
        self.fill()

    def fill(self) -> None:
        """Make the crowd."""

    def tick(self, controls: Controls) -> None:
        self.world.step(controls)

    def draw(self, out: DrawList, blend: float) -> None:
        draw_sprites(self.world, out, self.view, blend)


class Bouncing(Crowd):
    def fill(self) -> None:
        self.world.attach(bounce)
        for number in range(self.count):
            self.add_ball(number)

    def add_ball(self, number: int) -> None:
        x, y, vx, vy = ball(number)
        self.world.spawn(Position(x, y), Drift(vx, vy), self.sprite(number), *self.extras(number))

    def extras(self, number: int) -> list[object]:
        return []

    def sprite(self, number: int) -> Sprite:
        return Sprite(BALLS[number % 4])


class Churning(Bouncing):
    """On each tick the oldest goes, and a new one comes."""

    def tick(self, controls: Controls) -> None:
        self.world.despawn(self.world.query(Position, Drift)[0][0])
        self.add_ball(self.count + self.world.tick)
        super().tick(controls)


class Flashing(Bouncing):
    """They are out of step with each other."""

    def sprite(self, number: int) -> Sprite:
        return Sprite(FLASH, start_ms=-7.0 * number)


class Posed(Bouncing):
    def extras(self, number: int) -> list[object]:
        return [Look(angle=number * 0.1, scale=0.5 + number % 11 / 10, alpha=0.3 + number % 7 / 10)]


class Deep(Bouncing):
    def extras(self, number: int) -> list[object]:
        return [Depth(number / self.count)]


class Sparkling(Crowd):
    """Bursts of a picture, renewed as they die."""

    count = 5000

    def fill(self) -> None:
        self.particles = Particles()

    def animate(self, seconds: float) -> None:
        self.particles.update(seconds)
        for _ in range((self.count - len(self.particles)) // 50):
            x, y = self.world.rng.uniform(0, WIDTH), self.world.rng.uniform(0, HEIGHT)
            life_ms = self.world.rng.uniform(500, 1500)
            self.particles.burst(x, y, 50, shape=FLASH, speed=150, life_ms=life_ms, gravity=100)

    def draw(self, out: DrawList, blend: float) -> None:
        self.particles.draw(out)


class Shooting(Crowd):
    """Five bullets to every two enemies. A bullet that hits is replaced."""

    count = 500

    def fill(self) -> None:
        self.world.attach(fly)
        for _ in range(self.count):
            self.add_body(Bullet(), 4, 300)
        for _ in range(self.count * 2 // 5):
            self.add_body(Enemy(), 12, 40)

    def add_body(self, marker: Bullet | Enemy, side: float, speed: float) -> None:
        between = self.world.rng.uniform
        place, velocity = (between(0, WIDTH), between(0, HEIGHT)), (between(-speed, speed) for _ in "xy")
        body = Body(*place, side, side, *velocity)
        self.world.spawn(body, Sprite(BALLS[0 if isinstance(marker, Bullet) else 1]), marker)

    def tick(self, controls: Controls) -> None:
        super().tick(controls)
        for bullet, _ in self.world.overlaps(Bullet, Enemy):
            self.world.despawn(bullet)
            self.add_body(Bullet(), 4, 300)


class Roaming(Crowd):
    """A body bounces among the walls of a map, and the camera follows it."""

    def fill(self) -> None:
        self.map = Map(self.stage, "wide", solid="Walls")
        self.camera = Camera(margins=None, bounds=self.map.bounds)
        self.body = Body(self.map.width / 2, self.map.height / 2, 12, 12, 310, 230)
        self.hero = self.world.spawn(self.body, Sprite(FLASH))

    def tick(self, controls: Controls) -> None:
        super().tick(controls)
        vx, vy = self.body.vx, self.body.vy
        self.map.move(self.body)
        self.body.vx, self.body.vy = self.body.vx or -vx, self.body.vy or -vy

    def draw(self, out: DrawList, blend: float) -> None:
        self.view = self.camera.follow(self.view, *self.world.drawn_at(self.hero, blend))
        self.map.draw(out, self.view, self.world.time_ms)
        super().draw(out, blend)


class Pathfinding(Crowd):
    """On each tick, a new path from one corner of an open map to the other, round its scattered walls."""

    def fill(self) -> None:
        self.map = Map(self.stage, "open", solid="Walls")
        self.path: list[tuple[float, float]] | None = None

    def tick(self, controls: Controls) -> None:
        start, end = (self.world.rng.integer(2, 20) * SIDE + SIDE / 2 for _ in range(2))
        body = Body(1.5 * SIDE - 6, start - 6, 12, 12)
        self.path = self.map.path(body, self.map.width - 2.5 * SIDE, self.map.height - end)

    def draw(self, out: DrawList, blend: float) -> None:
        shrink = HEIGHT / self.map.height
        if self.path and len(self.path) > 1:
            out.line([length * shrink for point in self.path for length in point], 2, "#ffd166")


class Swarming(Crowd):
    """Places that numpy works out, drawn in one batch."""

    count = 20_000

    def fill(self) -> None:
        self.starts = np.array([ball(number) for number in range(self.count)]).T.copy()

    def draw(self, out: DrawList, blend: float) -> None:
        x, y, vx, vy = self.starts
        self.draw_balls(out, x + vx * (self.world.tick % 60), y + vy * (self.world.tick % 60))

    def draw_balls(self, out: DrawList, xs: Any, ys: Any) -> None:
        out.batch(BALLS[0], xs, ys)


class OneByOne(Swarming):
    def draw_balls(self, out: DrawList, xs: Any, ys: Any) -> None:
        picture = BALLS[0]
        for x, y in zip(xs.tolist(), ys.tolist(), strict=True):
            out.picture(picture, x, y)


PROJECT = Project(
    name="Crowds",
    start="sprites",
    scenes={
        "sprites": Bouncing,
        "churn": Churning,
        "animated": Flashing,
        "posed": Posed,
        "deep": Deep,
        "particles": Sparkling,
        "bullets": Shooting,
        "map": Roaming,
        "path": Pathfinding,
        "batch": Swarming,
        "pictures": OneByOne,
    },
)
