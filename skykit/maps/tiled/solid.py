"""What `geometry` makes of a shape. It is apart so that a game can hold one without loading the reader."""

from typing import NamedTuple


class Solid(NamedTuple):
    """An unseen box to stand on."""

    x: float
    y: float
    width: float
    height: float
    one_way: bool = False
