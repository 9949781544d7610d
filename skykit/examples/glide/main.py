"""Hold to rise, let go to sink. Catch the gems, and keep out of the storms."""

import asyncio
from dataclasses import dataclass

import skykit as sk

SPEED, LIFT, GRAVITY, DRAG = 180.0, -1100.0, 800.0, 2.5  # units/s, units/s² twice, and a share a second
REACH = 160.0  # how far the bird can go above or below the middle

BIRD = sk.Sheet("bird", 64, 64, 5)  # assets/art/bird.svg
FLAP = sk.Animation(BIRD, (0, 1, 2, 3, 2, 1), 55)
GEM = sk.Animation(sk.Sheet("gem", 36, 36, 6), range(6), 90)
STORM = sk.Animation(sk.Sheet("storm", 96, 90, 2, anchor=(48, 40)), (0, 1), 160)
SUN = sk.Sheet("sun", 360, 360, anchor=(180, 180))[0]
SCENERY = (  # from far to near, each with the y of its top
    (sk.Layer.at_depth(sk.Sheet("clouds", 800, 340), 20, drift=-6), -370),
    (sk.Layer.at_depth(sk.Sheet("peaks", 800, 200), 10), -30),
    (sk.Layer.at_depth(sk.Sheet("hills", 800, 140), 3), 75),
    (sk.Layer.at_depth(sk.Sheet("forest", 800, 220), 1), 110),
    (sk.Layer.at_depth(sk.Sheet("pines", 800, 240), 0), 185),
)


@dataclass
class Gem:
    pass


@dataclass
class Storm:
    pass


class Glide(sk.Scene):
    area = (400, 400)  # the least that the window shows
    background = "#123453"

    def __init__(self, stage: sk.Stage) -> None:
        super().__init__(stage)
        self.world = sk.World(seed=stage.new_seed())
        self.body = sk.Body(0, 0, 32, 22)
        self.look = sk.Look()
        self.bird = self.world.spawn(self.body, self.look, sk.Sprite(FLAP, order=1))
        self.sparks, self.shake = sk.Particles(), sk.Shake(stage)
        self.state, self.score, self.filled_to = "ready", 0, 220.0

    def tick(self, controls: sk.Controls) -> None:
        """The rules, sixty times a second."""
        self.world.step(controls)
        while self.filled_to < self.body.x + 1000:
            self.fill_sky()
        if controls.was_pressed("rise") and self.state != "over":
            self.state = "flying"
            self.stage.sound("flap")
        if self.state == "flying":
            self.fly(controls.is_held("rise"))
        elif controls.was_pressed("rise") and not self.world.is_tweening():
            self.stage.open(Glide)

    def fill_sky(self) -> None:
        """Add a row of gems, and a storm above or below it."""
        world, x = self.world, self.filled_to
        y, slope = world.rng.uniform(-100, 100), world.rng.uniform(-16, 16)
        for step in range(4):
            world.spawn(sk.Body(x + 44 * step, y + slope * step, 28, 28), sk.Sprite(GEM), Gem())
        storm_y = y + world.rng.uniform(60, 150) * world.rng.choice((-1, 1))
        world.spawn(sk.Body(x + 250, max(-REACH, min(REACH, storm_y)), 56, 34), sk.Sprite(STORM), Storm())
        self.filled_to += 380
        for entity, body in world.query(sk.Body):
            if body.x < self.body.x - 500:
                world.despawn(entity)

    def fly(self, rising: bool) -> None:
        world, body = self.world, self.body
        body.vx = SPEED + self.score
        body.vy += ((LIFT if rising else GRAVITY) - DRAG * body.vy) * sk.TICK
        body.move()
        if abs(body.y) > REACH:
            body.y, body.vy = max(-REACH, min(REACH, body.y)), 0.0
        self.look.angle += (body.vy / 600 - self.look.angle) / 4
        world.show(self.bird, FLAP if rising else BIRD[1])
        for gem in world.touching(self.bird, Gem):
            self.sparks.burst(*world.drawn_at(gem, 1), 12, ["#ffd23f", "#ffffff"], size=8, speed=160)
            world.despawn(gem)
            self.score += 1
            self.stage.saved.keep_best("best", self.score)
            self.stage.sound("gem")
        if world.touching(self.bird, Storm):
            self.state = "over"
            world.show(self.bird, BIRD[4])
            world.tween(self.bird, 800, "easeInBack", y=self.view.height, angle=7)
            self.sparks.burst(body.centre_x, body.centre_y, 24, ["#ff5a5f", "#8ff3ff"], size=9, speed=260)
            self.shake.start(9, 400)
            self.stage.sound("crash")

    def animate(self, seconds: float) -> None:
        self.sparks.update(seconds)
        self.shake.update(seconds)

    def draw(self, out: sk.DrawList, blend: float) -> None:
        """The picture, from back to front, once for each frame of the display."""
        bird_x, _ = self.world.drawn_at(self.bird, blend)
        self.view = self.view.at(bird_x + self.view.width * 0.3, 0)
        view = self.shake.apply(self.view)
        view.enter(out)
        out.gradient(view.left - 1, view.top - 1, view.width + 2, -view.top - 58, "#3468d0", "#b0a4ec")
        out.gradient(view.left - 1, -60, view.width + 2, 220, "#b0a4ec", "#ffe0a0")
        out.picture(SUN, view.x + view.width * 0.25, 10)
        for layer, top in SCENERY:
            layer.draw(out, view, top - view.top, self.world.time_ms / 1000)
        sk.draw_sprites(self.world, out, view, blend)
        self.sparks.draw(out)
        self.draw_words(out)

    def draw_words(self, out: sk.DrawList) -> None:
        x, top = self.view.x, self.view.top + self.view.height * 0.12
        title = self.stage.project.name if self.state == "ready" else self.score
        out.text(title, x, top + 3, 56, "#23407f", 0.5, align=0.5)
        out.text(title, x, top, 56, "#ffffff", align=0.5)
        if self.state != "flying":
            key = "the screen" if self.stage.device == "touch" else self.stage.key_name("rise")
            best = self.stage.saved.get("best", 0)
            retry = "Tap" if self.stage.device == "touch" else f"Press {key}"
            hint = f"Hold {key} to rise" if self.state == "ready" else f"Best {best}. {retry} to retry"
            width = self.stage.measure(hint, 18) + 36
            out.rect(x - width / 2, top + 42, width, 36, "#123453", 0.7, radius=18)
            out.text(hint, x, top + 60, 18, "#ffffff", align=0.5)

    def report(self) -> dict[str, object]:
        """What a test, or `skykit.state()` in the page, can see."""
        return {"state": self.state, "score": self.score, "hero": self.view.to_css(self.body.x, self.body.y)}


PROJECT = sk.Project(
    name="Glide",
    start=Glide,
    actions={"rise": ("Space", "ArrowUp", "Pointer", "PadA")},  # "Pointer" is the mouse or a finger
    colours=sk.Theme(panel=0x123453, button=0x256A85, accent=0xFFD23F),
)

if __name__ == "__main__":
    asyncio.run(sk.play(PROJECT))
