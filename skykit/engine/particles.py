"""Sparks, dust and smoke. They are only seen, so they stay out of the world and its snapshots."""

from dataclasses import dataclass
from math import cos, exp, sin, tau
from typing import Literal

from skykit.engine.colours import Colour, as_number
from skykit.engine.drawlist import DrawList, Picture
from skykit.engine.rng import Rng
from skykit.engine.sprites import Animation, Pose

Shape = Literal["circle", "square", "spark"]
_SHORTEST_LIFE = 0.65  # of the longest in a burst
_SLOWEST = 0.35  # of the fastest
_SPARK_TAIL = 0.025  # s of its flight


@dataclass(slots=True)
class _Burst:
    x: float
    y: float
    flights: list[tuple[float, float, float, int]]  # life, speed on each axis and colour; longest life first
    shape: Shape | list[Picture]
    size: float
    alpha: float
    gravity: float
    drag: float
    age: float = 0.0


class Particles:
    """Any number of bursts of particles. Call `update` from `Scene.animate`, and `draw` from `Scene.draw`."""

    def __init__(self, seed: int = 0) -> None:
        self._rng = Rng(seed)
        self._bursts: list[_Burst] = []

    def __len__(self) -> int:
        return sum(len(burst.flights) for burst in self._bursts)

    def burst(
        self,
        x: float,
        y: float,
        count: int = 12,
        colour: Colour | list[Colour] = 0xFFFFFF,
        *,
        shape: Shape | Picture | Animation = "circle",
        size: float = 3.0,
        speed: float = 80.0,
        life_ms: float = 500.0,
        angle: float = 0.0,
        spread: float = tau,
        vx: float = 0.0,
        vy: float = 0.0,
        gravity: float = 0.0,
        drag: float = 2.0,
        alpha: float = 1.0,
    ) -> None:
        """Throw particles from a point, at up to `speed` units a second, to last up to `life_ms`.

        They fly within a fan `spread` radians wide about `angle`, with `vx` and `vy` added. `gravity` pulls
        them down, in units/s², and `drag` slows them: at 2, to a seventh of their speed in a second.

        `shape` is "circle", which shrinks and fades; "square", which shrinks; or "spark", a streak. Each is
        `size` across, in `colour` or in one from a list. It may instead be a picture, or an animation that
        is played once over each particle's life. Those two are the fastest to draw.
        """
        if isinstance(shape, Animation):
            steps = [step.frame if isinstance(step, Pose) else step for step in shape.steps]
            drawn: Shape | list[Picture] = [shape.sheet[step] for step in steps]
        elif isinstance(shape, Picture):
            drawn = [shape]
        elif shape in ("circle", "square", "spark"):
            drawn = shape
        else:
            raise ValueError(
                f'a shape is "circle", "square", "spark", a picture or an Animation, not {shape!r}'
            )
        colours = [as_number(each) for each in (colour if isinstance(colour, list) else [colour])]
        between, flights = self._rng.uniform, []
        for number in range(count):
            heading = angle + spread * ((number + between(0, 1)) / count - 0.5)
            pace, life = speed * between(_SLOWEST, 1), life_ms / 1000 * between(_SHORTEST_LIFE, 1)
            flights.append(
                (life, vx + pace * cos(heading), vy + pace * sin(heading), self._rng.choice(colours))
            )
        if flights and drawn and life_ms > 0:
            flights.sort(key=lambda flight: -flight[0])
            self._bursts.append(_Burst(x, y, flights, drawn, size, alpha, gravity, drag))

    def update(self, seconds: float) -> None:
        """Let time pass."""
        for burst in self._bursts:
            burst.age += seconds
            while burst.flights and burst.flights[-1][0] <= burst.age:
                burst.flights.pop()
        self._bursts = [burst for burst in self._bursts if burst.flights]

    def clear(self) -> None:
        """Remove every particle."""
        self._bursts = []

    def draw(self, out: DrawList) -> None:
        """Draw them in the present space, the pictures over the shapes."""
        stamps: list[float] = []
        for burst in self._bursts:
            # A flight is worked out from its age, so it is the same at any frame rate and needs no updating.
            age, drag = burst.age, burst.drag
            kept = exp(-drag * age)  # of its first speed
            flown = (1 - kept) / drag if drag else age  # s at that speed
            fallen = burst.gravity * ((age - flown) / drag if drag else age * age / 2)
            if isinstance(burst.shape, list):
                _stamp(out, stamps, burst, burst.shape, burst.y + fallen, flown)
            else:
                _draw_shapes(out, burst, burst.y + fallen, flown, kept)
        if stamps:
            out.stamps(stamps)


def _stamp(
    out: DrawList, stamps: list[float], burst: _Burst, frames: list[Picture], y: float, flown: float
) -> None:
    x, first = burst.x, frames[0]
    if not first.anchor_x and not first.anchor_y:
        x, y = x - first.width / 2, y - first.height / 2
    numbers, progress = [float(out.picture_id(frame)) for frame in frames], burst.age * len(frames)
    numbers.append(numbers[-1])  # for an age that rounds up to the whole life
    for life, vx, vy, _ in burst.flights:
        stamps.append(numbers[int(progress / life)])
        stamps.append(x + vx * flown)
        stamps.append(y + vy * flown)


def _draw_shapes(out: DrawList, burst: _Burst, from_y: float, flown: float, kept: float) -> None:
    for life, vx, vy, colour in burst.flights:
        x, y, left = burst.x + vx * flown, from_y + vy * flown, 1 - burst.age / life
        size = burst.size * (0.4 + 0.6 * left)
        if burst.shape == "circle":
            out.circle(x, y, size / 2, colour, burst.alpha * left)
        elif burst.shape == "square":
            out.rect(x - size / 2, y - size / 2, size, size, colour, burst.alpha)
        else:
            tail = _SPARK_TAIL * left**0.5
            from_tail = (x - vx * kept * tail, y - (vy * kept + burst.gravity * flown) * tail)
            out.line((x, y, *from_tail), burst.size, colour, burst.alpha)
