"""Chooses each stretch of a course, so that every district shows what is new in it and ends on time."""

from collections.abc import Callable

from game.play.run.course import patterns
from game.play.run.course.builder import CourseBuilder
from game.play.run.course.route import DISTRICTS, border

_ANYWHERE = ("gaps", "stairs", "chimneys", "bridge", "climb", "dive", "wave", "islands")
_HAZARDS = ("spikes", "crates", "ice")  # by district
_DEBUTS = (("high", "dash"), ("double", "robot"), ())  # by district
_LAST_STRETCH_TICKS = 520  # with half a usual stretch, by which the line is likely to overshoot


def build_stretch(line: CourseBuilder) -> None:
    course, route = line.course, line.route
    course.stretches += 1
    if course.stretches == 1:
        (patterns.lesson if route.has_lesson else patterns.opening)(line)
        _plan_district(line)
    elif not course.agenda and course.x + line.reach(_LAST_STRETCH_TICKS) > border(course.postboxes + 1):
        patterns.last_stretch(line)
        _plan_district(line)
    elif course.since_fork >= route.twist.between_forks:
        course.since_fork = 0
        patterns.fork(line)
    else:
        course.since_fork += 1
        _build_named(line, _next_name(line))


def _plan_district(line: CourseBuilder) -> None:
    course, favourite = line.course, line.route.twist.favourite
    district = course.postboxes % DISTRICTS
    debuts = [each for each in dict.fromkeys((favourite, *_DEBUTS[district])) if each]
    debuts = [each for each in debuts if each not in course.known]
    course.agenda = (*debuts[:1], _HAZARDS[district], *debuts[1:])
    if course.stretches == 1:  # a plain chain comes before anything new
        course.agenda = (line.rng.choice(("bridge", "climb", "dive")), *course.agenda)
    course.bag = ()


def _next_name(line: CourseBuilder) -> str:
    course = line.course
    if course.agenda:
        name, course.agenda = course.agenda[0], course.agenda[1:]
        return name
    if not course.bag:
        sentries = ("sentries",) if "robot" in course.known else ()
        course.bag = (*_ANYWHERE, _HAZARDS[course.postboxes % DISTRICTS], *sentries)
    name = line.rng.choice(course.bag)
    course.bag = tuple(other for other in course.bag if other != name)
    return name


def _build_named(line: CourseBuilder, name: str) -> None:
    if name in _PATTERNS:
        _PATTERNS[name](line)
    else:
        patterns.meet(line, name)


_PATTERNS: dict[str, Callable[[CourseBuilder], None]] = {
    name: getattr(patterns, name) for name in (*_ANYWHERE, *_HAZARDS, "sentries")
}
