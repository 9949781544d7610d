"""The stretches that a course is made of. Each starts on a roof and ends by landing on another."""

from game.play.courier import HEIGHT
from game.play.run.components import Hazard, Parcel, Postbox, SpikedRobot
from game.play.run.course.builder import CourseBuilder

SPECIAL_CUBES = ("high", "dash", "double")
_FORK_DROP = 56  # px from a fork's take-off down to its low road
_TIGHT = 0.8  # the launch of a cube on a high road, which brings the next one sooner
_CRATE_CLEARANCE = 80  # px over the courier's head: room for a tap of 150 ms, and none for a held jump


def lesson(line: CourseBuilder) -> None:
    """The first ten seconds: a tap, a held jump, and a cut, each with room to spare."""
    line.run(120, gems=True)
    line.take_off("hop", lesson=True)
    line.land(16, spare=13)
    line.run(line.rng.integer(95, 110), gems=True)
    line.take_off("jump", lesson=True)
    line.land(-48, spare=14)
    opening(line)


def opening(line: CourseBuilder) -> None:
    line.run(line.rng.integer(90, 105), gems=True)
    line.take_off("jump", lesson=True)
    line.cut(-56, lesson=True)
    line.land(64, spare=17)
    line.run(12)


def _approach(line: CourseBuilder) -> None:
    line.run(line.harder(36, 22) + line.rng.integer(0, 16))


def _any_cube(line: CourseBuilder) -> str:
    known, favourite = line.course.known, line.route.twist.favourite
    if favourite in known and line.rng.chance(0.55):
        return favourite
    special = [kind for kind in SPECIAL_CUBES if kind in known]
    return line.rng.choice(special) if special and line.rng.chance(0.2 + 0.3 * line.skill) else "plain"


def _chain(line: CourseBuilder, *drops: int) -> None:
    for drop in drops:
        line.cut(line.suited(drop), _any_cube(line))


def _length(line: CourseBuilder, easy: int, hard: int) -> int:
    return line.rng.integer(easy, line.harder(easy, hard)) + line.route.twist.extra_cubes


def _leap_to_a_cube(line: CourseBuilder) -> None:
    """The first cube hangs near the top of the jump, where an early or late take-off matters least."""
    _approach(line)
    line.take_off("jump")
    _chain(line, -64)


def _come_down(line: CourseBuilder, *drops: int) -> None:
    line.land(line.suited(line.rng.choice(drops)), spare=line.harder(13, 9))


def _jump_a_gap(line: CourseBuilder, *drops: int) -> None:
    line.take_off("jump")
    line.land(line.rng.choice(drops), spare=line.harder(11, 2))


def gaps(line: CourseBuilder) -> None:
    for _ in range(2):
        _approach(line)
        _jump_a_gap(line, -32, 0, 32)


def stairs(line: CourseBuilder) -> None:
    drop = line.rng.choice((-56, 64))
    for _ in range(3):
        line.run(line.harder(30, 18) + line.rng.integer(0, 8))
        _jump_a_gap(line, drop)


def chimneys(line: CourseBuilder) -> None:
    """Narrow tops in quick taps."""
    _approach(line)
    for _ in range(line.rng.integer(3, line.harder(3, 6))):
        line.take_off("hop")
        line.land(line.rng.choice((0, 0, 16)), spare=line.harder(9, 4))
        line.run(line.harder(21, 14))


def bridge(line: CourseBuilder) -> None:
    _leap_to_a_cube(line)
    _chain(line, *[0] * _length(line, 2, 5))
    _come_down(line, 32, 64)


def climb(line: CourseBuilder) -> None:
    _leap_to_a_cube(line)
    _chain(line, *[-48] * _length(line, 2, 5))
    _come_down(line, 0, 16)


def dive(line: CourseBuilder) -> None:
    _leap_to_a_cube(line)
    _chain(line, *[48] * _length(line, 2, 4))
    _come_down(line, 48, 64)


def wave(line: CourseBuilder) -> None:
    """A chain whose beats are uneven."""
    _leap_to_a_cube(line)
    _chain(line, *(-56 if beat % 2 else 48 for beat in range(_length(line, 3, 7))))
    _come_down(line, 16, 48)


def islands(line: CourseBuilder) -> None:
    """Cube, roof, cube: a jump and a cut take turns."""
    for _ in range(2):
        _leap_to_a_cube(line)
        _come_down(line, 32, 64, 80)


