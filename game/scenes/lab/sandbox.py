"""The hero controller with its default tuning: a tick is steer, leap, travel."""

from game.graphics.courier import CourierSprite, feet_at
from game.graphics.skyline import Skyline
from game.scenes.game import Game
from game.scenes.lab.example import Playable
from game.scenes.style import NIGHT, TEAL
from skykit import A, B, Body, Box, Camera, Controls, DrawList, Hero, Tuning, World, each, leap, steer, travel

WIDTH, HEIGHT, FLOOR = 960, 544, 500
TUNING = Tuning()
SOLIDS = (Box(0, FLOOR, WIDTH, HEIGHT), Box(-32, -1000, 0, HEIGHT), Box(WIDTH, -1000, WIDTH + 32, HEIGHT))


@each(Hero, Body)
def move_hero(world: World, entity: int, hero: Hero, body: Body) -> None:
    controls = world.controls
    steer(hero, body, TUNING, controls.direction, bool(controls.held & B))
    leap(hero, body, TUNING, bool(controls.pressed & A), bool(controls.held & A))
    travel(hero, body, TUNING, SOLIDS)


class Sandbox(Playable):
    caption = "The hero controller"
    hint = "Move with {move}, jump with {jump}, run with {slash}"
    shows_debug = True

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.world = World([move_hero])
        self.world.stopwatch = game.debug.lap
        self.hero, self.body = Hero(), Body(400, 232, 32, 32)  # the lower half of a 32x64 frame at (400, 200)
        self.entity = self.world.spawn(self.hero, self.body)
        self.sprite, self.skyline, self.camera = CourierSprite(), Skyline(), Camera((200, 60, 200, 0))

    def tick(self, controls: Controls) -> None:
        self.world.step(controls)
        self.game.debug.values["speed"] = f"{self.body.vx:.0f}, {self.body.vy:.0f}"

    def animate(self, seconds: float) -> None:
        super().animate(seconds)
        body, self.sprite.facing = self.body, self.hero.facing
        x, y = feet_at(self.world, self.entity, self.ticker.blend)
        self.sprite.follow(x, y, body.vx, body.vy, self.hero.grounded, seconds)
        self.skyline.seconds += seconds
        bottom, spare = HEIGHT + self.hidden_height, max(0.0, self.view.width - WIDTH) / 2
        self.camera.bounds = (-spare, -1e6, WIDTH + spare, bottom)
        self.view = self.camera.follow(self.view, self.sprite.x, bottom)

    def draw(self, out: DrawList, blend: float) -> None:
        view = self.view
        self.skyline.draw(out, view.screen, view.x)
        view.enter(out)
        out.rect(view.left - 1, FLOOR, view.width + 2, view.height, NIGHT)
        out.rect(0, FLOOR, WIDTH, 4, TEAL)
        self.sprite.draw(out)
        self.draw_controls(out)

    def report(self) -> dict[str, object]:
        return {"hero": dict(zip("xy", self.body.feet(), strict=True))}
