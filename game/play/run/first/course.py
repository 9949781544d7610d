"""How far the first rules' course is built, and how fast it is run."""

from dataclasses import dataclass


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
