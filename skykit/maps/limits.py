"""How large a map or a zip may be. Readers check a size before they spend memory on it."""

from collections import Counter
from typing import NamedTuple

from skykit.engine.errors import FormatError


class Limit(NamedTuple):
    """The `most` of some `unit` that a file may hold, and the `fix` to suggest for one that holds more."""

    most: int
    unit: str
    fix: str

    def check(self, amount: int, subject: str = "") -> None:
        """Raise FormatError for too many. With a `subject`, such as "This level", it is a whole sentence."""
        if amount > self.most:
            fault = f"over the limit of {self.most:,} {self.unit}; {self.fix}"
            raise FormatError(f"{subject} is {fault}." if subject else fault)


class MapLimits:
    """Each `Limit` that a map is read within, so that a game's own formats can share them.

    They are `COLUMNS`, `ROWS`, `OBJECTS`, `BYTES`, `CELLS`, `LAYERS`, `GROUP_DEPTH`, `PROPERTY_DEPTH`,
    `SYNTAX_DEPTH`, `ELEMENTS`, `TILE_KINDS`, `FILES`, `PATH_LENGTH`, `PIXELS` and `SOLID_PARTS`.
    """

    COLUMNS = Limit(2000, "tiles across", "make it narrower")
    ROWS = Limit(500, "tiles down", "make it shorter")
    OBJECTS = Limit(20_000, "objects", "remove some")
    BYTES = Limit(32 * 2**20, "bytes (32 MB) unpacked", "leave out what is not needed")
    CELLS = Limit(BYTES.most // 4, "cells in all layers (32 MB unpacked)", "merge or remove layers")
    LAYERS = Limit(1000, "layers", "merge some")
    GROUP_DEPTH = Limit(32, "nested groups", "ungroup some")
    PROPERTY_DEPTH = Limit(32, "nested properties", "flatten them")
    SYNTAX_DEPTH = Limit(150, "nested elements", "use fewer nested groups or properties")
    ELEMENTS = Limit(300_000, "elements", "remove some objects, points or properties")
    TILE_KINDS = Limit(65_536, "different tiles in use", "use an image layer for large pictures")
    FILES = Limit(4000, "files", "leave out what is not needed")
    PATH_LENGTH = Limit(1024, "characters in a path", "shorten it")
    PIXELS = Limit(8192 * 8192, "pixels in all images", "use smaller images")
    SOLID_PARTS = Limit(1_000_000, "solid tiles and steps of slopes", "use fewer, larger shapes")


class Budget:
    """Running totals for one file, so that many small parts cannot add up to more than a `Limit`."""

    def __init__(self, subject: str = "") -> None:
        self._subject, self._spent = subject, Counter[Limit]()

    def spend(self, limit: Limit, amount: int = 1) -> None:
        """Add to a total, and check it."""
        self._spent[limit] += amount
        limit.check(self._spent[limit], self._subject)
