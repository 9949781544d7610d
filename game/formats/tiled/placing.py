"""What the parts of an import share: where the map lies in the level, and the list of what was dropped."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from game.formats.sky import FARTHEST
from game.formats.tiled.recognition import unused
from skykit import FormatError
from skykit.maps.tiled.flat import Box, FlatLayer
from skykit.maps.tiled.values import shown, tidy


class Placement(NamedTuple):
    """The level's top-left corner in the map's pixels, and the level's px to one of those."""

    left: float
    top: float
    scale: float

    def box(self, box: Box, layer: FlatLayer) -> Box:
        x, y = box.x + layer.offset[0] - self.left, box.y + layer.offset[1] - self.top
        return Box(x * self.scale, y * self.scale, box.width * self.scale, box.height * self.scale)


def rounded(number: float) -> float:
    """Short enough to store, and the same whichever runtime worked it out."""
    if not -FARTHEST <= number <= FARTHEST:
        raise FormatError(f"it reaches more than {FARTHEST:,} px from the map's corner; move it closer")
    result: float = tidy(round(number, 4))
    return result


@dataclass
class Notes:
    """Each remark once, with the places that it applies to."""

    _places: dict[str, dict[str, None]] = field(default_factory=dict)

    def add(self, remark: str, *names: str) -> None:
        self._places.setdefault(remark, {}).update(dict.fromkeys(names))

    def dropped_properties(self, holders: str, names: Iterable[str]) -> None:
        if dropped := unused(names):
            self.add(f"Dropped the properties of {holders}", *dropped)

    def lines(self) -> list[str]:
        lines = []
        for remark, names in self._places.items():
            more = f" and {len(names) - 5:,} more" if len(names) > 5 else ""
            listed = ", ".join(map(shown, list(names)[:5]))
            lines.append(f"{remark}: {listed}{more}." if names else f"{remark}.")
        return lines
