"""Finding any level by the name that a `Setup` gives it."""

import re
from contextlib import suppress
from functools import lru_cache

from game.formats.level import Level
from game.formats.sky import read_level, write_level
from game.play.journey.terrain import Terrain
from game.play.modes import ReadAsset
from skykit import FormatError

_latest: dict[str | bytes, Level] = {}  # one level, by its text: a large one takes seconds to read


def load_level(level: str, read_asset: ReadAsset) -> Level:
    """`level` is the id of one in `assets/levels`, or a whole `.sky` text, which a replay then carries."""
    return _read(_text_of(level, read_asset))


def load_terrain(level: str, read_asset: ReadAsset) -> Terrain:
    return _prepare(_text_of(level, read_asset))


def text_to_load(level: Level) -> str:
    """The text of a level that is about to be opened, which then shares this value and reads nothing."""
    text = write_level(level)
    _latest.clear()
    _latest[text] = level
    return text


def _read(data: str | bytes) -> Level:
    level = _latest.get(data) or read_level(data)
    _latest.clear()
    _latest[data] = level
    return level


def _text_of(level: str, read_asset: ReadAsset) -> str | bytes:
    if level.startswith("{"):
        return level
    with suppress(FileNotFoundError):
        if re.fullmatch("[A-Za-z0-9_-]{1,40}", level):
            return read_asset(f"levels/{level}.sky")
    raise FormatError(f'There is no level "{level[:40]}". The Journey goes from 1-1 to 3-4.')


@lru_cache(maxsize=1)
def _prepare(data: str | bytes) -> Terrain:
    return Terrain(_read(data))
