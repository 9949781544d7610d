"""Dust, sparks, rings, fragments and floating words. They are only seen, so they stay out of the rules."""

from dataclasses import dataclass
from math import hypot, pi
from typing import Any

from game.formats.level import Point
from game.graphics.cubes import Fragment, burst, draw_block, turned
from game.graphics.halves import HALF_SECONDS, Half, halves_of
from game.identity import NIGHT
from game.play.courier import Cube
from game.play.space import Vector
from skykit import TICK, DrawList, Look, Particles, Position, Rng, Shake, Viewport, World

FRAGMENT_TICKS = 48
_DRAG = 6.3  # a tenth of a particle's speed goes in each tick
_SHAKE_FADE = 30.0  # units/s


@dataclass(slots=True)
class Ring:
    radius: float
    width: float
    colour: int


@dataclass(slots=True)
class Flash:
    reach_x: float
    reach_y: float
    width: float


@dataclass(slots=True)
class Word:
    text: str
    size: float
    colour: int


class Effects:
    """Rings, words and the like are entities with tweens, in a world of their own that steps once a frame."""

    def __init__(self) -> None:
        self.rng, self.world = Rng(1), World()
        self.fragments: list[Fragment] = []
        self._particles, self._shake = Particles(1), Shake()

    def shaken(self, view: Viewport, steady: bool) -> Viewport:
        x, y = self._shake.offset
        return view if steady else view.at(view.x + x, view.y + y)

    def shake(self, distance: float) -> None:
        self._shake.start(distance, 1000 * distance / _SHAKE_FADE)

    def dust(self, x: float, y: float, count: int, spread: float, drift: float = 0.0) -> None:
        """Puffs that roll along the ground, to either side."""
        for angle, share in ((0.0, (count + 1) // 2), (pi, count // 2)):
            self._particles.burst(
                x, y - 2, share, 0xEDE4FF, size=9, speed=spread, life_ms=420, angle=angle, spread=0.3,
                vx=drift, vy=-28, drag=_DRAG, alpha=0.6,
            )  # fmt: skip

    def sparks(self, x: float, y: float, count: int, speed: float, colour: int, width: float = 2.2) -> None:
        self._particles.burst(
            x, y, count, colour, shape="spark", size=width, speed=speed, life_ms=300, gravity=1080, drag=_DRAG
        )

    def confetti(self, x: float, y: float, colours: list[int], drift: float = 0.0) -> None:
        self._particles.burst(
            x, y, 36, colours, shape="square", size=7, speed=560, life_ms=1300, angle=-pi / 2, spread=1.5,
            vx=drift, gravity=520, drag=1.6,
        )  # fmt: skip

    def shatter(
        self,
        x: float,
        y: float,
        turn: Vector,
        side: float,
        colour: int,
        speed: Point,
        force: float = 1,
        every: int = 1,
    ) -> None:
        """Break a cube into fragments, and keep one in `every`."""
        self.fragments += burst(self.rng, (x, y, 0), turn, side, colour, (*speed, 0), force)[::every]

    def split(self, cube: Cube, seconds: float, vx: float) -> None:
        for half in halves_of(cube, seconds, vx):
            self._spawn(1000 * HALF_SECONDS, half, age=HALF_SECONDS)

    def ring(self, x: float, y: float, radius: float, colour: int, start: float = 0.35) -> None:
        """It grows from the share `start` of its radius."""
        ring = Ring(radius * start, 1 + min(4.5, radius * 0.08), colour)
        entity = self._spawn(280, Position(x, y), ring, Look(), alpha=0, width=1)
        self.world.tween(entity, 280, "easeOutCubic", radius=radius)

    def streak(self, x: float, y: float, reach_x: float, reach_y: float, width: float) -> None:
        """A flash along a cut, this far to either side of it."""
        self._spawn(200, Position(x, y), Flash(reach_x, reach_y, width), width=0)

    def word(self, text: str, x: float, y: float, size: float, colour: int, drift: float = 0.0) -> None:
        """It takes the place of any word that it would be written over."""
        for entity, at, old in self.world.query(Position, Word):
            reach = 0.28 * (size * len(text) + old.size * len(old.text))
            if abs(at.x - x) < reach and abs(at.y - y) < 1.6 * size:
                self.world.despawn(entity)
        word = Position(x, y), Word(text, size, colour), Look(alpha=3)  # it fades only in its last third
        self._spawn(800, *word, x=x + 0.8 * drift, y=y - 1.6 * size, alpha=0)

    def update(self, seconds: float) -> None:
        self._shake.update(seconds)
        self._particles.update(seconds)
        self.world.speed = seconds / TICK
        self.world.step()
        for fragment in self.fragments:
            fragment.fly(seconds * 60, gravity=0.2)
        self.fragments = [each for each in self.fragments if each.age < FRAGMENT_TICKS]

    def draw(self, out: DrawList, *, steady: bool = False) -> None:
        """`steady` is for reduced motion, and has no flashes."""
        for part in self.fragments:
            side = part.side * min(1.0, 1.25 * (1 - part.age / FRAGMENT_TICKS))
            draw_block(out, part.x, part.y, turned(part.turn_x, part.turn_y), side, part.colour)
        for _, half in self.world.query(Half):
            half.draw(out)
        self._particles.draw(out)
        for _, at, flash in () if steady else self.world.query(Position, Flash):
            across = flash.width / (hypot(flash.reach_x, flash.reach_y) or 1)
            tips = ((flash.reach_x, flash.reach_y), (-flash.reach_y * across, flash.reach_x * across))
            out.polygon([(at.x + way * x, at.y + way * y) for way in (1, -1) for x, y in tips], 0xFFFFFF)
        for _, at, ring, look in self.world.query(Position, Ring, Look):
            out.circle(at.x, at.y, ring.radius, ring.colour, look.alpha, outline=ring.width)

    def draw_words(self, out: DrawList) -> None:
        for _, at, word, look in self.world.query(Position, Word, Look):
            alpha = min(1.0, look.alpha)
            out.text(word.text, at.x, at.y + word.size * 0.09, word.size, NIGHT, alpha * alpha, 0.5)
            out.text(word.text, at.x, at.y, word.size, word.colour, alpha, 0.5)

    def _spawn(self, ms: float, *components: object, **targets: Any) -> int:
        """An entity that lasts as long as its tween."""
        entity = self.world.spawn(*components)
        self.world.tween(entity, ms, "linear", **targets)
        self.world.despawn_after(entity, ms)
        return entity
