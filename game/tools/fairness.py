"""Measures how fair and how deep Run is. Run `python -m game.tools.fairness`; it takes minutes."""

from collections.abc import Iterator
from datetime import date, timedelta
from random import Random
from statistics import median
from typing import NamedTuple

from game.formats.replay import Setup
from game.play.modes import Result
from game.play.run import rules
from game.play.run.components import Tally
from game.play.run.course.route import DISTRICTS, daily_setup
from game.play.run.pilot import Pilot
from game.tools.assets import read_asset
from skykit.engine.timing import TICK_RATE

SEEDS, PERFECT_SEEDS, YEAR = 40, 1000, 2027


class Flown(NamedTuple):
    outcome: str
    seconds: float
    score: int
    tally: Tally


def fly(setup: Setup, error: float = 0, road: str = "high", postboxes: int = DISTRICTS) -> Flown:
    """Until a fall or that many postboxes. `error` is the standard deviation of each press, in ticks."""
    chance, world = Random(setup.seed), rules.build(setup, read_asset)
    pilot = Pilot(lambda: round(chance.gauss(0, error)), road)
    result, tally = world.single(Result), world.single(Tally)
    while result.outcome == "open" and tally.postboxes < postboxes:
        world.step(pilot.controls(world))
    return Flown(result.outcome, world.tick / TICK_RATE, result.score, tally)


def is_clean(setup: Setup, road: str) -> bool:
    """Whether a perfect pilot reaches dawn with no rescue, keeping to one road at every fork."""
    tally = fly(setup, road=road).tally
    kept_to_it = (
        tally.perfects == tally.chain and not tally.parcels_missed if road == "high" else not tally.parcels
    )
    return tally.postboxes == DISTRICTS and not tally.rescues and kept_to_it


def depth(seeds: range) -> Iterator[str]:
    courses = [Setup("run", seed, variant="quick") for seed in seeds]
    yield f"Error 5: the median run lasts {median(fly(each, 5).seconds for each in courses):.0f} s"
    dawns = sum(fly(each, 3).tally.postboxes == DISTRICTS for each in courses)
    yield f"Error 3: {dawns} of {len(courses)} reach dawn"
    sharp, fair = ([fly(each, error, postboxes=1).score for each in courses] for error in (1, 3))
    ratio = median(one / other for one, other in zip(sharp, fair, strict=True))
    total = sum(sharp) / sum(fair)
    yield f"Error 1 over error 3, by the first postbox: {ratio:.2f} (median), {total:.2f} (totals)"


def fairness(name: str, courses: list[Setup]) -> str:
    failed = [(each.seed, road) for each in courses for road in ("high", "low") if not is_clean(each, road)]
    return f"{name}: {len(failed)} of {2 * len(courses)} perfect flights fail {failed or ''}"


def main() -> None:
    for line in depth(range(SEEDS)):
        print(line, flush=True)
    days = [daily_setup(str(date(YEAR, 1, 1) + timedelta(day))) for day in range(365)]
    print(fairness(f"Every Daily of {YEAR}", days), flush=True)
    runs = [Setup("run", seed, variant="quick" if seed % 2 else "") for seed in range(PERFECT_SEEDS)]
    print(fairness(f"{PERFECT_SEEDS} seeds", runs))


if __name__ == "__main__":
    main()
