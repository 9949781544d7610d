"""The stretches that a course is made of. Each starts on a roof and ends by landing on another."""

from collections.abc import Callable

from game.play.run.first.builder import FirstCourseBuilder


def lessons(line: FirstCourseBuilder) -> None:
    """The first ten seconds: a tap, a held jump, and a cut, each with room to spare."""
    line.run(120, gems=True)
    line.take_off("hop", lesson=True)
    line.land(16, spare=13)
    line.run(line.rng.integer(105, 125), gems=True)
    line.take_off("jump", lesson=True)
    line.land(-48, spare=14)
    line.run(line.rng.integer(95, 115), gems=True)
    line.take_off("jump", lesson=True)
    line.cut(-32, lesson=True)
    line.land(48, spare=17)
    line.run(25)


def _approach(line: FirstCourseBuilder) -> None:
    line.run(line.harder(46, 24) + line.rng.integer(0, 30))


def _come_down(line: FirstCourseBuilder, *drops: int) -> None:
    """After a chain the courier may be early or late, so the roof is generous."""
    line.land(line.height_change(*drops), spare=line.harder(17, 13))


def gaps(line: FirstCourseBuilder) -> None:
    for _ in range(line.rng.integer(2, 3)):
        line.run(line.harder(34, 18) + line.rng.integer(0, 26))
        line.take_off("jump")
        line.land(line.height_change(-32, 0, 32), spare=line.harder(8, 4))


def stairs(line: FirstCourseBuilder) -> None:
    drop = line.height_change(-64, 64)
    for _ in range(3):
        line.run(line.harder(30, 16) + line.rng.integer(0, 16))
        line.take_off("jump")
        line.land(drop, spare=line.harder(8, 4))


def chimneys(line: FirstCourseBuilder) -> None:
    """Narrow tops in quick taps."""
    _approach(line)
    for _ in range(line.rng.integer(3, line.harder(3, 6))):
        line.take_off("hop")
        line.land(line.height_change(0, 0, 16), spare=line.harder(8, 6))
        line.run(line.harder(19, 13) + line.rng.integer(0, 5))


def bridge(line: FirstCourseBuilder) -> None:
    _approach(line)
    line.take_off("jump")
    line.cut(-32)
    for _ in range(line.rng.integer(1, line.harder(1, 5))):
        line.cut(0)
    _come_down(line, 0, 32, 64)


def climb(line: FirstCourseBuilder) -> None:
    _approach(line)
    line.take_off("jump")
    for _ in range(line.rng.integer(2, line.harder(2, 5))):
        line.cut(line.height_change(-48))
    _come_down(line, -16, 0)


def dive(line: FirstCourseBuilder) -> None:
    _approach(line)
    line.take_off("jump")
    line.cut(-16)
    for _ in range(line.rng.integer(1, line.harder(1, 4))):
        line.cut(line.height_change(48))
    _come_down(line, 48, 64)


def wave(line: FirstCourseBuilder) -> None:
    """A chain whose beats are uneven."""
    _approach(line)
    line.take_off("jump")
    for beat in range(line.rng.integer(3, line.harder(3, 8))):
        line.cut(48 if beat % 2 else -48)
    _come_down(line, 0, 32)


def islands(line: FirstCourseBuilder) -> None:
    """Cube, roof, cube: a jump and a cut take turns."""
    _approach(line)
    for _ in range(2):
        line.take_off("jump")
        line.cut(line.rng.choice((-48, -16, 16)))
        _come_down(line, -16, 16, 48)
        line.run(line.harder(32, 22) + line.rng.integer(0, 10))


def high_road(line: FirstCourseBuilder) -> None:
    """A breather: one long roof, with a chain above it for those who want the points."""
    _approach(line)
    roof_y = line.course.y
    line.take_off("jump", edge=False)
    for drop in (-64, -16, 16):
        line.cut(drop)
    line.fly(roof_y - line.course.y)
    line.run(24)
    line.take_off("jump")
    line.land(line.height_change(-32, 32), spare=line.harder(8, 4))


PATTERNS: dict[str, Callable[[FirstCourseBuilder], None]] = {
    pattern.__name__: pattern
    for pattern in (gaps, stairs, chimneys, bridge, climb, dive, wave, islands, high_road)
}
# Early on, roofs and chains alternate, so that no single rhythm gets far.
_OPENING = (("gaps", "stairs"), ("bridge", "climb", "dive"), ("chimneys",), ("stairs", "gaps"), ("islands",))


def build_stretch(line: FirstCourseBuilder) -> None:
    course, number = line.course, line.course.stretches
    course.stretches += 1
    if number == 0:
        lessons(line)
    elif number <= len(_OPENING):
        PATTERNS[line.rng.choice(_OPENING[number - 1])](line)
    else:
        name = line.rng.choice(course.bag or tuple(PATTERNS))
        course.bag = tuple(other for other in course.bag or PATTERNS if other != name)
        PATTERNS[name](line)
