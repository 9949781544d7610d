"""The shape of a whole run: its pace, its districts, and the twist of each day's Daily."""

from dataclasses import dataclass
from datetime import date

from game.formats.replay import Setup
from skykit import FormatError

METRE = 32.0  # px
FIRST_PACE, TOP_PACE = 275.0, 420.0  # px/s; the second is never quite reached
DISTRICTS = 3  # from dusk to dawn
_FIRST_BORDERS = (0.0, 12_200.0, 25_900.0, 40_400.0)  # px; about 40 s apart
_LATER_LENGTH = 15_400.0


@dataclass(frozen=True, slots=True)
class Twist:
    name: str = ""
    summary: str = ""
    favourite: str = ""  # a kind of cube that comes first, and often
    between_forks: int = 2  # stretches
    head_start: float = 0.0  # px further along the curve of the pace
    extra_cubes: int = 0  # in each chain
    rescues: bool = True


# From Monday.
TWISTS = (
    Twist("Parcel day", "Every other stretch is a fork", between_forks=1),
    Twist("Lift-off", "Green cubes everywhere", favourite="high"),
    Twist("Express", "Orange cubes everywhere", favourite="dash"),
    Twist("Heavy cargo", "Pink cubes everywhere", favourite="double"),
    Twist("Rush hour", "Fast from the first step", head_start=45_000.0),
    Twist("No net", "No rescue cubes", rescues=False),
    Twist("Long haul", "Every chain is longer", extra_cubes=3),
)


@dataclass(frozen=True, slots=True)
class Route:
    twist: Twist = Twist()
    ends_at_dawn: bool = False
    has_lesson: bool = False

    def pace(self, x: float) -> float:
        """The courier's speed in px/s. It depends on distance alone, so the course can be built to fit it."""
        along = max(0.0, x) + self.twist.head_start
        return FIRST_PACE + (TOP_PACE - FIRST_PACE) * along / (along + 19_000)


def route_of(setup: Setup) -> Route:
    """The variant is "daily", "quick" for a run with no lesson, or empty."""
    if setup.variant == "daily":
        return Route(TWISTS[day_of(setup).weekday()], ends_at_dawn=True)
    return Route(has_lesson=setup.variant != "quick")


def daily_setup(today: str) -> Setup:
    return Setup("run", int(today.replace("-", "") or 0), variant="daily")


def day_of(setup: Setup) -> date:
    """A Daily's seed is its date, as in 20261225."""
    try:
        return date(setup.seed // 10_000, setup.seed // 100 % 100, setup.seed % 100)
    except (ValueError, OverflowError):
        raise FormatError("This Daily is damaged: it is of a day that does not exist.") from None


def border(number: int) -> float:
    """Roughly where postbox `number` stands."""
    later = max(0, number - DISTRICTS)
    return _FIRST_BORDERS[number - later] + later * _LATER_LENGTH


def districts_passed(x: float) -> float:
    """The inverse of `border`: 1.5 is half way through the Docks."""
    for number in range(DISTRICTS):
        if x < border(number + 1):
            return number + max(0.0, x - border(number)) / (border(number + 1) - border(number))
    return DISTRICTS + (x - border(DISTRICTS)) / _LATER_LENGTH
