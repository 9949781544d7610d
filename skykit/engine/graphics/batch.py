"""The BATCH command: any number of pictures, as columns of numbers. web/js/painting/batch.js reads it too.

Its operands are `start, count, present, previous start, previous count, back, camera x, camera y`. The
columns lie one after another in `DrawList.tables` from `start`, in the order of `COLUMNS`. Bit n of `present`
says that column n is there, and one that is left out has its default for every sprite.

The painter works out where each sprite is, as `Batch.places` does. In the page, that takes a small part of
the time that Python would.
"""

import struct
from array import array
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import repeat
from math import floor
from numbers import Real
from typing import Any

POSE = {"scale_x": 1.0, "scale_y": 1.0, "angle": 0.0, "alpha": 1.0, "wash": 0.0, "wash_amount": 0.0}
"""The columns that are arguments of `DrawList.picture`, with their defaults."""
COLUMNS = (
    *("picture", "x", "y", *POSE),
    "previous_row",  # in `Batch.previous`
    *("offset_x", "offset_y"),  # added to the place
    *("period_x", "period_y"),  # it is drawn at the repeat that is nearest the camera; 0 does not repeat
    "parallax",  # multiplies its distance from the camera
)
OPERANDS = 8
MOST_SPRITES = 1_000_000

Column = Sequence[float]


@dataclass(slots=True)
class Batch:
    columns: dict[str, Column]
    previous: tuple[Column, Column] = ((), ())  # x and y a tick ago
    back: float = 0.0  # how far each sprite is drawn toward there, from 0 to 1
    camera: tuple[float, float] = (0.0, 0.0)

    def pack(self, tables: "array[float]") -> tuple[float, ...]:
        """Add the columns to `tables`, and return the command's operands."""
        start, present = len(tables), 0
        for bit, name in enumerate(COLUMNS):
            if name in self.columns:
                tables.extend(self.columns[name])
                present |= 1 << bit
        previous = len(tables), len(self.previous[0])
        for axis in self.previous:
            tables.extend(axis)
        return start, len(self.columns["x"]), present, *previous, self.back, *self.camera

    @classmethod
    def unpack(cls, operands: Sequence[float], tables: Column) -> "Batch":
        start, count, present, previous, rows = map(int, operands[:5])
        names = [name for bit, name in enumerate(COLUMNS) if present >> bit & 1]
        columns = {name: tables[start + n * count : start + (n + 1) * count] for n, name in enumerate(names)}
        earlier = tables[previous : previous + rows], tables[previous + rows : previous + 2 * rows]
        return cls(columns, earlier, operands[5], (operands[6], operands[7]))

    def places(self, axis: str) -> Column:
        """Where each sprite's anchor lands, along "x" or "y"."""
        columns, back = self.columns, self.back
        at, previous, camera = columns[axis], self.previous[axis == "y"], self.camera[axis == "y"]
        if rows := columns.get("previous_row"):
            at = [now + (previous[int(row)] - now) * back for now, row in zip(at, rows, strict=True)]
        if offsets := columns.get(f"offset_{axis}"):
            at = [place + offset for place, offset in zip(at, offsets, strict=True)]
        if periods := columns.get(f"period_{axis}"):
            at = [
                place - period * floor((place - camera) / period + 0.5) if period else place
                for place, period in zip(at, periods, strict=True)
            ]
        if parallaxes := columns.get("parallax"):
            at = [camera + (place - camera) * share for place, share in zip(at, parallaxes, strict=True)]
        return at

    def poses(self) -> Iterable[tuple[float, ...]]:
        """The values of `POSE` for each sprite."""
        count = len(self.columns["x"])
        return zip(
            *(self.columns.get(name, repeat(usual, count)) for name, usual in POSE.items()), strict=True
        )


def columns_of(picture_ids: list[int], given: dict[str, Any]) -> dict[str, Column]:
    """From the arguments of `DrawList.batch`."""
    given = {name: values for name, values in given.items() if values is not None}
    for name, values in given.items():
        if not hasattr(values, "__len__"):
            raise TypeError(f"out.batch needs a list or an array for {name}, not {values!r:.60}")
        if len(values) != len(given["xs"]):
            raise ValueError(f"out.batch has {len(given['xs']):,} xs but {len(values):,} {name}")
    if len(given["xs"]) > MOST_SPRITES:
        raise ValueError(f"out.batch takes at most {MOST_SPRITES:,} sprites, not {len(given['xs']):,}")
    if (frames := given.pop("frames", None)) is not None:
        if hasattr(frames, "__array_namespace__"):
            given["pictures"] = frames.__array_namespace__().take(picture_ids, frames)
        else:
            given["pictures"] = [picture_ids[frame] for frame in frames]
    columns: dict[str, Column] = {"picture": array("d", [picture_ids[0]]) * len(given["xs"])}
    columns |= {name[:-1]: column(values, f"out.batch's {name}") for name, values in given.items()}
    if "scale" in columns:
        columns["scale_x"] = columns["scale_y"] = columns.pop("scale")
    return columns


def column(numbers: Any, owner: str) -> "array[float]":
    """`struct` fills an array in two thirds of the time that `array` itself takes."""
    try:
        if getattr(numbers, "ndim", 0) == 1:  # numpy's, which needs no loop in Python
            return array("d", numbers.astype("d").tobytes())
        return array("d", struct.Struct(f"{len(numbers)}d").pack(*numbers))
    except struct.error:
        wrong = next(each for each in numbers if not isinstance(each, Real))
        raise TypeError(f"{owner} holds {wrong!r:.60} in place of a number") from None
