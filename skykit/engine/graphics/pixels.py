"""Checks what is given to `DrawList.pixels`."""

from operator import index
from typing import Any

LONGEST_SIDE = 2048


def rgba_bytes(rgba: Any, width: int, height: int) -> bytes:
    if not (0 < index(width) <= LONGEST_SIDE and 0 < index(height) <= LONGEST_SIDE):
        raise ValueError(
            f"out.pixels takes from 1 to {LONGEST_SIDE:,} pixels a side, not {width} by {height}"
        )
    try:
        view = memoryview(rgba)
    except TypeError:
        raise TypeError(f"out.pixels needs bytes or a numpy array, not a {type(rgba).__name__}") from None
    if view.itemsize != 1:
        raise TypeError("out.pixels needs a byte for each channel: convert the array with .astype('uint8')")
    if view.ndim > 1 and view.shape != (height, width, 4):
        raise ValueError(f"out.pixels needs an array of the shape {(height, width, 4)}, not {view.shape}")
    if view.nbytes != width * height * 4:
        raise ValueError(
            f"out.pixels needs {width * height * 4:,} bytes for {width} by {height}, and got {view.nbytes:,}"
        )
    return view.tobytes()
