"""Dust, sparks, rings, fragments and floating words. They are only seen, so they stay out of the rules."""

from dataclasses import dataclass
from math import hypot, pi

from game.graphics.cubes import Fragment, draw_block, turned
from game.graphics.halves import HALF_SECONDS, Half
from game.identity import NIGHT
from skykit import EASINGS, DrawList, Particles, Rng, Shake

FRAGMENT_TICKS = 48
_DRAG = 6.3  # a tenth of a particle's speed goes in each tick
_SHAKE_FADE = 30.0  # units/s


@dataclass(slots=True)
class _Mark:
    kind: str
    x: float
    y: float
    vx: float  # units/s
    vy: float
    size: float
    colour: int
    life: float  # s
    text: str = ""
    start: float = 0.0
    age: float = 0.0


class Effects:
    def __init__(self) -> None:
        self.rng = Rng(1)
        self.fragments: list[Fragment] = []
        self.halves: list[Half] = []
        self._particles, self._shake = Particles(1), Shake()
        self._marks: list[_Mark] = []

    @property
    def shake_offset(self) -> tuple[float, float]:
        return self._shake.offset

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

    def ring(self, x: float, y: float, radius: float, colour: int, start: float = 0.35) -> None:
        """It grows from the share `start` of its radius."""
        self._marks.append(_Mark("ring", x, y, 0, 0, radius, colour, 0.28, start=start))

    def streak(self, x: float, y: float, reach_x: float, reach_y: float, width: float) -> None:
        """A flash along a cut, this far to either side of it."""
        self._marks.append(_Mark("streak", x, y, reach_x, reach_y, width, 0xFFFFFF, 0.2))

    def word(self, text: str, x: float, y: float, size: float, colour: int, drift: float = 0.0) -> None:
        """It takes the place of any word that it would be written over."""

        def is_in_the_way(old: _Mark) -> bool:
            reach = 0.28 * (size * len(text) + old.size * len(old.text))
            return old.kind == "word" and abs(old.x - x) < reach and abs(old.y - y) < 1.6 * size

        self._marks = [each for each in self._marks if not is_in_the_way(each)]
        self._marks.append(_Mark("word", x, y, drift, -size * 2, size, colour, 0.8, text))

    def update(self, seconds: float) -> None:
        self._shake.update(seconds)
        self._particles.update(seconds)
        for each in self._marks:
            each.age += seconds
            if each.kind == "word":
                each.x += each.vx * seconds
                each.y += each.vy * seconds
        self._marks = [each for each in self._marks if each.age < each.life]
        for fragment in self.fragments:
            fragment.fly(seconds * 60, gravity=0.2)
        self.fragments = [each for each in self.fragments if each.age < FRAGMENT_TICKS]
        for half in self.halves:
            half.age += seconds
        self.halves = [each for each in self.halves if each.age < HALF_SECONDS]

    def draw(self, out: DrawList) -> None:
        for part in self.fragments:
            side = part.side * min(1.0, 1.25 * (1 - part.age / FRAGMENT_TICKS))
            draw_block(out, part.x, part.y, turned(part.turn_x, part.turn_y), side, part.colour)
        for half in self.halves:
            half.draw(out)
        self._particles.draw(out)
        for each in self._marks:
            left = 1 - each.age / each.life
            if each.kind == "streak":
                x, y, across = each.x, each.y, each.size * left / (hypot(each.vx, each.vy) or 1)
                tips = ((each.vx, each.vy), (-each.vy * across, each.vx * across))
                out.polygon(
                    [v for way in (1, -1) for a, b in tips for v in (x + way * a, y + way * b)], each.colour
                )
            elif each.kind == "ring":
                radius = each.size * (each.start + (1 - each.start) * EASINGS["easeOutCubic"](1 - left))
                out.circle(
                    each.x, each.y, radius, each.colour, left, outline=1 + min(4.5, each.size * 0.08) * left
                )

    def draw_words(self, out: DrawList) -> None:
        for each in self._marks:
            if each.kind == "word":
                alpha = min(1.0, 3 * (1 - each.age / each.life))
                out.text(each.text, each.x, each.y + each.size * 0.09, each.size, NIGHT, alpha * alpha, 0.5)
                out.text(each.text, each.x, each.y, each.size, each.colour, alpha, 0.5)
