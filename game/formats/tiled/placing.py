"""What the parts of an import share: where the map lies in the level, and the list of what was dropped."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any, NamedTuple

from game.formats.sky import FARTHEST
from game.formats.tiled.recognition import unused
from skykit import FormatError
from skykit.maps.tiled import Rect, TiledLayer


class Placement(NamedTuple):
    """The level's top-left corner in the map's pixels, and the level's px to one of those."""

    left: float
    top: float
    scale: float

    def box(self, box: Rect, layer: TiledLayer) -> Rect:
        x, y = box.x + layer.offset_x - self.left, box.y + layer.offset_y - self.top
        return Rect(x * self.scale, y * self.scale, box.width * self.scale, box.height * self.scale)


def rounded(number: float) -> float:
    """Short enough to store, and the same whichever runtime worked it out."""
    if not -FARTHEST <= number <= FARTHEST:
        raise FormatError(f"it reaches more than {FARTHEST:,} px from the map's corner; move it closer")
    return int(short) if (short := round(number, 4)) % 1 == 0 else short


def number(
    values: dict[str, Any], name: str, usual: Any, least: float = -FARTHEST, most: float = FARTHEST
) -> float:
    """Takes a property out of `values`. It may have been typed as text."""
    value = values.pop(name, usual)
    with suppress(TypeError, ValueError, OverflowError):
        if least <= float(value) <= most:
            return float(value)
    raise FormatError(f"the property {name!r} should be from {least} to {most} but is {value!r:.62}")


class Notes:
    """Each remark once, with the places that it applies to."""

    def __init__(self) -> None:
        self._places: dict[str, dict[str, None]] = {}

    def add(self, remark: str, *names: str) -> None:
        self._places.setdefault(remark, {}).update(dict.fromkeys(names))

    def dropped_properties(self, holders: str, names: Iterable[str]) -> None:
        if dropped := unused(names):
            self.add(f"Dropped the properties of {holders}", *dropped)

    def lines(self) -> list[str]:
        lines = []
        for remark, names in self._places.items():
            more = f" and {len(names) - 5:,} more" if len(names) > 5 else ""
            listed = ", ".join(f"{name!r:.62}" for name in list(names)[:5])
            lines.append(f"{remark}: {listed}{more}." if names else f"{remark}.")
        return lines
