"""Builds the course along a perfect player's path (its line), traced with the real controller."""

from dataclasses import dataclass, replace

from game.play.cargo import CARGO, DASH_BOOST
from game.play.courier import BLADE_AHEAD, HEIGHT, Cube
from game.play.run.components import Cue, Debut, Gem, Roof
from game.play.run.course.arcs import Arc, cut_arc, jump_arc, ticks_to_fall
from game.play.run.course.route import DISTRICTS, Route
from skykit import TICK, World

_CORE_DROP = 8  # px from a double cube down to where its core is knocked


@dataclass(slots=True)
class Course:
    """How far the course is built: to a landing on a roof whose far end is not yet decided."""

    roof_left: float
    roof_is_bare: bool = False
    x: float = 0.0
    y: float = 0.0
    stretches: int = 0
    postboxes: int = 0
    since_fork: int = 0  # stretches
    agenda: tuple[str, ...] = ()  # what this district must still show
    bag: tuple[str, ...] = ()  # patterns still to come before any is used again
    known: tuple[str, ...] = ()  # what has made its debut


class CourseBuilder:
    """Distances along the line are in ticks, so a pattern keeps its timing at any speed."""

    def __init__(self, world: World, course: Course, road: str = "") -> None:
        self.world, self.course, self.rng, self.road = world, course, world.rng, road
        self.route = world.single(Route)
        self.skill = course.x / (course.x + 20_000)  # 0 at the start, two thirds at dawn, never quite 1
        self.path: list[tuple[float, float]] = []  # the courier's feet at each tick of the last flight
        self._arc: Arc = ()
        self._cue: int | None = None  # the entity whose arc the line is on
        self._kind = ""  # of the cube that began the arc

    def harder(self, easy: float, hard: float) -> int:
        return int(easy + (hard - easy) * self.skill + 0.5)

    def reach(self, ticks: float) -> float:
        """How far the courier runs in so many ticks, here."""
        return self.route.pace(self.course.x) * TICK * ticks

    def branch(self, road: str) -> "CourseBuilder":
        """A second line that leaves this one in mid-air, and does not move it."""
        other = CourseBuilder(self.world, replace(self.course), road)
        other._arc = self._arc
        return other

    def debut(self, what: str) -> None:
        if what not in self.course.known:
            self.course.known += (what,)
            self.world.spawn(Debut(self.course.x, what))

    def run(self, ticks: int, *, gems: bool = False) -> None:
        for tick in range(ticks):
            self.course.x += self.reach(1)
            if gems and tick % 9 == 4 and 20 < tick < ticks - 20:
                self._gem(self.course.x, self.course.y)

    def end_roof(self, ticks: float = 0, *, ice: bool = False) -> None:
        """Build the roof that the line is on, up to so many ticks ahead. The next starts there."""
        course, right = self.course, float(round(self.course.x + self.reach(ticks)))
        look, district = self.rng.integer(0, 1 << 20), course.postboxes % DISTRICTS
        self.world.spawn(Roof(course.roof_left, right, course.y, look, district, ice, course.roof_is_bare))
        course.roof_left, course.roof_is_bare = right, False

    def take_off(self, move: str, *, lesson: bool = False, edge: bool = True) -> None:
        """Jump from here. At an `edge` the roof ends just beyond."""
        self._arc, self._kind = jump_arc(move), ""
        self._cue = self.world.spawn(Cue(self.course.x, self.course.y, move, lesson, self.road))
        if edge:
            self.end_roof(self.harder(5, 0) if move == "jump" else self.harder(3, 0))

    def cut(self, drop: int, kind: str = "plain", *, lesson: bool = False, power: float = 1.0) -> None:
        """Fly until the line has come down by `drop`, and put a cube there. `power` scales its launch."""
        self.fly(drop)
        course, cargo = self.course, CARGO[kind]
        launch = cargo.launch * (power if kind in ("plain", "core") else 1.0)
        self._arc, self._kind = cut_arc(launch, cargo.dash_ticks), kind
        cue = Cue(course.x, course.y, "cut", lesson, self.road, launch)
        self._cue = self.world.spawn(cue)
        if kind != "core":  # which is inside its case until that is cut
            self.world.add(self._cue, cube_at(cue, kind))
        if kind == "double":
            self.cut(_CORE_DROP, "core", power=power)

    def suited(self, drop: int) -> int:
        """A drop, changed to suit the last cube: a high one climbs, and a dash cannot."""
        return {"high": drop - 88, "dash": max(32, drop)}.get(self._kind, drop)

    def land(self, drop: int, spare: int) -> None:
        """Fly down to a new roof, which starts `spare` ticks before the line meets it."""
        self.fly(drop)
        self.course.roof_left = float(round(self.course.x - self.reach(spare)))

    def fly(self, drop: float, *, gems: bool = True) -> None:
        course, arc = self.course, self._arc
        dash_ticks = CARGO[self._kind].dash_ticks if self._kind else 0
        self.path = []
        for tick in range(1, ticks_to_fall(arc, drop) + 1):
            course.x += self.reach(1 + DASH_BOOST if tick <= dash_ticks else 1)
            self.path.append((course.x, course.y + arc[tick]))
        course.y += drop
        if self._cue is not None:
            self.world.add(self._cue, replace(self.world.get(self._cue, Cue), to_x=course.x, to_y=course.y))
        if gems and self._cue is not None:
            self._lay_gems()

    def _lay_gems(self) -> None:
        """They show the arc, and keep clear of the ring round the next cube."""
        ticks = len(self.path)
        tenths = () if ticks < 20 else (4,) if ticks < 34 else (3, 5) if self._kind else (2, 4, 6)
        for tenth in tenths:
            self._gem(*self.path[ticks * tenth // 10])

    def _gem(self, x: float, feet_y: float) -> None:
        self.world.spawn(Gem(x, feet_y - HEIGHT / 2 - 2))


def cube_at(cue: Cue, kind: str) -> Cube:
    return Cube(cue.x + BLADE_AHEAD + 10, cue.y - HEIGHT / 2, CARGO[kind].colour, kind)
