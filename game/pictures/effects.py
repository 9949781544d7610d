"""Dust, sparks, rings, fragments and floating words. They are only seen, so they stay out of the rules."""

from dataclasses import dataclass
from math import cos, hypot, sin, tau

from game.identity import NIGHT
from game.pictures.cubes import Fragment, draw_block, turned
from skykit import EASINGS, DrawList, Rng

FRAGMENT_TICKS = 48


@dataclass(slots=True)
class _Particle:
    kind: str
    x: float
    y: float
    vx: float  # units/s
    vy: float
    size: float
    colour: int
    life: float  # s
    text: str = ""
    age: float = 0.0


class Effects:
    def __init__(self) -> None:
        self.rng = Rng(1)
        self.fragments: list[Fragment] = []
        self._particles: list[_Particle] = []
        self._shake = 0.0
        self._seconds = 0.0

    @property
    def shake_offset(self) -> tuple[float, float]:
        return self._shake * sin(self._seconds * 90), self._shake * cos(self._seconds * 71)

    def shake(self, distance: float) -> None:
        self._shake = max(self._shake, distance)

    def dust(self, x: float, y: float, count: int, spread: float, drift: float = 0.0) -> None:
        between = self.rng.uniform
        for _ in range(count):
            vx, vy = drift + between(-spread, spread), between(-45, -10)
            self._particles.append(
                _Particle("dust", x, y - 2, vx, vy, between(3, 6), 0xEDE4FF, between(0.25, 0.45))
            )

    def sparks(self, x: float, y: float, count: int, speed: float, colour: int, width: float = 2.2) -> None:
        between = self.rng.uniform
        for spark in range(count):
            angle, pace = tau * (spark + between(0, 0.8)) / count, speed * between(0.55, 1)
            vx, vy = cos(angle) * pace, sin(angle) * pace
            self._particles.append(_Particle("spark", x, y, vx, vy, width, colour, between(0.2, 0.3)))

    def ring(self, x: float, y: float, radius: float, colour: int) -> None:
        self._particles.append(_Particle("ring", x, y, 0, 0, radius, colour, 0.28))

    def streak(self, x: float, y: float, reach_x: float, reach_y: float, width: float) -> None:
        """A flash along a cut, this far to either side of it."""
        self._particles.append(_Particle("streak", x, y, reach_x, reach_y, width, 0xFFFFFF, 0.2))

    def word(self, text: str, x: float, y: float, size: float, colour: int, drift: float = 0.0) -> None:
        self._particles.append(_Particle("word", x, y, drift, -size * 2, size, colour, 0.8, text))

    def update(self, seconds: float) -> None:
        self._seconds += seconds
        self._shake = max(0.0, self._shake - 30 * seconds)
        for each in self._particles:
            each.age += seconds
            if each.kind == "streak":
                continue
            each.x += each.vx * seconds
            each.y += each.vy * seconds
            if each.kind != "word":
                drag = 0.9 ** (seconds * 60)
                each.vx *= drag
                each.vy = each.vy * drag + (1080 * seconds if each.kind == "spark" else 0)
        self._particles = [each for each in self._particles if each.age < each.life]
        for fragment in self.fragments:
            fragment.fly(seconds * 60, gravity=0.2)
        self.fragments = [each for each in self.fragments if each.age < FRAGMENT_TICKS]

    def draw(self, out: DrawList) -> None:
        for part in self.fragments:
            side = part.side * min(1.0, 1.25 * (1 - part.age / FRAGMENT_TICKS))
            draw_block(out, part.x, part.y, turned(part.turn_x, part.turn_y), side, part.colour)
        for each in self._particles:
            left = 1 - each.age / each.life
            if each.kind == "dust":
                out.circle(each.x, each.y, each.size * (0.4 + 0.6 * left), each.colour, 0.6 * left)
            elif each.kind == "spark":
                tail = 1.5 / 60 * left**0.5
                out.line(
                    (each.x, each.y, each.x - each.vx * tail, each.y - each.vy * tail), each.size, each.colour
                )
            elif each.kind == "streak":
                x, y, across = each.x, each.y, each.size * left / (hypot(each.vx, each.vy) or 1)
                tips = ((each.vx, each.vy), (-each.vy * across, each.vx * across))
                out.polygon(
                    [v for way in (1, -1) for a, b in tips for v in (x + way * a, y + way * b)], each.colour
                )
            elif each.kind == "ring":
                radius = each.size * (0.35 + 0.65 * EASINGS["easeOutCubic"](1 - left))
                out.circle(each.x, each.y, radius, each.colour, left, outline=1 + each.size * 0.08 * left)

    def draw_words(self, out: DrawList) -> None:
        for each in self._particles:
            if each.kind == "word":
                alpha = min(1.0, 3 * (1 - each.age / each.life))
                out.text(each.text, each.x, each.y + each.size * 0.09, each.size, NIGHT, alpha * 0.6, 0.5)
                out.text(each.text, each.x, each.y, each.size, each.colour, alpha, 0.5)
