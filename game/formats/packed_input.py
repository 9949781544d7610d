"""Rows of input as a short text. Swipes change on every tick, so as plain rows an hour's would not fit.

Each swipe's points are taken out of the rows and stored as differences, which are small and compress well.
"""

import json
import zlib
from base64 import b64decode, b64encode
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import accumulate, islice
from operator import sub

from skykit import Controls

PART_ROWS = 128
MOST_POINTS = 20  # of all the strokes of a tick; more would not change what a blade does
_ROW_BYTES = 500  # before compression. Ten fingers and those points take at most 400

Row = tuple[int, Controls]  # the number of ticks that a value lasted, and the value


def pack_rows(rows: Sequence[Row]) -> str | None:
    """None for rows that have no swipes, or more than `unpack_rows` takes."""
    paths: dict[int, list[int]] = defaultdict(list)
    bare = []
    for ticks, controls in rows:
        held, pressed, strokes, *rest = controls.to_data()
        for swipe, points, _ in strokes:
            paths[swipe] += points
        bare.append(
            [ticks, held, pressed, [(swipe, len(points), ms) for swipe, points, ms in strokes], *rest]
        )
    steps = [(swipe, _differences(path[::2]), _differences(path[1::2])) for swipe, path in paths.items()]
    data = json.dumps([bare, steps], separators=(",", ":")).encode()
    return b64encode(zlib.compress(data)).decode() if paths and len(data) < _ROW_BYTES * len(rows) else None


def unpack_rows(text: str, ticks: int) -> list[Row]:
    """Those that last for so many ticks. Raises TypeError or ValueError."""
    try:
        data = zlib.decompressobj().decompress(b64decode(text), _ROW_BYTES * min(ticks, PART_ROWS))
        bare, steps = json.loads(data)
        paths = {swipe: iter(_points(xs, ys)) for swipe, xs, ys in steps}
        rows = []
        for count, held, pressed, strokes, *rest in bare:
            whole = [(swipe, tuple(islice(paths[swipe], size)), ms) for swipe, size, ms in strokes]
            rows.append((count, Controls.from_data([held, pressed, whole, *rest])))
    except (zlib.error, KeyError, OverflowError, RecursionError) as error:
        raise ValueError(error) from None
    if any(type(count) is not int or count < 1 for count, _ in rows) or sum(row[0] for row in rows) != ticks:
        raise ValueError("the rows do not last as long as they say")
    return rows


def _differences(numbers: list[int]) -> list[int]:
    return list(map(sub, numbers, [0, *numbers]))


def _points(steps_x: Iterable[int], steps_y: Iterable[int]) -> list[int]:
    xs, ys = accumulate(map(int, steps_x)), accumulate(map(int, steps_y))
    return [value for point in zip(xs, ys, strict=True) for value in point]
