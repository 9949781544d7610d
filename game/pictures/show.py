"""Turns the courier's events into motion and sound, the same way in every mode that it appears in."""

from collections.abc import Callable
from math import sin

from game.pictures.courier import CourierSprite
from game.pictures.cubes import burst, draw_sponge, turned
from game.pictures.effects import Effects
from game.play.courier import TUNING, Cube, Cut, Jumped, Landed, Slashed, in_reach
from game.play.space import Vector
from skykit import Body, DrawList, Hero, Sheet, Viewport, World

CUBE_SIDE = 33.0
CUT_FREEZE_MS = 55.0
GEMS = [Sheet("gem", 32, 32, 8, (16, 16))[frame] for frame in range(8)]
HALO = Sheet("sky", 96, 96, anchor=(48, 48), origin=(320, 192))[0]


class CourierShow:
    def __init__(self, world: World, sound: Callable[[str, float], None]) -> None:
        self.world, self.sound = world, sound
        self.sprite, self.effects = CourierSprite(), Effects()
        self.seconds = 0.0
        self._cuts = self._gems = 0  # in a row, for the rising pitch
        self._last_gem = 0.0
        world.subscribe(Jumped, self._jumped)
        world.subscribe(Landed, self._landed)
        world.subscribe(Slashed, self._slashed)
        world.subscribe(Cut, self._cut)

    @property
    def courier(self) -> tuple[Hero, Body]:
        entity = self.world.named("courier") or 0
        return self.world.get(entity, Hero), self.world.get(entity, Body)

    def animate(self, seconds: float, blend: float) -> None:
        courier, body = self.courier
        sprite = self.sprite
        self.seconds += seconds
        sprite.facing = courier.facing
        sprite.follow(*body.feet(blend), body.vx, body.vy, courier.grounded, seconds)
        if sprite.footfall:
            self.effects.dust(sprite.x - 6 * courier.facing, sprite.y, 1, 20)
            self.sound("step", 0.5)
        self.effects.update(seconds)

    def take_gem(self, x: float, y: float) -> None:
        self._gems = self._gems + 1 if self.seconds - self._last_gem < 0.45 else 0
        self._last_gem = self.seconds
        self.effects.sparks(x, y, 5, 260, 0xFFE9A0, 1.8)
        self.sound(f"gem-{min(self._gems, 4)}", 0.8)

    def draw_cubes(self, out: DrawList, view: Viewport) -> None:
        courier, body = self.courier
        for _, cube in self.world.query(Cube):
            if view.sees(cube.x, cube.y, 48):
                ready = not courier.grounded and in_reach(courier, body, cube.x, cube.y)
                draw_cube(out, cube, self.seconds, ready=ready)

    def draw_courier(self, out: DrawList) -> None:
        self.effects.draw(out)
        self.sprite.draw(out)
        self.effects.draw_words(out)

    def report(self, view: Viewport) -> dict[str, object]:
        """Where the courier and the cubes in view are, for `Scene.report`."""
        x, y = self.courier[1].feet()
        places = [
            view.to_css(cube.x, cube.y) for _, cube in self.world.query(Cube) if view.sees(cube.x, cube.y)
        ]
        return {"hero": {"x": x, "y": y}, "targets": [{"x": x, "y": y} for x, y in places]}

    def _jumped(self, _: Jumped) -> None:
        self.sprite.squash.jump()
        self.effects.dust(*self.courier[1].feet(), 4, 90)
        self.sound("jump", 1)

    def _landed(self, landing: Landed) -> None:
        force = landing.speed / TUNING.fall_speed
        self._cuts = 0
        self.sprite.squash.land(force * 0.65)
        self.effects.dust(*self.courier[1].feet(), 3 + int(5 * force), 190 * force, self.courier[1].vx * 0.3)
        self.sound("land", 0.4 + 0.6 * force)

    def _slashed(self, _: Slashed) -> None:
        self.sprite.slash()
        self.sound("slash", 1)

    def _cut(self, cut: Cut) -> None:
        cube, (courier, body), effects = cut.cube, self.courier, self.effects
        if not courier.grounded:
            self.sprite.flip()
        thrown = (body.vx / 90 + courier.facing, -0.5, 0.0)
        turn = _tumble(cube, self.seconds)
        effects.fragments += burst(
            effects.rng, (cube.x, cube.y, 0), turn, CUBE_SIDE, cube.colour, thrown, 1.5
        )
        effects.sparks(cube.x, cube.y, 8, 720, 0xFFFFFF)
        effects.ring(cube.x, cube.y, 62, cube.colour)
        effects.shake(3.5)
        self.sound(f"cut-{min(self._cuts, 7)}", 1)
        self._cuts += 1


def draw_cube(out: DrawList, cube: Cube, seconds: float, *, ready: bool = False, size: float = 1.0) -> None:
    """A drifting cube. A ring shows while the blade could reach it."""
    x, y = cube.x, cube.y + 2.5 * sin(seconds * 2.2 + cube.x)
    out.picture(HALO, x, y)
    if ready:
        out.circle(x, y, 35, 0xFFFFFF, 0.85, outline=2.2)
    draw_sponge(
        out, (x, y, 0), turned(*_tumble(cube, seconds)), CUBE_SIDE * size, cube.colour, eye=(x, y, 190)
    )


def _tumble(cube: Cube, seconds: float) -> Vector:
    """It spins and rolls about a tilted axis, so it is never seen flat on."""
    return cube.x * 0.37 + seconds * 1.5, 0.62, cube.x * 0.11 + seconds * 0.6
