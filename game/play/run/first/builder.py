"""Builds the course by walking its ideal line with the real controller's arcs, so it can be cleared."""

from dataclasses import dataclass

from game.play.cargo import COLOURS
from game.play.courier import BLADE_AHEAD, HEIGHT, Cube
from game.play.run.components import Cue, Gem, Roof
from game.play.run.course.arcs import jump_arc
from skykit import TICK, World


@dataclass(slots=True)
class FirstCourse:
    """It is built up to a landing on a roof whose far end is not yet decided."""

    roof_left: float
    x: float = 0.0
    y: float = 0.0
    stretches: int = 0
    bag: tuple[str, ...] = ()  # patterns still to come before any is used again
    cubes: int = 0


FirstCourse.__name__ = "Course"  # the digests in stored recordings hash this name


def pace(x: float) -> float:
    """The courier's speed in px/s."""
    return 255 + 270 * max(0.0, x) / (max(0.0, x) + 19000)


class FirstCourseBuilder:
    """Distances along the line are in ticks, so a pattern keeps its timing at any speed."""

    def __init__(self, world: World, course: FirstCourse) -> None:
        self.world, self.course, self.rng = world, course, world.rng
        self.skill = course.x / (course.x + 9000)  # 0 at the start, half after 30 s, never quite 1
        self._move = "jump"

    def harder(self, easy: float, hard: float) -> int:
        return int(easy + (hard - easy) * self.skill + 0.5)

    def height_change(self, *options: int) -> int:
        """One of these drops, but none that takes the line further out once it has strayed."""
        y = self.course.y
        return self.rng.choice([drop for drop in options if abs(y + drop) < 260 or drop * y <= 0] or [0])

    def run(self, ticks: int, *, gems: bool = False) -> None:
        for tick in range(ticks):
            self._step()
            if gems and tick % 9 == 4 and 35 < tick < ticks - 30:
                self._gem(0)

    def take_off(self, move: str, *, lesson: bool = False, edge: bool = True) -> None:
        """Jump from here. At an `edge` the roof ends just beyond."""
        course = self.course
        self._move = move
        self.world.spawn(Cue(course.x, course.y, move, lesson))
        if edge:
            right = course.x + pace(course.x) * TICK * (3 if move == "jump" else 1)
            self.world.spawn(
                Roof(course.roof_left, float(round(right)), course.y, self.rng.integer(0, 1 << 20))
            )

    def cut(self, drop: int, *, lesson: bool = False) -> None:
        """Fly until the line has come down to `drop` below the take-off, and put a cube there."""
        course = self.course
        self.fly(drop)
        self._move = "cut"
        self.world.spawn(Cue(course.x, course.y, "cut", lesson))
        self.world.spawn(Cube(course.x + BLADE_AHEAD, course.y - HEIGHT / 2, COLOURS[course.cubes % 4]))
        course.cubes += 1

    def land(self, drop: int, spare: int) -> None:
        """Fly down to a new roof, which starts `spare` ticks before the line meets it."""
        course = self.course
        self.fly(drop)
        course.roof_left = float(round(course.x - pace(course.x) * TICK * spare))

    def fly(self, drop: float) -> None:
        drops = jump_arc("hop" if self._move == "hop" else "jump")[1:]
        ticks = next(tick for tick in range(1, len(drops)) if drops[tick] >= max(drop, drops[tick - 1]))
        marks = (ticks // 2,) if self._move == "hop" else (ticks * 3 // 10, ticks // 2, ticks * 7 // 10)
        for tick in range(ticks):
            self._step()
            if tick in marks:
                self._gem(drops[tick])
        self.course.y += drop

    def _step(self) -> None:
        self.course.x += pace(self.course.x) * TICK

    def _gem(self, drop: float) -> None:
        self.world.spawn(Gem(self.course.x, self.course.y + drop - HEIGHT / 2 - 2))
