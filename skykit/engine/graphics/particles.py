"""Sparks, dust and smoke. They are only seen, so they stay out of the world and its snapshots."""

from array import array
from dataclasses import dataclass
from math import cos, exp, sin, tau
from typing import Any, Literal, Protocol

from skykit.engine.graphics.colours import Colour, as_number
from skykit.engine.graphics.draw_list import DrawList, Picture
from skykit.engine.rng import Rng

Shape = Literal["circle", "square", "spark"]
_SHORTEST_LIFE = 0.65  # of the longest in a burst
_SLOWEST = 0.35  # of the fastest
_SPARK_TAIL = 0.025  # s of its flight


class Animated(Protocol):
    """An `Animation`."""

    @property
    def pictures(self) -> list[Picture]: ...


@dataclass(slots=True)
class _Burst:
    x: float
    y: float
    # For each particle, the longest life first. Arrays keep a large crowd within the processor's cache.
    lives: "array[float]"
    speeds_x: "array[float]"
    speeds_y: "array[float]"
    colours: list[int]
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
        self._frames: dict[tuple[Picture, ...], list[Picture]] = {}  # so that like bursts share one list

    def __len__(self) -> int:
        return sum(len(burst.lives) for burst in self._bursts)

    def burst(
        self,
        x: float,
        y: float,
        count: int = 12,
        colour: Colour | list[Any] = 0xFFFFFF,
        *,
        shape: Shape | Picture | Animated = "circle",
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
        if not isinstance(shape, str) and hasattr(shape, "pictures"):
            drawn: Shape | list[Picture] = shape.pictures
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
            flights.append((life, vx + pace * cos(heading), vy + pace * sin(heading)))
        if flights and drawn and life_ms > 0:
            if isinstance(drawn, list):
                drawn = self._frames.setdefault(tuple(drawn), drawn)
            lives, across, down = (array("d", each) for each in zip(*sorted(flights)[::-1], strict=True))
            colours = [colours[number % len(colours)] for number in range(count)]
            self._bursts.append(_Burst(x, y, lives, across, down, colours, drawn, size, alpha, gravity, drag))

    def update(self, seconds: float) -> None:
        """Let time pass."""
        for burst in self._bursts:
            burst.age += seconds
            while burst.lives and burst.lives[-1] <= burst.age:
                for each in (burst.lives, burst.speeds_x, burst.speeds_y, burst.colours):
                    each.pop()
        self._bursts = [burst for burst in self._bursts if burst.lives]

    def clear(self) -> None:
        """Remove every particle."""
        self._bursts = []

    def draw(self, out: DrawList) -> None:
        """Draw them in the present space, the pictures over the shapes."""
        stamps: list[float] = []
        numbers: dict[int, list[float]] = {}  # of the frames that bursts share
        for burst in self._bursts:
            # A flight is worked out from its age, so it is the same at any frame rate and needs no updating.
            age, drag = burst.age, burst.drag
            kept = exp(-drag * age)  # of its first speed
            flown = (1 - kept) / drag if drag else age  # s at that speed
            fallen = burst.gravity * ((age - flown) / drag if drag else age * age / 2)
            if isinstance(burst.shape, list):
                if id(burst.shape) not in numbers:
                    # The last is there twice, for an age that rounds up to the whole life.
                    frames = (*burst.shape, burst.shape[-1])
                    numbers[id(burst.shape)] = [float(out.picture_id(frame)) for frame in frames]
                _stamp(stamps, burst, burst.shape[0], numbers[id(burst.shape)], burst.y + fallen, flown)
            else:
                _draw_shapes(out, burst, burst.y + fallen, flown, kept)
        out.stamps(stamps)


def _stamp(
    stamps: list[float], burst: _Burst, first: Picture, numbers: list[float], y: float, flown: float
) -> None:
    x, progress = burst.x, burst.age * (len(numbers) - 1)
    if not first.anchor_x and not first.anchor_y:
        x, y = x - first.width / 2, y - first.height / 2
    for life, vx, vy in zip(burst.lives, burst.speeds_x, burst.speeds_y, strict=True):
        stamps.append(numbers[int(progress / life)])
        stamps.append(x + vx * flown)
        stamps.append(y + vy * flown)


def _draw_shapes(out: DrawList, burst: _Burst, from_y: float, flown: float, kept: float) -> None:
    for life, vx, vy, colour in zip(burst.lives, burst.speeds_x, burst.speeds_y, burst.colours, strict=True):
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
