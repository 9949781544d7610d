"""A level's name, district, hour and skyline as the properties of a map."""

from typing import Any

from game.formats.level import DISTRICTS, Level, StripMotion, district_named
from skykit.maps.tiled.values import number, wrong

Settings = tuple[str, str, float, tuple[StripMotion, ...]]  # name, district, hour and skyline


def settings_of(level: Level) -> dict[str, Any]:
    values = {"name": level.name, "district": level.district, "hour": float(level.hour)}
    for n, strip in enumerate(level.skyline, 1):
        values |= {f"skyline {n} {key}": float(value) for key, value in strip._asdict().items()}
    return values


def take_settings(values: dict[str, Any], usual_name: str) -> Settings:
    """Removes them from `values`."""

    def ranged(name: str, least: float, most: float, usual: float | None = None) -> float:
        value = number(f"the map's property {name!r}", values.pop(name, usual))
        if not least <= value <= most:
            raise wrong(f"the map's property {name!r}", value, f"from {least} to {most}")
        return value

    district = district_named(values.pop("district", DISTRICTS[0]))
    if district not in DISTRICTS:
        raise wrong("the map's property 'district'", district, f"one of {', '.join(DISTRICTS)}")
    skyline = tuple(
        StripMotion(ranged(f"skyline {n} depth", 0.01, 1000), ranged(f"skyline {n} drift", -1000, 1000))
        for n in (range(1, 6) if any(name.startswith("skyline ") for name in values) else ())
    )
    return str(values.pop("name", usual_name)), district, ranged("hour", 0, 1, 0), skyline
