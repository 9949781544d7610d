"""The twelve levels, which are open to a player, and their medals."""

from game.formats.save import Save

# The time that wins each level's medal: a quick recording in `tests/game/play/medals`, and 4 to 9 s more.
MEDAL_SECONDS = {
    "1-1": 45,
    "1-2": 45,
    "1-3": 50,
    "1-4": 45,
    "2-1": 40,
    "2-2": 40,
    "2-3": 45,
    "2-4": 45,
    "3-1": 40,
    "3-2": 40,
    "3-3": 45,
    "3-4": 45,
}
LEVELS = tuple(MEDAL_SECONDS)
PARCELS_IN_LEVEL = 3


def is_unlocked(level: str, save: Save) -> bool:
    place = LEVELS.index(level)
    return place == 0 or save.has_won(level) or save.has_won(LEVELS[place - 1])


def next_level(save: Save) -> str:
    """The first that is not won. After the end, the first with a medal or a parcel still to get."""
    unwon = [level for level in LEVELS if not save.has_won(level)]
    unfinished = [
        level
        for level in LEVELS
        if not has_medal(level, save) or save.parcels_in(level).bit_count() < PARCELS_IN_LEVEL
    ]
    return (unwon or unfinished or LEVELS)[0]


def medal_ticks(level: str) -> int:
    return MEDAL_SECONDS[level] * 60


def has_medal(level: str, save: Save) -> bool:
    return level in save.levels and save.levels[level].ticks <= medal_ticks(level)


def count_parcels(save: Save) -> int:
    return sum(save.parcels_in(level).bit_count() for level in LEVELS)
