"""A whole profile as one file, and the way back in."""

import re
from dataclasses import replace
from zlib import crc32

from game.formats.replay import read_replay, write_replay
from game.formats.save import MAX_BYTES, Save, Settings, read_save, write_save
from game.play.journey.campaign import LEVELS
from game.play.profile import GHOST, LEVEL, Profile
from skykit import Document, FormatError

_DATE = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}( [0-9]{2}:[0-9]{2})?")


def export_profile(profile: Profile, settings: Settings) -> bytes:
    """With what is still unsaved, and without the bin. Raises FormatError if it could not be imported."""
    profile.reload()
    named = {key.removeprefix(GHOST) for key in profile.save.documents if key.startswith(GHOST)}
    ghosts = {slot: profile.ghost(slot) for slot in sorted(named | {"daily", "daily-2", *LEVELS})}
    contents = {GHOST + slot: write_replay(ghost) for slot, ghost in ghosts.items() if ghost}
    dates = {}
    for number, level in enumerate(reversed(profile.store.all()), 1):
        text = level.text
        key = f"{LEVEL}{number:05}-{crc32(text.encode(errors='replace')):08x}"
        contents[key], dates[key] = text, level.date
    save = replace(profile.save, settings=settings, documents=frozenset(contents), dates=dates)
    data = write_save(save, contents).encode()
    if len(data) > MAX_BYTES:
        raise FormatError(
            f"This is over {MAX_BYTES >> 20} MB. Save your largest levels as files, and delete them here."
        )
    return data


def import_profile(profile: Profile, data: bytes) -> tuple[list[tuple[Document, bool]], Settings]:
    """Merge an exported file in, replacing nothing. Gives each of its levels, and whether it is new here.

    It also gives the file's settings, which it does not take. A `FormatError` changes nothing.
    """
    imported, texts = read_save(data)
    ghosts = {key.removeprefix(GHOST): read_replay(texts[key]) for key in texts if key.startswith(GHOST)}
    progress = set(Save.__match_args__) - {"settings", "documents", "dates"}
    profile.achieve(**{name: getattr(imported, name) for name in progress})
    for slot, ghost in ghosts.items():
        profile.offer_ghost(slot, ghost)
    dates = {key: date for key, date in imported.dates.items() if _DATE.fullmatch(date)}
    levels = ((text, dates.get(key, "")) for key, text in texts.items() if key.startswith(LEVEL))
    return profile.store.take_in(levels), imported.settings
