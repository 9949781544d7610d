"""A level's name, district, hour and skyline as the properties of a map."""

from typing import Any

from game.formats.level import DISTRICTS, Level, StripMotion, district_named
from game.formats.tiled.placing import number
from skykit import FormatError

Settings = tuple[str, str, float, tuple[StripMotion, ...]]  # name, district, hour and skyline


def settings_of(level: Level) -> dict[str, Any]:
    values = {"name": level.name, "district": level.district, "hour": float(level.hour)}
    for n, strip in enumerate(level.skyline, 1):
        values |= {f"skyline {n} {key}": float(value) for key, value in strip._asdict().items()}
    return values


def take_settings(values: dict[str, Any], usual_name: str) -> Settings:
    """Removes them from `values`."""
    district = district_named(values.pop("district", DISTRICTS[0]))
    if district not in DISTRICTS:
        raise FormatError(
            f"the property 'district' should be one of {', '.join(DISTRICTS)} but is {district!r:.62}"
        )
    skyline = tuple(
        StripMotion(
            number(values, f"skyline {n} depth", None, 0.01, 1000),
            number(values, f"skyline {n} drift", None, -1000, 1000),
        )
        for n in (range(1, 6) if any(name.startswith("skyline ") for name in values) else ())
    )
    return str(values.pop("name", usual_name)), district, number(values, "hour", 0, 0, 1), skyline