def sentries(line: CourseBuilder) -> None:
    """A chain with rests in it, where a robot waits on the beat."""
    _leap_to_a_cube(line)
    for _ in range(line.rng.integer(1, 2)):
        line.cut(line.suited(0), "high")
        line.cut(16)
        _post_a_robot(line)
    _come_down(line, 32, 64)


def _post_a_robot(line: CourseBuilder) -> None:
    """Under the top of the last flight: within the blade's reach, and clear of the courier."""
    x, feet_y = line.path[len(line.path) // 2]
    line.world.spawn(SpikedRobot(x, feet_y + 30))


def fork(line: CourseBuilder) -> None:
    """One jump starts both roads. Cut the cube at its top for the high one, or let it go by."""
    course = line.course
    _approach(line)
    line.debut("fork")
    line.take_off("jump")
    landing_y = course.y + _FORK_DROP

    high = line.branch("high")
    high.cut(-72)
    for _ in range(_length(line, 3, 5)):
        above = landing_y - high.course.y
        kind = _any_cube(high)
        high.cut(
            high.suited(-40 if above < 170 else 0),
            "plain" if kind == "high" and above > 150 else kind,
            power=_TIGHT,
        )
    high.fly(landing_y - high.course.y, gems=False)
    x, feet_y = high.path[len(high.path) * 2 // 5]
    line.world.spawn(Parcel(x, feet_y - HEIGHT / 2))

    line.road = "low"
    line.land(_FORK_DROP, spare=22)
    while course.x + line.reach(105) < high.course.x:
        line.run(line.rng.integer(42, 52))
        line.take_off("hop")
        line.land(0, spare=line.harder(11, 7))
    while course.x < high.course.x:
        line.run(1)
    line.road = ""


def meet(line: CourseBuilder, what: str) -> None:
    """A new cube, or the spiked robot, over one long roof where a mistake costs only the chain."""
    roof_y = line.course.y
    _approach(line)
    line.debut(what)
    line.take_off("jump", edge=False)
    line.cut(-72, "high" if what == "robot" else what)
    line.cut({"high": -96, "dash": 16, "double": 0, "robot": 0}[what])
    if what == "robot":
        _post_a_robot(line)
    line.fly(roof_y - line.course.y)


def spikes(line: CourseBuilder) -> None:
    """Old Town's hazard: beds of spikes on a roof."""
    course = line.course
    _approach(line)
    line.debut("spikes")
    for _ in range(line.rng.integer(1, line.harder(2, 3))):
        course.roof_is_bare = True
        line.take_off("jump", edge=False)
        line.fly(0)
        middle, half = line.path[len(line.path) // 2][0], 16 * line.harder(1, 3.4)
        line.world.spawn(Hazard("spikes", middle - half, course.y - 14, middle + half, course.y))
        line.run(line.harder(28, 18))
    _jump_a_gap(line, -32, 32)


def crates(line: CourseBuilder) -> None:
    """The Docks' hazard: cargo hangs over the gaps, so only a tap gets under it."""
    course = line.course
    line.run(14)
    line.debut("crate")
    for _ in range(line.rng.integer(2, line.harder(2, 3))):
        _approach(line)
        bottom = course.y - HEIGHT - _CRATE_CLEARANCE
        line.take_off("hop")
        line.land(0, spare=line.harder(10, 5))
        middle = line.path[len(line.path) * 2 // 3][0]
        line.world.spawn(Hazard("crate", middle - 56, bottom - 52, middle + 56, bottom))


def ice(line: CourseBuilder) -> None:
    """The Spires' hazard: a span of thin ice, which holds only a courier that keeps hopping."""
    _approach(line)
    line.debut("ice")
    line.end_roof(10)
    for _ in range(line.rng.integer(3, line.harder(3, 5))):
        line.take_off("hop", edge=False)
        line.fly(0)
        line.run(14)
    line.take_off("hop", edge=False)
    line.end_roof(12, ice=True)
    line.fly(0)


def last_stretch(line: CourseBuilder) -> None:
    """A long chain, and the district's postbox."""
    course = line.course
    _leap_to_a_cube(line)
    drops = (0, -48, -48, 32, 0, -48, 48, 0, -48, 32, 0, -48)
    _chain(line, *drops[: line.harder(4, 9) + line.route.twist.extra_cubes])
    _come_down(line, 48)
    line.run(26)
    line.world.spawn(Postbox(course.x, course.y, course.postboxes + 1))
    course.roof_is_bare = True
    line.run(64)
    line.end_roof()
    course.postboxes += 1
