"""The courier's sprite, and the effects and sounds for its events. Each mode's view builds on it."""

from collections.abc import Sequence
from math import hypot

from game.graphics.cargo import CUBE_SIDE, STEEL, tumble
from game.graphics.city.life import RoofLife
from game.graphics.city.props import Rooftop
from game.graphics.courier import CourierSprite, feet_at
from game.graphics.effects import Effects
from game.graphics.lighting import CUBE_REACH, Lighting
from game.graphics.sounds import WorldSounds
from game.play.courier import TUNING, Cube, Cut, Jumped, Landed, Slashed
from skykit import TICK_MS, Animation, Body, DrawList, Hero, Sheet, Viewport, World

CUT_FREEZE_MS = 55.0
GEM = Animation(Sheet("gem", 32, 32, 8, (16, 16)), range(8), 5 * TICK_MS)
GEMS = GEM.pictures
_EARSHOT = 240.0  # px from the courier at which a thing is wholly to one side


class CourierEffects:
    def __init__(self, world: World, sounds: WorldSounds) -> None:
        self.world, self.sounds = world, sounds
        self.sprite, self.effects = CourierSprite(), Effects()
        self.life, self.lighting = RoofLife(), Lighting(world, self.sprite)
        self.seconds = 0.0
        self.cuts_in_a_row = self._gems = 0  # in a row, for the rising pitch
        self._last_gem = self._last_birds = 0.0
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
        x, y = feet_at(self.world, self.world.named("courier") or 0, blend)
        sprite.follow(x, y, body.vx, body.vy, courier.grounded, seconds)
        if sprite.footfall:
            self.effects.dust(sprite.x - 6 * courier.facing, sprite.y, 1, 20)
            self.sounds.step()
        self.effects.update(seconds)

    def shown_x(self, x: float) -> float:
        """Where in the view something at this x of the world is drawn."""
        return x

    @property
    def airspeed(self) -> float:
        """In px/s. Rising and falling count for less, or every hop would be a gale."""
        body = self.courier[1]
        return hypot(body.vx, 0.6 * body.vy)

    def side_of(self, x: float) -> float:
        """Where the courier hears something that is at this x of the world."""
        return (x - self.courier[1].centre_x) / _EARSHOT

    def light_up(self, view: Viewport, rooftops: Sequence[Rooftop], dark: float) -> None:
        """Move what lives on the roofs, and work out the light. `view` is the one that they are drawn in."""
        feet, x_scale = (self.sprite.x - self.shown_x(0), self.sprite.y), self.lighting.x_scale
        self.life.update(rooftops, feet, self.seconds)
        if self.life.startled and self.seconds - self._last_birds > 0.5:  # a flock makes one sound
            self._last_birds = self.seconds
            self.sounds.play("wings", side=self.life.startled[0] / _EARSHOT)
        cubes = (
            cube for _, cube in self.world.query(Cube) if view.sees(cube.x * x_scale, cube.y, CUBE_REACH)
        )
        self.lighting.update(self.seconds, dark, feet, self.life.lamps, cubes)

    def take_gem(self, x: float, y: float) -> None:
        self._gems = self._gems + 1 if self.seconds - self._last_gem < 0.45 else 0
        self._last_gem = self.seconds
        self.effects.sparks(x, y, 5, 260, 0xFFE9A0, 1.8)
        self.sounds.gem(self._gems, self.side_of(x))

    def draw_courier(self, out: DrawList, *, steady: bool = False) -> None:
        self.effects.draw(out, steady=steady)
        self.effects.draw_words(out)
        self.sprite.draw(out)  # last, since it falls back through its own words

    def report(self, view: Viewport) -> dict[str, object]:
        """Where the courier and the cubes in view are, for `Scene.report`."""
        x, y = self.courier[1].feet()
        places = [
            view.to_css(self.shown_x(cube.x), cube.y)
            for _, cube in self.world.query(Cube)
            if view.sees(self.shown_x(cube.x), cube.y)
        ]
        return {"hero": {"x": x, "y": y}, "targets": [{"x": x, "y": y} for x, y in places]}

    def _jumped(self, _: Jumped) -> None:
        self.sprite.squash.jump()
        self.effects.dust(*self.courier[1].feet(), 4, 90)
        self.sounds.play("jump")

    def _landed(self, landing: Landed) -> None:
        force = landing.speed / TUNING.fall_speed
        self.cuts_in_a_row = 0
        self.sprite.squash.land(force * 0.65)
        self.effects.dust(*self.courier[1].feet(), 3 + int(5 * force), 190 * force, self.courier[1].vx * 0.3)
        self.sounds.play("land", 0.4 + 0.6 * force)

    def _slashed(self, _: Slashed) -> None:
        self.sprite.slash()
        self.sounds.play("slash")

    def _cut(self, cut: Cut) -> None:
        cube, (courier, body), effects = cut.cube, self.courier, self.effects
        side = self.side_of(cube.x)
        if not courier.grounded and cube.kind not in ("dash", "double"):
            self.sprite.flip()
        if cube.kind == "double":  # only its cage breaks
            effects.sparks(cube.x, cube.y, 12, 620, STEEL, 3.2)
            self.sounds.play("clang", 0.7, side)
        elif cut.grade == "perfect":
            effects.split(cube, self.seconds, body.vx)
        else:
            thrown, turn = (body.vx / 90 + courier.facing, -0.5), tumble(cube, self.seconds)
            force = 0.6 if cut.grade == "graze" else 1.5
            effects.shatter(cube.x, cube.y, turn, CUBE_SIDE, cube.colour, thrown, force)
        if cut.grade == "graze":
            self.sounds.play("graze", side=side)
            return
        link = self.cuts_in_a_row
        self.cuts_in_a_row += 1
        effects.shake(3.5)
        self.sounds.cut(link, side)
        if cut.grade == "perfect":
            effects.streak(cube.x, cube.y, 96, -52, 2.6)
            effects.ring(cube.x, cube.y, 110, 0xFFE9A0, start=0.56)
            self.sounds.perfect(link, side)
        else:
            effects.sparks(cube.x, cube.y, 8, 720, 0xFFFFFF)
            effects.ring(cube.x, cube.y, 62, cube.colour)
