"""What a player keeps from their runs: bests, the Daily's medals and stamps, and goals with their scarves."""

from collections.abc import Callable
from datetime import date, timedelta
from typing import NamedTuple

from game.formats.replay import Setup
from game.formats.save import Save
from game.play.run.components import Tally
from game.play.run.course.route import DISTRICTS, day_of, route_of
from game.play.run.rules import VERSION

MEDALS = ("", "bronze", "silver", "gold")
MEDAL_TASKS = ("reach the first postbox", "deliver by dawn", "deliver every parcel")


def course_name(setup: Setup, rules: int) -> str:
    if setup.variant != "daily":
        return "Run"
    return f"Daily {day_of(setup)}" + (f": {route_of(setup).twist.name}" if rules > 1 else "")


def table_name(setup: Setup, rules: int = VERSION) -> str:
    """ "run" or "daily". Scores under different rules do not compare, so later rules add their version."""
    name = "daily" if setup.variant == "daily" else "run"
    return name if rules == 1 else f"{name}-{rules}"


def best_name(setup: Setup, rules: int = VERSION) -> str:
    """Where in `Save.bests` the best score of this kind of run is.
    Each Daily has its own, so that a wrong clock cannot hide the right day's.
    """
    table = table_name(setup, rules)
    return f"{table}.{day_of(setup)}" if setup.variant == "daily" else table


def best_text(save: Save) -> str:
    """Such as "8,275 (old 450)", or "" if there is no best."""
    return save.best_text(best_name(Setup("run")), best_name(Setup("run"), 1))


def metres_name(setup: Setup, rules: int = VERSION) -> str:
    return f"metres.{best_name(setup, rules)}"


def medal_name(day: date) -> str:
    return f"medal.{day}"


def medal_for(tally: Tally) -> int:
    """An index into `MEDALS`."""
    if tally.postboxes < DISTRICTS:
        return min(1, tally.postboxes)
    return 2 if tally.parcels_missed else 3


def medal_of(save: Save, day: date) -> int | None:
    """None for a Daily that was not played."""
    medal = save.bests.get(medal_name(day))
    return None if medal is None else min(medal, len(MEDALS) - 1)


def stamps(save: Save, day: date) -> list[int | None]:
    """The medals of that day's week, from Monday."""
    monday = day - timedelta(day.weekday())
    days = min(7, (date.max - monday).days + 1)
    return [medal_of(save, monday + timedelta(offset)) for offset in range(days)]


class Goal(NamedTuple):
    scarf: str
    bands: tuple[int, ...]  # the scarf's colours
    task: str
    needed: int
    count: Callable[[Tally], int]


GOALS = (
    Goal("Sunset", (0xFFCF5A, 0xFF8A5C), "Make 5 Perfect cuts", 5, lambda run: run.perfects),
    Goal("Postal", (0xFFFFFF, 0xFF4D6A, 0xFFFFFF), "Reach the first postbox", 1, lambda run: run.postboxes),
    Goal("Ribbon", (0xFFB62E, 0x35E0C8, 0xFFB62E), "Take 3 parcels", 3, lambda run: run.parcels),
    Goal("Lime", (0xA6E02C, 0xF2FF9A), "Build a chain of 15", 15, lambda run: run.best_chain),
    Goal("Harbour", (0x67D7F0, 0x4C8DFF, 0xFFFFFF), "Reach the second postbox", 2, lambda run: run.postboxes),
    Goal("Ember", (0xFFE9A0, 0xFE9522, 0xFA2473), "Make 40 Perfect cuts", 40, lambda run: run.perfects),
    Goal("Dawn", (0xFFDF9E, 0xF2AEB4, 0xBC97FF), "Deliver by dawn", 3, lambda run: run.postboxes),
    Goal("Aurora", (0x7CFFB0, 0x67D7F0, 0xD04EE0), "Build a chain of 40", 40, lambda run: run.best_chain),
    Goal("Gold", (0xFFF8D0, 0xFFCF5A, 0xFFB62E), "Take 8 parcels", 8, lambda run: run.parcels),
    Goal(
        "Rainbow",
        (0xA6E02C, 0xFFCF5A, 0xFE9522, 0xFA2473, 0xB070FF),
        "Reach the fifth postbox",
        5,
        lambda run: run.postboxes,
    ),
)


def scarf_name(goal: Goal) -> str:
    """What `Save.learnt` holds once a goal is met."""
    return f"scarf.{goal.scarf.lower()}"


def goals_met(save: Save) -> list[Goal]:
    return [goal for goal in GOALS if scarf_name(goal) in save.learnt]


def next_goal(save: Save) -> Goal | None:
    return next((goal for goal in GOALS if scarf_name(goal) not in save.learnt), None)


def scarf_worn(save: Save, chosen: str) -> Goal | None:
    return next((goal for goal in goals_met(save) if goal.scarf == chosen), None)
