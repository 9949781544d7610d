"""The twelve levels, and which are open to a player."""

from game.formats.save import Save

LEVELS = tuple(f"{district}-{number}" for district in (1, 2, 3) for number in (1, 2, 3, 4))


def is_unlocked(level: str, save: Save) -> bool:
    place = LEVELS.index(level)
    return place == 0 or level in save.levels or LEVELS[place - 1] in save.levels


def next_level(save: Save) -> str:
    return next((level for level in LEVELS if level not in save.levels), LEVELS[-1])
