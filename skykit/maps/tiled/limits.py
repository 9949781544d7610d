"""How large a map or a zip may be. Readers check a size before they spend memory on it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from skykit.engine.errors import FormatError


@dataclass(frozen=True, slots=True)
class Limit:
    most: int
    unit: str
    fix: str

    def check(self, amount: int) -> None:
        if amount > self.most:
            raise FormatError(f"over the limit of {self.most:,} {self.unit}; {self.fix}")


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


@contextmanager
def refusing(subject: str) -> Iterator[None]:
    """Makes a whole sentence of a limit's message."""
    try:
        yield
    except FormatError as error:
        raise FormatError(f"{subject} is {error}.") from None


class Budget:
    """Running totals for one import, so that many small parts cannot add up to too much."""

    def __init__(self) -> None:
        self._spent: dict[str, int] = {}

    def spend(self, limit: Limit, amount: int = 1) -> None:
        total = self._spent[limit.unit] = self._spent.get(limit.unit, 0) + amount
        limit.check(total)
