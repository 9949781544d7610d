"""Who and what is in the story, as numbers for a script to tween, and how each is drawn.

The two neighbours are shapes and not art, since all art is in the page's first download.
"""

from dataclasses import dataclass
from math import sin
from typing import Literal

from game.graphics.city.art import AMBER
from game.scenes.journey.drawing.sheets import THINGS
from game.scenes.style import GOLD, NIGHT, PINK, WHITE
from skykit import DrawList, mix

_WOOL, _WOOL_STRIPE = 0xFF4F7E, 0xFFE3EE
_EYES, _FROST = 0x9FF7FF, 0xBFE4FF


@dataclass(slots=True)
class Figure:
    x: float  # its feet
    y: float
    facing: int = 1
    is_in_air: bool = False


@dataclass(slots=True)
class Gift:
    """The parcel. Its place is its middle."""

    x: float = 0.0
    y: float = 0.0
    angle: float = 0.0
    size: float = 1.0
    glow: float = 1.0
    holder: Figure | None = None

    def draw_glow(self, out: DrawList) -> None:
        out.glow(self.x, self.y, 46, AMBER, 0.45 * self.glow)

    def draw(self, out: DrawList) -> None:
        if self.size > 0:
            scale = 0.85 * self.size
            out.picture(THINGS["parcel"], self.x, self.y, scale_x=scale, scale_y=scale, angle=self.angle)


@dataclass(slots=True)
class Neighbour(Figure):
    """The grandmother who sends the parcel, or the child who waits for it."""

    is_child: bool = False
    cold: float = 0.0  # 0 to 1
    scarf: float = 0.0  # how much of its length is out
    is_waving: bool = False

    def draw(self, out: DrawList, seconds: float, *, steady: bool) -> None:
        shiver = 0.0 if steady else 0.7 * self.cold * sin(38 * seconds)
        with out.transform(self.x + shiver, self.y, scale=0.84 if self.is_child else 1.0):
            shell = mix(0xFFF6E0, _FROST, self.cold) if self.is_child else 0xF6E2F0
            shade, way = mix(shell, 0x3A2C80, 0.5), self.facing
            for x in (-4.0, 4.0):
                out.line((x, -11, x, -3), 4.4, shade)
                out.rect(x - 4 + way, -4.4, 8, 4.4, shell, radius=2.2)
            if self.is_child:
                out.polygon((-7, -25, 7, -25, 10, -8, -10, -8), 0x2458D8)
                out.rect(-10.5, -10, 21, 3.2, WHITE, radius=1.6)
            else:
                out.line((-way * 15, 0, -way * 15, -17, -way * 12, -20, -way * 8, -18), 2.2, 0xC8823A)
                out.polygon((-7, -25, 7, -25, 12, -6, -12, -6), 0x1A8A8E)
                out.rect(-12.5, -8, 25, 3.4, _WOOL_STRIPE, radius=1.7)
            self._draw_arms(out, seconds, shell)
            self._draw_head(out, -23 + 0.5 * sin(3 * seconds) + 1.5 * self.cold, shell, shade)
            if self.scarf:
                self._draw_scarf(out, seconds)

    def _draw_arms(self, out: DrawList, seconds: float, colour: int) -> None:
        way = self.facing
        if self.is_waving:
            out.line((way * 6, -19, way * 15, -24, way * (18 + 4 * sin(11 * seconds)), -33), 3.8, colour)
        elif self.cold > 0.5:
            for side in (-1, 1):
                out.line((side * 8, -19, side * 7, -14, -side * 3, -17), 3.6, colour)
        else:
            out.line((way * 2, -19, way * 6, -14, way * 12, -15), 3.8, colour)

    def _draw_head(self, out: DrawList, chin: float, shell: int, shade: int) -> None:
        way, eye_y = self.facing, chin - 9.4
        if self.is_child:
            for side in (-1, 1):
                tip = side * (8 + 6 * self.cold), chin - 25 + 5 * self.cold
                out.line((side * 5, chin - 17, *tip), 1.6, shade)
                out.circle(*tip, 2.6, mix(PINK, _FROST, self.cold))
        else:
            out.line((-way * 13, chin - 26, way * 3, chin - 21), 1.4, GOLD)  # a knitting needle
            out.circle(-way * 5, chin - 21.5, 5.5, 0xC9C2F2)
        out.rect(-12.8, chin - 20, 25.6, 20, shade, radius=9)
        out.rect(-11 + 0.7 * way, chin - 19, 22, 17, shell, radius=8)
        out.rect(-8 + way * 3, eye_y - 5.2, 16, 10.4, NIGHT, radius=5)
        for x in (way * 3 - 3.6, way * 3 + 3.6):
            if self.is_waving:
                out.line((x - 1.8, eye_y + 1, x, eye_y - 1.2, x + 1.8, eye_y + 1), 1.3, _EYES)
            else:
                height = 5.4 - 3 * self.cold if self.is_child else 3
                out.rect(x - 1.3, eye_y - height / 2, 2.6, height, _EYES, radius=1.2)
            if not self.is_child:
                out.circle(x, eye_y, 4, GOLD, outline=0.9)

    def _draw_scarf(self, out: DrawList, seconds: float) -> None:
        """It is far too long for the child."""
        links = [
            (-self.facing * (6 + 6 * link), -22 - 0.5 * link + 0.5 * link * sin(7 * seconds - 0.8 * link))
            for link in range(1 + round(10 * self.scarf))
        ]
        for link in range(1, len(links)):
            out.line((*links[link - 1], *links[link]), 6.4, _WOOL_STRIPE if link % 3 == 0 else _WOOL)
        out.rect(-11, -25.5, 22, 7, _WOOL, radius=3.5)


@dataclass(slots=True)
class ThoughtBubble:
    thinker: Figure
    subject: Literal["child", "heart", "alarm"]
    size: float = 0.0

    def draw(self, out: DrawList, seconds: float, *, steady: bool) -> None:
        if self.size <= 0:
            return
        radius = 36 if self.subject == "child" else 15
        y = -14 - radius
        with out.transform(self.thinker.x, self.thinker.y - 54, scale=self.size):
            out.circle(0, 0, 2.2, WHITE)
            out.circle(3, -7, 3.6, WHITE)
            out.circle(0, y, radius, WHITE)
            if self.subject == "heart":
                out.picture(THINGS["heart"], 0, y, scale_x=0.9, scale_y=0.9)
            elif self.subject == "alarm":
                out.line((0, y - 8, 0, y + 1), 4.4, PINK)
                out.circle(0, y + 7.5, 2.5, PINK)
            else:
                _draw_cold_child(out, y, radius - 3, seconds, steady)


def _draw_cold_child(out: DrawList, y: float, radius: float, seconds: float, steady: bool) -> None:
    out.circle(0, y, radius, 0x1B2460)
    out.rect(-21, y + 19, 42, 5, WHITE, radius=2.5)
    Neighbour(0, y + 19, -1, is_child=True, cold=1.0).draw(out, seconds, steady=steady)
    for flake, x in enumerate((-23, -16, -7, 8, 17, 23)):
        fallen = (flake * 0.37 + (0 if steady else 0.5 * seconds)) % 1
        out.circle(x, y - 21 + 40 * fallen, 1.4, WHITE)
